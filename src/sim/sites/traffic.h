/* Other craft, which fly between the aprons of the bases and outposts. They follow a timetable, so they are a
 * function of the time alone. Each flies one service, and services are numbered from 0. */
#pragma once

#include "sim/sites/sites.h"

enum { TRAFFIC_MAX = 2 * BASE_MAX };

#define TRAFFIC_HALF_SIZE_M                                                                                  \
    ((Vec3){3.2, 4.4, 3.8}) /* of the box from a Freighter's feet to the top of its hull */

typedef struct {

    Vec3 position; /* of the point between its feet */
    Quat attitude;
    double thrust; /* of its main engine, 0..1 */
    bool flying;
    int from, to; /* pads */
} TrafficCraft;

/* Fills in every craft at a moment of vehicle_time_s(), and returns their number. */
int traffic_at(const Sites *sites, double time_s, TrafficCraft craft[TRAFFIC_MAX]);
TrafficCraft traffic_craft(const Sites *sites, int service, double time_s);

/* The service that calls at a pad, or NONE. */
int traffic_service(const Sites *sites, int pad);
int traffic_home(const Sites *sites, int service); /* the pad that it starts from */

typedef struct {
    char text[NAME_SIZE];
} Callsign;

Callsign traffic_callsign(int service);
