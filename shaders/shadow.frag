// A model's shadow on the terrain: each pixel's ground point is rebuilt from its depth.
in vec3 from_eye;

uniform sampler2D ground_depth;
uniform sampler2DShadow shadow_map;
uniform vec4 to_depth;
uniform mat4 to_shadow; // from the eye
uniform vec4 shade;     // premultiplied

out vec4 colour;

void main() {
    float ground = texelFetch(ground_depth, ivec2(gl_FragCoord.xy * to_depth.xy + to_depth.zw), 0).r;
    vec3 at = (to_shadow * vec4(normalize(from_eye) * ground, 1.0)).xyz;
    // Seen at a slant, a pixel covers a long strip of ground: two samples along it smooth the edge.
    vec2 spread = clamp(0.27 * dFdy(at.xy), -0.02, 0.02);
    float depth = min(at.z, 0.999);
    float lit = texture(shadow_map, vec3(at.xy + spread, depth)) + texture(shadow_map, vec3(at.xy - spread, depth));
    colour = shade * (ground > 0.0 ? 1.0 - 0.5 * lit : 0.0);
}
