#include "view/scene/quads.h"

#include "math/scalar.h"

static const double LEAST_RADIUS_PX = 1.3; /* a smaller sprite would flicker as it crosses pixels */
static const double EVERYWHERE = 1e9;

/* Corners go round from (low u, low v). */
typedef struct {
    Vec3 corners[4];
    vec2s places[4], half_size;
} Quad;

void layers_begin(Layers *layers, Frustum *frustum) {
    Quads *all[] = {&layers->decals,
                    &layers->paving,
                    &layers->marks,
                    &layers->dust,
                    &layers->sprites,
                    &layers->lines,
                    NULL};
    for (int i = 0; all[i]; i++) all[i]->frustum = frustum, all[i]->count = 0;
}

static Vec3 from_eye(const Quads *quads, Vec3 at) { return vec3_sub(at, quads->frustum->camera.eye); }

static void add(Quads *quads, Quad quad, double slack_m, Tint tint) {
    if (quads->count == QUADS_MAX || !frustum_cover(quads->frustum, quad.corners, 4)) return;
    QuadVertex *vertices = &quads->vertices[4 * quads->count++];
    for (int i = 0; i < 4; i++)
        vertices[i] = (QuadVertex){floats_of(from_eye(quads, quad.corners[i])), quad.places[i],
                                   quad.half_size, (float)slack_m, tint};
}

static double distance_m(const Quads *quads, Vec3 at) { return vec3_length(from_eye(quads, at)); }

static double pixel_m(const Quads *quads, Vec3 at) { return frustum_pixel_m(quads->frustum, at); }

/* Far terrain is drawn from coarse heights, and at a slant a small error in height is a large one in depth.
 */
static double ground_slack_m(const Quads *quads, Vec3 position) {
    const double away_m = distance_m(quads, position);
    const double eye_height_m = fabs(vec3_dot(from_eye(quads, position), vec3_unit(position)));
    return (0.15 + 0.002 * away_m) * away_m / fmax(eye_height_m, 0.02 * away_m + 1e-3) + 0.01 * away_m;
}

/* From `from` to `to`, reaching out by `from_side` and `to_side`; u runs from `from_u` to `to_u`. */
static Quad ribbon(Vec3 from, Vec3 to, Vec3 from_side, Vec3 to_side, float from_u, float to_u) {
    return (Quad){
        {vec3_sub(from, from_side), vec3_sub(to, to_side), vec3_add(to, to_side), vec3_add(from, from_side)},
        {{{from_u, -1}}, {{to_u, -1}}, {{to_u, 1}}, {{from_u, 1}}}};
}

static Quad disc(Vec3 centre, Vec3 u, Vec3 v) {
    return ribbon(vec3_sub(centre, u), vec3_add(centre, u), v, v, -1, 1);
}

static Quad billboard(const Quads *quads, Vec3 centre, double radius_m) {
    const Camera *camera = &quads->frustum->camera;
    return disc(centre, vec3_scale(camera->right, radius_m), vec3_scale(camera->up, radius_m));
}

void quads_blob(Quads *quads, Vec3 centre, double radius_m, Tint tint) {
    const double shown_m = fmax(radius_m, LEAST_RADIUS_PX * pixel_m(quads, centre));
    add(quads, billboard(quads, centre, shown_m), 0.4 * radius_m + 0.005 * distance_m(quads, centre),
        tint_scale(tint, radius_m / shown_m));
}

void quads_lamp(Quads *quads, Vec3 centre, double radius_m, Tint tint) {
    const double one_px_m = pixel_m(quads, centre), shown_m = fmax(radius_m, 1.7 * one_px_m);
    const double slack_m = ground_slack_m(quads, centre), strength = pow(radius_m / shown_m, 0.22);
    const Vec3 proud = vec3_add_scaled(centre, vec3_unit(from_eye(quads, centre)), -2 * shown_m);
    const float white = 0.35f * fmaxf(tint.r, tint.g);
    add(quads, billboard(quads, proud, shown_m), slack_m,
        tint_scale((Tint){tint.r + white, tint.g + white, tint.b + white, tint.a}, strength));
    if (radius_m > 0.2 * one_px_m)
        add(quads, billboard(quads, proud, 3.2 * shown_m), slack_m, tint_scale(tint, 0.22 * strength));
}

/* The unit vector across a line as the eye sees it. */
static Vec3 across(const Quads *quads, Vec3 from, Vec3 to) {
    return vec3_unit(vec3_cross(vec3_sub(to, from), from_eye(quads, from)));
}

void quads_streak(Quads *quads, Vec3 from, Vec3 to, double radius_m, Tint tint) {
    const double shown_m = fmax(radius_m, LEAST_RADIUS_PX * pixel_m(quads, from));
    const Vec3 side = vec3_scale(across(quads, from, to), shown_m);
    add(quads, ribbon(from, to, side, side, -1, 1), 0.3 + 2 * radius_m + 0.02 * distance_m(quads, from),
        tint_scale(tint, radius_m / shown_m));
}

void quads_cord(Quads *quads, Vec3 from, Vec3 to, double radius_m, Tint tint) {
    const double shown_m = fmax(radius_m, 1.4 * pixel_m(quads, from));
    const Vec3 side = vec3_scale(across(quads, from, to), shown_m);
    add(quads, ribbon(from, to, side, side, 0, 0), 0.1, tint_scale(tint, sqrt(radius_m / shown_m)));
}

