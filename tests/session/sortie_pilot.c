#include "session/sortie_pilot.h"

#include "flight/readout.h"
#include "flight/sling.h"
#include "math/scalar.h"
#include "session/sessions.h"
#include "sim/jobs/objective.h"
#include "sim/landmarks/surroundings.h"

#define BEAT_S 0.1
#define BY_HAND_M 1500.0
#define TRAVEL_M_S 35.0
#define GATE_M_S 25.0
#define IN_A_CAVE_M_S 12.0
#define HEIGHT_M 60.0
enum { LONGEST_BEATS = 12000 };

static void order(SortiePilot *pilot, Command command) {
    Error error;
    assert_ok(session_run(pilot->session, command, &error), &error);
}

static void hold(SortiePilot *pilot, Booster booster, double level) {
    level = round(50 * clamp(level, 0, 1)) / 50;
    if (level != session_vehicle(pilot->session)->flight.pilot.held[booster])
        order(pilot, command_hold(booster, level));
}

static Vec3 above(Vec3 place, double height_m) { return vec3_add_scaled(place, vec3_unit(place), height_m); }

void sortie_pilot_steer(SortiePilot *pilot, Vec3 aim, double speed_m_s) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const Flight *flight = &vehicle->flight;
    const bool laden = flight_carries_load(flight);
    const Vec3 up = vec3_unit(flight->position), way = vec3_reject(vec3_sub(aim, flight->position), up);
    const Vec3 nose = vec3_unit(vec3_reject(quat_forward(flight->attitude), up)),
               right = vec3_cross(nose, up);
    const double off_rad = atan2(vec3_dot(way, right), vec3_dot(way, nose));
    const double rise_m = vec3_length(aim) - vec3_length(flight->position),
                 climb = vec3_dot(flight->velocity, up);
    const double wanted_climb = clamp(rise_m / 3, laden ? -0.8 + rise_m / 12 : -10, 10);
    const Vec3 change = vec3_sub(vec3_scale(vec3_unit(way), speed_m_s), vec3_reject(flight->velocity, up));
    const double gain = flight->status == FLIGHT_LANDED ? 0 : laden ? 0.7 : 0.4;
    const double turn = vec3_length(way) > 40 && gain > 0 ? 2 * off_rad + flight->spin.z : 0;
    const double fore = gain * vec3_dot(change, nose), side = gain * vec3_dot(change, right);
    if (!flight->pilot.modes.hover && flight->status == FLIGHT_FLYING) order(pilot, command_of(ACTION_HOVER));
    hold(pilot, BOOSTER_ROTATE_RIGHT, turn);
    hold(pilot, BOOSTER_ROTATE_LEFT, -turn);
    hold(pilot, BOOSTER_FORWARD, fore);
    const bool stopped = flight->back == BACK_BRAKING && vec3_length(vec3_reject(flight->velocity, up)) < 0.3;
    hold(pilot, BOOSTER_BACK, stopped ? 0 : -fore); /* pressed again, the brake backs away */
    hold(pilot, BOOSTER_SLIDE_RIGHT, side);
    hold(pilot, BOOSTER_SLIDE_LEFT, -side);
    hold(pilot, BOOSTER_LIFT, rise_m > 1 && climb < wanted_climb);
    hold(pilot, BOOSTER_SINK, rise_m < -1 && climb > wanted_climb);
    order(pilot, command_number(ACTION_WAIT, BEAT_S));
    pilot->real_s += BEAT_S;
}

/* The point over a place that keeps the craft clear of the ground and landmarks for the next seconds. */
static Vec3 clear_over(const Vehicle *vehicle, Vec3 place, double height_m) {
    const Flight *flight = &vehicle->flight;
    const double radius_m = vehicle->physics.body.radius_m,
                 bearing_rad = geo_bearing_rad(flight->position, place);
    const double reach_m = fmin(geo_distance_m(flight->position, place, radius_m), 400);
    double highest_m = reach_m < 400 ? physics_ground_m(&vehicle->physics, place) : -INFINITY;
    for (int i = 0; i <= 4; i++)
        highest_m =
            fmax(highest_m, ground_smooth_height_m(
                                vehicle->ground,
                                geo_offset(flight->position, bearing_rad, reach_m * i / 4 / radius_m), 20));
    highest_m = fmax(highest_m, surroundings_top_m(vehicle, place, craft_radius_m(&vehicle->physics.craft)));
    return vec3_scale(vec3_unit(place), radius_m + highest_m + height_m);
}

