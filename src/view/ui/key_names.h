/* Keys as the player sees them: by the letters printed on this keyboard, in [brackets] for theme_keys(). */
#pragma once

#include "session/language/bindings.h"

typedef struct {
    const Bindings *bindings;
    Keymap keymap;
    bool gamepad; /* was used last */
} KeyNames;

typedef struct {
    char text[160];
} KeyCaps;

KeyCaps key_caps_of(Chord chord);
/* Up to `most` of the keys that run a command, on the device in use; empty if there is none. */
KeyCaps key_caps(const KeyNames *names, Command command, int most);
static inline KeyCaps key_cap(const KeyNames *names, ActionId action) {
    return key_caps(names, command_of(action), 1);
}
