#include "sim/jobs/sortie.h"

#include <stdio.h>

#include "flight/sling.h"
#include "sim/career/ledger.h"
#include "sim/founding/proceeds.h"
#include "sim/jobs/make.h"
#include "sim/jobs/siting.h"
#include "sim/radio.h"
#include "sim/story/story.h"

#define NEAR_M 1500.0
#define OVER_SITE_M 150.0
#define NEAR_FOUNDATION_M 130.0 /* room to stop a hanging load gently from 10 m/s */
#define OVER_FOUNDATION_M 40.0
#define MISS_RADII 5.0 /* a craft that goes by farther out than this is not trying for the gate */
#define REMARK_RADII 10.0

void sortie_say(Vehicle *vehicle, const Lot *job, SortieStage stage) {
    const JobTerms *terms = career_job_terms(vehicle->career, job->job.kind);
    const FixedJob *source = story_source(vehicle->career, job);
    const int pad = stage == STAGE_OUTBOUND ? job->origin : job->destination;
    const char *own = source ? source->lines[stage] : "";
    const char *line = job->job.lesson ? terms->lesson_lines[stage] : *own ? "" : terms->lines[stage];
    if (*own) radio_quote(vehicle, pad, own);
    if (*line) radio_quote(vehicle, pad, line);
}

static void advance(Vehicle *vehicle, SortieStage stage) {
    Work *work = &vehicle->career->work;
    if (stage <= work->progress.stage) return;
    work->progress.stage = stage;
    sortie_say(vehicle, &work->sortie, stage);
}

static SlungLoad slung_load(const Career *career, const Lot *job) {
    const double *size_m = career_job_terms(career, job->job.kind)->size_m;
    return (SlungLoad){job->job.kind == JOB_SALVAGE ? SLUNG_WRECK : SLUNG_MODULE,
                       job->kg,
                       {size_m[0], size_m[1], size_m[2]}};
}

bool sortie_check(const Vehicle *vehicle, const Lot *job, Error *error) {
    const Career *career = vehicle->career;
    const Craft *craft = &vehicle->physics.craft;
    if (!career_check_no_sortie(career, error)) return false;
    const bool slung = job_is_slung(job->job.kind);
    const double room_kg = craft->cargo_kg - career_cargo_kg(career);
    if (!slung && !ledger_check_room(career, job->kg, error)) return false;
    if (slung && craft->cable_m == 0)
        return error_set(error, "the %s has no cable: fly the Crane", craft->name);
    if (slung && job->kg > room_kg)
        return error_set(error, "the load weighs %g kg, and the %s can take %g kg more", job->kg, craft->name,
                         room_kg);
    return isfinite(job_plan(vehicle, job).fuel_kg) ||
           error_set(error, "the %s cannot fly it on one tank", craft->name);
}

/* The ground crew centres the craft, and hooks a module on for it. */
static void lay_load(Vehicle *vehicle, const Lot *job) {
    const Physics *physics = &vehicle->physics;
    Flight *flight = &vehicle->flight;
    const SlungLoad load = slung_load(vehicle->career, job);
    const Vec3 pad = vehicle->world->sites->pads[job->origin].direction;
    const double bearing_rad = geo_bearing_rad(pad, job->job.marker);
    if (job->job.kind == JOB_SALVAGE) {
        sling_lay(physics, flight, load, job->job.marker, bearing_rad);
        return;
    }
    flight_park(physics, flight, pad, bearing_rad);
    sling_lay(physics, flight, load, sling_beside(physics, flight, load), bearing_rad);
    vehicle->career->work.progress.hooked = sling_hook(physics, flight, &(Error){0});
    vehicle_cue(vehicle, CUE_RESET);
}

static void note_change(Vehicle *vehicle) {
    ledger_fit_craft(vehicle);
    vehicle->target = vehicle_next_stop(vehicle);
    vehicle_cue(vehicle, CUE_CARGO);
}

bool sortie_begin(Vehicle *vehicle, const Lot *job, Error *error) {
    if (!sortie_check(vehicle, job, error)) return false;
    Work *work = &vehicle->career->work;
    work->sortie = *job;
    work->sortie.due_s = vehicle_time_s(vehicle) + job->allowed_s;
    work->progress = (SortieProgress){0};
    siting_refit(&vehicle->physics, &work->sortie.job);
    if (job_is_slung(job->job.kind)) lay_load(vehicle, &work->sortie);
    advance(vehicle, STAGE_OUTBOUND);
    note_change(vehicle);
    return true;
}

Lot sortie_close(Vehicle *vehicle) {
    Work *work = &vehicle->career->work;
    const Lot job = work->sortie;
    work->sortie = (Lot){0};
    work->progress = (SortieProgress){0};
    note_change(vehicle);
    return job;
}

