// A cabin, about the pilot's eye and along the craft's axes. Each vertex gets its colour in shadow and in sunlight,
// so that a fragment has only to choose between them.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 fringe; // the way out of the face, on a fringe's outer side
layout(location = 3) in vec2 on_sheet;
layout(location = 4) in vec4 outside; // these two are a BakedLight
layout(location = 5) in vec4 inside;
layout(location = 6) in vec4 paint; // colour and glow
layout(location = 7) in float gloss;

uniform mat4 to_clip, to_shadow;
uniform vec3 sizes; // the panel's width and height, and the focal length in pixels
uniform vec3 sun, up;
uniform vec3 sunlight, groundlight, skylight;
uniform float pull; // toward the eye

out vec4 shaded; // and the coverage
out vec3 sunlit, in_shadow_map;
out vec2 on_panel;

// Gamma 2, as the terrain has, with a shoulder for the highlights.
vec3 displayed(vec3 light) { return sqrt(light / (0.9 + 0.55 * light)); }

void main() {
    vec3 albedo = paint.rgb * paint.rgb, mirror = reflect(normalize(position), normal);
    float open = inside.w * inside.w;

    // What the windows show of the ground, and then what the walls throw back of that and of the Sun.
    vec3 light = 2.2 * groundlight * max(0.5 * outside.w - 0.75 * dot(outside.xyz, up), 0.0) + skylight * outside.w;
    light += open * (0.2 * groundlight + 0.2 * skylight + 0.035 * sunlight) * (1.0 + 0.6 * dot(normal, vec3(0.0, -0.3, 0.9)));
    light += inside.rgb + paint.a * 1.6;
    vec3 sheen = gloss * groundlight * outside.w * smoothstep(0.3, -0.3, dot(mirror, up)) * 0.25;

    float facing = max(dot(normal, sun), 0.0), glint = pow(max(dot(mirror, sun), 0.0), 12.0);
    vec3 direct = sunlight * (albedo * facing + 0.5 * gloss * glint * min(8.0 * facing, 1.0));
    shaded = vec4(displayed(albedo * light + sheen), fringe == vec3(0.0));
    sunlit = displayed(albedo * light + sheen + direct) - shaded.rgb;

    in_shadow_map = 0.5 + 0.5 * (to_shadow * vec4(position + 0.004 * normal, 1.0)).xyz;
    on_panel = on_sheet / sizes.xy;

    // A fringe is a pixel wide. Pixels span smaller angles toward the edges of a wide view.
    float depth = max((to_clip * vec4(position, 1.0)).w, 0.01);
    float pixel = depth * sqrt(depth / length(position)) / sizes.z;
    gl_Position = to_clip * vec4(pull * (position + 1.1 * pixel * fringe), 1.0);
}
