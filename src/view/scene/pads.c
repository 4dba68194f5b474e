#include "view/scene/pads.h"

#include "math/scalar.h"
#include "view/scene/mast_shadows.h"

static const Tint WHITE = {1, 1, 0.98f, 1}, YELLOW = {1, 0.8f, 0.2f, 1}, SEAM = {0.3f, 0.3f, 0.3f, 0.8f},
                  KERB = {0.28f, 0.28f, 0.28f, 1};
static const double KERB_RADIUS = 1.03;
enum { SECTORS = 16, SEAMS = 6, LANE_LAMPS = 5 };

/* A level disc, with y along its lane. Lengths on it are in radii. */
typedef struct {
    Vec3 centre, x, y;
    double radius_m, radius_px;
    Layers *layers;
    bool sunk; /* in a cave, where rock may hide it from any side */
} Disc;

static Vec3 point_at(const Disc *disc, double x, double y) {
    return vec3_add_scaled(vec3_add_scaled(disc->centre, disc->x, x * disc->radius_m), disc->y,
                           y * disc->radius_m);
}

static Vec3 polar(const Disc *disc, double radius, double turns) {
    return point_at(disc, radius * sin(2 * PI * turns), radius * cos(2 * PI * turns));
}

static void bar(const Disc *disc, Vec3 from, Vec3 to, double width, Tint tint) {
    quads_stroke(&disc->layers->marks, from, to, width * disc->radius_m, NULL, tint);
}

/* Chords to a sector: enough for a circle to look round. */
static int chords(const Disc *disc) { return clamp_int((int)ceil(sqrt(disc->radius_px) / 5.5), 1, 5); }

static void arc(const Disc *disc, double radius, double from_turns, double to_turns, double width,
                Tint tint) {
    const int steps =
        max_int(1, (int)lround((to_turns - from_turns) * SECTORS * chords(disc) * sqrt(radius)));
    for (int i = 0; i < steps; i++)
        quads_stroke(&disc->layers->marks, polar(disc, radius, lerp(from_turns, to_turns, (double)i / steps)),
                     polar(disc, radius, lerp(from_turns, to_turns, (i + 1.0) / steps)),
                     width * disc->radius_m, &disc->centre, tint);
}

static Vec3 on_kerb(const Disc *disc, double sectors) { return polar(disc, KERB_RADIUS, sectors / SECTORS); }

/* The same on the square around the disc. */
static Vec3 on_edge(const Disc *disc, double sectors) {
    const double angle_rad = 2 * PI * sectors / SECTORS;
    return polar(disc, 1 / fmax(fabs(sin(angle_rad)), fabs(cos(angle_rad))), sectors / SECTORS);
}

/* As few and as broad quads as will do, because software GL fills slivers slowly: strips across a polygon,
 * and from close by a cap on each of its sides. The kerb covers the corners that are left. */
static void fill(const Disc *disc, Quads *quads, Tint tint) {
    for (int i = 0; i < SECTORS / 2 - 1; i++)
        quads_fill(quads,
                   (const Vec3[]){on_kerb(disc, i), on_kerb(disc, i + 1), on_kerb(disc, -2 - i),
                                  on_kerb(disc, -1 - i)},
                   tint);
    for (int i = 0; i < SECTORS && chords(disc) > 1; i++)
        quads_fill(quads,
                   (const Vec3[]){on_kerb(disc, i), on_kerb(disc, i + 1.0 / 3), on_kerb(disc, i + 2.0 / 3),
                                  on_kerb(disc, i + 1)},
                   tint);
}

/* Square slabs of fused soil, darker than the dust around them. */
static void pave(const Disc *disc, Quads *quads) {
    fill(disc, quads, (Tint){0.4f, 0.4f, 0.404f, 1});
    arc(disc, KERB_RADIUS, 0, 1, 0.025, KERB);
    for (int seam = 0; seam < SEAMS && disc->radius_px > 60; seam++) {
        const double across = (2 * seam + 1.0) / SEAMS - 1,
                     along = sqrt(KERB_RADIUS * KERB_RADIUS - across * across);
        bar(disc, point_at(disc, across, -along), point_at(disc, across, along), 0.003, SEAM);
        bar(disc, point_at(disc, -along, across), point_at(disc, along, across), 0.003, SEAM);
    }
}

