/* The lamps that light a cave's rock, and the models in it. No GL. Positions are body-fixed. Light is linear
 * red, green and blue as it is displayed, so a lamp looks the same at any exposure. */
#pragma once

#include "view/scene/quads.h"
#include "view/scene/state.h"

enum { LAMP_HEAD, LAMP_BELLY, LAMP_FLAME, LAMP_FLOOD, LAMP_SECOND_FLOOD, LAMP_BEACON, CAVE_LAMPS };

/* A zeroed one is off. */
typedef struct {
    Vec3 position, aim;
    Vec3 colour;    /* close by, on its axis */
    double reach_m; /* at which that has fallen to half */
    double edge;    /* the cosine of the beam's half width; below -1, it shines all round */
} CaveLamp;

typedef struct {
    CaveLamp items[CAVE_LAMPS];
} CaveLamps;

/* The craft's, and those of the outpost that is nearest to the eye. */
CaveLamps lamps_gather(const SceneState *state, Vec3 eye);

/* The glare of the floodlights. */
void lamps_draw(const CaveLamps *lamps, Quads *sprites);

/* What falls on something at a point, whichever way it faces. */
Vec3 lamps_light(const CaveLamps *lamps, Vec3 point);

/* The lamps as one light with a shadow, and the rest. */
typedef struct {
    Vec3 direction; /* toward it */
    Vec3 key, fill;
    double shadow; /* its depth on the floor, 0..1 */
} ModelLamps;

ModelLamps lamps_on_model(const CaveLamps *lamps, Vec3 centre);
