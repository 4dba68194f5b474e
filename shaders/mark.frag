// A painted rectangle, filtered over the pixel. It scales the ground beneath, where 0.5 is no change.
in vec3 from_eye;
in vec2 at;
flat in vec3 shape;
flat in vec4 tint, depth_map;

uniform sampler2D ground_depth;

out vec4 colour;

void main() {
    vec2 per_pixel = 1.0 / (fwidth(at) + 1e-6);
    vec2 inside = clamp((at + shape.xy) * per_pixel, -0.5, 0.5) - clamp((at - shape.xy) * per_pixel, -0.5, 0.5);
    float ground = texelFetch(ground_depth, ivec2(gl_FragCoord.xy * depth_map.xy + depth_map.zw), 0).r + shape.z;
    float clear = step(dot(from_eye, from_eye), ground * ground);
    colour = vec4(mix(vec3(0.5), tint.rgb, inside.x * inside.y * tint.a * clear), 0.5);
}
