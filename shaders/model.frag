// Hard sunlight, with the bright ground as the only fill, as on the Moon.
in vec3 to_eye, surface, in_shadow_map;
in vec2 pattern_at;
flat in vec4 albedo, qualities;
flat in vec3 ramp;

uniform sampler2D ground_depth, pattern;
uniform sampler2DShadow shadow_map;
uniform vec4 to_depth; // from window pixels to the depth's
uniform vec4 opening;  // a hole in the ground: its centre from the eye, and its radius squared
uniform vec3 sun, up;
uniform vec3 sunlight, groundlight, skylight;
uniform float soot;

out vec4 colour;

void main() {
    float nearness = inversesqrt(dot(to_eye, to_eye));
    vec3 view = to_eye * nearness;
    float ground = texelFetch(ground_depth, ivec2(gl_FragCoord.xy * to_depth.xy + to_depth.zw), 0).r;
    vec3 from_opening = view * ground + opening.xyz;
    if (ground > 0.0 && (ground + 0.05) * nearness < 0.994 && dot(from_opening, from_opening) >= opening.w) discard;

    vec4 detail = texture(pattern, pattern_at) - 0.5;
    vec3 n = normalize(surface + detail.xyz * (1.5 * qualities.y));
    vec3 mirrored = 2.0 * dot(n, view) * n - view;
    vec3 direct = sunlight * (texture(shadow_map, in_shadow_map) * clamp(12.0 * dot(surface, sun), 0.0, 1.0));

    float broad = max(dot(mirrored, sun), 0.0);
    broad *= broad;
    broad *= broad;
    float tight = broad * broad;
    tight *= tight;
    tight *= tight;
    float metal = qualities.x, matte = 1.0 - 0.6 * metal;
    vec3 light = direct * (matte * max(dot(n, sun), 0.0) + metal * (0.55 * broad + 2.5 * tight)) + skylight +
                 groundlight * (matte * (0.56 - 0.44 * dot(n, up)) + metal * clamp(0.45 - 2.5 * dot(mirrored, up), 0.0, 1.0));
    light = albedo.rgb * (light * (soot * (1.0 + 1.6 * detail.a * qualities.z)) + 2.2 * albedo.a * soot) +
            direct * (0.3 * metal * tight * tight);

    float coverage = clamp(dot(ramp, vec3(gl_FragCoord.xy, 1.0)), 0.0, 1.0) * qualities.w;
    colour = vec4(sqrt(1.1 * light / (1.0 + 0.6 * light)), coverage);
}
