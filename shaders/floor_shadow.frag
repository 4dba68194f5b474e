// The shadow of the nearest lamp, in the soft one that all the others make.
in vec3 in_shadow_map;
in vec2 across;
flat in float strength;

uniform sampler2DShadow shadow_map;

out vec4 colour;

void main() {
    float lit = textureLod(shadow_map, vec3(in_shadow_map.xy, min(in_shadow_map.z, 0.9999)), 0.0);
    float soft = max(1.0 - dot(across, across), 0.0);
    colour = vec4(0.0, 0.0, 0.02, strength * (0.3 * (1.0 - lit) + 0.32 * soft * soft));
}
