/* Every job on seeded boards can be flown, and the kinds pay alike for the player's time.
 *
 *     test_session_boards [BOARDS [FLOWN [PACK]]]
 *
 * checks so many boards, spread over the ranks, pads and craft. With FLOWN above 0 it gives a table of pay
 * instead, from a quarter of those boards at each of three ranks and so many flights of each kind. */
#include <stdio.h>
#include <stdlib.h>

#include "flight/guidance/trip.h"
#include "flight/placement.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "session/job_careers.h"
#include "session/sessions.h"
#include "sim/career/fleet.h"
#include "sim/career/jobs.h"
#include "sim/jobs/make.h"
#include "sim/sites/daylight.h"

#define DEPOT_S 20.0 /* on the lift, and choosing */

typedef struct {
    int boards, flown;
    TerrainOptions terrain;
} BoardRun;

static JobCareer open_career(const BoardRun *run, const char *name) {
    return job_career_of(
        open_session_with((SessionOptions){.game.terrain = &run->terrain}, (GameStart){.career = name}));
}

/* Parks in a craft that the rank can have, on a pad that suits both.
 */
static void visit(JobCareer *c, int seed, int craft, bool from_the_open) {
    Career *career = c->career;
    const Sites *sites = c->vehicle->world->sites;
    const int rank = career_promotions(career);
    career->random.state = random_mix((uint64_t)seed);
    career->pad = pad_named(c->session, "Purbach"); /* for its hangar */
    job_career_fly(c, craft);
    do career->pad = career->last_pad = (int)(random_next(&career->random) % (uint64_t)sites->pad_count);
    while (!sites_pad_suits(&sites->pads[career->pad], rank, &c->vehicle->physics.craft) ||
           (from_the_open && sites_pad_is_underground(&sites->pads[career->pad])));
    const Pad *pad = &sites->pads[career->pad];
    flight_park(&c->vehicle->physics, &c->vehicle->flight,
                pad->kind == PAD_CAVE ? pad->position : pad->direction, pad->heading_rad);
    c->vehicle->skipped_s += 86400 * random_between(&career->random, 0, 29);
    career->route_count = 0;
    jobs_post(c->vehicle);
}

/* By the rocket equation, from the autopilot's hops and a minute of hovering at the site. */
static void assert_flyable(const Vehicle *vehicle, const Lot *job) {
    const Career *career = vehicle->career;
    const Pad *pads = vehicle->world->sites->pads;
    const JobKind kind = job->job.kind;
    const int craft = job_craft(career, kind), rank = career_promotions(career);
    const Physics physics = fleet_physics(vehicle, craft);
    assert_true(fleet_may_have(career, craft) && rank >= career_job_terms(career, kind)->rank);
    assert_true(sites_pad_suits(&pads[job->destination], rank, &physics.craft));
    assert_true(!job_is_slung(kind) || physics.craft.cable_m > 0);
    assert_between(job->kg, 1, career_capacity_in(career, craft));
    assert_true(job->pay > 0 && (craft == career->fleet.flown || sites_pad_has_lift(&pads[job->origin])));

    const bool sortie = job_is_sortie(kind);
    const Vec3 from = pads[job->origin].direction, to = pads[job->destination].direction;
    const Vec3 site = sortie ? job->job.spot : to;
    const double radius_m = physics.body.radius_m, work_s = sortie ? 60 : 0;
    const Trip out = autopilot_trip(&physics, geo_distance_m(from, site, radius_m), job->kg);
    const Trip back =
        sortie ? autopilot_trip(&physics, geo_distance_m(site, to, radius_m), job->kg) : (Trip){0};
    const double empty_kg = physics.craft.dry_kg + job->kg;
    assert_between(out.delta_v_m_s + back.delta_v_m_s + work_s * physics_gravity_m_s2(&physics), 0,
                   physics.craft.exhaust_m_s * log(1 + physics.craft.fuel_kg / empty_kg));
    if (job->allowed_s > 0) assert_between(out.duration_s + back.duration_s + work_s + 60, 0, job->allowed_s);
    if (sortie) job_assert_ground(&physics, &job->job);
    if (career_rank(career)->sunlit_only) assert_true(vec3_dot(site, vehicle_ephemeris(vehicle).sun) > 0);
}

