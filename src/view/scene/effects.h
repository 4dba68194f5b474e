/* Dust, fire and wreckage. They move in the game's time, so they stop with a pause, and nothing in the game
 * depends on them. No GL. A zeroed Effects has none. */
#pragma once

#include "view/scene/wreck.h"

typedef struct {
    Particles particles;
    Wreck wreck;
    Vec3 blast_site;   /* where the engine's jet meets the ground */
    Vec3 blast_normal; /* of the ground there, so that the dust follows a slope */
    double blast;      /* how hard, 0..1 */
} Effects;

void effects_advance(Effects *effects, SceneState *state, double elapsed_s);
/* How far from the blast the sheet of dust reaches. */
double effects_dust_radius_m(const Effects *effects, const SceneState *state);
/* `dust` is the displayed colour of dust in this light, opaque. */
void effects_draw(const Effects *effects, const SceneState *state, Tint dust, Layers *layers);
