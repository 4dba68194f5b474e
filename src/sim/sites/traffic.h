/* The freighters' timetable. Each flies one service, to and fro between two aprons, or between a founded base
 * and the sky. Services are numbered from 0. On the timetable a freighter is a function of the time alone;
 * freighter.h flies the one that is near. */
#pragma once

#include "sim/sites/sites.h"

enum { TRAFFIC_MAX = 2 * BASE_MAX };

#define TRAFFIC_TURNAROUND_S 70.0

typedef struct {
    Vec3 position; /* of the point between its feet */
    Quat attitude;
    double thrust; /* of its main engine, 0..1 */
    bool flying;
    bool outward;   /* the leg that it is flying, or has flown, is the one from home */
    double stays_s; /* on the ground, until it leaves */
} TrafficCraft;

/* At a moment of vehicle_time_s(). */
TrafficCraft traffic_craft(const Sites *sites, int service, double time_s);
/* Fills in every craft, and returns their number. */
int traffic_at(const Sites *sites, double time_s, TrafficCraft craft[TRAFFIC_MAX]);
/* How far behind the timetable a craft is, less than one round: by its leg, and its place or its stay. */
double traffic_delay_s(const Sites *sites, int service, const TrafficCraft *craft, double time_s);

/* The service that calls at a pad, or NONE. */
int traffic_service(const Sites *sites, int pad);
int traffic_home(const Sites *sites, int service);                /* the pad that it starts from */
Vec3 traffic_goal(const Sites *sites, int service, bool outward); /* where a leg ends */

typedef struct {
    char text[NAME_SIZE];
} Callsign;

Callsign traffic_callsign(int service);
