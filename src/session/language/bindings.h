/* Which command each key runs. The defaults are in data/keys.ini; the player's own keys.ini holds only
 * the changes. A key bound to "hold ACTION" releases that action when it is let go. */
#pragma once

#include <stddef.h>

#include "input/controller.h"
#include "sim/command.h"

/* A scenario chooses its key map; each is a section of the file. */
typedef enum { KEYMAP_STANDARD, KEYMAP_CLASSIC, KEYMAP_COUNT } Keymap;

typedef struct {
    Command commands[KEYMAP_COUNT][KEY_COUNT][2]; /* the last index is shift; ACTION_NONE is unbound */
    JoystickNames joysticks;
} Bindings;

bool bindings_load_defaults(Bindings *bindings, Error *error);
/* The defaults with the player's changes. If any line of those is faulty, it fails, and the rest count. */
bool bindings_load(Bindings *bindings, Error *error);
/* Lays a file's text over what is there. `file` is the name that errors give. */
bool bindings_read(Bindings *bindings, const char *file, const char *text, size_t size, Error *error);
/* Writes what differs between the two into the player's file, which another window may have changed too. */
bool bindings_save(const Bindings *before, const Bindings *after, Error *error);

/* With shift, a key that has no shifted binding runs its plain one. */
const Command *bindings_command(const Bindings *bindings, Keymap keymap, Chord chord);
/* Fills in the chords that run a command, keyboard first, and returns their number. */
int bindings_chords(const Bindings *bindings, Keymap keymap, const Command *command, Chord *chords,
                    int capacity);
