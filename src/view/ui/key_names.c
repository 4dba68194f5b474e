#include "view/ui/key_names.h"

#include <stdio.h>
#include <string.h>

#include "os/memory.h"
#include "platform/window.h"

static const char *const SHORT_NAMES[KEY_COUNT] = {
    [KEY_UP] = "↑",
    [KEY_DOWN] = "↓",
    [KEY_LEFT] = "←",
    [KEY_RIGHT] = "→",
    [KEY_ESCAPE] = "Esc",
    [KEY_PAD_A] = "A",
    [KEY_PAD_B] = "B",
    [KEY_PAD_X] = "X",
    [KEY_PAD_Y] = "Y",
    [KEY_PAD_BACK] = "Back",
    [KEY_PAD_START] = "Start",
    [KEY_PAD_LEFT_BUMPER] = "LB",
    [KEY_PAD_RIGHT_BUMPER] = "RB",
    [KEY_PAD_LEFT_THUMB] = "L3",
    [KEY_PAD_RIGHT_THUMB] = "R3",
    [KEY_PAD_LEFT_TRIGGER] = "LT",
    [KEY_PAD_RIGHT_TRIGGER] = "RT",
    [KEY_PAD_DPAD_UP] = "Pad ↑",
    [KEY_PAD_DPAD_DOWN] = "Pad ↓",
    [KEY_PAD_DPAD_LEFT] = "Pad ←",
    [KEY_PAD_DPAD_RIGHT] = "Pad →",
    [KEY_PAD_LEFT_X_MINUS] = "L ←",
    [KEY_PAD_LEFT_X_PLUS] = "L →",
    [KEY_PAD_LEFT_Y_MINUS] = "L ↑",
    [KEY_PAD_LEFT_Y_PLUS] = "L ↓",
    [KEY_PAD_RIGHT_X_MINUS] = "R ←",
    [KEY_PAD_RIGHT_X_PLUS] = "R →",
    [KEY_PAD_RIGHT_Y_MINUS] = "R ↑",
    [KEY_PAD_RIGHT_Y_PLUS] = "R ↓",
};

KeyCaps key_caps_of(Chord chord) {
    /* An AZERTY keyboard prints the digits too, though they take shift. */
    const bool digit = chord.key >= KEY_0 && chord.key <= KEY_9;
    const char *name = SHORT_NAMES[chord.key];
    if (!name && !digit) name = window_printed_letter(chord.key);
    KeyCaps caps;
    snprintf(caps.text, sizeof caps.text, "%s[%s]", chord.shift ? "[Shift]" : "",
             name ? name : key_name(chord.key));
    return caps;
}

KeyCaps key_caps(const KeyNames *names, Command command, int most) {
    Chord chords[16];
    const int count = bindings_chords(names->bindings, names->keymap, &command, chords, COUNT_OF(chords));
    KeyCaps caps = {""};
    for (int i = 0; i < count && i < COUNT_OF(chords) && most > 0; i++) {
        if (key_is_gamepad(chords[i].key) != names->gamepad) continue;
        const size_t used = strlen(caps.text);
        snprintf(caps.text + used, sizeof caps.text - used, "%s%.60s", used ? " " : "",
                 key_caps_of(chords[i]).text);
        most--;
    }
    return caps;
}
