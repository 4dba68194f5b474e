#include "flight/rules.h"

#include <limits.h>

Rules rules_default(void) {
    return (Rules){.limits = {[CRITERION_ALTITUDE] = 0.5,
                              [CRITERION_SLOPE] = radians(22.5),
                              [CRITERION_TILT] = radians(11.25),
                              [CRITERION_DRIFT] = 2,
                              [CRITERION_DESCENT] = 3.5},
                   .contact = CONTACT_LEGS,
                   .bounce = 0.7,
                   .rotation = true,
                   .trouble_thrust = 1};
}

bool rules_read(Rules *rules, const IniSection *section, Error *error) {
    double *limits = rules->limits;
    const Field fields[] = {
        {"altitude_m", .number = &limits[CRITERION_ALTITUDE], .min = 0, .max = 5},
        {"slope_deg", .number = &limits[CRITERION_SLOPE], .min = 1, .max = 40, .degrees = true},
        {"tilt_deg", .number = &limits[CRITERION_TILT], .min = 1, .max = 45, .degrees = true},
        {"drift_m_s", .number = &limits[CRITERION_DRIFT], .min = 0.1, .max = 20},
        {"descent_m_s", .number = &limits[CRITERION_DESCENT], .min = 0.1, .max = 20},
        {"contact", FIELD_ENUM(&rules->contact, "legs|crash|bounce")},
        {"bounce", .number = &rules->bounce, .min = 0, .max = 1},
        {"gravity_m_s2", .number = &rules->gravity_m_s2, .min = 0.01, .max = 30},
        {"rotation", .flag = &rules->rotation},
        {"wrap_m", .number = &rules->wrap_m, .min = 0, .max = 1e6},
        {"wind_m_s", .number = &rules->wind_m_s, .min = 0, .max = 100},
        {"wind_from_deg", .number = &rules->wind_from_rad, .min = -360, .max = 360, .degrees = true},
        {"gust_m_s", .number = &rules->gust_m_s, .min = 0, .max = 100},
        {"seed", .integer = &rules->seed, .min = 0, .max = INT_MAX},
        {"trouble_after_s", .number = &rules->trouble_after_s, .min = 0, .max = 1e6},
        {"trouble_thrust", .number = &rules->trouble_thrust, .min = 0, .max = 1},
        {"trouble_sputter", .number = &rules->trouble_sputter, .min = 0, .max = 0.9},
        {"trouble_leak_kg_s", .number = &rules->trouble_leak_kg_s, .min = 0, .max = 1000},
        {0},
    };
    return ini_fill(section, fields, error);
}
