#include "flight/craft.h"

#include "base/ini.h"
#include "base/number.h"
#include "math/exact.h"
#include "os/files.h"
#include "os/memory.h"

enum { CLUSTER_NOZZLES = 4 };

static const double SIZE_LIMIT_M = 50;

double craft_gear_share(const Craft *craft, int gear) {
    return craft->gears[clamp_int(gear, 1, CRAFT_GEARS) - 1];
}

double craft_radius_m(const Craft *craft) {
    const Vec3 low = craft->hull_low, high = craft->hull_high;
    const Vec3 corner = {fmax(-low.x, high.x), fmax(-low.y, high.y), fmax(-low.z, high.z)};
    return fmax(vec3_length(corner), vec3_length(craft->foot));
}

double craft_footprint_m(const Craft *craft) { return vec3_length((Vec3){craft->foot.x, craft->foot.y, 0}); }

Nozzle craft_nozzle(const Craft *craft, int index) {
    if (craft_nozzle_is_main(index))
        return (Nozzle){craft_corner(craft->engine, index > 0), {0, 0, -1}, craft->engine_radius_m};
    static const Vec3 EXHAUSTS[CLUSTER_NOZZLES] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, -1}};
    const int corner = (index - 1) / CLUSTER_NOZZLES;
    const Vec3 exhaust = craft_corner(EXHAUSTS[(index - 1) % CLUSTER_NOZZLES], corner);
    const double radius_m = craft->engine_radius_m / 5;
    return (Nozzle){vec3_add_scaled(craft_corner(craft->thruster, corner), exhaust, 3 * radius_m), exhaust,
                    radius_m};
}

/* For drawing only. A small nozzle fires for the part of the translation and the turn that it would help. */
double craft_nozzle_power(const Craft *craft, int index, const Thrust *thrust) {
    if (craft_nozzle_is_main(index)) return thrust->main;
    const Nozzle nozzle = craft_nozzle(craft, index);
    const Vec3 push = vec3_scale(nozzle.exhaust, -1);
    const double turning = vec3_dot(vec3_unit(vec3_cross(nozzle.position, push)), thrust->turn);
    return clamp(push.x * thrust->side + push.y * thrust->fore + 0.6 * turning, 0, 1);
}

double craft_force_n(const Craft *craft, const Thrust *thrust) {
    return thrust->main * craft->thrust_n + fabs(thrust->fore) * craft->fore_n +
           fabs(thrust->side) * craft->side_n;
}

double craft_delta_v_m_s(const Craft *craft, double fuel_kg, double cargo_kg) {
    if (craft->fuel_kg == 0) return INFINITY;
    return craft->exhaust_m_s * exact_log(1 + fuel_kg / (craft->dry_kg + cargo_kg));
}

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

static bool read_shape(const IniSection *section, void *context, Error *error) {
    Craft *craft = context;
    const Field fields[] = {
        {"hull_low", .required = true, .parse = parse_point, .target = &craft->hull_low},
        {"hull_high", .required = true, .parse = parse_point, .target = &craft->hull_high},
        {"hip", .required = true, .parse = parse_point, .target = &craft->hip},
        {"foot", .required = true, .parse = parse_point, .target = &craft->foot},
        {"engine", .required = true, .parse = parse_point, .target = &craft->engine},
        {"engine_radius_m", .required = true, .number = &craft->engine_radius_m, .min = 0.01, .max = 10},
        {"probe_m", .number = &craft->probe_m, .min = 0, .max = 10},
        {"thruster", .required = true, .parse = parse_point, .target = &craft->thruster},
        {"eye", .required = true, .parse = parse_point, .target = &craft->eye},
        {0},
    };
    if (!ini_fill(section, fields, error)) return false;
    const Vec3 low = craft->hull_low, high = craft->hull_high, foot = craft->foot;
    if (fmax(low.x, fmax(low.y, low.z)) > -0.05)
        return ini_refuse(section, "hull_low", error, "must be left of, behind and below the centre of mass");
    if (fmin(high.x, fmin(high.y, high.z)) < 0.05)
        return ini_refuse(section, "hull_high", error,
                          "must be right of, ahead of and above the centre of mass");
    if (fmin(foot.x, foot.y) < 0.1 || foot.z > low.z - 0.1)
        return ini_refuse(section, "foot", error,
                          "must be right of and ahead of the centre, and below the hull");
    return true;
}

static bool read_engines(const IniSection *section, void *context, Error *error) {
    Craft *craft = context;
    const Field fields[] = {
        {"thrust_n", .required = true, .number = &craft->thrust_n, .min = 1, .max = 1e9},
        {"exhaust_m_s", .number = &craft->exhaust_m_s, .min = 100, .max = 1e6},
        {"lag_s", .number = &craft->lag_s, .min = 0, .max = 4},
        {"gears", .number = craft->gears, .count = CRAFT_GEARS, .min = 0.01, .max = 1},
        {"fore_n", .number = &craft->fore_n, .min = 0, .max = 1e9},
        {"side_n", .number = &craft->side_n, .min = 0, .max = 1e9},
        {0},
    };
    if (!ini_fill(section, fields, error)) return false;
    for (int i = 1; i < CRAFT_GEARS; i++)
        if (craft->gears[i] < craft->gears[i - 1])
            return ini_refuse(section, "gears", error, "must run from the weakest to the strongest");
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
    const Field identity[] = {
        {"name", .required = true, FIELD_TEXT(craft->name)},
        {"model", FIELD_ENUM(&craft->model, "hauler|lm|capsule|classic|skiff|crane|freighter")},
        {"dry_kg", .required = true, .number = &craft->dry_kg, .min = 1, .max = 1e7},
        {"fuel_kg", .number = &craft->fuel_kg, .min = 0, .max = 1e7},
        {"cargo_kg", .number = &craft->cargo_kg, .min = 0, .max = 1e7},
        {0},
    };
    const Field attitude[] = {
        {"turn_deg_s2", .number = &craft->turn_rad_s2, .min = 1, .max = 720, .degrees = true},
        {"turn_deg_s", .number = &craft->turn_rad_s, .min = 1, .max = 180, .degrees = true},
        {"lean_deg", .number = &craft->lean_rad, .min = 0, .max = 45, .degrees = true},
        {"push_lean_deg", .number = &craft->push_lean_rad, .min = 0, .max = 30, .degrees = true},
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
    const Field sling[] = {
        {"cable_m", .required = true, .number = &craft->cable_m, .min = 15, .max = 40},
        {"winch", .required = true, .parse = parse_point, .target = &craft->winch},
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
        {"craft", identity, .required = true},
        {"engines", .required = true, .read = read_engines},
        {"shape", .required = true, .read = read_shape},
        {"attitude", attitude},
        {"legs", legs},
        {"sling", sling},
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
    SCOPED char *path = ini_find("craft", "craft", name, error);
    SCOPED char *text = path ? files_read(path, INI_FILE_LIMIT, &size, error) : NULL;
    return text && craft_parse(craft, path, text, size, error);
}
