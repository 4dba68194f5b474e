/* Every job on seeded boards can be flown, and the kinds pay alike for the player's time.
 *
 *     test_session_boards [BOARDS [FLOWN [PACK]]]
 *
 * checks so many boards, spread over the ranks, pads and craft, and flies so many jobs of each kind at each
 * of three ranks, with a table of what they paid. */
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

/* Parks in a craft that the rank can have, on a pad that suits both, in the morning if the rank needs that.
 */
static void visit(JobCareer *c, int seed, int craft) {
    Career *career = c->career;
    const Sites *sites = c->vehicle->world->sites;
    const int rank = economy_rank(career->economy, career->hauled_kg);
    career->random.state = random_mix((uint64_t)seed);
    job_career_fly(c, craft);
    do career->pad = career->last_pad = (int)(random_next(&career->random) % (uint64_t)sites->pad_count);
    while (!sites_pad_suits(&sites->pads[career->pad], rank, &c->vehicle->physics.craft));
    const Pad *pad = &sites->pads[career->pad];
    flight_park(&c->vehicle->physics, &c->vehicle->flight, pad->direction, pad->heading_rad);
    c->vehicle->skipped_s += 86400 * random_between(&career->random, 0, 29);
    career->route_count = 0;
    jobs_post(c->vehicle);
}

/* By the rocket equation, from the autopilot's hops and a minute of hovering at the site. */
static void assert_flyable(const Vehicle *vehicle, const Lot *job) {
    const Career *career = vehicle->career;
    const Pad *pads = vehicle->world->sites->pads;
    const JobKind kind = job->job.kind;
    const int craft = job_craft(career, kind), rank = economy_rank(career->economy, career->hauled_kg);
    const Physics physics = fleet_physics(vehicle, craft);
    assert_true(fleet_may_have(career, craft) && rank >= career_job_terms(career, kind)->rank);
    assert_true(sites_pad_suits(&pads[job->destination], rank, &physics.craft));
    assert_true(!job_is_slung(kind) || physics.craft.cable_m > 0);
    assert_between(job->kg, 1, career_capacity_in(career, craft));
    assert_true(job->pay > 0);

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
        visit(&c, seed, craft);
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

/* The best-paid of a kind on the board, or NONE. */
static int best_offer(const Career *career, JobKind kind) {
    int best = NONE;
    for (int i = 0; i < career->offer_count; i++)
        if (career->offers[i].job.kind == kind &&
            (best == NONE || career->offers[i].pay > career->offers[best].pay))
            best = i;
    return best;
}

typedef struct {
    double credits, real_s;
} Takings;

static Takings fly_kind(JobCareer *c, const char *rank, int craft, JobKind kind, int jobs) {
    Career *career = c->career;
    Takings takings = {0};
    for (int seed = 0, flown = 0; flown < jobs; seed++) {
        job_career_promote(c, rank);
        visit(c, 1000 + seed, craft);
        const int offer = best_offer(career, kind);
        if (offer == NONE ||
            c->vehicle->world->sites->pads[career->offers[offer].destination].kind != PAD_PAVED)
            continue;
        career->offers[0] = career->offers[offer];
        career->offers[0].job.failure = FAILURE_NONE;
        const double due_s = vehicle_time_s(c->vehicle) + career->offers[0].allowed_s;
        const bool timed = career->offers[0].allowed_s > 0;
        play(c->session, "accept 1");
        c->pilot.real_s = DEPOT_S;
        sortie_pilot_fly(&c->pilot);
        assert_true(career->debrief.delivered);
        if (timed) assert_between(vehicle_time_s(c->vehicle), 0, due_s);
        takings.credits += career->debrief.entry.credits;
        takings.real_s += c->pilot.real_s;
        flown++;
    }
    return takings;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void no_kind_pays_half_as_much_again_as_the_median(void **state) {
    static const char *const ranks[] = {"Apprentice 1", "Apprentice 3", "Journeyman 1"};
    const BoardRun *run = *state;
    if (!run->flown) skip();
    JobCareer c = open_career(run, "pay");
    for (JobKind kind = 0; kind < JOB_KINDS; kind++) c.career->work.done[kind] = 1;
    for (int base = 0; base < BASE_MAX; base++) c.career->visited[base] = true;
    double worst = 0;
    for (int i = 0; i < COUNT_OF(ranks); i++) {
        job_career_promote(&c, ranks[i]);
        const int rank = economy_rank(c.career->economy, c.career->hauled_kg);
        const int crane = job_craft(c.career, JOB_SALVAGE),
                  craft = fleet_may_have(c.career, crane) ? crane : 0;
        double rates[JOB_KINDS];
        int count = 0;
        for (JobKind kind = 0; kind < JOB_KINDS; kind++) {
            if (career_job_terms(c.career, kind)->rank > rank) continue;
            const Takings takings = fly_kind(&c, ranks[i], craft, kind, run->flown);
            rates[count++] = 60 * takings.credits / takings.real_s;
            print_message("%s, %-12s %5.1f min  %6.0f credits  %5.0f a minute\n", ranks[i],
                          JOB_KIND_NAMES[kind], takings.real_s / 60 / run->flown,
                          takings.credits / run->flown, rates[count - 1]);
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
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_job_can_be_flown_and_a_board_has_three_kinds, &run),
        cmocka_unit_test_prestate(no_kind_pays_half_as_much_again_as_the_median, &run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