/* It climbs before it goes, and slows to a stop over the place. */
static void travel(SortiePilot *pilot, Vec3 place, double lowest_m) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const Flight *flight = &vehicle->flight;
    const bool laden = flight->sling.state == SLING_HOOKED;
    const double range_m = geo_distance_m(flight->position, place, vehicle->physics.body.radius_m);
    const Vec3 aim = clear_over(vehicle, place, lowest_m + fmin(range_m / 4, HEIGHT_M));
    const double short_m = vec3_length(aim) - vec3_length(flight->position);
    const double speed_m_s =
        fmin(fmin(range_m / (laden ? 9 : 4), sqrt((laden ? 0.6 : 2.5) * range_m)), TRAVEL_M_S);
    sortie_pilot_steer(pilot, aim,
                       laden && !flight_carries_load(flight) ? 0 : speed_m_s * smoothstep(55, 15, short_m));
}

static double drift_m_s(const Flight *flight, Vec3 velocity) {
    return vec3_length(vec3_reject(velocity, vec3_unit(flight->position)));
}

static void come_down_on(SortiePilot *pilot, Vec3 place, double within_m) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const Flight *flight = &vehicle->flight;
    const double range_m = geo_distance_m(flight->position, place, vehicle->physics.body.radius_m);
    if (range_m > within_m && isfinite(flight_ceiling_m(&vehicle->physics, flight)))
        sortie_pilot_steer(pilot, above(place, 10), fmin(range_m / 4, IN_A_CAVE_M_S));
    else if (range_m > within_m || drift_m_s(flight, flight->velocity) > 1)
        travel(pilot, place, 14);
    else
        sortie_pilot_steer(pilot, above(place, -20), range_m / 3);
}

static void search(SortiePilot *pilot) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const BeaconSignal signal = objective_beacon(vehicle);
    assert_true(signal.bars > 0);
    const double ahead_m = signal.bars < BEACON_BARS ? 1000 : 200;
    travel(pilot,
           geo_offset(vehicle->flight.position, signal.bearing_rad, ahead_m / vehicle->physics.body.radius_m),
           10);
}

static void fly_gate(SortiePilot *pilot, const Job *job, int gate) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const Vec3 here = vehicle->flight.position, centre = job->gates[gate], axis = job_gate_axis(job, gate);
    const double range_m = vec3_distance(here, centre), short_m = vec3_dot(vec3_sub(centre, here), axis);
    const double off_line_m = vec3_length(vec3_reject(vec3_sub(centre, here), axis));
    const bool lined_up = gate || off_line_m < short_m + job->radius_m / 2;
    Vec3 aim = vec3_add_scaled(centre, axis, lined_up ? 10 - short_m / 4 : -200);
    const Vec3 clear = clear_over(vehicle, aim, 30);
    if (!gate && range_m > 300 && vec3_length(clear) > vec3_length(aim)) aim = clear;
    const double rise_m = fabs(vec3_length(aim) - vec3_length(here));
    sortie_pilot_steer(pilot, aim, clamp(GATE_M_S * range_m / (5 * rise_m + 1), 2, GATE_M_S));
}

/* A load that is down in the wrong place is lifted again. */
static void carry(SortiePilot *pilot, Vec3 mark, double within_m) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const Flight *flight = &vehicle->flight;
    const double off_m = sling_distance_m(&vehicle->physics, flight, mark),
                 cable_m = vehicle->physics.craft.cable_m;
    if (off_m < 0.95 * within_m && flight->sling.touching &&
        session_run_line(pilot->session, "release load", &(Error){0}))
        return;
    if (off_m > 0.7 * within_m || drift_m_s(flight, flight->sling.velocity) > 0.4)
        travel(pilot, mark, cable_m + 8);
    else
        sortie_pilot_steer(pilot, above(mark, cable_m - 2),
                           geo_distance_m(flight->position, mark, vehicle->physics.body.radius_m) / 9);
}

