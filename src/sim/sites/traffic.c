#include "sim/sites/traffic.h"

#include <stdio.h>

#include "math/exact.h"
#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"

#define LEAN_RAD 0.1
#define HOVER_THRUST 0.4
/* The first shuttle leaves as a new pilot looks around. */
#define FIRST_DEPARTURE_S 6.0
/* A founded base's freighter comes down its lane from orbit, and is out of sight at this distance. */
#define SKY_OUT_M 42e3
#define SKY_UP_M 12e3

/* One craft's round: out, a wait, back, and a wait. */
typedef struct {
    int home, away; /* `away` is NONE for the sky */
    double delay_s;
} Service;

static Vec3 end_of(const Sites *sites, Service service, bool outward) {
    const Pad *home = &sites->pads[service.home];
    if (!outward) return home->apron;
    if (service.away != NONE) return sites->pads[service.away].apron;
    const double radius_m = vec3_length(home->apron);
    return vec3_scale(geo_offset(home->direction, home->heading_rad, SKY_OUT_M / radius_m),
                      radius_m + SKY_UP_M);
}

/* It keeps the accelerations to about 1 m/s2, so that the real craft can take over at any point. */
static double flight_time_s(Vec3 from, Vec3 to) { return 25 + 2.4 * sqrt(vec3_distance(from, to)); }

/* Straight up, over in an arch and straight down; `progress` runs from 0 to 1. */
static Vec3 place_at(Vec3 from, Vec3 to, double progress) {
    const double along = smoothstep(0.05, 0.95, progress);
    const double distance_m = vec3_distance(from, to);
    const double arch_m =
        (60 + 2.5 * sqrt(distance_m) + distance_m / 12) * smoothstep(0, 0.5, fmin(progress, 1 - progress));
    return vec3_scale(vec3_unit(vec3_lerp(from, to, along)),
                      lerp(vec3_length(from), vec3_length(to), along) + arch_m);
}

/* It lifts off facing the way that it came, and turns round. */
static Quat attitude_at(Vec3 position, Vec3 course, double progress) {
    const Vec3 up = vec3_unit(position);
    const double steering = exact_sin(2 * PI * clamp((progress - 0.05) / 0.9, 0, 1));
    const double heading_rad = geo_bearing_rad(up, course) + PI * smoothstep(0.15, 0.02, progress);
    return geo_attitude(up, (Angles){heading_rad, -LEAN_RAD * steering, 0});
}

static TrafficCraft run_service(const Sites *sites, Service service, double time_s) {
    const Vec3 ends[] = {end_of(sites, service, false), end_of(sites, service, true)};
    const double flight_s = flight_time_s(ends[0], ends[1]), leg_s = flight_s + TRAFFIC_TURNAROUND_S;
    const double legs = floor((time_s - service.delay_s) / leg_s),
                 into_s = time_s - service.delay_s - legs * leg_s;
    const double progress = fmin(1, into_s / flight_s);
    const bool outward = fmod(legs, 2) == 0, flying = progress > 0 && progress < 1;
    const Vec3 from = ends[!outward], to = ends[outward], position = place_at(from, to, progress);
    return (TrafficCraft){position,
                          attitude_at(position, vec3_sub(to, from), progress),
                          flying ? HOVER_THRUST * smoothstep(0.05, 0.35, fabs(progress - 0.5)) : 0,
                          flying,
                          progress > 0 ? outward : !outward,
                          progress == 1 ? leg_s - into_s : 0};
}

/* No two services share an apron. A base's shuttle runs to its first outpost, and its freighter runs from its
 * second to the last of the next base, if that base has a third. */
static int timetable(const Sites *sites, Service services[TRAFFIC_MAX]) {
    int count = 0;
    for (int i = 0; i < sites->base_count; i++) {
        const Base *base = &sites->bases[i], *next = base + 1;
        const double delay_s = i == 0 ? FIRST_DEPARTURE_S : (double)(random_mix((uint64_t)i) % 600);
        if (base->served) services[count++] = (Service){base->pad, NONE, delay_s};
        if (base->pad_count > 1) services[count++] = (Service){base->pad, base->pad + 1, delay_s};
        if (i + 1 < sites->base_count && base->pad_count > 2 && next->pad_count > 3)
            services[count++] = (Service){base->pad + 2, next->pad + next->pad_count - 1, delay_s};
    }
    return count;
}

int traffic_at(const Sites *sites, double time_s, TrafficCraft craft[TRAFFIC_MAX]) {
    Service services[TRAFFIC_MAX];
    const int count = timetable(sites, services);
    for (int i = 0; i < count; i++) craft[i] = run_service(sites, services[i], time_s);
    return count;
}

static Service service_numbered(const Sites *sites, int service) {
    Service services[TRAFFIC_MAX];
    return service < timetable(sites, services) ? services[service] : (Service){0};
}

TrafficCraft traffic_craft(const Sites *sites, int service, double time_s) {
    return run_service(sites, service_numbered(sites, service), time_s);
}

/* To the second, and never quite at either end. */
static double nearest_moment_s(Vec3 from, Vec3 to, Vec3 position) {
    const double flight_s = flight_time_s(from, to);
    double nearest_s = 1, least_m = INFINITY;
    for (int second = 1; second < flight_s; second++) {
        const double distance_m = vec3_distance(place_at(from, to, second / flight_s), position);
        if (distance_m >= least_m) continue;
        least_m = distance_m;
        nearest_s = second;
    }
    return nearest_s;
}

double traffic_delay_s(const Sites *sites, int service, const TrafficCraft *craft, double time_s) {
    const Service run = service_numbered(sites, service);
    const Vec3 from = end_of(sites, run, !craft->outward), to = end_of(sites, run, craft->outward);
    const double leg_s = flight_time_s(from, to) + TRAFFIC_TURNAROUND_S;
    const double into_s = craft->flying ? nearest_moment_s(from, to, craft->position)
                                        : leg_s - clamp(craft->stays_s, 1, TRAFFIC_TURNAROUND_S - 1);
    const double delay_s = fmod(time_s - run.delay_s - into_s - (craft->outward ? 0 : leg_s), 2 * leg_s);
    return delay_s < 0 ? delay_s + 2 * leg_s : delay_s;
}

int traffic_home(const Sites *sites, int service) { return service_numbered(sites, service).home; }

Vec3 traffic_goal(const Sites *sites, int service, bool outward) {
    return end_of(sites, service_numbered(sites, service), outward);
}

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
