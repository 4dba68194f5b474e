#include "input/keys.h"

#include <string.h>
#include <strings.h>

#include "base/spelling.h"

const char *key_name(Key key) {
#define AS_NAME(id, name) name,
    static const char *const names[KEY_COUNT] = {"", KEYBOARD_KEYS(AS_NAME) MOUSE_BUTTONS(AS_NAME)
                                                         GAMEPAD_BUTTONS(AS_NAME) GAMEPAD_HALF_AXES(AS_NAME)};
#undef AS_NAME
    return names[key];
}

bool key_parse_chord(const char *text, Chord *chord, Error *error) {
    static const char shift[] = "shift";
    chord->shift = !strncasecmp(text, shift, strlen(shift));
    const char *name = chord->shift ? text + strlen(shift) : text;
    if (chord->shift) name += strspn(name, " +");
    Spelling spelling = {.word = name};
    for (chord->key = KEY_NONE + 1; chord->key < KEY_COUNT; chord->key++) {
        if (!strcasecmp(name, key_name(chord->key))) return true;
        spelling_offer(&spelling, key_name(chord->key));
    }
    return error_set(error, "no key is called '%s'; the nearest name is '%s'", name, spelling.nearest);
}
