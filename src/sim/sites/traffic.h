/* Other craft, which fly between the aprons of the bases and outposts. They follow a timetable, so they are a
 * function of the time alone, and nothing collides with them. */
#pragma once

#include "sim/sites/sites.h"

enum { TRAFFIC_MAX = 2 * BASE_MAX };

typedef struct {
    char callsign[NAME_SIZE];
    Vec3 position; /* of the point between its feet */
    Quat attitude;
    double thrust; /* of its main engine, 0..1 */
    bool flying;
    int from, to; /* pads */
} TrafficCraft;

/* Fills in every craft at a moment of vehicle_time_s(), and returns their number. */
int traffic_at(const Sites *sites, double time_s, TrafficCraft craft[TRAFFIC_MAX]);
