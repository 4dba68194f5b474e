/* Turns a gamepad's state into events. */
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "input/event.h"

enum { GAMEPAD_KEYS = KEY_COUNT - KEY_PAD_A };

typedef struct {
    double levels[GAMEPAD_KEYS];
} Gamepad;

/* Writes an event for each level that has changed, and returns their number. `state` is NULL while no
 * gamepad is plugged in, which releases everything. */
int gamepad_update(Gamepad *gamepad, const GLFWgamepadstate *state, InputEvent events[GAMEPAD_KEYS]);
