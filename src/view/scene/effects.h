/* Dust, fire and wreckage. They move in the game's time, so they stop with a pause, and nothing in the game
 * depends on them. No GL. A zeroed Effects has none. */
#pragma once

#include "view/scene/wreck.h"

/* Where an engine's jet meets the ground. */
typedef struct {
    Vec3 site;
    Vec3 normal;     /* of the ground there, so that the dust follows a slope */
    double strength; /* 0..1 */
    double engine_radius_m;
    double cover; /* see space_cover() */
} Blast;

typedef struct {
    Particles particles;
    Wreck wreck;
    Blast own, other; /* of other craft, only the nearest that raises dust has one */
} Effects;

void effects_advance(Effects *effects, SceneState *state, double elapsed_s);
/* The blast whose ground gives the dust its colour: the craft's own, unless only the other shows. */
const Blast *effects_main_blast(const Effects *effects);
/* How far from it the sheet of dust reaches. */
double blast_radius_m(const Blast *blast);
/* `dust` is the displayed colour of dust in this light, opaque. */
void effects_draw(const Effects *effects, const SceneState *state, Tint dust, Layers *layers);
