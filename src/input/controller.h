/* What a gamepad's or a joystick's readings mean as keys: dead zones, levers, and guards against controls
 * that are not at rest when it is plugged in. No device is involved. */
#pragma once

#include "input/keys.h"

enum { CONTROLLER_NAME_SIZE = 96 };

/* Keeps plain words and single spaces, so that a name is the same from a device as from a file. `from` may be
 * NULL. */
void controller_copy_name(char name[CONTROLLER_NAME_SIZE], const char *from);

/* The devices that the joysticks' numbers are kept for; "" is for any. */
typedef struct {
    char names[JOYSTICKS][CONTROLLER_NAME_SIZE];
} JoystickNames;

/* The strength of its heavy and its light motor, each 0..1. */
typedef struct {
    double low, high;
} Rumble;

/* One key of one controller. It starts zeroed. */
typedef struct {
    double level;
    bool known;                    /* it has been seen at rest or, for a lever, anywhere */
    double anchor, moving_until_s; /* where a lever last moved to for certain, and how long it is followed */
} Control;

/* For what springs back: `travel` is 0 at rest and 1 at the end. It stays at 0 until it has been seen at
 * rest, so a switch that is on, or half of an axis that is really a lever, holds nothing by being plugged in.
 */
void control_follow_spring(Control *control, double travel, double dead_zone);
/* For what stays where it is put: `position` is 0..1. The level has a hundred steps, and ignores jitter. */
void control_follow_lever(Control *control, double position, double now_s);
