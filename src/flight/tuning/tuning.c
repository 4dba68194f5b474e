#include "flight/tuning/tuning.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini.h"
#include "base/number.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { TUNING_VERSION = 1 };

static const struct {
    double standard;
    Field field;
} PARAMETERS[TUNING_COUNT] = {
    [TUNING_BRAKE_SHARE] = {0.85, {"brake_share", .min = 0.6, .max = 0.95}},
    [TUNING_DESCENT_SHARE] = {0.6, {"descent_share", .min = 0.3, .max = 0.9}},
    [TUNING_SETTLE] = {1.3, {"settle", .min = 0.7, .max = 3}},
    [TUNING_GATE_M] = {25, {"gate_m", .min = 12, .max = 100}},
    [TUNING_FLARE_M] = {2.5, {"flare_m", .min = 1, .max = 10}},
    [TUNING_TOUCHDOWN] = {0.3, {"touchdown_share", .min = 0.05, .max = 0.85}},
    [TUNING_HANDOVER_S] = {15, {"handover_s", .min = 8, .max = 40}},
};

Field tuning_field(Tuning *tuning, TuningParameter parameter) {
    Field field = PARAMETERS[parameter].field;
    field.number = &tuning->values[parameter];
    return field;
}

Tuning tuning_default(void) {
    Tuning tuning;
    for (int i = 0; i < TUNING_COUNT; i++) tuning.values[i] = PARAMETERS[i].standard;
    return tuning;
}

static bool parse_version(const char *text, void *unused, Error *error) {
    (void)unused;
    double version;
    if (!number_parse(text, &version) || version < 1)
        return error_set(error, "takes a number, not '%s'", text);
    return version <= TUNING_VERSION || error_set(error, "this tuning is from a newer release of Moonhaul");
}

bool tuning_load(Tuning *tuning, const char *path, Error *error) {
    *tuning = tuning_default();
    Field fields[TUNING_COUNT + 2] = {[TUNING_COUNT] = {"version", .parse = parse_version}};
    for (TuningParameter i = 0; i < TUNING_COUNT; i++) fields[i] = tuning_field(tuning, i);
    return ini_read(path, (const IniRule[]){{"autopilot", fields, .required = true}, {0}}, NULL, error);
}

bool tuning_save(const Tuning *tuning, const char *path, Error *error) {
    Tuning values = *tuning;
    Field fields[TUNING_COUNT + 2] = {{"version", .integer = &(int){TUNING_VERSION}}};
    for (TuningParameter i = 0; i < TUNING_COUNT; i++) fields[1 + i] = tuning_field(&values, i);
    TextBuffer text = {0};
    ini_write(&text, "autopilot", fields);
    const bool saved = files_make_parents(path, error) && files_replace(path, text.bytes, text.length, error);
    free(text.bytes);
    return saved;
}

char *tuning_user_path(const char *craft_name) {
    SCOPED char *relative = memory_format("autopilot/%s.ini", craft_name);
    const char *extension = strrchr(relative, '.');
    for (char *letter = strchr(relative, '/') + 1; letter < extension; letter++)
        *letter = isalnum((unsigned char)*letter) ? (char)tolower((unsigned char)*letter) : '-';
    return paths_config(relative);
}

bool tuning_load_user(Tuning *tuning, const char *craft_name, Error *error) {
    SCOPED char *path = tuning_user_path(craft_name);
    *tuning = tuning_default();
    return !files_exist(path) || tuning_load(tuning, path, error);
}
