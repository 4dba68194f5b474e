/* What is remembered of the light on each prop: how much of the Sun it sees, its shadow map, and where its
 * shadow falls. Each is worked out again only when it has changed enough to show. */
#pragma once

#include "view/caves/lamps.h"
#include "view/gl/model_store.h"
#include "view/scene/props.h"
#include "view/scene/shadow_mask.h"
#include "view/scene/sunlight.h"

typedef struct {
    int id;
    uint64_t used_at;

    double share, share_goal; /* of the Sun; the first eases to the second */
    Vec3 share_place, share_sun;
    double share_at_s, eased_at_s;

    double cover;     /* see space_cover() */
    bool lamplit;     /* in a cave and out of the Sun, so that `lamps` stand in for it */
    ModelLamps lamps; /* if it has any cover */

    ShadowFall fall;
    Vec3 fall_place, fall_sun;

    double wanted_px; /* the largest that it has lately looked */
    GLuint texture;
    int side, allocated_side;
    bool stale;                /* the texture must be drawn before it is used */
    const Model *model;        /* that the map shows */
    Vec3 sun;                  /* the rest is in the prop's own frame */
    Vec3 axes[2];              /* across the Sun's rays */
    Vec3 low, high;            /* the prop's extent along those two, and along the rays */
    mat4s to_clip, to_texture; /* to the map's cube, as -1..1 and as 0..1 */
    ShadowMask mask;
} PropLight;

typedef struct {
    PropLight items[PROP_MAX];
    int count;
    uint64_t clock;
} PropLights;

PropLight *prop_light_find(PropLights *lights, int id);
void prop_light_clear(PropLights *lights);

/* Brings `share`, the lamps and `fall` up to date. Looking for the Sun is slow: a known prop does so only if
 * `*tests_left` allows, and counts it down. */
void prop_light_update(PropLight *light, const Prop *prop, SceneState *state, const CaveLamps *lamps,
                       int *tests_left);
/* The way to the light that casts its shadows, outside the depot. */
Vec3 prop_light_key(const PropLight *light, Vec3 sun);
/* Sizes and aims the map for a prop that looks `radius_px` large, and marks it stale if need be. */
void prop_light_fit_map(PropLight *light, const Prop *prop, Vec3 sun, double radius_px, ModelStore *store);

/* A box around the ground that the shadow may touch. */
void prop_shadow_box(const PropLight *light, const Prop *prop, Vec3 box[8]);
/* The depth of the shadow on the ground, 0..1. Far from the prop, the Sun shines round it. */
double prop_shadow_strength(const PropLight *light, const Prop *prop);
