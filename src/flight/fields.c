#include "flight/fields.h"

#include <stddef.h>
#include <string.h>

#include "math/random.h"
#include "os/memory.h"

typedef enum { FIELD_DOUBLE, FIELD_INT, FIELD_INT64, FIELD_BOOL } FieldType;

typedef struct {
    const char *name;
    size_t offset, size;
    FieldType type;
    double min, max;
} Member;

#define FIELD(member, type, min, max)                                                                        \
    { #member, offsetof(Flight, member), sizeof(((Flight *)0)->member), type, min, max }
#define REALS(member, limit) FIELD(member, FIELD_DOUBLE, -(limit), limit)
#define COUNTER(member, max) FIELD(member, FIELD_INT, 0, max)
#define FLAG(member) FIELD(member, FIELD_BOOL, 0, 1)

#define VAST 1e15

_Static_assert(sizeof(FlightStatus) == sizeof(int), "enums are read and written as ints");

static const Member FIELDS[] = {
    FIELD(tick, FIELD_INT64, 0, VAST),
    COUNTER(status, FLIGHT_CRASHED),
    REALS(position, VAST),
    REALS(velocity, 1e9),
    REALS(attitude, 1.001),
    REALS(spin, 1e4),
    FIELD(fuel_kg, FIELD_DOUBLE, 0, 1e9),
    FIELD(cargo_kg, FIELD_DOUBLE, 0, 1e9),
    FIELD(gravity_m_s2, FIELD_DOUBLE, 0, 1e10),
    COUNTER(parachute, PARACHUTE_GONE),
    FIELD(pilot.held, FIELD_DOUBLE, 0, 1),
    COUNTER(pilot.pulse_ticks, FLIGHT_TICKS_PER_S),
    FIELD(pilot.modes.gear, FIELD_INT, 1, CRAFT_GEARS),
    FLAG(pilot.modes.manual),
    FLAG(pilot.modes.hover),
    FLAG(pilot.modes.kill_drift),
    REALS(pilot.modes.aim, VAST),
    COUNTER(back, BACK_REVERSING),
    COUNTER(autopilot.task, AUTOPILOT_CRUISE),
    COUNTER(autopilot.phase, PHASE_COUNT - 1),
    COUNTER(autopilot.ticks, 1e9),
    REALS(autopilot.goal, VAST),
    REALS(autopilot.site, VAST),
    FIELD(autopilot.brake_m_s2, FIELD_DOUBLE, 0, VAST),
    FLAG(autopilot.burning),
    REALS(autopilot.push, VAST),
    REALS(autopilot.roof, 1.001),
    COUNTER(autopilot.look_ticks, 1e9),
    FIELD(autopilot.look_span_s, FIELD_DOUBLE, 0, VAST),
    REALS(autopilot.floors_m, VAST),
    COUNTER(autopilot_credit_ticks, 1e9),
    REALS(thrust, 1),
    FLAG(touching),
    REALS(legs_m, VAST),
    COUNTER(still_ticks, 1e9),
    FLAG(parked),
    FLAG(settling),
    COUNTER(engine_cut_ticks, FLIGHT_TICKS_PER_S),
    COUNTER(touchdown.outcome, OUTCOME_COUNT - 1),
    REALS(touchdown.time_s, VAST),
    REALS(touchdown.criteria, VAST),
    REALS(touchdown.velocity, 1e9),
    FLAG(touchdown.by_autopilot),
};

static const size_t SIZES[] = {[FIELD_DOUBLE] = sizeof(double),
                               [FIELD_INT] = sizeof(int),
                               [FIELD_INT64] = sizeof(int64_t),
                               [FIELD_BOOL] = sizeof(bool)};

int flight_field_count(void) { return COUNT_OF(FIELDS); }
const char *flight_field_name(int field) { return FIELDS[field].name; }
int flight_field_length(int field) { return (int)(FIELDS[field].size / SIZES[FIELDS[field].type]); }

void flight_field_get(const Flight *flight, int field, double *values) {
    const void *member = (const char *)flight + FIELDS[field].offset;
    for (int i = 0; i < flight_field_length(field); i++) switch (FIELDS[field].type) {
        case FIELD_DOUBLE: values[i] = ((const double *)member)[i]; break;
        case FIELD_INT: values[i] = ((const int *)member)[i]; break;
        case FIELD_INT64: values[i] = (double)((const int64_t *)member)[i]; break;
        case FIELD_BOOL: values[i] = ((const bool *)member)[i]; break;
        }
}

static bool can_hold(int field, const double *values) {
    const Member *row = &FIELDS[field];
    double squares = 0;
    for (int i = 0; i < flight_field_length(field); i++) {
        const bool whole = row->type == FIELD_DOUBLE || values[i] == floor(values[i]);
        if (!whole || !(values[i] >= row->min && values[i] <= row->max)) return false;
        squares += values[i] * values[i];
    }
    if (row->offset == offsetof(Flight, position)) return squares > 1;
    if (row->offset == offsetof(Flight, attitude)) return fabs(squares - 1) < 1e-6;
    return true;
}

bool flight_field_set(Flight *flight, int field, const double *values, Error *error) {
    if (!can_hold(field, values))
        return error_set(error, "the flight's %s is impossible", FIELDS[field].name);
    void *member = (char *)flight + FIELDS[field].offset;
    for (int i = 0; i < flight_field_length(field); i++) switch (FIELDS[field].type) {
        case FIELD_DOUBLE: ((double *)member)[i] = values[i]; break;
        case FIELD_INT: ((int *)member)[i] = (int)values[i]; break;
        case FIELD_INT64: ((int64_t *)member)[i] = (int64_t)values[i]; break;
        case FIELD_BOOL: ((bool *)member)[i] = values[i] != 0; break;
        }
    return true;
}

uint64_t flight_hash(const Flight *flight) {
    uint64_t hash = 0;
    for (int field = 0; field < flight_field_count(); field++) {
        double values[FLIGHT_FIELD_MAX_LENGTH] = {0};
        flight_field_get(flight, field, values);
        for (int i = 0; i < flight_field_length(field); i++) {
            const double value = values[i] + 0.0; /* -0 becomes 0: fmax() may return either */
            uint64_t bits;
            memcpy(&bits, &value, sizeof bits);
            hash = random_mix(hash + bits + 1);
        }
    }
    return hash;
}
