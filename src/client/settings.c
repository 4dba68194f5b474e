#include "client/settings.h"

#include "base/ini.h"
#include "base/preferences.h"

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
                      .gamepad_dead_zone_percent = 20,
                      .joystick_dead_zone_percent = 5,
                      .rumble_percent = 70,
                      .camera = CAMERA_CHASE};
}

typedef struct {
    Field rows[28];
} Fields;

static Fields fields_of(Settings *s) {
    return (Fields){{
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
        {"gamepad_dead_zone_percent", .number = &s->gamepad_dead_zone_percent, .min = 0,
         .max = DEAD_ZONE_MAX_PERCENT},
        {"joystick_dead_zone_percent", .number = &s->joystick_dead_zone_percent, .min = 0,
         .max = DEAD_ZONE_MAX_PERCENT},
        {"rumble_percent", .number = &s->rumble_percent, .min = 0, .max = 100},
    }};
}

/* There is only one section, so a key counts even where its heading is lost. */
static bool store(void *settings, int section __attribute__((unused)), const char *key, const char *value,
                  Error *error) {
    Settings changed = *(Settings *)settings;
    const Fields fields = fields_of(&changed);
    const char *nearest;
    const Field *field = field_find(fields.rows, key, &nearest);
    if (!field && nearest) return error_set(error, "unknown setting (did you mean '%s'?)", nearest);
    if (!field) return error_set(error, "unknown setting");
    if (!field_store(field, value, false, error)) return false;
    *(Settings *)settings = changed;
    return true;
}

static const PreferenceFile SETTINGS_FILE = {"settings.ini", VERSION, "settings", store};

bool settings_read(Settings *settings, const char *file, const char *text, size_t size, Error *error) {
    return preferences_read(&SETTINGS_FILE, settings, file, text, size, error);
}

bool settings_load(Settings *settings, Error *error) {
    *settings = settings_default();
    return preferences_load(&SETTINGS_FILE, settings, error);
}

static void apply_changes(const Fields *target, Settings before, Settings after) {
    const Fields old = fields_of(&before), new = fields_of(&after);
    for (int i = 0; target->rows[i].key; i++) {
        const Field *to = &target->rows[i], *was = &old.rows[i], *now = &new.rows[i];
        if (to->flag && *now->flag != *was->flag) *to->flag = *now->flag;
        if (to->choice && *now->choice != *was->choice) *to->choice = *now->choice;
        if (to->number && *now->number != *was->number) *to->number = *now->number;
    }
}

bool settings_save(const Settings *before, const Settings *after, Error *error) {
    Settings merged = settings_default();
    File *lock = preferences_begin(&SETTINGS_FILE, &merged, error);
    if (!lock) return error_context(error, "settings not saved");
    const Fields fields = fields_of(&merged);
    apply_changes(&fields, *before, *after);
    TextBuffer text = {0};
    text_add(&text, "[settings]\nversion = %d\n", VERSION);
    ini_write(&text, NULL, fields.rows);
    return preferences_commit(&SETTINGS_FILE, lock, text, error) ||
           error_context(error, "settings not saved");
}
