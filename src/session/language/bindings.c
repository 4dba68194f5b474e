#include "session/language/bindings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/ini.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/language/parse.h"

static const char FILE_NAME[] = "keys.ini", UNBOUND[] = "none";
static const char *const SECTIONS[KEYMAP_COUNT] = {"standard", "classic"};
enum { FORMAT_VERSION = 1, LONGEST_COMMAND = 150 /* with its key, it fits a line of the file */ };

static bool read_keymap(const IniSection *section, void *bindings, Error *error) {
    const Keymap keymap =
        strcasecmp(section->name, SECTIONS[KEYMAP_CLASSIC]) ? KEYMAP_STANDARD : KEYMAP_CLASSIC;
    for (const IniEntry *entry = section->entries; entry < section->entries + section->entry_count; entry++) {
        Chord chord;
        const char *line = strcasecmp(entry->value, UNBOUND) ? entry->value : "";
        Command command;
        if (!key_parse_chord(entry->key, &chord, error) || !command_parse(line, &command, error) ||
            (strlen(command_format(&command).text) > LONGEST_COMMAND &&
             !error_set(error, "a bound command may have at most %d characters", LONGEST_COMMAND)))
            return ini_blame_entry(section, entry, error);
        ((Bindings *)bindings)->commands[keymap][chord.key][chord.shift] = command;
    }
    return true;
}

bool bindings_read(Bindings *bindings, const char *file, const char *text, size_t size, Error *error) {
    int version;
    const Field header[] = {{"version", .integer = &version, .min = 1, .max = FORMAT_VERSION}, {0}};
    const IniRule rules[] = {{"", header},
                             {SECTIONS[KEYMAP_STANDARD], .read = read_keymap},
                             {SECTIONS[KEYMAP_CLASSIC], .read = read_keymap},
                             {0}};
    return ini_read_text(file, text, size, rules, bindings, error);
}

static bool read_file(Bindings *bindings, const char *path, Error *error) {
    size_t size;
    SCOPED char *text = files_read(path, INI_FILE_LIMIT, &size, error);
    return text && bindings_read(bindings, path, text, size, error);
}

bool bindings_load_defaults(Bindings *bindings, Error *error) {
    memset(bindings, 0, sizeof *bindings);
    SCOPED char *path = paths_shipped(FILE_NAME);
    return read_file(bindings, path, error);
}

bool bindings_load(Bindings *bindings, Error *error) {
    if (!bindings_load_defaults(bindings, error)) return false;
    SCOPED char *path = paths_config(FILE_NAME);
    const bool ok = !files_exist(path) || read_file(bindings, path, error);
    if (!ok) bindings_load_defaults(bindings, &(Error){0});
    return ok;
}

static void print_changes(TextBuffer *text, const Bindings *bindings, const Bindings *defaults) {
    text_add(text, "# Your changes to Moonhaul's keys: KEY = COMMAND, or KEY = %s.\nversion = %d\n", UNBOUND,
             FORMAT_VERSION);
    for (int keymap = 0; keymap < KEYMAP_COUNT; keymap++) {
        text_add(text, "\n[%s]\n", SECTIONS[keymap]);
        for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++)
            for (int shift = 0; shift < 2; shift++) {
                const Command *command = &bindings->commands[keymap][key][shift];
                if (!command_equal(command, &defaults->commands[keymap][key][shift]))
                    text_add(text, "%s%s = %s\n", shift ? "shift+" : "", key_name(key),
                             command->action ? command_format(command).text : UNBOUND);
            }
    }
}

bool bindings_save(const Bindings *bindings, Error *error) {
    SCOPED Bindings *defaults = NEW(Bindings, 1);
    SCOPED char *path = paths_config(FILE_NAME);
    TextBuffer text = {0};
    bool ok = bindings_load(defaults, error) && bindings_load_defaults(defaults, error);
    print_changes(&text, bindings, defaults);
    ok = ok && files_make_parents(path, error) && files_replace(path, text.bytes, text.length, error);
    free(text.bytes);
    return ok;
}

const Command *bindings_command(const Bindings *bindings, Keymap keymap, Chord chord) {
    const Command *commands = bindings->commands[keymap][chord.key];
    return &commands[chord.shift && commands[true].action != ACTION_NONE];
}

int bindings_chords(const Bindings *bindings, Keymap keymap, const Command *command, Chord *chords,
                    int capacity) {
    int count = 0;
    for (Key key = KEY_NONE + 1; key < KEY_COUNT && command->action != ACTION_NONE; key++)
        for (int shift = 0; shift < 2; shift++)
            if (count < capacity && command_equal(command, &bindings->commands[keymap][key][shift]))
                chords[count++] = (Chord){key, shift};
    return count;
}
