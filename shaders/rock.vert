// The rock of caves, in the cave's own frame, where z is up. It fills the view, so the lamps are summed here, and
// a fragment only tilts their sum by its texture.
layout(location = 0) in vec4 place;    // and the height by which layers go
layout(location = 1) in vec4 facing;   // and the Sun's margin
layout(location = 2) in vec4 daylight; // bounced: the way that it comes from, and how much
layout(location = 3) in vec4 finish;   // rough, bedded, flowed, glazed
layout(location = 4) in vec4 paint;    // albedo, rust, the texture's plane, and the level of detail

const int LAMPS = 6;

uniform mat4 to_clip; // from the eye
uniform vec3 eye, sun;
uniform vec3 soil; // the ground's colour
uniform float exposure;
uniform vec4 lamp_places[LAMPS];  // and the square of the distance at which each has fallen to half
uniform vec4 lamp_aims[LAMPS];    // and the cosine at the beam's edge
uniform vec4 lamp_colours[LAMPS];
uniform vec2 debug; // 1 for normals, and 1 for levels of detail

out vec4 at;       // in the two textures
out vec4 lamplit;  // light by the tilt across and up, light when not tilted, and the glaze's highlight
out vec4 sunlit;   // the same three, and the share of the Sun before it is held to 0..1
out vec4 strength; // rough, bedded and flowed; and the distance
out vec3 tint;

void main() {
    vec3 p = place.xyz, normal = normalize(facing.xyz), view = normalize(eye - p);
    vec3 across = paint.z == 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 upward = paint.z < 2.0 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    // The waves keep the textures' repeats out of line.
    vec2 flat_at = vec2(dot(p, across), dot(p, upward)) + 1.7 * sin(0.13 * p.yz + 0.09 * p.zx + 0.05 * p.xy);
    at = paint.z == 3.0 ? vec4(flat_at / 19.0, flat_at / 4.3) : vec4(flat_at / 15.0, flat_at.x / 53.0, place.w / 41.0);

    vec3 light = soil * (daylight.w * exposure) + 1e-5, toward = daylight.xyz * exposure;
    float shine = 0.0;
    for (int i = 0; i < LAMPS; i++) {
        vec3 way = lamp_places[i].xyz - p;
        float square = dot(way, way) + 1.0;
        way *= inversesqrt(square);
        float beam = clamp((-dot(way, lamp_aims[i].xyz) - lamp_aims[i].w) / (1.0 - lamp_aims[i].w), 0.0, 1.0);
        float near = lamp_places[i].w / (square + lamp_places[i].w), cosine = dot(way, normal);
        // Rough rock throws light back at a lamp, however it slants, and lights the rest of the tube a little.
        float direct = near * beam * beam * smoothstep(-0.15, 0.1, cosine);
        light += lamp_colours[i].rgb * (direct * (0.22 + 0.78 * max(cosine, 0.0)) + 0.035 * near);
        toward += way * (direct * lamp_colours[i].g);
        shine += direct * lamp_colours[i].g * pow(max(dot(normal, normalize(way + view)), 0.0), 10.0);
    }
    // Only the part along the surface tilts the light, and it is kept from outweighing the rest.
    toward -= normal * dot(toward, normal);
    toward *= light.g * inversesqrt(dot(toward, toward) / 5.0 + light.g * light.g);
    float albedo = 0.2 * paint.x, rise = dot(sun, normal);
    vec3 sunward = sun - normal * rise;
    lamplit = albedo * vec4(dot(toward, across), dot(toward, upward), light.g, 2.2 * shine * finish.w);
    sunlit = vec4(albedo * exposure * vec3(dot(sunward, across), dot(sunward, upward), rise), 0.5 + 45.0 * facing.w);
    strength = vec4(finish.xyz, distance(p, eye));

    vec3 mixed = light + soil * (exposure * max(rise, 0.0) * smoothstep(-0.03, 0.03, facing.w));
    tint = sqrt(mixed / max(mixed.r, mixed.g)) * mix(vec3(1.0, 0.99, 0.98), vec3(1.1, 0.9, 0.76), paint.y);
    if (debug != vec2(0.0)) {
        lamplit = vec4(0.0, 0.0, 0.6, 0.0), sunlit = vec4(0.0), strength.xyz = vec3(0.0);
        tint = debug.y > 0.0 ? 0.6 + 0.4 * cos(1.6 * ceil(paint.w) + vec3(0.0, 2.0, 4.0)) : 0.5 + 0.5 * normal;
    }
    gl_Position = to_clip * vec4(p - eye, 1.0);
}
