#include "client/settings.h"

#include <stdlib.h>

#include "base/ini.h"
#include "base/number.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

#define FILE_NAME "settings.ini"
enum { VERSION = 1 };

Settings settings_default(void) {
    return (Settings){.interpolation = true,
                      .long_distance = true,
                      .automatic_resolution = true,
                      .vsync = true,
                      .camera_roll = true,
                      .panel = true,
                      .flight_aids = true,
                      .hints = true,
                      .fov_deg = 80,
                      .relief = 1,
                      .volume_percent = 80,
                      .camera = CAMERA_CHASE};
}

static bool check_version(const char *value, void *target __attribute__((unused)), Error *error) {
    double version = 0;
    if (!number_parse(value, &version)) return error_set(error, "expected a number");
    return version <= VERSION || error_set(error, "these settings are from a newer Moonhaul");
}

typedef struct {
    Field rows[20];
} Fields;

static Fields fields_of(Settings *s) {
    return (Fields){{
        {"version", .parse = check_version},
        {"frame_time", .flag = &s->frame_time},
        {"pixel_doubling", .flag = &s->pixel_doubling},
        {"fog", .flag = &s->fog},
        {"interpolation", .flag = &s->interpolation},
        {"long_distance", .flag = &s->long_distance},
        {"automatic_resolution", .flag = &s->automatic_resolution},
        {"fullscreen", .flag = &s->fullscreen},
        {"vsync", .flag = &s->vsync},
        {"camera", FIELD_ENUM(&s->camera, "cockpit|chase|down|pad")},
        {"camera_roll", .flag = &s->camera_roll},
        {"fov_deg", .number = &s->fov_deg, .min = FOV_MIN_DEG, .max = FOV_MAX_DEG},
        {"panel", .flag = &s->panel},
        {"flight_aids", .flag = &s->flight_aids},
        {"hints", .flag = &s->hints},
        {"mouse_flight", .flag = &s->mouse_flight},
        {"relief", .number = &s->relief, .min = RELIEF_MIN, .max = RELIEF_MAX},
        {"volume_percent", .number = &s->volume_percent, .min = 0, .max = 100},
    }};
}

bool settings_read(Settings *settings, const char *file, const char *text, size_t size, Error *error) {
    Settings read = *settings;
    const Fields fields = fields_of(&read);
    const IniRule rules[] = {{"settings", fields.rows}, {0}};
    if (!ini_read_text(file, text, size, rules, NULL, error)) return false;
    *settings = read;
    return true;
}

bool settings_load(Settings *settings, Error *error) {
    *settings = settings_default();
    SCOPED char *path = paths_config(FILE_NAME);
    if (!files_exist(path)) return true;
    size_t size = 0;
    SCOPED char *text = files_read(path, INI_FILE_LIMIT, &size, error);
    return text && settings_read(settings, path, text, size, error);
}

bool settings_save(const Settings *settings, Error *error) {
    Settings copy;
    if (!settings_load(&copy, error)) return error_context(error, "settings not saved");
    copy = *settings;
    SCOPED char *path = paths_config(FILE_NAME);
    const Fields fields = fields_of(&copy);
    TextBuffer text = {0};
    text_add(&text, "[settings]\nversion = %d\n", VERSION);
    ini_write(&text, NULL, fields.rows);
    const bool ok = files_make_parents(path, error) && files_replace(path, text.bytes, text.length, error);
    free(text.bytes);
    return ok || error_context(error, "settings not saved");
}
