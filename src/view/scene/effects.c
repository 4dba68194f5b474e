#include "view/scene/effects.h"

#include "math/scalar.h"
#include "sim/sites/daylight.h"

static const double SHEETS_PER_S = 240, GRAINS_PER_S = 420;

void effects_add(Effects *effects, Particle particle) {
    if (effects->particle_count < PARTICLE_MAX) effects->particles[effects->particle_count++] = particle;
}

Vec3 effects_scatter(Effects *effects) {
    const double z = random_between(&effects->random, -1, 1),
                 angle = random_between(&effects->random, 0, 2 * PI);
    return (Vec3){sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z};
}

/* Apollo's crews first saw dust from about 30 m, under an engine of much this size. */
static void find_blast(Effects *effects, const Moment *moment) {
    const Vehicle *vehicle = moment->vehicle;
    const Craft *craft = &vehicle->physics.craft;
    const Vec3 jet = vec3_scale(quat_up(moment->pose.attitude), -1),
               mouth = pose_point(&moment->pose, craft->engine);
    const double downward = -vec3_dot(jet, vec3_unit(mouth)), reach_m = 50 * craft->engine_radius_m;
    effects->blast = 0;
    if (moment->pose.thrust.main <= 0 || downward < 0.3 || moment->clearance_m > reach_m ||
        moment_wrecked(moment))
        return;
    const double distance_m = fmax(0, daylight_clearance_m(vehicle->ground, mouth, 0.5)) / downward;
    const Vec3 site = vec3_add_scaled(mouth, jet, distance_m);
    effects->blast_site =
        vec3_add_scaled(site, vec3_unit(site),
                        0.3 * craft->engine_radius_m - daylight_clearance_m(vehicle->ground, site, 0.5));
    const double loose = sites_pad_under(vehicle->world->sites, site) == NONE ? 1 : 0.45;
    effects->blast =
        loose * sqrt(moment->pose.thrust.main) * (1 - smoothstep(0.05 * reach_m, reach_m, distance_m));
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
static void raise_dust(Effects *effects, const Moment *moment, double elapsed_s) {
    Random *random = &effects->random;
    const double size_m = moment->vehicle->physics.craft.engine_radius_m;
    const Vec3 normal = blast_normal(effects, moment->vehicle->ground, 8 * size_m);
    const int count = (int)((SHEETS_PER_S + GRAINS_PER_S) * sqrt(effects->blast) * fmin(elapsed_s, 0.1) +
                            random_unit(random));
    for (int i = 0; i < count; i++) {
        const bool sheet = random_between(random, 0, SHEETS_PER_S + GRAINS_PER_S) < SHEETS_PER_S;
        const Vec3 out = vec3_unit(vec3_reject(effects_scatter(effects), normal));
        const double speed_m_s =
            sqrt(size_m) * (sheet ? random_between(random, 25, 50) : random_between(random, 7, 30));
        const double climb =
            sheet ? random_between(random, 0.02, 0.1) : 0.03 + 0.3 * pow(random_unit(random), 3);
        const Vec3 velocity = vec3_scale(vec3_add_scaled(out, normal, climb), speed_m_s);
        const Vec3 start = vec3_add_scaled(effects->blast_site, out, size_m * random_between(random, 1, 4));
        effects_add(effects,
                    (Particle){sheet ? PARTICLE_SHEET : PARTICLE_GRAIN,
                               vec3_add_scaled(start, velocity, random_unit(random) * fmin(elapsed_s, 0.1)),
                               velocity,
                               size_m * (sheet ? random_between(random, 0.12, 0.5)
                                               : random_between(random, 0.02, 0.05)),
                               effects->blast, 0,
                               sheet ? random_between(random, 0.3, 0.6) : random_between(random, 0.7, 1.8)});
    }
}

static void move_particles(Effects *effects, double gravity_m_s2, double elapsed_s) {
    int kept = 0;
    for (int i = 0; i < effects->particle_count; i++) {
        Particle particle = effects->particles[i];
        particle.age_s += elapsed_s;
        if (particle.age_s >= particle.life_s) continue;
        const Vec3 fall = vec3_scale(vec3_unit(particle.position), -gravity_m_s2 * elapsed_s);
        particle.position =
            vec3_add_scaled(particle.position, vec3_add_scaled(particle.velocity, fall, 0.5), elapsed_s);
        particle.velocity = vec3_add(particle.velocity, fall);
        effects->particles[kept++] = particle;
    }
    effects->particle_count = kept;
}

void effects_advance(Effects *effects, const Moment *moment, double elapsed_s) {
    move_particles(effects, moment->vehicle->flight.gravity_m_s2, elapsed_s);
    find_blast(effects, moment);
    if (effects->blast > 0) raise_dust(effects, moment, elapsed_s);

    if (moment_wrecked(moment) && !effects->wrecked)
        wreck_start(effects, moment);
    else if (effects->wrecked)
        wreck_advance(effects, moment, elapsed_s);
}

/* White, through yellow and orange, to a dull red. */
static Tint fire_colour(double heat) {
    const double glow = fmin(1, 1.7 * heat);
    return (Tint){(float)glow, (float)(glow * (0.3 + 0.55 * heat)),
                  (float)(glow * (0.08 + 0.5 * heat * heat)), (float)(0.55 * fmin(1, 2.5 * heat))};
}

static void draw_particle(const Particle *particle, Tint dust, Quads *sprites) {
    const double age = particle->age_s / particle->life_s, left = (1 - age) * particle->strength;
    const Vec3 position = particle->position;
    /* Whatever brushes past the lens would fill the picture. */
    const double apart =
        smoothstep(2, 7, vec3_distance(position, sprites->lens->camera.eye) / (1 + 4 * particle->radius_m));
    if (apart <= 0) return;
    switch (particle->kind) {
    case PARTICLE_SHEET:
        quads_streak(sprites, vec3_add_scaled(position, particle->velocity, -0.03),
                     vec3_add_scaled(position, particle->velocity, 0.1 + 0.1 * age),
                     particle->radius_m * (1 + 1.5 * age),
                     tint_scale(dust, 1.2 * sqrt(left) * (1 - age) * apart));
        break;
    case PARTICLE_GRAIN:
        quads_streak(sprites, position, vec3_add_scaled(position, particle->velocity, 0.035),
                     particle->radius_m, tint_scale(dust, sqrt(left) * apart));
        break;
    case PARTICLE_FIRE: {
        const double radius_m = particle->radius_m * (0.5 + 1.3 * sqrt(age));
        const Vec3 tongue = vec3_scale(vec3_unit(particle->velocity), 2.4 * radius_m);
        quads_blob(sprites, position, radius_m, tint_scale(fire_colour(left), 0.6 * apart));
        quads_streak(sprites, vec3_sub(position, tongue), vec3_add(position, tongue), 0.4 * radius_m,
                     tint_scale(fire_colour(left), 0.7 * apart));
        break;
    }
    case PARTICLE_SPARK:
        quads_streak(sprites, position, vec3_add_scaled(position, particle->velocity, 0.06),
                     particle->radius_m, tint_scale(fire_colour(sqrt(left)), 1.5 * apart));
        break;
    }
}

void effects_draw(const Effects *effects, const Moment *moment, Tint dust, Layers *layers) {
    const Craft *craft = &moment->vehicle->physics.craft;
    if (effects->blast > 0)
        quads_pool(&layers->sprites, effects->blast_site, 10 * craft->engine_radius_m,
                   tint_scale(dust, 0.75 * sqrt(effects->blast)));
    if (effects->scorched)
        quads_pool(&layers->pools, effects->crash_site, 1.6 * craft_radius_m(craft), (Tint){.a = 0.72f});
    for (int i = 0; i < effects->particle_count; i++)
        draw_particle(&effects->particles[i], dust, &layers->sprites);
    if (effects->wrecked && effects->since_crash_s < 0.5)
        quads_blob(&layers->lines, moment->pose.position,
                   craft_radius_m(craft) * (1.2 + 4 * effects->since_crash_s),
                   tint_scale((Tint){1.6f, 1.3f, 0.9f}, pow(1 - 2 * effects->since_crash_s, 3)));
}
