// The rock of caves, in the cave's own frame, where z is up. It fills the view, and software GL pays dearly for
// each step of a fragment, so all the light is summed here.
layout(location = 0) in vec4 place;    // and the height by which layers go
layout(location = 1) in vec4 facing;   // and the Sun's margin
layout(location = 2) in vec4 daylight; // bounced: the way that it comes from, and how much
layout(location = 3) in vec4 finish;   // rough, flowed, glazed, albedo
layout(location = 4) in vec4 laying;   // rust; the texture's plane and width; and the level of detail

const int LAMPS = 6;

uniform mat4 to_clip; // from the eye
uniform vec3 eye, sun;
uniform vec3 soil; // the ground's colour
uniform float exposure;
uniform vec4 lamp_places[LAMPS]; // and the square of the distance at which each has fallen to half
uniform vec4 lamp_aims[LAMPS];   // and the cosine at the beam's edge
uniform vec4 lamp_colours[LAMPS];
uniform vec2 debug; // 1 for normals, and 1 for levels of detail

out vec2 at;
out vec4 weights; // of the texture's channels in the root of the light; see view/caves/textures.h
out vec4 levels;  // light in the shade, the Sun's, the share of that before it is held to 0..1, and the distance
out vec3 tint;

void main() {
    vec3 p = place.xyz, normal = normalize(facing.xyz), view = normalize(eye - p);
    bool upright = laying.y < 2.0;
    vec3 across = laying.y == 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 upward = upright ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    // The waves keep the texture's repeats out of line.
    vec2 waves = 2.2 * sin(0.09 * p.yz + 0.07 * p.zx + 0.04 * p.xy);
    at = vec2(dot(p, across) + waves.x, upright ? place.w : p.y + waves.y) / laying.z;

    vec3 light = soil * (daylight.w * exposure) + 1e-5, toward = daylight.xyz * exposure;
    float shine = 0.0;
    for (int i = 0; i < LAMPS; i++) {
        vec3 way = lamp_places[i].xyz - p;
        float square = dot(way, way) + 1.0;
        way *= inversesqrt(square);
        float beam = clamp((-dot(way, lamp_aims[i].xyz) - lamp_aims[i].w) / (1.0 - lamp_aims[i].w), 0.0, 1.0);
        float near = lamp_places[i].w / (square + lamp_places[i].w), cosine = dot(way, normal);
        // Rough rock throws light back at a lamp, however it slants, and lights the rest of the tube a little.
        float direct = near * beam * beam * smoothstep(-0.15, 0.15, cosine);
        light += lamp_colours[i].rgb * (direct * (0.1 + 0.9 * max(cosine, 0.0)) + 0.012 * near);
        toward += way * (direct * lamp_colours[i].g);
        float mirrored = max(dot(normal, normalize(way + view)), 0.0);
        mirrored *= mirrored * mirrored;
        shine += direct * lamp_colours[i].g * mirrored * mirrored * mirrored;
    }
    shine *= 1.3 * finish.z;
    float rise = dot(sun, normal), sunlight = exposure * (0.12 * smoothstep(-0.1, 0.1, rise) + 0.88 * max(rise, 0.0));
    sunlight /= 1.0 + sunlight / 13.0; // or a sunlit patch would be blank to an eye that is used to the dark
    float sunny = smoothstep(-0.05, 0.02, facing.w);
    vec3 whole = light + soil * (sunlight * sunny) + shine;

    // Tilting the rock changes its light by the part that runs along it, within a limit.
    toward = (toward + sun * (exposure * sunny * smoothstep(-0.1, 0.1, rise))) / whole.g;
    toward -= normal * dot(toward, normal);
    vec2 tilted = vec2(dot(toward, across), dot(toward, upward)) * inversesqrt(dot(toward, toward) / 3.5 + 1.0);
    float glint = shine / whole.g;
    weights = vec4(1.25 * tilted * finish.x, finish.x + glint, finish.y * (0.9 + 1.6 * glint));
    levels = vec4(0.17 * finish.w * vec2(light.g + shine, sunlight), 0.5 + 45.0 * facing.w, distance(p, eye));
    tint = sqrt(whole / max(whole.r, whole.g)) * mix(vec3(1.0, 0.99, 0.98), vec3(1.1, 0.9, 0.76), laying.x);
    if (debug != vec2(0.0)) {
        weights = vec4(0.0), levels.xy = vec2(1.0, 0.0);
        tint = debug.y > 0.0 ? 0.6 + 0.4 * cos(1.6 * ceil(laying.w) + vec3(0.0, 2.0, 4.0)) : 0.5 + 0.5 * normal;
    }
    gl_Position = to_clip * vec4(p - eye, 1.0);
}
