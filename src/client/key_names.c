#include "client/key_names.h"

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

Command keys_command(ActionId id, Keymap keymap) {
    const Action *action = &ACTIONS[id];
    if (action->group == GROUP_BOOSTERS && keymap == KEYMAP_STANDARD)
        return command_hold(action_booster(id), 1);
    return command_of(!action->usage || *action->usage == '[' ? id : ACTION_NONE);
}

static Phrase chord_caps(Chord chord) {
    /* An AZERTY keyboard prints the digits too, though they take shift. */
    const bool digit = chord.key >= KEY_0 && chord.key <= KEY_9;
    const char *name = SHORT_NAMES[chord.key];
    if (!name && !digit) name = window_printed_letter(chord.key);
    return phrase("%s[%s]", chord.shift ? "[Shift]" : "", name ? name : key_name(chord.key));
}

Phrase key_caps(const KeyNames *names, Command command, int most) {
    Chord chords[16];
    const int count = bindings_chords(names->bindings, names->keymap, &command, chords, COUNT_OF(chords));
    Phrase caps = {""};
    for (int i = 0; i < count && i < COUNT_OF(chords) && most > 0; i++) {
        if (key_is_gamepad(chords[i].key) != names->gamepad) continue;
        caps = phrase("%s%s%s", caps.text, *caps.text ? " " : "", chord_caps(chords[i]).text);
        most--;
    }
    return caps;
}

Phrase key_legend(const KeyNames *names, const char *text, const ActionId *actions) {
    Phrase legend = {""};
    for (const char *mark; (mark = strchr(text, '@')); text = mark + 1)
        legend = phrase("%s%.*s%s", legend.text, (int)(mark - text), text,
                        key_caps(names, keys_command(*actions++, names->keymap), 1).text);
    return phrase("%s%s", legend.text, text);
}
