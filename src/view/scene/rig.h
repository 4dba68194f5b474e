/* The cameras: where the eye is, given the craft and what the player has done with the wheel and the mouse.
 * No GL. Start from rig_default(), which is the chase view. */
#pragma once

#include "render/camera.h"
#include "view/scene/moment.h"

typedef enum {
    RIG_COCKPIT,
    RIG_CHASE,
    RIG_DOWN,  /* straight down from under the craft, with its nose at the top of the picture */
    RIG_PAD,   /* from beside the nearest pad, or from the ground ahead, zooming to follow */
    RIG_SIDE,  /* the classic game's view */
    RIG_PHOTO, /* free */
    RIG_MODES
} RigMode;

typedef struct {
    RigMode mode;
    double fov_rad; /* horizontal, before any zoom */
    bool level;     /* the cockpit view does not roll with the craft */

    /* The rest is the rig's own. */
    bool started;              /* false: jump to the craft instead of easing there */
    unsigned resets;           /* as the last Moment had it */
    double zoom;               /* doublings: of the closeness, or of the focal length */
    double yaw_rad, pitch_rad; /* the player's look around, or orbit */
    Vec3 heading;              /* a level unit vector that lags behind the craft's */
    double height_m;           /* the craft's clearance, smoothed */
    double raised_m;           /* how far the ground has pushed the eye up */
    double retreat;            /* how far it has drawn back from a crash or a parachute, as a share */
    double settling;           /* 0..1: the craft is about to land */
    Vec3 framed;               /* what the side view holds besides the craft: east, north and up from it */
    Vec3 station;              /* where the pad-side or the photo camera stands */
    Camera camera;             /* the last one given */
    Vec3 velocity;             /* of that eye, per second of wall-clock time */
} Rig;

Rig rig_default(void);
const char *rig_name(RigMode mode); /* "Chase", for the screen */

/* Changes the camera. The photo camera starts where the last one stood. */
void rig_select(Rig *rig, RigMode mode);
/* The wheel: positive is closer. */
void rig_zoom(Rig *rig, double notches);
/* A mouse drag, in picture widths to the right and down: orbits the chase view, and turns the others. */
void rig_drag(Rig *rig, double right, double down);
/* Flies the photo camera for `elapsed_s`: x is right, y forward and z up, each -1..1. It goes faster higher
 * up. */
void rig_fly(Rig *rig, Vec3 stick, double elapsed_s);

/* Moves the camera on by `elapsed_s` of wall-clock time. The eye is always above the ground. */
void rig_follow(Rig *rig, const Moment *moment, double elapsed_s);