void sortie_fail(Vehicle *vehicle, const char *reason) {
    Career *career = vehicle->career;
    Work *work = &career->work;
    const Lot job = sortie_close(vehicle);
    const FixedJob *source = story_source(career, &job);
    const bool check_ride = source && source->role == FIXED_CHECK_RIDE;
    snprintf(work->failed, sizeof work->failed, "%s failed: %s", job_title(career, &job), reason);
    if (!check_ride) work->forfeit += round(job.pay * career->catalogue->board.forfeit_share);
    sling_cut(&vehicle->flight, &(Error){0});
    if (vehicle->target == NONE && career->pad == NONE) vehicle->target = job.destination;
    messages_post(&vehicle->messages, MESSAGE_WARNING, "%s.", work->failed);
    if (check_ride)
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "Land on any pad, and try it again for nothing.");
}

bool sortie_abandon(Vehicle *vehicle, Error *error) {
    Career *career = vehicle->career;
    const Lot *job = career_sortie(career);
    if (!job) return error_set(error, "no sortie is under way; unload or jettison a delivery");
    if (job->flown) {
        sortie_fail(vehicle, "you abandoned it");
        return true;
    }
    const Lot returned = sortie_close(vehicle);
    const bool own = proceeds_is_module(career, &returned);
    if (!own && career->offer_count < OFFER_MAX) career->offers[career->offer_count++] = returned;
    sling_remove(&vehicle->flight);
    messages_post(&vehicle->messages, MESSAGE_NOTICE,
                  own ? "What you paid counts toward your next order." : "The job is back on the board.");
    return true;
}

static void finish(Vehicle *vehicle, double merit, double offset_m) {
    SortieProgress *progress = &vehicle->career->work.progress;
    progress->merit = merit;
    progress->offset_m = offset_m;
    progress->by_autopilot |= career_autopilot_came_near(vehicle->career, vehicle->flight.position);
    advance(vehicle, STAGE_RETURN);
    note_change(vehicle);
}

static bool is_within(const Vehicle *vehicle, Vec3 place, double distance_m) {
    return vec3_distance(vehicle->flight.position, place) < distance_m;
}

/* Where a drop or a rescue must be landed, and how near. */
static Target landing_place(const Career *career, const Job *job) {
    return job->kind == JOB_RESCUE
               ? (Target){"beacon", job->spot, career_job_terms(career, JOB_RESCUE)->land_within_m}
               : (Target){"marker", job->marker, job->radius_m};
}

static void follow_landing(Vehicle *vehicle, const Job *job) {
    const Flight *flight = &vehicle->flight;
    const bool rescue = job->kind == JOB_RESCUE;
    const Target place = landing_place(vehicle->career, job);
    if (is_within(vehicle, job->marker, NEAR_M + (rescue ? job->radius_m / 2 : 0)))
        advance(vehicle, STAGE_NEAR);
    if (is_within(vehicle, place.position, rescue ? BEACON_SIGHTED_M : OVER_SITE_M))
        advance(vehicle, STAGE_WORKING);
    if (flight->status != FLIGHT_LANDED) return;
    const double offset_m = geo_distance_m(flight->position, place.position, vehicle->physics.body.radius_m);
    if (offset_m <= place.radius_m)
        finish(vehicle, landing_score(&flight->touchdown, &vehicle->physics.rules) / 100, offset_m);
}

void sortie_remark_on_landing(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    const Job *job = &career->work.sortie.job;
    const bool seen = job->kind == JOB_FIELD_DROP ||
                      (job->kind == JOB_RESCUE && career->work.progress.stage == STAGE_WORKING);
    if (!seen || career->work.progress.stage == STAGE_RETURN) return;
    const Target place = landing_place(career, job);
    const double offset_m =
        geo_distance_m(vehicle->flight.position, place.position, vehicle->physics.body.radius_m);
    if (offset_m < REMARK_RADII * place.radius_m)
        messages_post(&vehicle->messages, MESSAGE_WARNING, "You are %.0f m from the %s: land within %.0f m.",
                      ceil(offset_m), place.name, place.radius_m);
}

