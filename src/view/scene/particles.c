#include "view/scene/particles.h"

#include "math/scalar.h"

void particles_add(Particles *particles, Particle particle) {
    if (particles->count < PARTICLE_MAX) particles->items[particles->count++] = particle;
}

Vec3 random_direction(Random *random) {
    const double z = random_between(random, -1, 1), angle = random_between(random, 0, 2 * PI);
    return (Vec3){sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z};
}

void particles_move(Particles *particles, double gravity_m_s2, double elapsed_s) {
    int kept = 0;
    for (int i = 0; i < particles->count; i++) {
        Particle particle = particles->items[i];
        particle.age_s += elapsed_s;
        if (particle.age_s >= particle.life_s) continue;
        const Vec3 fall = vec3_scale(vec3_unit(particle.position), -gravity_m_s2 * elapsed_s);
        particle.position =
            vec3_add_scaled(particle.position, vec3_add_scaled(particle.velocity, fall, 0.5), elapsed_s);
        particle.velocity = vec3_add(particle.velocity, fall);
        particles->items[kept++] = particle;
    }
    particles->count = kept;
}

/* White, through yellow and orange, to a dull red. */
static Tint fire_colour(double heat) {
    const double glow = fmin(1, 1.7 * heat);
    return (Tint){(float)glow, (float)(glow * (0.3 + 0.55 * heat)),
                  (float)(glow * (0.08 + 0.5 * heat * heat)), (float)(0.55 * fmin(1, 2.5 * heat))};
}

void particle_draw(const Particle *particle, Tint dust, Quads *sprites) {
    const double age = particle->age_s / particle->life_s, left = (1 - age) * particle->strength;
    const Vec3 position = particle->position;
    /* Whatever brushes past the lens would fill the picture. */
    const double apart = smoothstep(
        2, 7, vec3_distance(position, sprites->frustum->camera.eye) / (1 + 4 * particle->radius_m));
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
