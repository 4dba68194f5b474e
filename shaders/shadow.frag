// A model's shadow on the terrain: each pixel's ground point is rebuilt from its depth. The tint is premultiplied.
in vec3 from_eye, shadow_ray;
flat in vec3 shadow_eye;
flat in vec4 tint, depth_map;

uniform sampler2D ground_depth;
uniform sampler2DShadow shadow_map;

out vec4 colour;

void main() {
    float ground = texelFetch(ground_depth, ivec2(gl_FragCoord.xy * depth_map.xy + depth_map.zw), 0).r;
    vec3 at = shadow_eye + shadow_ray * (ground * inversesqrt(dot(from_eye, from_eye)));
    // Seen at a slant, a pixel covers a long strip of ground: two samples along it smooth the edge.
    vec2 spread = clamp(0.27 * dFdy(at.xy), -0.02, 0.02);
    float depth = min(at.z, 0.999);
    float lit = texture(shadow_map, vec3(at.xy + spread, depth)) + texture(shadow_map, vec3(at.xy - spread, depth));
    colour = tint * (ground > 0.0 ? 1.0 - 0.5 * lit : 0.0);
}
