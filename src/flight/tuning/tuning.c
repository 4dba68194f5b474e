#include "flight/tuning/tuning.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini.h"
#include "base/number.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { TUNING_VERSION = 1 };

const TuningRange TUNING_RANGES[TUNING_COUNT] = {
    [TUNING_BRAKE_SHARE] = {"brake_share", 0.85, 0.6, 0.95},
    [TUNING_DESCENT_SHARE] = {"descent_share", 0.6, 0.3, 0.9},
    [TUNING_SETTLE] = {"settle", 1.3, 0.7, 3},
    [TUNING_GATE_M] = {"gate_m", 25, 12, 100},
    [TUNING_FLARE_M] = {"flare_m", 2.5, 1, 10},
    [TUNING_TOUCHDOWN] = {"touchdown_share", 0.3, 0.05, 0.85},
    [TUNING_HANDOVER_S] = {"handover_s", 15, 8, 40},
};

Tuning tuning_default(void) {
    Tuning tuning;
    for (int i = 0; i < TUNING_COUNT; i++) tuning.values[i] = TUNING_RANGES[i].standard;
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
    for (int i = 0; i < TUNING_COUNT; i++)
        fields[i] = (Field){TUNING_RANGES[i].key, .number = &tuning->values[i], .min = TUNING_RANGES[i].min,
                            .max = TUNING_RANGES[i].max};
    return ini_read(path, (const IniRule[]){{"autopilot", fields, .required = true}, {0}}, NULL, error);
}

bool tuning_save(const Tuning *tuning, const char *path, Error *error) {
    char text[1024];
    int used = snprintf(text, sizeof text, "[autopilot]\nversion = %d\n", TUNING_VERSION);
    for (int i = 0; i < TUNING_COUNT; i++)
        used += snprintf(text + used, sizeof text - (size_t)used, "%s = %.15g\n", TUNING_RANGES[i].key,
                         tuning->values[i]);
    return files_make_parents(path, error) && files_replace(path, text, (size_t)used, error);
}

char *tuning_user_path(const char *craft_name) {
    char *relative = memory_format("autopilot/%s.ini", craft_name);
    const char *extension = strrchr(relative, '.');
    for (char *letter = strchr(relative, '/') + 1; letter < extension; letter++)
        *letter = isalnum((unsigned char)*letter) ? (char)tolower((unsigned char)*letter) : '-';
    char *path = paths_config(relative);
    free(relative);
    return path;
}

bool tuning_load_user(Tuning *tuning, const char *craft_name, Error *error) {
    char *path = tuning_user_path(craft_name);
    *tuning = tuning_default();
    const bool loaded = !files_exist(path) || tuning_load(tuning, path, error);
    free(path);
    return loaded;
}
