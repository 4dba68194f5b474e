/* The cameras: where the eye is, given the craft and what the player has done with the wheel and the mouse.
 * No GL. Start from camera_controller_default(), which is the chase view. */
#pragma once

#include "render/camera.h"
#include "view/cabin/head.h"
#include "view/hall/ride.h"
#include "view/scene/framing.h"

typedef enum {
    CAMERA_COCKPIT,
    CAMERA_CHASE,
    CAMERA_DOWN,  /* straight down from under the craft, with its nose at the top of the picture */
    CAMERA_PAD,   /* from beside the nearest pad, or from the ground ahead, zooming to follow */
    CAMERA_SIDE,  /* the classic game's view */
    CAMERA_PHOTO, /* free */
    CAMERA_MODES
} CameraMode;

typedef struct {
    CameraMode mode;
    double fov_rad;  /* horizontal, before any zoom */
    ClearArea clear; /* where the chase view keeps what matters */
    bool level;      /* the cockpit view does not roll with the craft */
    Head head;       /* the pilot's, for that view */
    Ride ride;       /* down the lift */

    /* The rest is the controller's own. */
    bool started;              /* false: jump to the craft instead of easing there */
    unsigned resets;           /* as the last SceneState had it */
    double step_s;             /* the time that it is moving on by */
    double zoom;               /* doublings: of the closeness, or of the focal length */
    double yaw_rad, pitch_rad; /* the player's look around, or orbit */
    Vec3 heading;              /* a level unit vector that lags behind the craft's */
    double height_m;           /* the craft's clearance, smoothed */
    double raised_m;           /* how far the ground has pushed the eye up */
    Vec3 slid;                 /* how far a cave's walls have moved the eye, smoothed */
    double shortened;          /* the share of the boom that they have taken */
    double retreat;            /* how far it has drawn back from a crash or a parachute, as a share */
    Vec3 reach;                /* from the craft to what hangs from it, smoothed */
    Framing framing;           /* of the chase view */
    Vec3 framed;               /* what the side view holds besides the craft: east, north and up from it */
    Vec3 fixed_eye;            /* where the pad-side or the photo camera stands */
    Camera current;            /* the last one given */
    Vec3 velocity;             /* of that eye, per second of wall-clock time */
} CameraController;

CameraController camera_controller_default(void);
const char *camera_mode_name(CameraMode mode); /* "Chase", for the screen */

/* The cockpit is chosen, and the craft is neither wrecked nor down the lift. */
bool camera_is_in_cockpit(const CameraController *self, const Vehicle *vehicle);

/* Changes the camera. The photo camera starts where the last one stood. */
void camera_select(CameraController *self, CameraMode mode);
/* The wheel: positive is closer. */
void camera_zoom(CameraController *self, double notches);
/* A mouse drag, in picture widths to the right and down: orbits the chase view, and turns the others. */
void camera_drag(CameraController *self, double right, double down);
/* Flies the photo camera for `elapsed_s`: x is right, y forward and z up, each -1..1. It goes faster higher
 * up. */
void camera_fly(CameraController *self, Vec3 stick, double elapsed_s);

/* Moves the camera on by `elapsed_s` of wall-clock time. The eye is in the open, or in the depot. */
void camera_follow(CameraController *self, SceneState *state, double elapsed_s);
