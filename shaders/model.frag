// Adds shadows, crinkles and highlights to what model.vert has worked out.
in vec3 from_eye, in_shadow_map;
in vec2 pattern_at;
in vec4 angles;
flat in vec3 by_sun, by_ground, by_rest;
flat in vec4 qualities;
flat in vec3 ramp;
flat in vec4 depth_map;

uniform sampler2D ground_depth, pattern;
uniform sampler2DShadow shadow_map;

out vec4 colour;

void main() {
    // Before the discard, after which the neighbouring pixels that choose the mipmap may be gone.
    vec4 detail = texture(pattern, pattern_at) - 0.5;
    float ground = texelFetch(ground_depth, ivec2(gl_FragCoord.xy * depth_map.xy + depth_map.zw), 0).r;
    if (ground > 0.0 && ground * ground < dot(from_eye, from_eye)) discard;

    vec3 tilt = detail.xyz * qualities.y;
    float metal = qualities.x, miss = angles.y - tilt.x;
    float broad = max(1.0 - 1.5 * (miss * miss + tilt.y * tilt.y), 0.0);
    broad *= broad;
    broad *= broad;
    float tight = broad * broad;
    tight *= tight;
    tight *= tight;

    float sun = (1.0 - 0.72 * metal) * max(angles.x + tilt.x, 0.0) + metal * (0.7 * broad + 4.0 * tight);
    sun *= textureLod(shadow_map, in_shadow_map, 0.0) * clamp(12.0 * angles.x, 0.0, 1.0);
    float fill = angles.z + metal * clamp(angles.w + 2.2 * tilt.z, 0.0, 1.0);
    vec3 light = (by_sun * sun + by_ground * fill + by_rest) * (1.0 + detail.a * qualities.z);

    // Gamma 2, as the terrain has, with a shoulder for the highlights.
    colour = vec4(light * inversesqrt(light * (0.9 + 0.55 * light) + 1e-9),
                  clamp(dot(ramp, vec3(gl_FragCoord.xy, 1.0)), 0.0, 1.0) * qualities.w);
}
