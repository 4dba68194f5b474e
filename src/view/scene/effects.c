#include "view/scene/effects.h"

#include "math/scalar.h"

static const double SHEETS_PER_S = 240, GRAINS_PER_S = 420;

/* Apollo's crews first saw dust from about 30 m, under an engine of much this size. */
static void find_blast(Effects *effects, SceneState *state) {
    const Pose *pose = &state->pose;
    const Vec3 jet = vec3_scale(quat_up(pose->attitude), -1), mouth = pose_point(pose, state->craft->engine);
    const double downward = -vec3_dot(jet, vec3_unit(mouth)), reach_m = 50 * state->craft->engine_radius_m;
    effects->blast = 0;
    if (pose->thrust.main <= 0 || downward < 0.3 || state->clearance_m > reach_m || state->crashed) return;
    const double distance_m = fmax(0, daylight_clearance_m(state->ground, mouth, 0.5)) / downward;
    const Vec3 site = vec3_add_scaled(mouth, jet, distance_m);
    effects->blast_site = over_ground(state->ground, site, 0.3 * state->craft->engine_radius_m, 0.5);
    const bool paved = sites_pad_under(state->sites, site) != NONE && !sites_by_field(state->sites, site);
    const double loose = paved ? 0.45 : 1; /* paving holds less dust */
    effects->blast = loose * sqrt(pose->thrust.main) * (1 - smoothstep(0.05 * reach_m, reach_m, distance_m));
}

/* The ground's normal at the blast, so that the sheet follows a slope. */
static Vec3 blast_normal(const Effects *effects, Ground *ground, double span_m) {
    const LocalFrame frame = geo_frame(effects->blast_site);
    double rise[2];
    for (int axis = 0; axis < 2; axis++) {
        const Vec3 step = vec3_scale(axis ? frame.north : frame.east, span_m);
        rise[axis] = (daylight_clearance_m(ground, vec3_sub(effects->blast_site, step), span_m / 2) -
                      daylight_clearance_m(ground, vec3_add(effects->blast_site, step), span_m / 2)) /
                     (2 * span_m);
    }
    return vec3_unit(geo_from_local(&frame, (Vec3){-rise[0], -rise[1], 1}));
}

/* Fine dust leaves fast and flat, in sheets. Coarser grains are slower, and arc. */
static void raise_dust(Effects *effects, SceneState *state, double elapsed_s) {
    Random *random = &effects->particles.random;
    const double size_m = state->craft->engine_radius_m;
    const Vec3 normal = blast_normal(effects, state->ground, 8 * size_m);
    const int count = (int)((SHEETS_PER_S + GRAINS_PER_S) * sqrt(effects->blast) * fmin(elapsed_s, 0.1) +
                            random_unit(random));
    for (int i = 0; i < count; i++) {
        const bool sheet = random_between(random, 0, SHEETS_PER_S + GRAINS_PER_S) < SHEETS_PER_S;
        const Vec3 out = vec3_unit(vec3_reject(random_direction(random), normal));
        const double speed_m_s =
            sqrt(size_m) * (sheet ? random_between(random, 25, 50) : random_between(random, 7, 30));
        const double climb =
            sheet ? random_between(random, 0.02, 0.1) : 0.03 + 0.3 * pow(random_unit(random), 3);
        const Vec3 velocity = vec3_scale(vec3_add_scaled(out, normal, climb), speed_m_s);
        const Vec3 start = vec3_add_scaled(effects->blast_site, out, size_m * random_between(random, 1, 4));
        const Vec3 position = vec3_add_scaled(start, velocity, random_unit(random) * fmin(elapsed_s, 0.1));
        const double radius = sheet ? random_between(random, 0.12, 0.5) : random_between(random, 0.02, 0.05);
        const double life_s = sheet ? random_between(random, 0.3, 0.6) : random_between(random, 0.7, 1.8);
        particles_add(&effects->particles, (Particle){sheet ? PARTICLE_SHEET : PARTICLE_GRAIN, position,
                                                      velocity, size_m * radius, effects->blast, 0, life_s});
    }
}

void effects_advance(Effects *effects, SceneState *state, double elapsed_s) {
    particles_move(&effects->particles, state->flight->gravity_m_s2, elapsed_s);
    find_blast(effects, state);
    if (effects->blast > 0) raise_dust(effects, state, elapsed_s);

    if (effects->wreck.started)
        wreck_advance(&effects->wreck, &effects->particles, state, elapsed_s);
    else if (state->crashed)
        wreck_start(&effects->wreck, &effects->particles, state);
}

void effects_draw(const Effects *effects, const SceneState *state, Tint dust, Layers *layers) {
    const Wreck *wreck = &effects->wreck;
    if (effects->blast > 0)
        quads_decal(&layers->sprites, effects->blast_site, 10 * state->craft->engine_radius_m,
                    tint_scale(dust, 0.75 * sqrt(effects->blast)));
    if (wreck->on_ground)
        quads_decal(&layers->decals, wreck->site, 1.6 * state->radius_m, (Tint){.a = 0.72f});
    for (int i = 0; i < effects->particles.count; i++)
        particle_draw(&effects->particles.items[i], dust, &layers->sprites);
    if (wreck->started && wreck->age_s < 0.5)
        quads_blob(&layers->lines, state->pose.position, state->radius_m * (1.2 + 4 * wreck->age_s),
                   tint_scale((Tint){1.6f, 1.3f, 0.9f}, pow(1 - 2 * wreck->age_s, 3)));
}
