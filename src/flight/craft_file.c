/* Reads craft files. */
#include <stdlib.h>

#include "base/ini.h"
#include "base/number.h"
#include "flight/craft.h"
#include "os/files.h"

static const double SIZE_LIMIT_M = 50;

static bool parse_point(const char *text, void *target, Error *error) {
    double values[3];
    bool valid = number_parse_list(text, ',', values, 3);
    for (int i = 0; valid && i < 3; i++) valid = fabs(values[i]) <= SIZE_LIMIT_M;
    if (!valid)
        return error_set(error, "takes RIGHT, FORWARD, UP in metres, each within %g, not '%s'", SIZE_LIMIT_M,
                         text);
    *(Vec3 *)target = (Vec3){values[0], values[1], values[2]};
    return true;
}

static bool refuse(const IniSection *section, const char *key, const char *cause, Error *error) {
    error_set(error, "%s", cause);
    return ini_blame(section, key, error);
}

static bool read_identity(const IniSection *section, void *context, Error *error) {
    Craft *craft = context;
    int model = MODEL_HAULER;
    const Field fields[] = {
        {"name", .required = true, FIELD_TEXT(craft->name)},
        {"model", .choice = &model, .words = "hauler|lm|capsule|classic"},
        {"dry_kg", .required = true, .number = &craft->dry_kg, .min = 1, .max = 1e7},
        {"fuel_kg", .number = &craft->fuel_kg, .min = 0, .max = 1e7},
        {"cargo_kg", .number = &craft->cargo_kg, .min = 0, .max = 1e7},
        {0},
    };
    if (!ini_fill(section, fields, error)) return false;
    craft->model = (CraftModel)model;
    return true;
}

static bool read_shape(const IniSection *section, void *context, Error *error) {
    Craft *craft = context;
    const Field fields[] = {
        {"hull_low", .required = true, .parse = parse_point, .target = &craft->hull_low},
        {"hull_high", .required = true, .parse = parse_point, .target = &craft->hull_high},
        {"hip", .required = true, .parse = parse_point, .target = &craft->hip},
        {"foot", .required = true, .parse = parse_point, .target = &craft->foot},
        {"engine", .required = true, .parse = parse_point, .target = &craft->engine},
        {"engine_radius_m", .required = true, .number = &craft->engine_radius_m, .min = 0.01, .max = 10},
        {"thruster", .required = true, .parse = parse_point, .target = &craft->thruster},
        {"eye", .required = true, .parse = parse_point, .target = &craft->eye},
        {0},
    };
    if (!ini_fill(section, fields, error)) return false;
    const Vec3 low = craft->hull_low, high = craft->hull_high, foot = craft->foot;
    if (fmax(low.x, fmax(low.y, low.z)) > -0.05)
        return refuse(section, "hull_low", "must be left of, behind and below the centre of mass", error);
    if (fmin(high.x, fmin(high.y, high.z)) < 0.05)
        return refuse(section, "hull_high", "must be right of, ahead of and above the centre of mass", error);
    if (fmin(foot.x, foot.y) < 0.1 || foot.z > low.z - 0.1)
        return refuse(section, "foot", "must be right of and ahead of the centre, and below the hull", error);
    return true;
}

static bool read_engines(const IniSection *section, void *context, Error *error) {
    Craft *craft = context;
    const Field fields[] = {
        {"thrust_n", .required = true, .number = &craft->thrust_n, .min = 1, .max = 1e9},
        {"exhaust_m_s", .number = &craft->exhaust_m_s, .min = 100, .max = 1e6},
        {"gears", .number = craft->gears, .count = CRAFT_GEARS, .min = 0.01, .max = 1},
        {"fore_n", .number = &craft->fore_n, .min = 0, .max = 1e9},
        {"side_n", .number = &craft->side_n, .min = 0, .max = 1e9},
        {0},
    };
    if (!ini_fill(section, fields, error)) return false;
    for (int i = 1; i < CRAFT_GEARS; i++)
        if (craft->gears[i] < craft->gears[i - 1])
            return refuse(section, "gears", "must run from the weakest to the strongest", error);
    return true;
}

bool craft_parse(Craft *craft, const char *file, const char *text, size_t size, Error *error) {
    *craft = (Craft){.exhaust_m_s = 3000,
                     .gears = {0.2, 0.4, 0.6, 0.8, 1},
                     .turn_rad_s2 = radians(90),
                     .turn_rad_s = radians(45),
                     .computer = true,
                     .leg_rad_s = 8,
                     .leg_damping = 0.6,
                     .foot_friction = 0.45,
                     .parachute_limit_n = 1e9,
                     .parachute_limit_m_s = 1e4};
    const Field attitude[] = {
        {"turn_deg_s2", .number = &craft->turn_rad_s2, .min = 1, .max = 720, .degrees = true},
        {"turn_deg_s", .number = &craft->turn_rad_s, .min = 1, .max = 180, .degrees = true},
        {"lean_deg", .number = &craft->lean_rad, .min = 0, .max = 45, .degrees = true},
        {"computer", .flag = &craft->computer},
        {"spin_half_life_s", .number = &craft->spin_half_life_s, .min = 0, .max = 1000},
        {0},
    };
    const Field legs[] = {
        {"frequency_rad_s", .number = &craft->leg_rad_s, .min = 2, .max = 16},
        {"damping", .number = &craft->leg_damping, .min = 0.1, .max = 1},
        {"friction", .number = &craft->foot_friction, .min = 0, .max = 2},
        {0},
    };
    const Field air[] = {
        {"drag_m2", .number = &craft->drag_m2, .min = 0, .max = 1e4},
        {"parachute_m2", .number = &craft->parachute_m2, .min = 0, .max = 1e4},
        {"parachute_limit_n", .number = &craft->parachute_limit_n, .min = 1, .max = 1e9},
        {"parachute_limit_m_s", .number = &craft->parachute_limit_m_s, .min = 1, .max = 1e4},
        {0},
    };
    const IniRule rules[] = {
        {"craft", .required = true, .read = read_identity},
        {"engines", .required = true, .read = read_engines},
        {"shape", .required = true, .read = read_shape},
        {"attitude", attitude},
        {"legs", legs},
        {"air", air},
        {0},
    };
    if (!ini_read_text(file, text, size, rules, craft, error)) return false;
    if (fmax(craft->thrust_n, fmax(craft->fore_n, craft->side_n)) > 1000 * craft->dry_kg)
        return error_set(error, "%s: its engines would give dry_kg more than 1000 m/s2", file);
    return true;
}

bool craft_load(Craft *craft, const char *name, Error *error) {
    size_t size = 0;
    char *path = ini_find("craft", "craft", name, error);
    char *text = path ? files_read(path, INI_FILE_LIMIT, &size, error) : NULL;
    const bool read = text && craft_parse(craft, path, text, size, error);
    free(text);
    free(path);
    return read;
}
