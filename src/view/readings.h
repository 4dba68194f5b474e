/* What the instruments and the head-up display show, taken once a frame. */
#pragma once

#include "flight/forecast.h"
#include "flight/readout.h"
#include "sim/snapshot.h"

#define NEED_WARNING 0.6 /* of the thrust that stopping in time would take */
#define NEED_URGENT 0.85

typedef struct {
    const Vehicle *vehicle;
    Pose pose;
    Readout readout;
    Forecast forecast; /* empty on the ground */
    Target target;
    double lift_need, brake_need; /* 0 while the autopilot flies */
    Warp warp;
    bool flying, demo;
    double clock_s; /* wall-clock time, for blinking and typing */
} Readings;

void readings_take(Readings *readings, const Snapshot *snapshot, double clock_s);

static inline bool readings_blink(const Readings *readings) { return fmod(readings->clock_s, 0.5) < 0.32; }
/* The velocity over the ground, without its climb. */
static inline double readings_ground_speed_m_s(const Readings *readings) {
    return hypot(readings->readout.velocity.x, readings->readout.velocity.y);
}
static inline double readings_track_rad(const Readings *readings) {
    return atan2(readings->readout.velocity.x, readings->readout.velocity.y);
}
static inline double readings_agl_m(const Readings *readings) {
    return readings->readout.criteria.values[CRITERION_ALTITUDE];
}
