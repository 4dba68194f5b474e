/* Dust, fire and wreckage. They move in the game's time, so they stop with a pause, and nothing in the game
 * depends on them. No GL. A zeroed Effects has none. */
#pragma once

#include "math/random.h"
#include "view/models/model.h"
#include "view/scene/moment.h"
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
    int piece;
    Vec3 middle;             /* in the craft's frame */
    Vec3 position, velocity; /* of that middle */
    Quat attitude;
    Vec3 spin; /* body-fixed, rad/s */
    Vec3 half_size;
    bool resting;
} Fragment;

typedef struct {
    Random random;
    Particle particles[PARTICLE_MAX];
    int particle_count;

    Fragment fragments[CRAFT_PIECES];
    int fragment_count;
    bool wrecked, scorched;
    Vec3 crash_site;
    double since_crash_s;

    Vec3 blast_site; /* where the engine's jet meets the ground */
    double blast;    /* how hard, 0..1 */
} Effects;

void effects_advance(Effects *effects, const Moment *moment, double elapsed_s);
/* `dust` is the displayed colour of dust in this light. */
void effects_draw(const Effects *effects, const Moment *moment, Tint dust, Layers *layers);

/* The middle of the pieces, once it is wrecked. */
Vec3 wreck_middle(const Effects *effects);

/* For the two halves of this module. A particle that finds no room is dropped. */
void effects_add(Effects *effects, Particle particle);
Vec3 effects_scatter(Effects *effects); /* a random unit vector */
void wreck_start(Effects *effects, const Moment *moment);
void wreck_advance(Effects *effects, const Moment *moment, double elapsed_s);
