#include "platform/gamepad.h"

#include <math.h>

#include "math/scalar.h"

#define DEAD_ZONE 0.2
#define LEVEL_STEPS 32 /* a resting thumb then sends no stream of events */

static double axis_level(double travel) {
    return round(clamp((travel - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1) * LEVEL_STEPS) / LEVEL_STEPS;
}

// clang-format off
#define AS_BUTTON(id, name) case KEY_PAD_##id: return state->buttons[GLFW_GAMEPAD_BUTTON_##id] == GLFW_PRESS;
#define AS_STICK(id) \
    case KEY_PAD_##id##_MINUS: return axis_level(-state->axes[GLFW_GAMEPAD_AXIS_##id]); \
    case KEY_PAD_##id##_PLUS: return axis_level(state->axes[GLFW_GAMEPAD_AXIS_##id]);
#define AS_TRIGGER(id) case KEY_PAD_##id: return axis_level((state->axes[GLFW_GAMEPAD_AXIS_##id] + 1) / 2);
// clang-format on

static double level_of(const GLFWgamepadstate *state, Key key) {
    switch (key) {
        GAMEPAD_BUTTONS(AS_BUTTON)
        AS_STICK(LEFT_X)
        AS_STICK(LEFT_Y)
        AS_STICK(RIGHT_X)
        AS_STICK(RIGHT_Y)
        AS_TRIGGER(LEFT_TRIGGER)
        AS_TRIGGER(RIGHT_TRIGGER)
    default: return 0;
    }
}

int gamepad_update(Gamepad *gamepad, const GLFWgamepadstate *state, InputEvent events[GAMEPAD_KEYS]) {
    int count = 0;
    for (int i = 0; i < GAMEPAD_KEYS; i++) {
        const Key key = (Key)(KEY_PAD_A + i);
        const double level = state ? level_of(state, key) : 0;
        if (level != gamepad->levels[i])
            events[count++] = (InputEvent){INPUT_KEY, key, .level = level, .before = gamepad->levels[i]};
        gamepad->levels[i] = level;
    }
    return count;
}
