#include "view/scene/sortie_marks.h"

static const Tint ORANGE = {1, 0.45f, 0.08f, 1}, BLUE = {0.2f, 0.7f, 1, 1}, STROBE = {1, 0.95f, 0.85f, 0.5f};
static const double SHOWN_M = 15000, RING_SHOWN_M = 2500, STROBE_SHOWN_M = 450;
enum { RING_LAMPS = 20, GATE_SIDES = 24 };

static double range_m(const SceneState *state, Vec3 place) {
    return vec3_distance(state->pose.position, place);
}

static Vec3 around(Vec3 centre, double turns, double radius_m) {
    const double from_centre_m = vec3_length(centre);
    return vec3_scale(geo_offset(centre, 2 * PI * turns, radius_m / from_centre_m), from_centre_m);
}

static void strobe(const SceneState *state, Layers *layers, Vec3 place, Tint tint) {
    quads_lamp(&layers->sprites, place, 0.35, tint_scale(tint, 0.8 + 4 * exp(-8 * fmod(state->wall_s, 1))));
}

static void ring_of_lamps(SceneState *state, Layers *layers, Vec3 centre, double radius_m) {
    if (range_m(state, centre) > RING_SHOWN_M) return;
    for (int i = 0; i < RING_LAMPS; i++) {
        const Vec3 place = around(centre, (double)i / RING_LAMPS, radius_m);
        quads_lamp(&layers->sprites, over_ground(state->ground, place, 1, 2), 0.45, ORANGE);
    }
}

static void flag(const SceneState *state, Layers *layers, Vec3 foot) {
    const Vec3 top = raised(foot, 6), tip = raised(around(foot, 0.3, 2.6), 5.2);
    quads_streak(&layers->sprites, raised(foot, -1), raised(foot, 7), 0.14, (Tint){0.9f, 0.9f, 0.9f, 1});
    for (int i = 0; i < 4; i++) quads_streak(&layers->sprites, raised(top, -0.5 * i), tip, 0.45, ORANGE);
    strobe(state, layers, raised(foot, 6.5), ORANGE);
}

/* Two suits, standing by their strobe. */
static void stranded_crew(const SceneState *state, Layers *layers, Vec3 beacon) {
    const Tint suit = {0.95f, 0.95f, 0.92f, 1};
    for (int i = 0; i < 2; i++) {
        const Vec3 feet = around(beacon, 0.1 + 0.2 * i, 1.5);
        quads_streak(&layers->sprites, raised(feet, -0.4), raised(feet, 2), 0.5, suit);
        quads_blob(&layers->sprites, raised(feet, 1.75), 0.35, (Tint){0.9f, 0.65f, 0.2f, 1});
    }
    strobe(state, layers, raised(beacon, 3), STROBE);
}

/* The next is bright, and has a plumb line that shows its height. */
static void gate(SceneState *state, Layers *layers, const Job *job, int index, bool next) {
    const Vec3 centre = job->gates[index], up = vec3_unit(centre),
               side = vec3_cross(job_gate_axis(job, index), up);
    const Tint tint = next ? ORANGE : tint_scale(BLUE, 0.7);
    Vec3 rim[GATE_SIDES];
    for (int i = 0; i < GATE_SIDES; i++)
        rim[i] = vec3_add_scaled(vec3_add_scaled(centre, up, -job->radius_m * cos(2 * PI * i / GATE_SIDES)),
                                 side, job->radius_m * sin(2 * PI * i / GATE_SIDES));
    for (int i = 0; i < GATE_SIDES; i++) {
        quads_line(&layers->lines, rim[i], rim[(i + 1) % GATE_SIDES], tint);
        if (next || i % 2 == 0) quads_lamp(&layers->sprites, rim[i], next ? 0.8 : 0.5, tint);
    }
    if (next)
        quads_line(&layers->lines, rim[0], over_ground(state->ground, centre, 0, 4), tint_scale(tint, 0.5));
}

static void foundation(SceneState *state, Layers *layers, const Job *job, double half_m) {
    enum { SIDES = 16 };
    const Vec3 centre = job->marker;
    Vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = around(centre, (i + 0.5) / 4, sqrt(2) * (half_m + job->radius_m));
    quads_fill(&layers->marks, corners, (Tint){0.28f, 0.28f, 0.29f, 1});
    for (int i = 0; i < 4; i++) {
        quads_stroke(&layers->marks, corners[i], corners[(i + 1) % 4], 0.3, NULL, (Tint){1, 1, 0.98f, 1});
        strobe(state, layers, raised(corners[i], 0.6), tint_scale(ORANGE, 0.5));
    }
    for (int i = 0; i < SIDES; i++)
        quads_stroke(&layers->marks, around(centre, (double)i / SIDES, job->radius_m),
                     around(centre, (i + 1.0) / SIDES, job->radius_m), 0.2, &centre, (Tint){1, 1, 0.3f, 1});
}

void sortie_marks_draw(SceneState *state, Layers *layers) {
    const Career *career = state->vehicle->career;
    const Lot *sortie = career ? career_sortie(career) : NULL;
    if (!sortie || range_m(state, sortie->job.marker) > SHOWN_M) return;
    const Job *job = &sortie->job;
    const JobTerms *terms = career_job_terms(career, job->kind);
    const SortieProgress *progress = &career->work.progress;
    const bool done = progress->stage == STAGE_RETURN;
    const Sling *sling = &state->flight->sling;
    if (job->kind == JOB_FIELD_DROP) flag(state, layers, job->marker);
    if (job->kind == JOB_CONSTRUCTION) foundation(state, layers, job, sling->load.size_m.x / 2);
    if (done) return;
    if (job->kind == JOB_FIELD_DROP) ring_of_lamps(state, layers, job->marker, job->radius_m);
    for (int i = job->gate_count - 1; i >= progress->gate; i--)
        gate(state, layers, job, i, i == progress->gate);
    if (job->kind == JOB_RESCUE && range_m(state, job->spot) < STROBE_SHOWN_M)
        stranded_crew(state, layers, job->spot);
    if (job->kind == JOB_RESCUE && progress->stage == STAGE_WORKING)
        ring_of_lamps(state, layers, job->spot, terms->land_within_m);
    if (job_is_slung(job->kind) && sling->state == SLING_LOOSE)
        strobe(state, layers, raised(sling->position, sling->load.size_m.z / 2 + 0.5), ORANGE);
}
