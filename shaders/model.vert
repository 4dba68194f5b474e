// Models, their soft outlines and their shadow maps. Everything is in the model's own frame.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_at;
layout(location = 3) in vec3 along; // zero except on an outline
layout(location = 4) in float girth;
layout(location = 5) in vec4 paint;  // colour and glow
layout(location = 6) in vec4 finish; // metal, crinkle, seams, round

uniform mat4 to_clip, to_shadow;
uniform vec4 viewport;   // centre and half size, in pixels
uniform vec4 eye;        // and the angle of one pixel
uniform vec4 legs;       // how far each foot is pushed up
uniform vec3 leg_region; // legs are below x, reach down by 1 / y, and lie outside the radius z
uniform float shadow_bias;

out vec3 to_eye, surface, in_shadow_map;
out vec2 pattern_at;
flat out vec4 albedo, qualities; // the last quality is an outline's strength
flat out vec3 ramp;              // an outline's coverage, as a plane over the window

vec3 sprung(vec3 p) {
    float push = p.y > 0.0 ? (p.x > 0.0 ? legs.x : legs.y) : (p.x > 0.0 ? legs.w : legs.z);
    p.z += push * clamp((leg_region.x - p.z) * leg_region.y, 0.0, 1.0) * step(leg_region.z, length(p.xy));
    return p;
}

void main() {
    vec3 p = sprung(position);
    float pixel = distance(p, eye.xyz) * eye.w;
    in_shadow_map = (to_shadow * vec4(p + normal * shadow_bias, 1.0)).xyz;
    // The outline adds half a pixel all round, so round things give that much up first.
    p -= normal * (finish.w * min(girth, 0.5 * pixel));
    to_eye = eye.xyz - p;
    surface = normal;
    pattern_at = texture_at;
    albedo = vec4(paint.rgb * paint.rgb, paint.a);
    qualities = vec4(finish.xyz, 1.0);
    ramp = vec3(0.0, 0.0, 1.0);
    gl_Position = to_clip * vec4(p, 1.0);

    if (along != vec3(0.0)) {
        // The line moves half a pixel outward, where it covers just the pixels that border the surface.
        vec4 at = to_clip * vec4(p + to_eye * (2.0 * eye.w), 1.0), heading = to_clip * vec4(along, 0.0);
        vec2 direction = (heading.xy * at.w - at.xy * heading.w) * viewport.zw;
        vec2 outward = vec2(direction.y, -direction.x) / max(max(abs(direction.x), abs(direction.y)), 1e-9);
        ramp = vec3(-outward, 1.0 + dot(outward, viewport.xy + at.xy / at.w * viewport.zw));
        qualities.w = min(1.0, girth * (1.0 + finish.w) / pixel);
        at.xy += 0.5 * trunc(outward * 1.0001) / viewport.zw * at.w;
        gl_Position = at;
    }
}
