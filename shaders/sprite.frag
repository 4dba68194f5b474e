// A soft blob or streak that fades where it meets the ground. The colour is premultiplied.
in vec3 from_eye;
in vec2 at;
flat in vec3 shape;
flat in vec4 tint, depth_map;

uniform sampler2D ground_depth;

out vec4 colour;

void main() {
    float ground = texelFetch(ground_depth, ivec2(gl_FragCoord.xy * depth_map.xy + depth_map.zw), 0).r;
    float clear = ground > 0.0 ? clamp(2.0 + (ground - length(from_eye)) / shape.z, 0.0, 1.0) : 1.0;
    float body = max(1.0 - dot(at, at), 0.0);
    colour = tint * (body * body * clear);
}
