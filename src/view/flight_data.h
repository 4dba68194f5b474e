/* What the instruments and the head-up display show, taken once a frame. */
#pragma once

#include "flight/forecast.h"
#include "flight/readout.h"
#include "sim/snapshot.h"

#define NEED_WARNING 0.6 /* of the thrust that stopping in time would take */
#define NEED_URGENT 0.85

typedef struct {
    const Vehicle *vehicle;
    const PilotMarks *pilots;
    Pose pose;
    Readout readout;
    Forecast forecast; /* empty on the ground */
    Target target;
    double agl_m;
    bool underground;   /* well down a pit, or in a tube */
    bool by_roof;       /* near the roof that it is bound for */
    double shown_m;     /* the altitude: over that roof's deck, where it may be negative, or else `agl_m` */
    double heading_rad; /* the way that it faces, however it is tilted */
    double ground_speed_m_s, track_rad; /* over the ground, without the climb */
    double lift_need, brake_need;       /* 0 while the autopilot flies */
    Warp warp;
    bool flying, demo;
    bool blind;     /* the radar has failed, and no instrument may show `agl_m` */
    bool blink;     /* whatever blinks is lit */
    double clock_s; /* wall-clock time, for blinking and typing */
} FlightData;

void flight_data_take(FlightData *data, const Snapshot *snapshot, double clock_s);
