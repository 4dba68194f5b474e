/* The pilot's head, which gives the cockpit's camera. The eye never moves in the craft. No GL. */
#pragma once

#include "render/camera.h"
#include "view/scene/state.h"

/* A zeroed one looks ahead. */
typedef struct {
    double glance_right, glance_up; /* -1..1, for as long as a key or a stick is held */

    /* The rest is the head's own. */
    double yaw_rad, pitch_rad; /* from where it rests, eased */
    double nod_rad;            /* how far it means to sink to see the horizon; this changes in steps */
} Head;

/* What the player and the settings ask of the view. */
typedef struct {
    Vec3 eye;
    double yaw_rad, pitch_rad; /* the look around: right, and up */
    double fov_rad;            /* that an outside camera would have */
    bool level;                /* it does not roll with the craft */
    double easing;             /* the share of the way to its goal that the head covers in this step */
} HeadAim;

#define HEAD_EASING_S 0.12

Camera head_camera(Head *head, const SceneState *state, HeadAim aim);
