#include "view/scene/quads.h"

static const double LEAST_RADIUS_PX = 1.3, EVERYWHERE = 1e9;

/* Corners go round from (low u, low v). */
typedef struct {
    Vec3 corners[4];
    double places[4][2];
    double half_size[2], slack_m;
    Tint tint;
} Quad;

void layers_begin(Layers *layers, Lens *lens) {
    layers->pools.lens = layers->paving.lens = layers->marks.lens = layers->sprites.lens =
        layers->lines.lens = lens;
    layers->pools.count = layers->paving.count = layers->marks.count = layers->sprites.count =
        layers->lines.count = 0;
}

static void add(Quads *quads, const Quad *quad) {
    if (quads->count == QUADS_MAX || !lens_claim(quads->lens, quad->corners, 4)) return;
    for (int i = 0; i < 4; i++) {
        const Vec3 p = vec3_sub(quad->corners[i], quads->lens->camera.eye);
        quads->vertices[4 * quads->count + i] =
            (QuadVertex){{(float)p.x, (float)p.y, (float)p.z},
                         {(float)quad->places[i][0], (float)quad->places[i][1]},
                         {(float)quad->half_size[0], (float)quad->half_size[1]},
                         (float)quad->slack_m,
                         quad->tint};
    }
    quads->count++;
}

static double distance_m(const Quads *quads, Vec3 position) {
    return vec3_distance(position, quads->lens->camera.eye);
}

/* Far terrain is drawn from coarse heights, and at a slant a small error in height is a large one in depth.
 */
static double ground_slack_m(const Quads *quads, Vec3 position) {
    const double away_m = distance_m(quads, position);
    const double eye_height_m =
        fabs(vec3_dot(vec3_sub(quads->lens->camera.eye, position), vec3_unit(position)));
    return (0.15 + 0.002 * away_m) * away_m / fmax(eye_height_m, 0.02 * away_m + 1e-3) + 0.01 * away_m;
}

/* From `from` to `to`, reaching out by `from_side` and `to_side`; u runs from `from_u` to `to_u`. */
static Quad ribbon(Vec3 from, Vec3 to, Vec3 from_side, Vec3 to_side, double from_u, double to_u) {
    return (Quad){
        {vec3_sub(from, from_side), vec3_sub(to, to_side), vec3_add(to, to_side), vec3_add(from, from_side)},
        {{from_u, -1}, {to_u, -1}, {to_u, 1}, {from_u, 1}}};
}

static void add_disc(Quads *quads, Vec3 centre, Vec3 u, Vec3 v, double slack_m, Tint tint) {
    Quad quad = ribbon(vec3_sub(centre, u), vec3_add(centre, u), v, v, -1, 1);
    quad.slack_m = slack_m;
    quad.tint = tint;
    add(quads, &quad);
}

static void add_facing(Quads *quads, Vec3 centre, double radius_m, double slack_m, Tint tint) {
    const Camera *camera = &quads->lens->camera;
    add_disc(quads, centre, vec3_scale(camera->right, radius_m), vec3_scale(camera->up, radius_m), slack_m,
             tint);
}

void quads_blob(Quads *quads, Vec3 centre, double radius_m, Tint tint) {
    const double shown_m = fmax(radius_m, LEAST_RADIUS_PX * lens_pixel_m(quads->lens, centre));
    add_facing(quads, centre, shown_m, 0.4 * radius_m + 0.005 * distance_m(quads, centre),
               tint_scale(tint, radius_m / shown_m));
}

void quads_lamp(Quads *quads, Vec3 centre, double radius_m, Tint tint) {
    const double pixel_m = lens_pixel_m(quads->lens, centre), shown_m = fmax(radius_m, 1.7 * pixel_m);
    const double slack_m = ground_slack_m(quads, centre), strength = pow(radius_m / shown_m, 0.22);
    const Vec3 proud =
        vec3_add_scaled(centre, vec3_unit(vec3_sub(quads->lens->camera.eye, centre)), 2 * shown_m);
    const float white = 0.35f * fmaxf(tint.r, tint.g);
    add_facing(quads, proud, shown_m, slack_m,
               tint_scale((Tint){tint.r + white, tint.g + white, tint.b + white, tint.a}, strength));
    if (radius_m > 0.2 * pixel_m)
        add_facing(quads, proud, 3.2 * shown_m, slack_m, tint_scale(tint, 0.22 * strength));
}

/* The unit vector across a line as the eye sees it. */
static Vec3 across(const Quads *quads, Vec3 from, Vec3 to) {
    return vec3_unit(vec3_cross(vec3_sub(to, from), vec3_sub(from, quads->lens->camera.eye)));
}