static void every_job_can_be_flown_and_a_board_has_three_kinds(void **state) {
    const BoardRun *run = *state;
    JobCareer c = open_career(run, "boards");
    const Economy *economy = c.career->economy;
    int posted[JOB_KINDS] = {0}, failures = 0;
    for (int seed = 0; seed < run->boards; seed++) {
        const int rank = seed % economy->rank_count;
        int craft = (seed / economy->rank_count + seed / 2) % economy->craft_count;
        while (economy->craft[craft].rank > rank) craft--;
        c.career->hauled_kg = economy->ranks[rank].hauled_kg;
        for (int i = 0; i < economy->craft_count; i++)
            c.career->fleet.craft[i].tenure = economy->craft[i].rank <= rank ? TENURE_OWNED : TENURE_NONE;
        for (JobKind kind = 0; kind < JOB_KINDS; kind++) c.career->work.done[kind] = seed % 3;
        for (int i = 0; i < FIXED_JOB_MAX; i++) c.career->work.fixed_done[i] = true;
        visit(&c, seed, craft, false);
        unsigned kinds = 0;
        for (const Lot *job = c.career->offers; job < c.career->offers + c.career->offer_count; job++) {
            assert_flyable(c.vehicle, job);
            kinds |= 1u << job->job.kind;
            posted[job->job.kind]++;
            failures += job->job.failure != FAILURE_NONE;
            assert_true(job->job.failure == FAILURE_NONE || (!job->job.lesson && rank >= 4));
            assert_true(job->job.lesson == (seed % 3 == 0 && job->job.kind != JOB_FREIGHT));
        }
        if (kinds || !economy->ranks[rank].sunlit_only)
            assert_in_range(__builtin_popcount(kinds), 3, JOB_KINDS);
    }
    for (JobKind kind = 0; kind < JOB_KINDS; kind++) {
        print_message("%s: %d, ", JOB_KIND_NAMES[kind], posted[kind]);
        assert_true(posted[kind] > 0);
    }
    print_message("with a failure in store: %d\n", failures);
    assert_true(failures > 0);
    close_session(c.session);
}

/* The best-paid of a kind on the board that goes to a paved pad, or NULL. By night an Apprentice would sleep.
 */
static const Lot *best_offer(const Vehicle *vehicle, JobKind kind) {
    const Career *career = vehicle->career;
    const Pad *pads = vehicle->world->sites->pads;
    if (career_rank(career)->sunlit_only &&
        !daylight_at(vehicle_date_s(vehicle), pads[career->pad].direction))
        return NULL;
    const Lot *best = NULL;
    for (const Lot *job = career->offers; job < career->offers + career->offer_count; job++)
        if (job->job.kind == kind && (pads[job->destination].kind == PAD_PAVED || kind == JOB_CAVE_SUPPLY) &&
            (!best || job->pay > best->pay))
            best = job;
    return best;
}

typedef struct {
    double offered; /* the pay of each board's best, summed */
    int boards;
    double pay, credits,
        real_s; /* of those that were flown: as offered, as earned after costs, and the time */
    int flown, crashes;
} Takings;

static void fly(JobCareer *c, Lot job, Takings *takings) {
    job.job.failure = FAILURE_NONE;
    c->career->offers[0] = job;
    const double due_s = vehicle_time_s(c->vehicle) + job.allowed_s;
    play(c->session, "accept 1");
    c->pilot.real_s = DEPOT_S;
    sortie_pilot_fly(&c->pilot);
    if (c->vehicle->flight.status == FLIGHT_CRASHED && ++takings->crashes == 1) {
        play(c->session, "restart"); /* the model does not see masts, and is forgiven one for each kind */
        return;
    }
    assert_true(c->career->debrief.delivered);
    if (job.allowed_s > 0) assert_between(vehicle_time_s(c->vehicle), 0, due_s);
    takings->pay += job.pay;
    takings->credits += c->career->debrief.entry.credits;
    takings->real_s += c->pilot.real_s;
    takings->flown++;
}

