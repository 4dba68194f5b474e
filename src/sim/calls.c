#include "sim/calls.h"

#include <stdio.h>

#include "flight/readout.h"
#include "os/memory.h"
#include "sim/radio.h"

#define SPEAKING_S 3.0 /* no routine call follows another sooner */
#define SILENCE_S 9.0  /* on final approach, the figures are read at least this often */
#define FINAL_M 200.0
#define DUST_M 25.0
#define MARKS_DEG 60.0 /* the lowest of the window's marks */
enum { LOOK_TICKS = FLIGHT_TICKS_PER_S / 10 };

static const double HEIGHTS_M[] = {12000, 9000, 6000, 4000, 3000, 2000, 1500, 1000, 700, 500, 400, 300,
                                   200,   150,  100,  75,   50,   40,   30,   20,   15,  10,  6};

static const struct {
    double hover_s;
    const char *words;
} FUEL_CALLS[] = {{120, "Fuel light. Two minutes of hover."},
                  {60, "Sixty seconds of fuel."},
                  {30, "Thirty seconds of fuel."},
                  {15, "Fifteen seconds. Put it down."}};

static void call(Vehicle *vehicle, const char *words) {
    messages_post(&vehicle->messages, MESSAGE_CALL, "%s", words);
    vehicle->calls.spoke_tick = vehicle->flight.tick;
}

static int heights_above(double height_m) {
    int count = 0;
    while (count < COUNT_OF(HEIGHTS_M) && HEIGHTS_M[count] > height_m) count++;
    return count;
}

/* Degrees below the craft's forward axis, seen from the pilot's eye; NAN if the marks do not cover it. */
static double site_angle_deg(const Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    const Target target = vehicle_target(vehicle);
    const Vec3 own = vec3_sub(quat_unrotate(flight->attitude, vec3_sub(target.position, flight->position)),
                              vehicle->physics.craft.eye);
    const double angle_deg = degrees(atan2(-own.z, own.y));
    return target.name && fabs(own.x) < own.y / 2 && angle_deg >= 0 && angle_deg <= MARKS_DEG ? angle_deg
                                                                                              : NAN;
}

static void call_figures(Vehicle *vehicle, const Readout *readout, double height_m) {
    const double up = readout->velocity.z, ahead = readout->forward_m_s, aside = readout->sideways_m_s,
                 angle_deg = site_angle_deg(vehicle);
    char words[SENTENCE_SIZE], drift[32] = "", site[32] = "";
    if (height_m < FINAL_M && fabs(aside) > 1)
        snprintf(drift, sizeof drift, " Drifting %s.", aside > 0 ? "right" : "left");
    if (!isnan(angle_deg)) snprintf(site, sizeof site, " Site at %.0f degrees.", angle_deg);
    snprintf(words, sizeof words, "%.0f metres, %s at %.*f, %.0f %s.%s%s", height_m, up > 0 ? "up" : "down",
             fabs(up) < 10, fabs(up), fabs(ahead), ahead > -0.5 ? "forward" : "back", drift, site);
    call(vehicle, words);
}

static void watch_descent(Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    Calls *calls = &vehicle->calls;
    const Readout readout = readout_glance(&vehicle->physics, flight);
    const double height_m = readout.criteria.values[CRITERION_ALTITUDE],
                 quiet_s = (double)(flight->tick - calls->spoke_tick) * FLIGHT_TICK_S;
    const int passed = heights_above(height_m);
    if (!calls->begun || passed < calls->heights) calls->heights = passed;
    calls->begun = true;
    calls->contact &= height_m < 2 * vehicle->physics.craft.probe_m;

    int fuel = 0;
    while (fuel < COUNT_OF(FUEL_CALLS) && readout.hover_s < FUEL_CALLS[fuel].hover_s) fuel++;
    if (!calls->contact && height_m < vehicle->physics.craft.probe_m && readout.velocity.z < 0) {
        calls->contact = true;
        call(vehicle, "Contact light.");
    } else if (fuel > calls->fuel) {
        calls->fuel = fuel;
        call(vehicle, FUEL_CALLS[fuel - 1].words);
    } else if (quiet_s < SPEAKING_S || calls->contact) {
        return;
    } else if (!calls->dust && height_m < DUST_M && flight->thrust.main > 0) {
        calls->dust = true;
        call(vehicle, "The dust is moving. Fly by the rocks.");
    } else if (passed > calls->heights || (height_m < FINAL_M && quiet_s > SILENCE_S)) {
        calls->heights = passed;
        call_figures(vehicle, &readout, height_m < FINAL_M ? height_m : 10 * round(height_m / 10));
    }
}

void calls_follow(Vehicle *vehicle, unsigned events) {
    const char *callsign = vehicle->world->scenario.callsign;
    const Flight *flight = &vehicle->flight;
    if (!*callsign) return;
    if (events & EVENT_LANDED) {
        char words[SENTENCE_SIZE];
        snprintf(words, sizeof words, "Engine off. %s is on the surface.", callsign);
        call(vehicle, words);
    }
    if (events & EVENT_CRASHED || (events & EVENT_LANDED && flight->touchdown.outcome == OUTCOME_LANDED))
        radio_say_as(vehicle, "Houston", events & EVENT_CRASHED ? RADIO_CREW_LOST : RADIO_CREW_DOWN);
    /* High up, the calls are minutes apart, and the ground along a fast track is slow to read. */
    const int ticks = vehicle->calls.heights > 5 ? LOOK_TICKS : 10 * LOOK_TICKS;
    if (flight->status == FLIGHT_FLYING && flight->tick % ticks == 0) watch_descent(vehicle);
}
