/* Dust, fire and sparks in flight. No GL. */
#pragma once

#include "math/random.h"
#include "view/scene/quads.h"

enum { PARTICLE_MAX = 1400 };

typedef enum { PARTICLE_SHEET, PARTICLE_GRAIN, PARTICLE_FIRE, PARTICLE_SPARK } ParticleKind;

/* With no air to stop it, each follows its arc until its time is up. */
typedef struct {
    ParticleKind kind;
    Vec3 position, velocity;
    double radius_m, strength;
    double age_s, life_s;
} Particle;

typedef struct {
    Random random; /* for whatever makes them */
    Particle items[PARTICLE_MAX];
    int count;
} Particles;

Vec3 random_direction(Random *random); /* a unit vector */

/* One that finds no room is dropped. */
void particles_add(Particles *particles, Particle particle);
void particles_move(Particles *particles, double gravity_m_s2, double elapsed_s);
/* `dust` is the displayed colour of dust in this light. */
void particle_draw(const Particle *particle, Tint dust, Quads *sprites);
