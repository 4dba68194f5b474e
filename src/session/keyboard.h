/* Turns keys and sticks into commands. A release always reaches the booster that its press held, even if
 * shift or the bindings have changed in between. A zeroed Keyboard has nothing down. */
#pragma once

#include "input/keys.h"
#include "sim/command.h"

typedef struct {
    double levels[KEY_COUNT];
    bool holding[KEY_COUNT];
    Booster boosters[KEY_COUNT];  /* what each of those holds */
    double scales[BOOSTER_COUNT]; /* the level that each one's binding names */
} Keyboard;

/* A key went down (level 1) or up (0), or a half axis moved. Repeats give ACTION_NONE. */
Command keyboard_move(Keyboard *keyboard, Key key, const Command *bound, double level);
