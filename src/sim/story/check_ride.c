#include "sim/story/check_ride.h"

#include <stdio.h>
#include <string.h>

#include "sim/jobs/sortie.h"
#include "sim/story/story.h"

void check_ride_explain(const FixedJob *ride, char *text, size_t size) {
    snprintf(text, size,
             "With no hover, sink, kill drift or autopilot: %s, then a landing that scores %.0f or more.",
             ride->order.kind == JOB_SURVEY ? "every gate" : "the work", ride->least_score);
}

static const FixedJob *under_way(const Career *career) {
    const FixedJob *ride = career_check_ride(career);
    return ride && story_is_aboard(career, ride) ? ride : NULL;
}

/* What was left on from the last flight does not count against this one. */
void check_ride_begin(Vehicle *vehicle) {
    if (!under_way(vehicle->career)) return;
    Flight *flight = &vehicle->flight;
    flight->pilot.modes.hover = flight->pilot.modes.kill_drift = false;
    memset(flight->aid_m, 0, sizeof flight->aid_m);
}

void check_ride_watch(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    if (!under_way(career)) return;
    Touchdown so_far = {0};
    for (Aid aid = 0; aid < AID_COUNT; aid++) so_far.aids[aid] = vehicle->flight.aid_m[aid] > 0;
    if (landing_is_aided(&so_far)) {
        char aids[48], reason[80];
        landing_name_aids(&so_far, aids, sizeof aids);
        snprintf(reason, sizeof reason, "you used an aid (%s)", aids);
        sortie_fail(vehicle, reason);
    } else if (career->work.progress.gates_missed) {
        sortie_fail(vehicle, "you missed a gate");
    } else if (career->work.sortie.allowed_s > 0 && vehicle_time_s(vehicle) > career->work.sortie.due_s) {
        sortie_fail(vehicle, "the time ran out");
    }
}

void check_ride_judge(Vehicle *vehicle) {
    const FixedJob *ride = under_way(vehicle->career);
    if (!ride || vehicle->career->work.progress.stage != STAGE_RETURN) return;
    const double score = round(landing_score(&vehicle->flight.touchdown, &vehicle->physics.rules));
    if (score >= ride->least_score) return;
    char reason[64];
    snprintf(reason, sizeof reason, "the landing scored %.0f, and needs %.0f", score, ride->least_score);
    sortie_fail(vehicle, reason);
}