static void work_slung(SortiePilot *pilot, const Job *job) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const Flight *flight = &vehicle->flight;
    const Target target = vehicle_target(vehicle);
    if (flight->sling.state == SLING_HOOKED) {
        carry(pilot, target.position, fmin(job->radius_m, 12));
    } else if (sling_hook_gap_m(&vehicle->physics, flight) < 1 && drift_m_s(flight, flight->velocity) < 0.3 &&
               vehicle->career->work.progress.stage < STAGE_WORKING) {
        play(pilot->session, "hook");
    } else {
        travel(pilot, target.position, vehicle->physics.craft.cable_m - 2);
    }
}

void sortie_pilot_cruise(SortiePilot *pilot) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    if (vehicle_target(vehicle).distance_m < BY_HAND_M) return;
    play(pilot->session, "release all; autopilot cruise");
    while (vehicle->flight.autopilot.task != AUTOPILOT_OFF) {
        pilot->real_s += 1 / clamp(readout_safe_warp(&vehicle->physics, &vehicle->flight), 1, 100);
        play(pilot->session, "wait 1");
    }
}

void sortie_pilot_work(SortiePilot *pilot, SortieStage until) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const SortieProgress *progress = &vehicle->career->work.progress;
    const Job *job = &vehicle->career->work.sortie.job;
    bool hooked = progress->hooked;
    for (int beat = 0; progress->stage != STAGE_NONE && progress->stage < until; beat++) {
        assert_true(beat < LONGEST_BEATS);
        if (!hooked && flight_carries_load(&vehicle->flight)) {
            hooked = true;
            sortie_pilot_cruise(pilot);
        }
        if (job->kind == JOB_SURVEY)
            fly_gate(pilot, job, progress->gate);
        else if (job_is_slung(job->kind))
            work_slung(pilot, job);
        else if (job->kind == JOB_RESCUE && progress->stage < STAGE_WORKING)
            search(pilot);
        else
            come_down_on(pilot, job->spot, 1);
    }
    play(pilot->session, "release all");
}

void sortie_pilot_land(SortiePilot *pilot) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    const Target pad = vehicle_destination(vehicle);
    for (int beat = 0; vec3_distance(vehicle_target(vehicle).position, pad.position) > 0; beat++) {
        assert_true(beat < LONGEST_BEATS);
        const Vec3 lead = vehicle_target(vehicle).position;
        const double range_m = geo_distance_m(vehicle->flight.position, lead, vehicle->physics.body.radius_m);
        const bool over_pit = vehicle_target(vehicle).kind != TARGET_PASSED;
        /* It keeps to the line to the marker, and not to the marker's height. */
        const Vec3 aim = over_pit ? above(lead, HEIGHT_M)
                                  : vec3_lerp(vehicle->flight.position, lead, fmin(42 / range_m, 1));
        sortie_pilot_steer(pilot, aim, fmin(range_m / 6, IN_A_CAVE_M_S));
    }
    const Sling *sling = &vehicle->flight.sling;
    Vec3 place = pad.position;
    if (sling->state != SLING_EMPTY && vec3_distance(sling->position, place) < pad.radius_m)
        place = vec3_add_scaled(
            sling->position, vec3_unit(vec3_reject(vec3_sub(place, sling->position), vec3_unit(place))), 14);
    const unsigned debriefs = vehicle->cues[CUE_DEBRIEF];
    for (int beat = 0; vehicle->cues[CUE_DEBRIEF] == debriefs; beat++) {
        assert_true(beat < LONGEST_BEATS);
        come_down_on(pilot, place, 3);
    }
    play(pilot->session, "release all; hover off");
}

void sortie_pilot_fly(SortiePilot *pilot) {
    const Vehicle *vehicle = session_vehicle(pilot->session);
    if (career_sortie(vehicle->career)) {
        sortie_pilot_cruise(pilot);
        sortie_pilot_work(pilot, STAGE_RETURN);
        if (vehicle->career->work.progress.stage != STAGE_RETURN)
            fail_msg("%s", last_message(pilot->session, MESSAGE_WARNING));
    }
    sortie_pilot_cruise(pilot);
    sortie_pilot_land(pilot);
}
