/* What a scenario may change about flying: the landing limits, what contact does, weather and failures. */
#pragma once

#include "base/ini.h"
#include "math/vec3.h"

/* A descending craft has landed when none of these is above its limit. */
typedef enum {
    CRITERION_ALTITUDE, /* m, of the craft's lowest point above the ground */
    CRITERION_SLOPE,    /* rad, of the steepest ground under the craft */
    CRITERION_TILT,     /* rad, from the local vertical */
    CRITERION_DRIFT,    /* m/s across the ground */
    CRITERION_DESCENT,  /* m/s; negative while climbing */
    CRITERION_COUNT
} Criterion;

/* What contact does when it is not a landing. */
typedef enum {
    CONTACT_LEGS,   /* the legs take it; too much speed, or the hull touching, is a crash */
    CONTACT_CRASH,  /* always a crash */
    CONTACT_BOUNCE, /* never a crash: the craft bounces, and slides down slopes */
} ContactRule;

typedef struct {
    double limits[CRITERION_COUNT];
    ContactRule contact;
    double bounce;       /* the share of its speed that a glancing bounce keeps */
    double gravity_m_s2; /* at height 0 when the flight starts; 0 means the body's own */
    bool rotation;       /* ground and air turn as the body does */
    /* More than half of this distance east or west of longitude 0, measured along the equator, the craft is
     * moved back by the whole of it. 0 is never. */
    double wrap_m;

    double wind_m_s, wind_from_rad; /* the steady wind, and the bearing it blows from */
    double gust_m_s;                /* the strongest gust, on top of that */
    int seed;                       /* of the gusts and the engine's sputtering */

    /* Engine trouble begins this long into the flight. */
    double trouble_after_s;
    double trouble_thrust;    /* the share of the main engine's thrust that is left */
    double trouble_sputter;   /* the share of the time for which it cuts out */
    double trouble_leak_kg_s; /* fuel lost, burning or not */
} Rules;

static inline bool rules_have_trouble(const Rules *rules) {
    return rules->trouble_thrust < 1 || rules->trouble_sputter > 0 || rules->trouble_leak_kg_s > 0;
}

Rules rules_default(void);
/* Sets what a scenario's [rules] section names, and leaves the rest. */
bool rules_read(Rules *rules, const IniSection *section, Error *error);
