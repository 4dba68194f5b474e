/* How a craft is flown. Keys, sticks, typed commands and recordings work a Pilot. Each tick, either that or
 * the autopilot gives one Controls value, and the craft sees nothing else. */
#pragma once

#include <stdbool.h>

#include "math/vec3.h"

typedef enum {
    BOOSTER_LIFT,
    BOOSTER_SINK, /* descends at a rate that is safe to land at */
    BOOSTER_FORWARD,
    BOOSTER_BACK, /* brakes to a stop; from a stop, backs away slowly */
    BOOSTER_SLIDE_LEFT,
    BOOSTER_SLIDE_RIGHT,
    BOOSTER_ROTATE_LEFT, /* yaw; a craft with no flight computer rolls instead */
    BOOSTER_ROTATE_RIGHT,
    BOOSTER_PITCH_UP, /* without manual attitude, these four lean the craft only while they are held */
    BOOSTER_PITCH_DOWN,
    BOOSTER_ROLL_LEFT,
    BOOSTER_ROLL_RIGHT,
    BOOSTER_OPEN_THROTTLE, /* these two move the throttle for as long as they are held */
    BOOSTER_CLOSE_THROTTLE,
    BOOSTER_COUNT
} Booster;

/* The switches. Set them directly. */
typedef struct {
    int gear;        /* 1..CRAFT_GEARS */
    bool manual;     /* no levelling or sideslip control; the craft keeps the attitude it is left in */
    bool hover;      /* holds the height; lift and sink change it. Touchdown turns it off. */
    bool kill_drift; /* stops over the ground. Forward, slide or touchdown turns it off. */
    /* Mouse flight: a body-fixed direction, or zero for none. The craft turns to its bearing; with manual
     * attitude its nose points along it; with no flight computer its roof does. */
    Vec3 aim;
} Modes;

typedef struct {
    double held[BOOSTER_COUNT];     /* 0..1 */
    int pulse_ticks[BOOSTER_COUNT]; /* what is left of each pulse */
    /* The share of the main engine's full thrust, in any gear. It stays where it is set until touchdown. */
    double throttle;
    Modes modes;
} Pilot;

typedef struct {
    double lift, sink;       /* 0..1 */
    double throttle;         /* 0..1: the least that the main engine gives, unless hover or sink works it */
    double ahead, slide;     /* -1..1: forward, and to the right */
    double yaw, pitch, roll; /* -1..1: to the right, nose up, and right side down */
    Modes modes;
} Controls;