/* Pay varies far more than time does, so it is averaged over many more boards than are flown. */
static void measure(JobCareer *c, const BoardRun *run, const char *rank, Takings takings[JOB_KINDS]) {
    for (int seed = 0; seed < run->boards / 4; seed++) {
        job_career_promote(c, rank);
        const int crane = job_craft(c->career, JOB_SALVAGE);
        visit(c, seed, fleet_may_have(c->career, crane) ? crane : 0, true);
        JobKind next = JOB_KINDS;
        for (JobKind kind = 0; kind < JOB_KINDS; kind++) {
            const Lot *best = best_offer(c->vehicle, kind);
            if (!best) continue;
            takings[kind].offered += best->pay;
            takings[kind].boards++;
            if (takings[kind].flown < run->flown) next = kind;
        }
        if (next != JOB_KINDS) fly(c, *best_offer(c->vehicle, next), &takings[next]);
    }
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void no_kind_pays_half_as_much_again_as_the_median(void **state) {
    static const char *const ranks[] = {"Apprentice 1", "Apprentice 3", "Journeyman 1"};
    const BoardRun *run = *state;
    JobCareer c = open_career(run, "pay");
    for (JobKind kind = 0; kind < JOB_KINDS; kind++) c.career->work.done[kind] = 1;
    for (int i = 0; i < FIXED_JOB_MAX; i++) c.career->work.fixed_done[i] = true;
    for (int base = 0; base < BASE_MAX; base++) c.career->visited[base] = true;
    double worst = 0;
    for (int i = 0; i < COUNT_OF(ranks); i++) {
        Takings takings[JOB_KINDS] = {{0}};
        measure(&c, run, ranks[i], takings);
        double rates[JOB_KINDS];
        int count = 0;
        for (JobKind kind = 0; kind < JOB_KINDS; kind++) {
            const Takings *t = &takings[kind];
            if (!t->flown) continue;
            const double credits = t->offered / t->boards * t->credits / t->pay,
                         minutes = t->real_s / 60 / t->flown;
            rates[count++] = credits / minutes;
            print_message("%s, %-12s %4.1f min  %6.0f credits  %5.0f a minute\n", ranks[i],
                          JOB_KIND_NAMES[kind], minutes, credits, credits / minutes);
        }
        qsort(rates, (size_t)count, sizeof *rates, by_size);
        const double ratio = rates[count - 1] / ((rates[count / 2] + rates[(count - 1) / 2]) / 2);
        print_message("%s: the best is %.2f times the median\n", ranks[i], ratio);
        worst = fmax(worst, ratio);
    }
    assert_between(worst, 1, 1.5);
    close_session(c.session);
}

int main(int argc, char **argv) {
    sessions_make_home();
    BoardRun run = {argc > 1 ? (int)strtol(argv[1], NULL, 10) : 22,
                    argc > 2 ? (int)strtol(argv[2], NULL, 10) : 0, *sessions_terrain()};
    if (argc > 3) run.terrain.packs = (StringList){{argv[3]}, 1};
    const struct CMUnitTest boards[] = {
        cmocka_unit_test_prestate(every_job_can_be_flown_and_a_board_has_three_kinds, &run)};
    const struct CMUnitTest pay[] = {
        cmocka_unit_test_prestate(no_kind_pays_half_as_much_again_as_the_median, &run)};
    return run.flown ? cmocka_run_group_tests(pay, NULL, NULL) : cmocka_run_group_tests(boards, NULL, NULL);
}
