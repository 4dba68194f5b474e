#include "session/language/bindings.h"

#include <string.h>
#include <strings.h>

#include "base/ini.h"
#include "base/preferences.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/language/parse.h"

static const char UNBOUND[] = "none";
enum { FORMAT_VERSION = 1, LONGEST_COMMAND = 150 /* with its key, it fits a line of the file */ };

enum { SECTION_JOYSTICKS = KEYMAP_COUNT };

static bool store_joystick(JoystickNames *joysticks, const char *key, const char *name, Error *error) {
    const int number = *key - '1';
    if (number < 0 || number >= JOYSTICKS || key[1])
        return error_set(error, "expected a joystick's number, from 1 to %d", JOYSTICKS);
    controller_copy_name(joysticks->names[number], name);
    return true;
}

static bool store(void *bindings, int keymap, const char *key, const char *value, Error *error) {
    if (keymap < 0) return error_set(error, "is under neither [standard] nor [classic]");
    if (keymap == SECTION_JOYSTICKS)
        return store_joystick(&((Bindings *)bindings)->joysticks, key, value, error);
    Chord chord;
    Command command;
    if (!key_parse_chord(key, &chord, error) ||
        !command_parse(strcasecmp(value, UNBOUND) ? value : "", &command, error))
        return false;
    if (strlen(command_format(&command).text) > LONGEST_COMMAND)
        return error_set(error, "a bound command may have at most %d characters", LONGEST_COMMAND);
    ((Bindings *)bindings)->commands[keymap][chord.key][chord.shift] = command;
    return true;
}

static const PreferenceFile KEYS_FILE = {"keys.ini", FORMAT_VERSION, "standard|classic|joysticks", store};

bool bindings_read(Bindings *bindings, const char *file, const char *text, size_t size, Error *error) {
    return preferences_read(&KEYS_FILE, bindings, file, text, size, error);
}

bool bindings_load_defaults(Bindings *bindings, Error *error) {
    memset(bindings, 0, sizeof *bindings);
    size_t size;
    SCOPED char *path = paths_shipped(KEYS_FILE.name);
    SCOPED char *text = files_read(path, INI_FILE_LIMIT, &size, error);
    return text && bindings_read(bindings, path, text, size, error);
}

bool bindings_load(Bindings *bindings, Error *error) {
    return bindings_load_defaults(bindings, error) && preferences_load(&KEYS_FILE, bindings, error);
}

static void print_changes(TextBuffer *text, const Bindings *bindings, const Bindings *defaults) {
    text_add(text, "# Your changes to Moonhaul's keys: KEY = COMMAND, or KEY = %s.\nversion = %d\n", UNBOUND,
             FORMAT_VERSION);
    for (int keymap = 0; keymap < KEYMAP_COUNT; keymap++) {
        char section[INI_LINE_LIMIT];
        words_at(KEYS_FILE.sections, keymap, section, sizeof section);
        text_add(text, "\n[%s]\n", section);
        for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++)
            for (int shift = 0; shift < 2; shift++) {
                const Command *command = &bindings->commands[keymap][key][shift];
                if (!command_equal(command, &defaults->commands[keymap][key][shift]))
                    text_add(text, "%s%s = %s\n", shift ? "shift+" : "", key_name(key).text,
                             command->action ? command_format(command).text : UNBOUND);
            }
    }
    for (int i = 0, printed = 0; i < JOYSTICKS; i++)
        if (*bindings->joysticks.names[i])
            text_add(text, "%s%d = %s\n", printed++ ? "" : "\n[joysticks]\n", i + 1,
                     bindings->joysticks.names[i]);
}

static void apply_changes(Bindings *target, const Bindings *before, const Bindings *after) {
    for (int keymap = 0; keymap < KEYMAP_COUNT; keymap++)
        for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++)
            for (int shift = 0; shift < 2; shift++) {
                const Command *command = &after->commands[keymap][key][shift];
                if (!command_equal(command, &before->commands[keymap][key][shift]))
                    target->commands[keymap][key][shift] = *command;
            }
    for (int i = 0; i < JOYSTICKS; i++)
        if (strcmp(before->joysticks.names[i], after->joysticks.names[i]) != 0)
            memcpy(target->joysticks.names[i], after->joysticks.names[i], CONTROLLER_NAME_SIZE);
}

bool bindings_save(const Bindings *before, const Bindings *after, Error *error) {
    SCOPED Bindings *defaults = NEW(Bindings, 1);
    SCOPED Bindings *merged = NEW(Bindings, 1);
    if (!bindings_load_defaults(defaults, error)) return false;
    *merged = *defaults;
    File *lock = preferences_begin(&KEYS_FILE, merged, error);
    if (!lock) return error_context(error, "keys not saved");
    apply_changes(merged, before, after);
    TextBuffer text = {0};
    print_changes(&text, merged, defaults);
    return preferences_commit(&KEYS_FILE, lock, text, error) || error_context(error, "keys not saved");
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
