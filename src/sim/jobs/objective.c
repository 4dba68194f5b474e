#include "sim/jobs/objective.h"

#include <stdio.h>

#include "flight/guidance/autopilot.h"
#include "flight/sling.h"
#include "sim/story/story.h"

#define HEARD_M 6400.0
#define BY_MARK_M 40.0

bool objective_goal(const Vehicle *vehicle, AutopilotTask task, Vec3 *direction, Error *error) {
    const Work *work = &vehicle->career->work;
    const Job *job = &work->sortie.job;
    const Target target = vehicle_waypoint(vehicle);
    if (job->kind == JOB_SURVEY && work->progress.gate > 0)
        return error_set(error, "the autopilot cannot fly the gates: go on by hand, or name a pad");
    const bool lands = task == AUTOPILOT_TO;
    *direction = vec3_unit(lands && job->kind == JOB_FIELD_DROP ? job->spot
                           : job->kind == JOB_SURVEY            ? job->marker
                                                                : target.position);
    if (lands && target.kind != TARGET_SLUNG)
        *direction = autopilot_safe_ground(&vehicle->physics, *direction);
    return true;
}

static void describe_slung(const Vehicle *vehicle, const Lot *lot, char *text, size_t size) {
    const Flight *flight = &vehicle->flight;
    const Job *job = &lot->job;
    const bool hooked = flight->sling.state == SLING_HOOKED;
    const Pad *pad = &vehicle->world->sites->pads[lot->destination];
    const double off_m =
        sling_distance_m(&vehicle->physics, flight, job->kind == JOB_SALVAGE ? pad->position : job->marker);
    if (hooked && flight->sling.touching && off_m > BY_MARK_M)
        snprintf(text, size, "Climb until the load hangs clear of the ground");
    else if (job->kind == JOB_SALVAGE && hooked)
        snprintf(text, size, "Set the wreck down on the pad at %s, and release it", pad->name);
    else if (job->kind == JOB_SALVAGE)
        snprintf(text, size, "Hover over the wreck, or land beside it, and hook it");
    else if (!hooked && off_m < BY_MARK_M)
        snprintf(text, size, "The module is %.1f m off: hook it, and set it within %g m", off_m,
                 job->radius_m);
    else if (!hooked)
        snprintf(text, size, "Hook the module again");
    else if (off_m <= job->radius_m && flight->sling.touching)
        snprintf(text, size, "The module is in place: release it");
    else
        snprintf(text, size, "Set the module within %g m of the foundation's centre", job->radius_m);
}

void objective_describe(const Vehicle *vehicle, char *text, size_t size) {
    const Lot *lot = vehicle->career ? career_sortie(vehicle->career) : NULL;
    *text = '\0';
    if (!lot) return;
    const SortieProgress *progress = &vehicle->career->work.progress;
    const Job *job = &lot->job;
    const FixedJob *source = story_source(vehicle->career, lot);
    const bool examined = source && source->role == FIXED_CHECK_RIDE;
    if (examined && progress->stage == STAGE_RETURN)
        snprintf(text, size, "Land on a pad with no aid, and score %.0f", source->least_score);
    else if (examined && job->kind == JOB_SURVEY)
        snprintf(text, size, "Fly through gate %d of %d, with no aid", progress->gate + 1, job->gate_count);
    else if (progress->stage == STAGE_RETURN)
        snprintf(text, size, "Land at %s, or any pad, %s", vehicle->world->sites->pads[lot->destination].name,
                 job->kind == JOB_RESCUE ? "before the air runs out" : "to be paid");
    else if (job->kind == JOB_FIELD_DROP)
        snprintf(text, size, "Land on level ground within %g m of the marker", job->radius_m);
    else if (job->kind == JOB_SURVEY)
        snprintf(text, size, "Fly through gate %d of %d, along the %s", progress->gate + 1, job->gate_count,
                 job->valley ? "valley" : "wall");
    else if (job_is_slung(job->kind))
        describe_slung(vehicle, lot, text, size);
    else if (progress->stage == STAGE_WORKING)
        snprintf(text, size, "Land within %g m of the beacon", vehicle_waypoint(vehicle).radius_m);
    else
        snprintf(text, size, "%s",
                 progress->stage == STAGE_NEAR ? "Follow the beacon's bearing, and stay low"
                                               : "Fly to the search area");
}

BeaconSignal objective_beacon(const Vehicle *vehicle) {
    BeaconSignal signal = {0};
    const Lot *lot = vehicle->career ? career_sortie(vehicle->career) : NULL;
    if (!lot || lot->job.kind != JOB_RESCUE || vehicle->career->work.progress.stage == STAGE_RETURN)
        return signal;
    const double distance_m = vec3_distance(vehicle->flight.position, lot->job.spot);
    while (signal.bars < BEACON_BARS && distance_m * (1 << signal.bars) < HEARD_M) signal.bars++;
    if (signal.bars)
        signal.bearing_rad =
            radians(fmod(round(degrees(geo_bearing_rad(vehicle->flight.position, lot->job.spot))), 360));
    return signal;
}
