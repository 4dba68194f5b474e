#include "view/scene/wreck.h"

static const double BURNING_S = 7, FLAMES_PER_S = 22, LONGEST_STEP_S = 0.05, MOST_CARRIED_M_S = 14;

/* The throw that lifts a piece by about the craft's own size. */
static double burst_speed_m_s(const SceneState *state) {
    return sqrt(2 * fmax(state->flight->gravity_m_s2, 1) * state->radius_m);
}

/* A random direction that does not point into the ground. */
static Vec3 thrown(const Wreck *wreck, Random *random, Vec3 up) {
    const Vec3 direction = random_direction(random);
    return wreck->on_ground ? vec3_add_scaled(direction, up, fmax(0, -2 * vec3_dot(direction, up)))
                            : direction;
}

static void break_up(Wreck *wreck, Random *random, const SceneState *state, Vec3 carried) {
    for (int piece = 0; piece < CRAFT_PIECES; piece++) {
        Mesh mesh =
            model_build(&(Shape){SHAPE_WRECKAGE, piece, .craft = state->craft}, state->radius_m / 200);
        const bool empty = mesh.index_count == 0;
        const Vec3 middle = vec3_lerp(mesh.low, mesh.high, 0.5), half_size = vec3_sub(mesh.high, middle);
        mesh_free(&mesh);
        if (empty) continue;
        const Vec3 position = pose_point(&state->pose, middle);
        const Vec3 outward = vec3_unit(vec3_sub(position, state->pose.position));
        const double lightness = 1.15 - vec3_length(half_size) / state->radius_m;
        const Vec3 away = vec3_add_scaled(thrown(wreck, random, vec3_unit(position)), outward, 0.5);
        const Vec3 velocity = vec3_add_scaled(carried, away, 1.5 * lightness * burst_speed_m_s(state));
        const Vec3 spin = vec3_scale(random_direction(random), 3.5 * lightness);
        wreck->fragments[wreck->count++] =
            (Fragment){piece, middle, position, velocity, state->pose.attitude, spin, half_size};
    }
}

/* A fireball and sparks and, on the ground, sheets and grains of dust. Sizes and speeds were chosen by eye.
 */
static void explode(const Wreck *wreck, Particles *particles, const SceneState *state, Vec3 carried) {
    Random *random = &particles->random;
    const Vec3 centre = state->pose.position, up = vec3_unit(centre);
    const double size_m = state->radius_m, speed_m_s = burst_speed_m_s(state);
    for (int i = 0; i < 70; i++) {
        const Vec3 way = vec3_scale(thrown(wreck, random, up), sqrt(random_unit(random)));
        particles_add(particles,
                      (Particle){PARTICLE_FIRE, vec3_add_scaled(centre, way, 0.4 * size_m),
                                 vec3_add_scaled(carried, way, 1.5 * size_m),
                                 size_m * random_between(random, 0.1, 0.27), random_between(random, 0.7, 1),
                                 0, random_between(random, 0.6, 1.7)});
    }
    for (int i = 0; i < 220; i++)
        particles_add(particles, (Particle){PARTICLE_SPARK, centre,
                                            vec3_add_scaled(carried, thrown(wreck, random, up),
                                                            speed_m_s * random_between(random, 1, 6)),
                                            0.008 * size_m, 1, 0, random_between(random, 0.8, 3.5)});
    for (int i = 0; i < 120 && wreck->on_ground; i++) {
        const Vec3 out = vec3_unit(vec3_reject(random_direction(random), up)),
                   way = vec3_add_scaled(out, up, random_between(random, 0.1, 0.7));
        particles_add(particles, (Particle){PARTICLE_SHEET, wreck->site,
                                            vec3_scale(way, speed_m_s * random_between(random, 2, 5)),
                                            size_m * random_between(random, 0.02, 0.06), 1, 0,
                                            random_between(random, 1, 2.5)});
    }
    for (int i = 0; i < 500 && wreck->on_ground; i++)
        particles_add(particles, (Particle){PARTICLE_GRAIN, wreck->site,
                                            vec3_add_scaled(carried, thrown(wreck, random, up),
                                                            speed_m_s * random_between(random, 0.6, 3)),
                                            size_m * random_between(random, 0.006, 0.02), 1, 0,
                                            random_between(random, 3, 8)});
}

