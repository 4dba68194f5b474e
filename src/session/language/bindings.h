/* Which command line each key runs. The defaults are in data/keys.ini; the player's own keys.ini holds only
 * the changes. A key bound to "hold ACTION" releases that action when it is let go. */
#pragma once

#include <stddef.h>

#include "input/keys.h"

enum { BINDING_SIZE = 48 };

/* A scenario chooses its key map; each is a section of the file. */
typedef enum { KEYMAP_STANDARD, KEYMAP_CLASSIC, KEYMAP_COUNT } Keymap;

typedef struct {
    char lines[KEYMAP_COUNT][KEY_COUNT][2][BINDING_SIZE]; /* the last index is shift; "" is unbound */
} Bindings;

bool bindings_load_defaults(Bindings *bindings, Error *error);
/* The defaults with the player's changes. If only those are faulty, it fails and leaves the defaults. */
bool bindings_load(Bindings *bindings, Error *error);
/* Lays a file's text over what is there. `file` is the name that errors give. */
bool bindings_read(Bindings *bindings, const char *file, const char *text, size_t size, Error *error);
/* Writes the player's file. It refuses to replace one that it cannot read. */
bool bindings_save(const Bindings *bindings, Error *error);

/* "" if the key is unbound. With shift, a key that has no shifted binding runs its plain one. */
const char *bindings_line(const Bindings *bindings, Keymap keymap, Chord chord);
/* Fills in the chords that run a line, keyboard first, and returns their number. */
int bindings_chords(const Bindings *bindings, Keymap keymap, const char *line, Chord *chords, int capacity);
/* "" unbinds. A line that does not parse is refused. */
bool bindings_set(Bindings *bindings, Keymap keymap, Chord chord, const char *line, Error *error);
