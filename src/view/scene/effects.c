#include "view/scene/effects.h"

#include "math/scalar.h"

/* The sheet is gone this soon after the engine stops, because no air holds it up. */
static const double GRAINS_PER_S = 70, BLAST_LAG_S = 0.18, FAINTEST_BLAST = 0.01;
static const double OTHERS_DUST_M = 1500;

/* Apollo's crews first saw dust from about 30 m, under an engine of much this size. Sets the site, and
 * returns the strength. */
static double find_blast(Blast *blast, SceneState *state, const Craft *craft, const Pose *pose,
                         double clearance_m) {
    const Vec3 jet = vec3_scale(quat_up(pose->attitude), -1), mouth = pose_point(pose, craft->engine);
    const double downward = -vec3_dot(jet, vec3_unit(mouth)), reach_m = 50 * craft->engine_radius_m;
    if (pose->thrust.main <= 0 || downward < 0.3 || clearance_m > reach_m) return 0;
    const double distance_m = fmax(0, space_height_m(state->ground, mouth, 0.5)) / downward;
    const Vec3 site = vec3_add_scaled(mouth, jet, distance_m);
    blast->site = over_ground(state->ground, site, 0.3 * craft->engine_radius_m, 0.5);
    blast->engine_radius_m = craft->engine_radius_m;
    const bool paved = sites_pad_under(state->sites, site) != NONE && !sites_by_field(state->sites, site);
    const double loose = paved ? 0.45 : 1; /* paving holds less dust */
    const double nearness = 1 - smoothstep(0.05 * reach_m, 1.15 * reach_m, distance_m);
    return loose * sqrt(pose->thrust.main) * nearness * nearness;
}

static Vec3 blast_normal(const Blast *blast, Ground *ground, double span_m) {
    const LocalFrame frame = geo_frame(blast->site);
    double rise[2];
    for (int axis = 0; axis < 2; axis++) {
        const Vec3 step = vec3_scale(axis ? frame.north : frame.east, span_m);
        rise[axis] = (space_height_m(ground, vec3_sub(blast->site, step), span_m / 2) -
                      space_height_m(ground, vec3_add(blast->site, step), span_m / 2)) /
                     (2 * span_m);
    }
    return vec3_unit(geo_from_local(&frame, (Vec3){-rise[0], -rise[1], 1}));
}

/* Films of the Apollo landings show the dust leaving within three degrees of the ground. The fine dust is the
 * sheet; these are the few grains that are large enough to follow. */
static void throw_grains(const Blast *blast, Particles *particles, double elapsed_s) {
    Random *random = &particles->random;
    const double size_m = blast->engine_radius_m;
    const int count = (int)(GRAINS_PER_S * blast->strength * fmin(elapsed_s, 0.1) + random_unit(random));
    for (int i = 0; i < count; i++) {
        const Vec3 out = vec3_unit(vec3_reject(random_direction(random), blast->normal));
        const Vec3 way = vec3_add_scaled(out, blast->normal, random_between(random, 0.017, 0.052));
        particles_add(particles,
                      (Particle){PARTICLE_GRAIN,
                                 vec3_add_scaled(blast->site, out, size_m * random_between(random, 2, 6)),
                                 vec3_scale(way, sqrt(size_m) * random_between(random, 25, 60)),
                                 size_m * random_between(random, 0.03, 0.06), blast->strength, 0,
                                 random_between(random, 0.4, 0.8)});
    }
}

double blast_radius_m(const Blast *blast) {
    const double widest = lerp(68, 20, blast->cover); /* a wider sheet would lie over a tube's walls */
    return lerp(8, widest, smoothstep(0.1, 0.6, blast->strength)) * blast->engine_radius_m;
}

const Blast *effects_main_blast(const Effects *effects) {
    return effects->own.strength <= FAINTEST_BLAST && effects->other.strength > FAINTEST_BLAST
               ? &effects->other
               : &effects->own;
}

static double find_others_blast(Blast *blast, SceneState *state) {
    double nearest_m = OTHERS_DUST_M, strength = 0;
    for (const OtherCraft *other = state->others; other < state->others + state->other_count; other++) {
        const double distance_m = vec3_distance(other->pose.position, state->centre);
        if (distance_m > nearest_m || other->pose.thrust.main <= 0) continue;
        const double found = find_blast(blast, state, other->craft, &other->pose,
                                        space_height_m(state->ground, other->pose.position, 20));
        if (found <= 0) continue;
        nearest_m = distance_m;
        strength = found;
    }
    return strength;
}

static void blow(Blast *blast, double strength, Particles *particles, SceneState *state, double elapsed_s) {
    blast->strength = fmax(strength, blast->strength * exp(-elapsed_s / BLAST_LAG_S));
    if (strength <= 0) return;
    blast->normal = blast_normal(blast, state->ground, 16 * blast->engine_radius_m);
    blast->cover = space_cover(state->ground, raised(blast->site, 1));
    throw_grains(blast, particles, elapsed_s);
}

void effects_advance(Effects *effects, SceneState *state, double elapsed_s) {
    particles_move(&effects->particles, state->flight->gravity_m_s2, elapsed_s);
    effects->own.engine_radius_m = state->craft->engine_radius_m;
    const double own = state->crashed || state->deck
                           ? 0
                           : find_blast(&effects->own, state, state->craft, &state->pose, state->clearance_m);
    blow(&effects->own, own, &effects->particles, state, elapsed_s);
    blow(&effects->other, find_others_blast(&effects->other, state), &effects->particles, state, elapsed_s);

    if (effects->wreck.started)
        wreck_advance(&effects->wreck, &effects->particles, state, elapsed_s);
    else if (state->crashed)
        wreck_start(&effects->wreck, &effects->particles, state);
}

static void draw_sheet(const Blast *blast, const SceneState *state, Tint dust, Layers *layers) {
    if (blast->strength > FAINTEST_BLAST)
        quads_sheet(&layers->dust, blast->site, blast->normal, blast_radius_m(blast),
                    0.45 * state->pose.time_s,
                    (Tint){dust.r, dust.g, dust.b, (float)((2.2 - blast->cover) * blast->strength)});
}

void effects_draw(const Effects *effects, const SceneState *state, Tint dust, Layers *layers) {
    const Wreck *wreck = &effects->wreck;
    draw_sheet(&effects->own, state, dust, layers);
    draw_sheet(&effects->other, state, dust, layers);
    if (wreck->on_ground)
        quads_decal(&layers->decals, wreck->site, 1.6 * state->radius_m, (Tint){.a = 0.72f});
    for (int i = 0; i < effects->particles.count; i++)
        particle_draw(&effects->particles.items[i], tint_scale(dust, 0.75), &layers->sprites);
    if (wreck->started && wreck->age_s < 0.5)
        quads_blob(&layers->lines, state->pose.position, state->radius_m * (1.2 + 4 * wreck->age_s),
                   tint_scale((Tint){1.6f, 1.3f, 0.9f}, pow(1 - 2 * wreck->age_s, 3)));
}
