/* What the scene reads in one frame: a snapshot, and what follows from it. Asking for the ground changes the
 * snapshot's cache of it, so a function that asks does not take the state as const. */
#pragma once

#include "sim/snapshot.h"
#include "view/caves/space.h"

typedef struct {
    const Vehicle *vehicle; /* the snapshot's; the next four are its parts */
    const Craft *craft;
    const Flight *flight;
    const Sites *sites;
    Ground *ground;

    Pose pose;
    Ephemeris ephemeris;
    bool crashed;
    Vec3 centre;         /* of mass; on the lift, as if it were up */
    double clearance_m;  /* of that centre above the ground, or a tube's floor */
    const Deck *deck;    /* under that centre, and then its ground; or NULL */
    bool confined;       /* see space_is_confined() */
    double cover;        /* see space_cover() */
    double radius_m;     /* of the craft */
    double lift_depth_m; /* how far the lift has taken it down */
    Showcase showcase;   /* what the hall has on its lift, in place of the craft being flown */

    double machines_s;        /* the clock that landmarks move by */
    const OtherCraft *others; /* the snapshot's */
    int other_count;

    double lamp;     /* 0..1: how far up the craft's lamps are, for a cave */
    double wall_s;   /* a clock for lamps that flash, which does not race under time warp */
    double astern;   /* 0..1: how far the lift has turned to follow the showcase's `astern` */
    unsigned resets; /* rises whenever the craft is put somewhere new, in this game or another */
} SceneState;

/* With the craft at `pose`. The last four fields are left as they are. */
void state_update(SceneState *state, Snapshot *snapshot, Pose pose);

/* NULL if the place is not above a roof's deck. */
const Deck *state_deck_under(const SceneState *state, Vec3 place);

/* Where the world wraps, the repeat of a place that is nearest to the craft; elsewhere, the place. */
Vec3 state_nearest_copy(const SceneState *state, Vec3 place);

/* The showcase's craft, or else the one being flown. */
const Craft *state_shown_craft(const SceneState *state);

/* The level unit vector that the craft faces along, as the compass has it. */
Vec3 pose_heading(const Pose *pose);

/* Where a point of the craft is. */
static inline Vec3 pose_point(const Pose *pose, Vec3 point) {
    return vec3_add(pose->position, quat_rotate(pose->attitude, point));
}

static inline Vec3 raised(Vec3 place, double by_m) { return vec3_add_scaled(place, vec3_unit(place), by_m); }

/* The point that is `height_m` above the ground under a place; `spacing_m` is as for daylight_clearance_m().
 */
static inline Vec3 over_ground(Ground *ground, Vec3 place, double height_m, double spacing_m) {
    return raised(place, height_m - space_height_m(ground, place, spacing_m));
}
