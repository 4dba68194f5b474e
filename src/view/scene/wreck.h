/* A crash: the craft comes apart into its pieces, which tumble, bounce, burn for a while and come to rest. No
 * GL. */
#pragma once

#include "view/models/model.h"
#include "view/scene/particles.h"
#include "view/scene/state.h"

typedef struct {
    int piece;
    Vec3 middle;             /* in the craft's frame */
    Vec3 position, velocity; /* of that middle */
    Quat attitude;
    Vec3 spin; /* body-fixed, rad/s */
    Vec3 half_size;
    bool resting;
} Fragment;

/* Where the craft struck a building. */
typedef struct {
    const Structure *building; /* NULL if it struck none */
    Vec3 point, normal;
    double radius_m; /* of the hole */
} Scar;

typedef struct {
    bool started, on_ground;
    Vec3 site; /* on the ground */
    double age_s;
    Fragment fragments[CRAFT_PIECES];
    int count;
    Scar scar;
} Wreck;

/* Both add the fire and dust that they make to `particles`. */
void wreck_start(Wreck *wreck, Particles *particles, const SceneState *state);
void wreck_advance(Wreck *wreck, Particles *particles, SceneState *state, double elapsed_s);
/* The middle of the pieces, once it has started. */
Vec3 wreck_middle(const Wreck *wreck);
