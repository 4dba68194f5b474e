/* The solid things near the eye, each a shape in a place, and the flames and lamps that go with them. No GL.
 */
#pragma once

#include "view/scene/wreck.h"

enum { PROP_MAX = 192 };

typedef struct {
    int id; /* the same from frame to frame, and never 0 */
    Shape shape;
    Vec3 position; /* of the shape's origin */
    Quat attitude;
    Vec3 centre; /* of a ball around it */
    double radius_m;
    double legs_m[CRAFT_LEGS];
    bool shadow_only;       /* the eye is inside it */
    bool in_lift;           /* it is below the terrain, and only the cover hides it */
    double shelter;         /* the share of sunlight that it loses in there */
    bool prelit;            /* its mesh has the light in its colours */
    double faded;           /* 0..1: what was drawn before shows through it */
    double floor_m;         /* in the lift or the hall, its shadow falls this far below its origin; else 0 */
    Vec3 lamps;             /* the way to the hall's lamps, which stand in for the Sun under shelter */
    double soot;            /* 0..1 */
    Vec3 underlight;        /* from flames and lamps; linear */
    const Wreck *rammed_by; /* or NULL */
    bool painted_shadow;    /* see mast_shadows.h */
    double floodlit;        /* 0..1: by lamps, where it is dark */
} Prop;

typedef struct {
    Prop items[PROP_MAX];
    int count;
    Prop *own;      /* the player's craft, or NULL */
    Quads *sprites; /* takes their flames and lamps */
    Prop cover; /* the ground around an open lift, which is not drawn but hides what is below; else zero */
} Props;

/* Lists what may be seen through the sprites' frustum, the player's craft first, and draws flames and lamps.
 */
void props_gather(Props *props, const SceneState *state, const Wreck *wreck, Quads *sprites);
/* After that. The part's id need differ only from those of other parts of landmarks. */
void props_add_landmark(Props *props, Prop part);
