// Models, their soft outlines and their shadow maps. Everything is in the model's own frame. Light is worked out
// here as far as it can be, because software GL pays dearly for each step and each uniform of a fragment.
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_at;
layout(location = 3) in vec3 along; // zero except on an outline
layout(location = 4) in float girth;
layout(location = 5) in vec4 paint;  // colour and glow
layout(location = 6) in vec4 finish; // metal, crinkle, seams, round

uniform mat4 to_clip, to_shadow;
uniform vec4 to_depth;   // from window pixels to those of the terrain's depth
uniform vec4 viewport;   // centre and half size, in pixels
uniform vec4 eye;        // and the angle of one pixel
uniform vec4 legs;       // how far each foot is pushed up
uniform vec3 leg_region; // legs are below x, reach down by 1 / y, and lie outside the radius z
uniform vec3 sun, up;
uniform vec3 sunlight, groundlight, skylight;
uniform float shadow_bias, soot;
uniform float hidden_beyond; // the terrain hides what is further than its own depth over this

invariant gl_Position; // scar.frag draws on the very same depths
out vec3 from_eye, in_shadow_map;
out vec2 pattern_at;
out vec3 painted;
out vec4 angles; // cosine to the Sun, sine to the highlight, and the ground's share in matte and mirrored light
flat out vec3 by_sun, by_ground, by_rest;
flat out vec4 qualities; // metal, crinkle, seams, and an outline's strength
flat out vec3 ramp;      // an outline's coverage, as a plane over the window
flat out vec4 depth_map;

vec3 sprung(vec3 p) {
    float push = p.y > 0.0 ? (p.x > 0.0 ? legs.x : legs.y) : (p.x > 0.0 ? legs.w : legs.z);
    p.z += push * clamp((leg_region.x - p.z) * leg_region.y, 0.0, 1.0) * step(leg_region.z, length(p.xy));
    return p;
}

// Hard sunlight, with the bright ground as the only fill, as on the Moon.
void light(vec3 view) {
    vec3 albedo = paint.rgb * paint.rgb * (1.0 - soot);
    float matte = 1.0 - 0.72 * finish.x;
    angles = vec4(dot(normal, sun), length(cross(normal, normalize(view + sun))),
                  matte * (0.56 - 0.44 * dot(normal, up)), 0.4 + 2.2 * dot(reflect(view, normal), up));
    by_sun = albedo * sunlight;
    by_ground = albedo * groundlight;
    by_rest = albedo * (skylight + 2.0 * paint.a) + 1e-6;
    qualities = vec4(finish.xyz * vec3(1.0, 1.2, 1.6), 1.0);
}

// The line moves half a pixel outward, where it covers just the pixels that border the surface.
void outline(vec3 p, float pixel) {
    vec4 at = to_clip * vec4(mix(p, eye.xyz, 2.0 * eye.w), 1.0), heading = to_clip * vec4(along, 0.0);
    vec2 direction = (heading.xy * at.w - at.xy * heading.w) * viewport.zw;
    vec2 outward = vec2(direction.y, -direction.x) / max(max(abs(direction.x), abs(direction.y)), 1e-9);
    ramp = vec3(-outward, 1.0 + dot(outward, viewport.xy + at.xy / at.w * viewport.zw));
    qualities.w = min(1.0, girth * (1.0 + finish.w) / pixel);
    at.xy += 0.5 * trunc(outward * 1.0001) / viewport.zw * at.w;
    gl_Position = at;
}

void main() {
    vec3 p = sprung(position.xyz);
    float range = distance(p, eye.xyz), pixel = range * eye.w;
    in_shadow_map = (to_shadow * vec4(p + normal * shadow_bias, 1.0)).xyz;
    pattern_at = texture_at;
    painted = paint.rgb;
    from_eye = (p - eye.xyz) * hidden_beyond;
    depth_map = to_depth * position.w; // w is 1, and keeps the driver from turning this back into a uniform
    light((eye.xyz - p) / range);

    // The outline adds half a pixel all round, so round things give that much up first.
    p -= normal * (finish.w * min(girth, 0.5 * pixel));
    ramp = vec3(0.0, 0.0, 1.0);
    gl_Position = to_clip * vec4(p, 1.0);
    if (along != vec3(0.0)) outline(p, pixel);
}
