/* Keys as the player sees them: by the letters printed on this keyboard, in [brackets] for theme_keys(). */
#pragma once

#include "session/language/bindings.h"
#include "view/ui/figure.h"

typedef struct {
    const Bindings *bindings;
    Keymap keymap;
    DeviceKind device; /* was used last */
} KeyNames;

/* What a key for an action runs; ACTION_NONE if it needs more words. */
Command keys_command(ActionId id, Keymap keymap);
/* On an axis, it follows the axis's level, as the throttle does its lever. */
static inline bool key_command_is_level(const Command *command) {
    return command->action == ACTION_THROTTLE && command->number > 0;
}
/* What a bound command does, in the player's words. */
Phrase key_command_label(const Command *command);
Phrase key_cap(Chord chord);
/* The same with no brackets, for a sentence. */
Phrase key_label(Chord chord);
/* Up to `most` of the keys that run a command, on the device in use; empty if there is none. */
Phrase key_caps(const KeyNames *names, Command command, int most);
/* The same, followed by the number of any more. */
Phrase key_caps_counted(const KeyNames *names, const Command *command, int most);
/* The text, with each '@' replaced by the first key of the next of the actions. */
Phrase key_legend(const KeyNames *names, const char *text, const ActionId *actions);
#define KEY_LEGEND(names, format, ...) key_legend(names, format, (const ActionId[]){__VA_ARGS__}).text