/* On the nearest obstacle. */
static Scar find_scar(const SceneState *state) {
    const Obstacle *obstacles = state->vehicle->world->obstacles;
    Scar scar = {0};
    double least_m = 1.5 * state->radius_m;
    for (int i = 0; i < state->sites->structure_count; i++) {
        Vec3 normal;
        const double gap_m = obstacle_distance_m(&obstacles[i], state->pose.position, &normal);
        if (gap_m >= least_m) continue;
        least_m = gap_m;
        const Structure *building = &state->sites->structures[i];
        scar = (Scar){building, vec3_add_scaled(state->pose.position, normal, -gap_m), normal,
                      fmin(0.4 * state->radius_m, 0.2 * vec3_length(building->size_m))};
    }
    return scar;
}

void wreck_start(Wreck *wreck, Particles *particles, const SceneState *state) {
    const Vec3 up = vec3_unit(state->pose.position);
    *wreck = (Wreck){true, state->clearance_m < 1.5 * state->radius_m,
                     raised(state->pose.position, -state->clearance_m)};
    if (state->flight->touchdown.outcome == OUTCOME_STRUCTURE) wreck->scar = find_scar(state);
    /* The pieces skid on, but no faster than a camera can follow with comfort. */
    Vec3 skid = vec3_scale(vec3_reject(state->flight->touchdown.velocity, up), 0.4);
    skid =
        vec3_add_scaled(skid, wreck->scar.normal, -1.4 * vec3_dot(skid, wreck->scar.normal)); /* off a wall */
    const Vec3 carried =
        vec3_add_scaled(state->pose.velocity, vec3_unit(skid), fmin(vec3_length(skid), MOST_CARRIED_M_S));
    break_up(wreck, &particles->random, state, carried);
    explode(wreck, particles, state, carried);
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

/* Over a roof's deck, unless it has fallen past that. */
static double height_m(SceneState *state, Vec3 position) {
    const Deck *deck = state_deck_under(state, position);
    return deck ? vec3_length(position) - deck->top_m : space_height_m(state->ground, position, 0.5);
}

static void tumble(Fragment *fragment, SceneState *state, double elapsed_s) {
    const Vec3 up = vec3_unit(fragment->position);
    fragment->velocity = vec3_add_scaled(fragment->velocity, up, -state->flight->gravity_m_s2 * elapsed_s);
    const Vec3 next = vec3_add_scaled(fragment->position, fragment->velocity, elapsed_s);
    const Vec3 wall = space_wall_at(state->ground, next);
    if (vec3_dot(wall, fragment->velocity) < 0) /* it bounces, and loses most of its speed */
        fragment->velocity = vec3_scale(
            vec3_add_scaled(fragment->velocity, wall, -2 * vec3_dot(wall, fragment->velocity)), 0.4);
    else
        fragment->position = next;
    fragment->attitude = quat_unit(
        quat_multiply(quat_from_rotation(vec3_scale(fragment->spin, elapsed_s)), fragment->attitude));

    const double sunk_m = reach_down_m(fragment, up) - height_m(state, fragment->position);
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
static void burn(Particles *particles, const Fragment *fragment, double heat, double elapsed_s) {
    if (fragment->piece < PIECE_HULL || random_unit(&particles->random) > FLAMES_PER_S * heat * elapsed_s)
        return;
    const double size_m = vec3_length(fragment->half_size);
    const Vec3 way = random_direction(&particles->random);
    particles_add(particles,
                  (Particle){PARTICLE_FIRE, vec3_add_scaled(fragment->position, way, 0.4 * size_m),
                             vec3_add_scaled(vec3_scale(fragment->velocity, 0.8), way, 1.2 * size_m),
                             fmin(0.3 * size_m, 0.7), 0.55 + 0.4 * heat, 0, 0.6});
}

void wreck_advance(Wreck *wreck, Particles *particles, SceneState *state, double elapsed_s) {
    wreck->age_s += elapsed_s;
    const int steps = (int)ceil(elapsed_s / LONGEST_STEP_S);
    for (Fragment *fragment = wreck->fragments; fragment < wreck->fragments + wreck->count; fragment++) {
        for (int step = 0; step < steps && !fragment->resting; step++)
            tumble(fragment, state, elapsed_s / steps);
        burn(particles, fragment, 1 - wreck->age_s / BURNING_S, elapsed_s);
    }
}

Vec3 wreck_middle(const Wreck *wreck) {
    Vec3 sum = {0};
    for (int i = 0; i < wreck->count; i++) sum = vec3_add(sum, wreck->fragments[i].position);
    return vec3_scale(sum, 1.0 / wreck->count);
}
