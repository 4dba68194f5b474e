/* Gamepads, joysticks and throttles, through SDL: any number at once, plugged in and out at any time. All
 * gamepads work the same keys. A device that SDL has no gamepad's layout for is a numbered joystick. It needs
 * no window. Use it from one thread. */
#pragma once

#include "input/controller.h"
#include "input/event.h"

typedef struct Devices Devices;

typedef struct {
    char name[CONTROLLER_NAME_SIZE];
    DeviceKind kind;
    int joystick;           /* its number, from 0; -1 for a gamepad, or if all are taken */
    Key first_key, end_key; /* its keys are from the first up to the end */
    int axes;               /* of a joystick */
    bool used;              /* something on it has been moved */
} DeviceInfo;

typedef struct {
    double gamepad_dead_zone, joystick_dead_zone; /* shares of the way from rest to the end */
    const JoystickNames *joysticks;
} DeviceOptions;

/* `layouts_path` is a file of gamepads' layouts in SDL's format, which need not exist. */
Devices *devices_open(const char *layouts_path, Error *error);
void devices_close(Devices *devices);

/* Returns what has happened since the last call. The array lasts until the next. When a device is pulled out,
 * its keys go to 0, levers included. */
const InputEvent *devices_poll(Devices *devices, const DeviceOptions *options, double now_s, int *count);
/* The device that an event of the last poll says is plugged in or pulled out. */
const DeviceInfo *devices_subject(const Devices *devices, const InputEvent *event);

/* Those that are plugged in, and then NULL. `devices` may be NULL. */
const DeviceInfo *devices_at(const Devices *devices, int index);
double devices_level(const Devices *devices, Key key);

/* Shakes the device that was last pressed. It stops by itself unless this is called again. */
void devices_rumble(Devices *devices, Rumble rumble);
