#include "session/job_careers.h"

#include "session/sessions.h"
#include "sim/career/fleet.h"
#include "sim/fleet/hangar.h"
#include "sim/jobs/make.h"

JobCareer job_career_of(Session *session) {
    Vehicle *vehicle = (Vehicle *)session_vehicle(session);
    vehicle->career->flight_count = 2;
    vehicle->career->credits = 10000;
    return (JobCareer){session, vehicle, vehicle->career, {session}};
}

void job_career_promote(JobCareer *c, const char *rank) {
    const Economy *economy = c->career->economy;
    const int index = names_find(NAME_TABLE(economy->ranks, economy->rank_count), rank);
    assert_int_not_equal(index, NONE);
    c->career->hauled_kg = economy->ranks[index].hauled_kg;
}

void job_career_fly(JobCareer *c, int craft) {
    Error error;
    fleet_give(c->career, craft);
    if (craft != c->career->fleet.flown) assert_ok(hangar_change(c->vehicle, craft, &error), &error);
}

Lot job_career_accept(JobCareer *c, const JobOrder *order) {
    Error error;
    Lot job;
    job_career_fly(c, job_craft(c->career, order->kind));
    assert_ok(job_make(c->vehicle, order, &job, &error), &error);
    c->career->offers[0] = job;
    play(c->session, "accept 1");
    return job;
}

static double clearance_m(const Physics *physics, Vec3 position) {
    return physics_altitude_m(physics, position) - physics_ground_m(physics, position);
}

static void assert_gates(const Physics *physics, const Job *job) {
    enum { SAMPLES = 16 };
    for (int gate = 0; gate < job->gate_count; gate++) {
        const Vec3 centre = job->gates[gate], up = vec3_unit(centre),
                   side = vec3_cross(job_gate_axis(job, gate), up);
        for (int i = 0; i <= SAMPLES; i++) {
            const double angle_rad = PI * i / SAMPLES;
            const Vec3 rim = vec3_add_scaled(vec3_add_scaled(centre, side, job->radius_m * cos(angle_rad)),
                                             up, -job->radius_m * sin(angle_rad));
            assert_between(clearance_m(physics, rim), 2, INFINITY);
            if (gate)
                assert_between(
                    clearance_m(physics, vec3_lerp(job->gates[gate - 1], centre, (double)i / SAMPLES)), 10,
                    250);
        }
    }
}

void job_assert_ground(const Physics *physics, const Job *job) {
    if (job->kind == JOB_SURVEY) {
        assert_gates(physics, job);
        return;
    }
    assert_between(physics_slope_rad(physics, job->spot), 0, physics->rules.limits[CRITERION_SLOPE]);
    assert_between(geo_distance_m(job->spot, job->marker, physics->body.radius_m), 0,
                   job_is_slung(job->kind) ? 0.01 : 0.95 * job->radius_m);
}
