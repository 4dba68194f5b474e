/* A crash: the craft comes apart into its pieces, which tumble, bounce, burn for a while and come to rest. */
#include "math/scalar.h"
#include "sim/sites/daylight.h"
#include "view/scene/effects.h"

static const double BURNING_S = 7, LONGEST_STEP_S = 0.05, MOST_CARRIED_M_S = 14;

/* The throw that lifts a piece by about the craft's own size. */
static double burst_speed_m_s(const Moment *moment) {
    return sqrt(2 * fmax(moment->vehicle->flight.gravity_m_s2, 1) *
                craft_radius_m(&moment->vehicle->physics.craft));
}

/* A random direction that does not point into the ground. */
static Vec3 thrown(Effects *effects, Vec3 up) {
    const Vec3 direction = effects_scatter(effects);
    return effects->scorched ? vec3_add_scaled(direction, up, fmax(0, -2 * vec3_dot(direction, up)))
                             : direction;
}

static void break_up(Effects *effects, const Moment *moment, Vec3 carried) {
    const Craft *craft = &moment->vehicle->physics.craft;
    for (int piece = 0; piece < CRAFT_PIECES; piece++) {
        Mesh mesh = model_build(&(Shape){SHAPE_WRECKAGE, piece, .craft = craft}, craft_radius_m(craft) / 200);
        if (mesh.index_count > 0) {
            const Vec3 middle = vec3_lerp(mesh.low, mesh.high, 0.5),
                       position = pose_point(&moment->pose, middle);
            const Vec3 half_size = vec3_sub(mesh.high, middle),
                       outward = vec3_unit(vec3_sub(position, moment->pose.position));
            const double lightness = 1.15 - vec3_length(half_size) / craft_radius_m(craft);
            const Vec3 away = vec3_add_scaled(thrown(effects, vec3_unit(position)), outward, 0.5);
            effects->fragments[effects->fragment_count++] =
                (Fragment){piece,
                           middle,
                           position,
                           vec3_add_scaled(carried, away, 1.5 * lightness * burst_speed_m_s(moment)),
                           moment->pose.attitude,
                           vec3_scale(effects_scatter(effects), 3.5 * lightness),
                           half_size};
        }
        mesh_free(&mesh);
    }
}

static void explode(Effects *effects, const Moment *moment, Vec3 carried) {
    Random *random = &effects->random;
    const Vec3 centre = moment->pose.position, up = vec3_unit(centre);
    const double size_m = craft_radius_m(&moment->vehicle->physics.craft),
                 speed_m_s = burst_speed_m_s(moment);
    for (int i = 0; i < 70; i++) {
        const Vec3 way = vec3_scale(thrown(effects, up), sqrt(random_unit(random)));
        effects_add(effects, (Particle){PARTICLE_FIRE, vec3_add_scaled(centre, way, 0.4 * size_m),
                                        vec3_add_scaled(carried, way, 1.5 * size_m),
                                        size_m * random_between(random, 0.1, 0.27),
                                        random_between(random, 0.7, 1), 0, random_between(random, 0.6, 1.7)});
    }
    for (int i = 0; i < 220; i++)
        effects_add(effects, (Particle){PARTICLE_SPARK, centre,
                                        vec3_add_scaled(carried, thrown(effects, up),
                                                        speed_m_s * random_between(random, 1, 6)),
                                        0.008 * size_m, 1, 0, random_between(random, 0.8, 3.5)});
    for (int i = 0; i < 120 && effects->scorched; i++) {
        const Vec3 out = vec3_unit(vec3_reject(effects_scatter(effects), up)),
                   way = vec3_add_scaled(out, up, random_between(random, 0.1, 0.7));
        effects_add(effects, (Particle){PARTICLE_SHEET, effects->crash_site,
                                        vec3_scale(way, speed_m_s * random_between(random, 2, 5)),
                                        size_m * random_between(random, 0.02, 0.06), 1, 0,
                                        random_between(random, 1, 2.5)});
    }
    for (int i = 0; i < 500 && effects->scorched; i++)
        effects_add(effects, (Particle){PARTICLE_GRAIN, effects->crash_site,
                                        vec3_add_scaled(carried, thrown(effects, up),
                                                        speed_m_s * random_between(random, 0.6, 3)),
                                        size_m * random_between(random, 0.006, 0.02), 1, 0,
                                        random_between(random, 3, 8)});
}