static void mark(const Disc *disc) {
    arc(disc, 0.93, 0, 1, 0.035, WHITE);
    for (int dash = 0; dash < 8; dash++) arc(disc, 0.36, (dash + 0.15) / 8, (dash + 0.85) / 8, 0.035, YELLOW);
    for (int arm = 0; arm < 4; arm++) {
        bar(disc, polar(disc, 0.06, arm / 4.0), polar(disc, 0.26, arm / 4.0), 0.03, WHITE);
        bar(disc, polar(disc, 0.76, (arm + 0.5) / 4), polar(disc, 0.9, (arm + 0.5) / 4), 0.03, WHITE);
    }
    for (int way = -1; way <= 1; way += 2) /* chevrons point in along the lane */
        for (int row = 0; row < 2; row++)
            for (int side = -1; side <= 1; side += 2)
                bar(disc, point_at(disc, 0.014 * side, way * (0.54 + 0.14 * row)),
                    point_at(disc, 0.15 * side, way * (0.66 + 0.14 * row)), 0.035, WHITE);
}

static void paint(const Disc *disc, double levelled_m) {
    const Frustum *frustum = disc->layers->marks.frustum;
    if (disc->radius_px < 1.5 || !frustum_sees(frustum, disc->centre, 1.1 * disc->radius_m)) return;
    const Vec3 to_eye = vec3_sub(frustum->camera.eye, disc->centre);
    const double height_m = vec3_dot(to_eye, vec3_unit(disc->centre));
    if (height_m <= 0) return;
    const bool in_the_open =
        vec3_length(to_eye) < levelled_m || (height_m > 0.6 * vec3_length(to_eye) && !disc->sunk);
    pave(disc, in_the_open ? &disc->layers->paving : &disc->layers->marks);
    mark(disc);
}

static void lamp(const Disc *disc, Vec3 foot, Tint tint) {
    quads_lamp(&disc->layers->sprites, raised(foot, 0.2), fmin(0.16, 0.02 * disc->radius_m), tint);
}

/* A field has a lamp on each marker. */
static void light_markers(const Disc *disc, const Sites *sites, const Pad *pad, Tint tint) {
    const Structure *first = &sites->structures[pad->first_structure];
    for (const Structure *marker = first; marker < first + pad->structure_count; marker++)
        if (marker->kind == STRUCTURE_MARKER) lamp(disc, raised(marker->position, marker->size_m.z), tint);
}

/* Green under a craft that has landed, amber with a strobe that runs in along the lane at its target. */
static void light(const Disc *disc, const SceneState *state, const Pad *pad, double darkness) {
    const int index = (int)(pad - state->sites->pads);
    const bool landed = vehicle_pad(state->vehicle) == index,
               target = state->vehicle->target == index && !landed;
    const Tint colour = landed   ? (Tint){0.1f, 1, 0.3f, 0.5f}
                        : target ? (Tint){1, 0.6f, 0.12f, 0.4f}
                                 : (Tint){0.55f, 0.75f, 1, 0.2f};
    const double beat = fmod(state->wall_s / 1.5, 1);
    if (disc->radius_px < 5) {
        lamp(disc, disc->centre, tint_scale(colour, target ? 2 + 3 * exp(-6 * beat) : 1 + darkness));
        return;
    }
    if (pad->kind == PAD_FIELD) {
        light_markers(disc, state->sites, pad, tint_scale(colour, target ? 1.5 + 3 * exp(-6 * beat) : 1));
        return;
    }
    for (int i = 0; i < SECTORS; i++)
        lamp(disc, pad->kind == PAD_ROOF ? on_edge(disc, i) : on_kerb(disc, i + 0.5), colour);
    if (pad->kind == PAD_ROOF) return;
    const double lane = fmin(pad->levelled_m / disc->radius_m, 4);
    for (int way = pad->kind == PAD_LEDGE ? 1 : -1; way <= 1 && lane > 2; way += 2)
        for (int i = 1; i <= LANE_LAMPS; i++) {
            const double since_flash = fmod(beat + 0.1 * i + 0.5, 1),
                         flash = target ? 3 * exp(-14 * since_flash) : 0;
            lamp(disc, point_at(disc, 0, way * lerp(1, lane, (double)i / LANE_LAMPS)),
                 tint_scale((Tint){1, 0.95f, 0.8f}, 0.55 + flash));
        }
    /* From close by, the craft's own lamp takes over from the floodlights. */
    const double floodlight = darkness * (1 - smoothstep(80, 220, disc->radius_px));
    if (floodlight > 0.01 && !disc->sunk)
        quads_decal(&disc->layers->decals, disc->centre, 1.7 * disc->radius_m,
                    tint_scale((Tint){0.27f, 0.25f, 0.21f}, floodlight));
}