/* The sprite's u at a share of the way along a jet. It rises steeply at first, which keeps the bright core
 * short. */
static float jet_u(double share) { return (float)(sqrt(share) * 0.6 + share * 0.4); }

void quads_jet(Quads *quads, Vec3 from, Vec3 to, double from_radius_m, double to_radius_m, Tint tint) {
    /* One tapering quad would show its diagonal, so it is cut into lengths that each taper little. */
    enum { LENGTHS = 4 };
    const double least_m = LEAST_RADIUS_PX * pixel_m(quads, from);
    const Vec3 side = across(quads, from, to);
    for (int i = 0; i < LENGTHS; i++) {
        const double start = (double)i / LENGTHS, end = (i + 1.0) / LENGTHS;
        const Quad quad = ribbon(vec3_lerp(from, to, start), vec3_lerp(from, to, end),
                                 vec3_scale(side, fmax(least_m, lerp(from_radius_m, to_radius_m, start))),
                                 vec3_scale(side, fmax(least_m, lerp(from_radius_m, to_radius_m, end))),
                                 jet_u(start), jet_u(end));
        add(quads, quad, 0.15 + 0.005 * distance_m(quads, from),
            tint_scale(tint, fmin(1, from_radius_m / least_m)));
    }
}

void quads_line(Quads *quads, Vec3 from, Vec3 to, Tint tint) {
    const Vec3 side = vec3_scale(across(quads, from, to), 1.6);
    add(quads,
        ribbon(from, to, vec3_scale(side, pixel_m(quads, from)), vec3_scale(side, pixel_m(quads, to)), 0, 0),
        EVERYWHERE, tint);
}

static Vec3 any_across(Vec3 normal) {
    return vec3_unit(vec3_cross(normal, fabs(normal.z) < 0.9 ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0}));
}

void quads_decal(Quads *quads, Vec3 centre, double radius_m, Tint tint) {
    const Vec3 up = vec3_unit(centre), u = vec3_scale(any_across(up), radius_m);
    add(quads, disc(centre, u, vec3_cross(up, u)), ground_slack_m(quads, centre) + 0.5 * radius_m, tint);
}

/* An octagon, in three strips, has a fifth fewer pixels than a square. */
void quads_sheet(Quads *quads, Vec3 centre, Vec3 normal, double radius_m, double travel, Tint tint) {
    const Vec3 u = vec3_scale(any_across(normal), radius_m), v = vec3_cross(normal, u);
    for (int strip = 0; strip < 3; strip++) {
        const int corners[] = {strip, strip + 1, 6 - strip, 7 - strip};
        Quad quad = {.half_size = {{(float)(travel - floor(travel))}}};
        for (int i = 0; i < 4; i++) {
            const double x = cos((corners[i] + 0.5) * PI / 4), y = sin((corners[i] + 0.5) * PI / 4);
            quad.corners[i] = vec3_add_scaled(vec3_add_scaled(centre, u, x), v, y);
            quad.places[i] = (vec2s){{(float)x, (float)y}};
        }
        add(quads, quad, EVERYWHERE, tint);
    }
}

/* How far across level ground, at right angles to `along`, one pixel reaches at a point. */
static double pixel_across_m(const Quads *quads, Vec3 point, Vec3 along, Vec3 up) {
    const Vec3 ray = vec3_unit(from_eye(quads, point));
    const double slant = fmax(fabs(vec3_dot(ray, up)), 0.01);
    return pixel_m(quads, point) * fmax(1, vec3_length(vec3_cross(along, ray)) / slant);
}

void quads_stroke(Quads *quads, Vec3 from, Vec3 to, double width_m, const Vec3 *centre, Tint tint) {
    const Vec3 up = vec3_unit(from), along = vec3_unit(vec3_sub(to, from)), side = vec3_cross(up, along);
    const double half_length_m = vec3_distance(from, to) / 2;
    Quad quad = {.half_size = {{(float)(centre ? EVERYWHERE : half_length_m), (float)(width_m / 2)}}};
    for (int i = 0; i < 4; i++) {
        const int end = i == 1 || i == 2 ? 1 : -1;
        const Vec3 point = end > 0 ? to : from;
        const double beyond_m = centre ? 0 : fmin(0.7 * pixel_across_m(quads, point, side, up), 4);
        const double out_m =
            (i < 2 ? -1 : 1) * (width_m / 2 + fmin(0.7 * pixel_across_m(quads, point, along, up), 4));
        quad.corners[i] = vec3_add_scaled(vec3_add_scaled(point, along, end * beyond_m),
                                          centre ? vec3_unit(vec3_sub(point, *centre)) : side, out_m);
        quad.places[i] = (vec2s){{(float)(end * (half_length_m + beyond_m)), (float)out_m}};
    }
    add(quads, quad, fmax(ground_slack_m(quads, from), ground_slack_m(quads, to)), tint);
}

void quads_fill(Quads *quads, const Vec3 corners[4], Tint tint) {
    const Quad quad = {{corners[0], corners[1], corners[2], corners[3]}, .half_size = {{1, 1}}};
    add(quads, quad, ground_slack_m(quads, corners[2]), tint);
}