/* `aside` is in radii. */
static void pass_gate(Vehicle *vehicle, const Job *job, double aside) {
    SortieProgress *progress = &vehicle->career->work.progress;
    const bool through = aside <= 1;
    progress->gate++;
    progress->past_gate_m = 0;
    progress->gates_missed += !through;
    progress->merit = fmin(progress->merit + fmax(1 - aside * aside, 0) / job->gate_count, 1);
    if (through) {
        vehicle_cue(vehicle, CUE_GATE);
        messages_post(&vehicle->messages, MESSAGE_CALL, "Gate %d of %d.", progress->gate, job->gate_count);
    } else {
        messages_post(&vehicle->messages, MESSAGE_WARNING, "Missed gate %d, by %.0f m.", progress->gate,
                      ceil((aside - 1) * job->radius_m));
    }
    if (2 * progress->gates_missed > job->gate_count)
        sortie_fail(vehicle, "more than half of the gates were missed");
    else if (progress->gate == job->gate_count)
        finish(vehicle, progress->merit, 0);
    else
        advance(vehicle, STAGE_WORKING);
}

/* The line begins at the first gate, so that one cannot be missed. */
static void follow_survey(Vehicle *vehicle, const Job *job) {
    SortieProgress *progress = &vehicle->career->work.progress;
    const double before_m = progress->past_gate_m;
    progress->past_gate_m = 0;
    if (!is_within(vehicle, job->gates[progress->gate], NEAR_M)) return;
    advance(vehicle, STAGE_NEAR);
    const Vec3 axis = job_gate_axis(job, progress->gate),
               offset = vec3_sub(vehicle->flight.position, job->gates[progress->gate]);
    const double past_m = progress->past_gate_m = vec3_dot(offset, axis);
    const double aside = vec3_length(vec3_reject(offset, axis)) / job->radius_m;
    const bool onward = before_m < 0 && past_m >= 0, backward = before_m > 0 && past_m <= 0;
    if (aside <= 1 ? onward || backward : onward && progress->gate > 0 && aside < MISS_RADII)
        pass_gate(vehicle, job, aside);
}

/* It is handed over once the pilot lets go of it, or lands. */
static void follow_set_down(Vehicle *vehicle, Lot *lot) {
    Flight *flight = &vehicle->flight;
    const Job *job = &lot->job;
    const bool hooked = flight->sling.state == SLING_HOOKED;
    if (hooked ? flight->status != FLIGHT_LANDED || !flight->sling.touching : !sling_rests(flight)) return;
    const Vec3 mark =
        job->kind == JOB_SALVAGE ? vehicle->world->sites->pads[lot->destination].position : job->marker;
    const double offset_m = sling_distance_m(&vehicle->physics, flight, mark);
    if (offset_m > job->radius_m) return;
    sling_cut(flight, &(Error){0});
    lot->condition = 1 - flight->sling.damage;
    finish(vehicle, 1 - offset_m / job->radius_m, offset_m);
}

static void follow_slung(Vehicle *vehicle, Lot *lot) {
    SortieProgress *progress = &vehicle->career->work.progress;
    const Sling *sling = &vehicle->flight.sling;
    const Job *job = &lot->job;
    if (sling->damage == 1 || sling->state == SLING_EMPTY) {
        sortie_fail(vehicle, "the load was destroyed");
        return;
    }
    if (progress->hooked != (sling->state == SLING_HOOKED)) {
        progress->hooked = !progress->hooked;
        vehicle->target = vehicle_next_stop(vehicle);
    }
    const double near_m = job->kind == JOB_SALVAGE ? NEAR_M : NEAR_FOUNDATION_M;
    if (lot->flown && is_within(vehicle, job->marker, near_m)) advance(vehicle, STAGE_NEAR);
    if (job->kind == JOB_SALVAGE ? progress->hooked
                                 : vec3_distance(sling->position, job->marker) < OVER_FOUNDATION_M)
        advance(vehicle, STAGE_WORKING);
    follow_set_down(vehicle, lot);
}

void sortie_follow(Vehicle *vehicle) {
    Work *work = &vehicle->career->work;
    Lot *job = &work->sortie;
    if (work->progress.stage == STAGE_NONE || work->progress.stage == STAGE_RETURN) return;
    if (job->allowed_s > 0 && vehicle_time_s(vehicle) > job->due_s)
        sortie_fail(vehicle, job->job.kind == JOB_RESCUE ? "their air ran low, and a crawler was sent"
                                                         : "the time ran out");
    else if (job->job.kind == JOB_SURVEY)
        follow_survey(vehicle, &job->job);
    else if (job_is_slung(job->job.kind))
        follow_slung(vehicle, job);
    else
        follow_landing(vehicle, &job->job);
}

void sortie_refit(Vehicle *vehicle) {
    Career *career = vehicle->career;
    for (Lot *offer = career->offers; offer < career->offers + career->offer_count; offer++)
        if (job_is_sortie(offer->job.kind)) siting_refit(&vehicle->physics, &offer->job);
    if (!career_sortie(career)) return;
    siting_refit(&vehicle->physics, &career->work.sortie.job);
    career->work.progress.past_gate_m = 0;
}
