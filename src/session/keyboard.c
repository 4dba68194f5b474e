#include "session/keyboard.h"

#define PRESSED 0.5
enum { STICK_STEPS = 20 };

Command keyboard_move(Keyboard *keyboard, Key key, const Command *bound, double level) {
    const double before = keyboard->levels[key];
    level = keyboard->levels[key] = round(level * STICK_STEPS) / STICK_STEPS;
    if (level == before) return command_of(ACTION_NONE);
    if (!keyboard->holding[key] && level > 0 && bound->action == ACTION_HOLD) {
        keyboard->holding[key] = true;
        keyboard->boosters[key] = bound->booster;
        keyboard->scales[bound->booster] = bound->number;
    }
    if (!keyboard->holding[key])
        return before < PRESSED && level >= PRESSED ? *bound : command_of(ACTION_NONE);

    /* Of several keys that hold a booster, the one pushed farthest counts. */
    const Booster booster = keyboard->boosters[key];
    keyboard->holding[key] = level > 0;
    for (Key other = 0; other < KEY_COUNT; other++)
        if (keyboard->holding[other] && keyboard->boosters[other] == booster)
            level = fmax(level, keyboard->levels[other]);
    return command_hold(booster, level * keyboard->scales[booster]);
}
