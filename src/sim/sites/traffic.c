#include "sim/sites/traffic.h"

#include <stdio.h>

#include "math/exact.h"
#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"

#define TURNAROUND_S 70.0
#define LEAN_RAD 0.35
/* The first shuttle leaves as a new pilot looks around. */
#define FIRST_DEPARTURE_S 6.0

/* One craft's round: out, a wait, back, and a wait. */
typedef struct {
    int home, away;
    double delay_s;
} Service;

static double flight_time_s(double distance_m) { return 25 + 1.6 * sqrt(distance_m); }

/* Straight up, over in an arch and straight down; `progress` runs from 0 to 1. */
static void fly(TrafficCraft *craft, Vec3 from, Vec3 to, double progress) {
    const double along = smoothstep(0.05, 0.95, progress);
    const double distance_m = vec3_distance(from, to);
    const double arch_m =
        (60 + 2.5 * sqrt(distance_m) + distance_m / 12) * smoothstep(0, 0.5, fmin(progress, 1 - progress));
    const Vec3 up = vec3_unit(vec3_lerp(from, to, along));
    craft->position = vec3_scale(up, lerp(vec3_length(from), vec3_length(to), along) + arch_m);

    const double steering = exact_sin(2 * PI * clamp((progress - 0.05) / 0.9, 0, 1));
    const Vec3 course = vec3_sub(to, from);
    craft->attitude = geo_attitude(up, (Angles){geo_bearing_rad(up, course), -LEAN_RAD * steering, 0});
    craft->flying = progress > 0 && progress < 1;
    craft->thrust = craft->flying ? smoothstep(0.05, 0.35, fabs(progress - 0.5)) * 0.8 : 0;
}

static void run_service(TrafficCraft *craft, const Sites *sites, Service service, double time_s) {
    const double flight_s =
        flight_time_s(vec3_distance(sites->pads[service.home].apron, sites->pads[service.away].apron));
    const double leg_s = flight_s + TURNAROUND_S;
    const double legs = floor((time_s - service.delay_s) / leg_s);
    const bool outward = fmod(legs, 2) == 0;
    craft->from = outward ? service.home : service.away;
    craft->to = outward ? service.away : service.home;
    const double progress = fmin(1, (time_s - service.delay_s - legs * leg_s) / flight_s);
    fly(craft, sites->pads[craft->from].apron, sites->pads[craft->to].apron, progress);
}

/* No two services share an apron. A base's shuttle runs to its first outpost, and its freighter runs from its
 * second to the last of the next base, if that base has a third. */
static int timetable(const Sites *sites, Service services[TRAFFIC_MAX]) {
    int count = 0;
    for (int i = 0; i < sites->base_count; i++) {
        const Base *base = &sites->bases[i], *next = base + 1;
        const double delay_s = i == 0 ? FIRST_DEPARTURE_S : (double)(random_mix((uint64_t)i) % 600);
        if (base->pad_count > 1) services[count++] = (Service){base->pad, base->pad + 1, delay_s};
        if (i + 1 < sites->base_count && base->pad_count > 2 && next->pad_count > 3)
            services[count++] = (Service){base->pad + 2, next->pad + next->pad_count - 1, delay_s};
    }
    return count;
}

int traffic_at(const Sites *sites, double time_s, TrafficCraft craft[TRAFFIC_MAX]) {
    Service services[TRAFFIC_MAX];
    const int count = timetable(sites, services);
    for (int i = 0; i < count; i++) run_service(&craft[i], sites, services[i], time_s);
    return count;
}

static Service service_numbered(const Sites *sites, int service) {
    Service services[TRAFFIC_MAX];
    return service < timetable(sites, services) ? services[service] : (Service){0};
}

TrafficCraft traffic_craft(const Sites *sites, int service, double time_s) {
    TrafficCraft craft;
    run_service(&craft, sites, service_numbered(sites, service), time_s);
    return craft;
}

int traffic_home(const Sites *sites, int service) { return service_numbered(sites, service).home; }

int traffic_service(const Sites *sites, int pad) {
    Service services[TRAFFIC_MAX];
    int service = pad != NONE && sites->pads[pad].has_apron ? timetable(sites, services) - 1 : NONE;
    while (service != NONE && services[service].home != pad && services[service].away != pad) service--;
    return service;
}

Callsign traffic_callsign(int service) {
    static const char *const names[] = {"Mule", "Packet", "Drover", "Tinker", "Lighter", "Pedlar", "Barrow"};
    Callsign callsign;
    snprintf(callsign.text, sizeof callsign.text, "%s %d", names[service % COUNT_OF(names)], service + 3);
    return callsign;
}