void quads_streak(Quads *quads, Vec3 from, Vec3 to, double radius_m, Tint tint) {
    const double shown_m = fmax(radius_m, LEAST_RADIUS_PX * lens_pixel_m(quads->lens, from));
    const Vec3 side = vec3_scale(across(quads, from, to), shown_m);
    Quad quad = ribbon(from, to, side, side, -1, 1);
    quad.slack_m = 0.3 + 2 * radius_m + 0.02 * distance_m(quads, from);
    quad.tint = tint_scale(tint, radius_m / shown_m);
    add(quads, &quad);
}

void quads_jet(Quads *quads, Vec3 from, Vec3 to, double from_radius_m, double to_radius_m, Tint tint) {
    /* One tapering quad would show its diagonal, so it is cut into lengths that each taper little. */
    enum { LENGTHS = 4 };
    const double least_m = LEAST_RADIUS_PX * lens_pixel_m(quads->lens, from);
    const Vec3 side = across(quads, from, to);
    for (int i = 0; i < LENGTHS; i++) {
        const double start = (double)i / LENGTHS, end = (i + 1.0) / LENGTHS,
                     growth_m = to_radius_m - from_radius_m;
        Quad quad = ribbon(vec3_lerp(from, to, start), vec3_lerp(from, to, end),
                           vec3_scale(side, fmax(least_m, from_radius_m + growth_m * start)),
                           vec3_scale(side, fmax(least_m, from_radius_m + growth_m * end)),
                           sqrt(start) * 0.6 + start * 0.4, sqrt(end) * 0.6 + end * 0.4);
        quad.slack_m = 0.15 + 0.005 * distance_m(quads, from);
        quad.tint = tint_scale(tint, fmin(1, from_radius_m / least_m));
        add(quads, &quad);
    }
}

void quads_line(Quads *quads, Vec3 from, Vec3 to, Tint tint) {
    const Vec3 side = vec3_scale(across(quads, from, to), 1.6);
    Quad quad = ribbon(from, to, vec3_scale(side, lens_pixel_m(quads->lens, from)),
                       vec3_scale(side, lens_pixel_m(quads->lens, to)), 0, 0);
    quad.slack_m = EVERYWHERE;
    quad.tint = tint;
    add(quads, &quad);
}

void quads_pool(Quads *quads, Vec3 centre, double radius_m, Tint tint) {
    const Vec3 up = vec3_unit(centre);
    const Vec3 u =
        vec3_scale(vec3_unit(vec3_cross(up, fabs(up.z) < 0.9 ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0})), radius_m);
    add_disc(quads, centre, u, vec3_cross(up, u), ground_slack_m(quads, centre) + 0.5 * radius_m, tint);
}

/* How far across level ground, at right angles to `along`, one pixel reaches at a point. */
static double pixel_across_m(const Quads *quads, Vec3 point, Vec3 along, Vec3 up) {
    const Vec3 ray = vec3_unit(vec3_sub(point, quads->lens->camera.eye));
    const double slant = fmax(fabs(vec3_dot(ray, up)), 0.01);
    return lens_pixel_m(quads->lens, point) * fmax(1, vec3_length(vec3_cross(along, ray)) / slant);
}

void quads_stroke(Quads *quads, Vec3 from, Vec3 to, double width_m, const Vec3 *centre, Tint tint) {
    const Vec3 up = vec3_unit(from), along = vec3_unit(vec3_sub(to, from)), side = vec3_cross(up, along);
    const double half_length_m = vec3_distance(from, to) / 2;
    Quad quad = {.half_size = {centre ? EVERYWHERE : half_length_m, width_m / 2},
                 .tint = tint,
                 .slack_m = fmax(ground_slack_m(quads, from), ground_slack_m(quads, to))};
    for (int i = 0; i < 4; i++) {
        const int end = i == 1 || i == 2 ? 1 : -1;
        const Vec3 point = end > 0 ? to : from;
        const double beyond_m = centre ? 0 : fmin(0.7 * pixel_across_m(quads, point, side, up), 4);
        const double out_m =
            (i < 2 ? -1 : 1) * (width_m / 2 + fmin(0.7 * pixel_across_m(quads, point, along, up), 4));
        quad.corners[i] = vec3_add_scaled(vec3_add_scaled(point, along, end * beyond_m),
                                          centre ? vec3_unit(vec3_sub(point, *centre)) : side, out_m);
        quad.places[i][0] = end * (half_length_m + beyond_m);
        quad.places[i][1] = out_m;
    }
    add(quads, &quad);
}

void quads_fill(Quads *quads, const Vec3 corners[4], Tint tint) {
    add(quads, &(Quad){{corners[0], corners[1], corners[2], corners[3]},
                       .half_size = {1, 1},
                       .slack_m = ground_slack_m(quads, corners[2]),
                       .tint = tint});
}