/* A rover's two ruts, which wander from the kerb to a building. */
static void tracks(const Disc *disc, const Structure *building, Random *random) {
    enum { LENGTHS = 7 };
    const Vec3 up = vec3_unit(disc->centre), way = vec3_unit(vec3_sub(building->position, disc->centre)),
               side = vec3_cross(up, way);
    const Vec3 kerb = vec3_add_scaled(disc->centre, way, KERB_RADIUS * disc->radius_m);
    const double bow_m = vec3_distance(kerb, building->position) * random_between(random, -0.16, 0.16),
                 waves = random_between(random, 0, 0.6);
    for (int wheel = -1; wheel <= 1; wheel += 2) {
        Vec3 last = {0};
        for (int i = 0; i <= LENGTHS; i++) {
            const double t = (double)i / LENGTHS,
                         out_m = 0.9 * wheel + bow_m * (sin(PI * t) + waves * sin(2 * PI * t));
            const Vec3 next = vec3_add_scaled(vec3_lerp(kerb, building->position, t), side, out_m);
            if (i)
                quads_stroke(&disc->layers->marks, last, next, 0.38, NULL,
                             (Tint){0.39f, 0.39f, 0.39f, (float)smoothstep(15, 40, disc->radius_px)});
            last = next;
        }
    }
}

static void draw_pad(const SceneState *state, const Pad *pad, Vec3 centre, double darkness, Layers *layers) {
    const Frustum *frustum = layers->marks.frustum;
    if (!frustum_sees(frustum, centre, pad->levelled_m + pad->radius_m)) return;
    const Quat lane = geo_attitude(centre, (Angles){pad->heading_rad});
    const double radius_px = pad->radius_m / frustum_pixel_m(frustum, centre);
    Disc disc = {centre,
                 quat_right(lane),
                 quat_forward(lane),
                 pad->radius_m,
                 radius_px,
                 layers,
                 space_is_confined(state->ground, raised(centre, 1))};
    if (pad->kind == PAD_PAVED || pad->kind == PAD_LEDGE || pad->kind == PAD_CAVE)
        paint(&disc, pad->levelled_m);
    light(&disc, state, pad, darkness);
    if (pad->kind != PAD_PAVED) return;
    Random random = {(uint64_t)pad->first_structure};
    for (int i = 0; i < pad->structure_count && disc.radius_px > 15; i += 2)
        tracks(&disc, &state->sites->structures[pad->first_structure + i], &random);
    if (!disc.sunk) mast_shadows_draw(state->sites, pad, state->ephemeris.sun, 1 - darkness, &layers->marks);
    if (!pad->has_apron) return;
    disc.centre = pad->apron;
    disc.radius_m = APRON_RADIUS_M;
    disc.radius_px = APRON_RADIUS_M / frustum_pixel_m(frustum, pad->apron);
    paint(&disc, pad->levelled_m - vec3_distance(pad->apron, pad->position));
}

void pads_draw(const SceneState *state, double darkness, Layers *layers) {
    const Sites *sites = state->sites;
    for (const Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++)
        if (pad->kind == PAD_PAVED || pad->structure_count)
            draw_pad(state, pad, state_nearest_copy(state, pad->position), darkness, layers);
}