void wreck_start(Effects *effects, const Moment *moment) {
    const Vec3 up = vec3_unit(moment->pose.position);
    effects->wrecked = true;
    effects->scorched = moment->clearance_m < 1.5 * craft_radius_m(&moment->vehicle->physics.craft);
    effects->crash_site = vec3_add_scaled(moment->pose.position, up, -moment->clearance_m);
    effects->since_crash_s = 0;
    effects->fragment_count = 0;
    /* The pieces skid on, but no faster than a camera can follow with comfort. */
    const Vec3 skid = vec3_scale(vec3_reject(moment->vehicle->flight.touchdown.velocity, up), 0.4);
    const Vec3 carried =
        vec3_add_scaled(moment->pose.velocity, vec3_unit(skid), fmin(vec3_length(skid), MOST_CARRIED_M_S));
    break_up(effects, moment, carried);
    explode(effects, moment, carried);
}

/* How far a fragment reaches below its middle: that of the ellipsoid in its box. */
static double reach_down_m(const Fragment *fragment, Vec3 up) {
    const Vec3 own = quat_unrotate(fragment->attitude, up), size = fragment->half_size;
    return 0.75 * vec3_length((Vec3){own.x * size.x, own.y * size.y, own.z * size.z});
}

/* The turn that lays it on its broadest side, as a rotation vector. */
static Vec3 toppling(const Fragment *fragment, Vec3 up) {
    const Vec3 size = fragment->half_size;
    const Vec3 thinnest = size.x < fmin(size.y, size.z) ? XYZ(1, 0, 0)
                          : size.y < size.z             ? XYZ(0, 1, 0)
                                                        : XYZ(0, 0, 1);
    const Vec3 axis = quat_rotate(fragment->attitude, thinnest);
    return vec3_scale(vec3_cross(axis, up), copysign(1, vec3_dot(axis, up)));
}

static void tumble(Fragment *fragment, const Vehicle *vehicle, double elapsed_s) {
    const Vec3 up = vec3_unit(fragment->position);
    fragment->velocity = vec3_add_scaled(fragment->velocity, up, -vehicle->flight.gravity_m_s2 * elapsed_s);
    fragment->position = vec3_add_scaled(fragment->position, fragment->velocity, elapsed_s);
    fragment->attitude = quat_unit(
        quat_multiply(quat_from_rotation(vec3_scale(fragment->spin, elapsed_s)), fragment->attitude));

    const double sunk_m =
        reach_down_m(fragment, up) - daylight_clearance_m(vehicle->ground, fragment->position, 0.5);
    if (sunk_m <= 0) return;
    fragment->position = vec3_add_scaled(fragment->position, up, sunk_m);
    const double rise_m_s = vec3_dot(fragment->velocity, up);
    if (rise_m_s >= 0) return;
    const Vec3 topple = toppling(fragment, up);
    fragment->velocity =
        vec3_add_scaled(vec3_scale(vec3_reject(fragment->velocity, up), 0.6), up, -0.3 * rise_m_s);
    fragment->spin = vec3_lerp(fragment->spin, vec3_scale(topple, 1.5), 0.5);
    fragment->resting = vec3_length(fragment->velocity) < 0.15 && vec3_length(topple) < 0.25;
}

/* Spilt propellants burn where they meet, air or no air. */
static void burn(Effects *effects, const Fragment *fragment, double elapsed_s) {
    const double heat = 1 - effects->since_crash_s / BURNING_S, size_m = vec3_length(fragment->half_size);
    if (fragment->piece < PIECE_HULL || random_unit(&effects->random) > 22 * heat * elapsed_s) return;
    const Vec3 way = effects_scatter(effects);
    effects_add(effects, (Particle){PARTICLE_FIRE, vec3_add_scaled(fragment->position, way, 0.4 * size_m),
                                    vec3_add_scaled(vec3_scale(fragment->velocity, 0.8), way, 1.2 * size_m),
                                    fmin(0.3 * size_m, 0.7), 0.55 + 0.4 * heat, 0, 0.6});
}

void wreck_advance(Effects *effects, const Moment *moment, double elapsed_s) {
    effects->since_crash_s += elapsed_s;
    const int steps = (int)ceil(elapsed_s / LONGEST_STEP_S);
    for (Fragment *fragment = effects->fragments; fragment < effects->fragments + effects->fragment_count;
         fragment++) {
        for (int step = 0; step < steps && !fragment->resting; step++)
            tumble(fragment, moment->vehicle, elapsed_s / steps);
        burn(effects, fragment, elapsed_s);
    }
}

Vec3 wreck_middle(const Effects *effects) {
    Vec3 sum = {0};
    for (int i = 0; i < effects->fragment_count; i++) sum = vec3_add(sum, effects->fragments[i].position);
    return vec3_scale(sum, 1.0 / effects->fragment_count);
}
