#include "sim/jobs/make.h"

#include <string.h>

#include "flight/guidance/trip.h"
#include "math/exact.h"
#include "math/scalar.h"
#include "sim/career/fleet.h"
#include "sim/caves/way.h"
#include "sim/jobs/siting.h"

#define EMERGENCY_HOLD_SHARE 0.6
#define HAND_LANDING_S 90.0 /* of hovering, for each of a sortie's two arrivals */
enum { SITING_TRIES = 4 };

double job_standard_pay(const Terms *terms, double kg, double distance_m) {
    return kg * (terms->pay_per_kg + terms->pay_per_kg_root_km * sqrt(distance_m / 1000));
}

/* Between bases, mostly what one makes and the other needs. Within one, supplies go out to the outposts and
 * their produce comes in. What is on the board already is less likely. */
static double fitness(const Vehicle *vehicle, int good, const JobOrder *order) {
    const Career *career = vehicle->career;
    const Sites *sites = vehicle->world->sites;
    const int from = sites->pads[order->from].base, to = sites->pads[order->to].base;
    const bool made = economy_trade(career->economy, from, good) == TRADE_MAKES;
    const bool needed = economy_trade(career->economy, to, good) == TRADE_NEEDS;
    double fit = from != to ? made + needed : 2.0 * (order->to == sites->bases[to].pad ? made : needed);
    for (int i = 0; i < career->offer_count; i++) fit -= 0.7 * (career->offers[i].good == good);
    return fit;
}

static JobKind kind_of_good(const Good *good) {
    return good->urgent ? JOB_URGENT : good->fragile ? JOB_FRAGILE : JOB_FREIGHT;
}

static int choose_good(Vehicle *vehicle, const JobOrder *order) {
    Career *career = vehicle->career;
    int best = NONE;
    double best_fit = -INFINITY;
    for (int i = 0; i < career->economy->good_count; i++) {
        if (kind_of_good(&career->economy->goods[i]) !=
            (order->kind == JOB_CAVE_SUPPLY ? JOB_FREIGHT : order->kind))
            continue;
        const double fit = fitness(vehicle, i, order) + 1.6 * random_unit(&career->random);
        if (fit > best_fit) {
            best_fit = fit;
            best = i;
        }
    }
    return best;
}

int job_craft(const Career *career, JobKind kind) {
    const CraftForSale *craft = career->economy->craft;
    if (!job_is_slung(kind) || craft[career->fleet.flown].craft.cable_m > 0) return career->fleet.flown;
    int found = NONE;
    for (int i = 0; i < career->economy->craft_count; i++)
        if (craft[i].craft.cable_m > 0 && (found == NONE || fleet_has(career, i))) found = i;
    return found;
}

static Physics physics_for(const Vehicle *vehicle, JobKind kind) {
    const int craft = job_craft(vehicle->career, kind);
    return craft == NONE ? vehicle->physics : fleet_physics(vehicle, craft);
}

typedef struct {
    double out_m, back_m;
} SortieLegs;

static SortieLegs legs_of(const Vehicle *vehicle, const Lot *lot) {
    const Job *job = &lot->job;
    const Pad *pads = vehicle->world->sites->pads;
    const double radius_m = vehicle->physics.body.radius_m;
    const Vec3 last = job->gate_count ? job->gates[job->gate_count - 1] : job->marker;
    return (SortieLegs){geo_distance_m(pads[lot->origin].direction, job->marker, radius_m),
                        geo_distance_m(last, pads[lot->destination].direction, radius_m)};
}

double job_distance_m(const Vehicle *vehicle, const Lot *job) {
    if (!job_is_sortie(job->job.kind)) return world_distance_m(vehicle->world, job->origin, job->destination);
    const SortieLegs legs = legs_of(vehicle, job);
    return legs.out_m + legs.back_m;
}

double job_hauled_kg(const Vehicle *vehicle, const Lot *job) {
    const double load_kg = fmin(job->kg, career_rank(vehicle->career)->counted_kg);
    return (job->job.counts_kg > 0 ? job->job.counts_kg : load_kg) *
           economy_distance_factor(vehicle->career->economy, job_distance_m(vehicle, job));
}

const char *job_title(const Career *career, const Lot *job) {
    return *job->job.title ? job->job.title : career_job_terms(career, job->job.kind)->title;
}

/* From a full tank; INFINITY if that is too little. */
static double fuel_for_kg(const Craft *craft, const Lot *job, double delta_v_m_s) {
    const double fuel_kg =
        (craft->dry_kg + craft->fuel_kg + job->kg) * (1 - exact_exp(-delta_v_m_s / craft->exhaust_m_s));
    return fuel_kg <= craft->fuel_kg ? fuel_kg : INFINITY;
}

/* A sortie's load is reckoned to be aboard for the whole way. */
JobPlan job_plan(const Vehicle *vehicle, const Lot *job) {
    const Physics physics = physics_for(vehicle, job->job.kind);
    const Craft *craft = &physics.craft;
    const double distance_m = job_distance_m(vehicle, job);
    const Pad *pads = vehicle->world->sites->pads;
    const double caves_s =
        way_passage_s(&physics, &pads[job->origin]) + way_passage_s(&physics, &pads[job->destination]);
    if (!job_is_sortie(job->job.kind)) {
        const Trip trip = autopilot_trip(&physics, distance_m, job->kg);
        const double delta_v_m_s = trip.delta_v_m_s + caves_s * physics_gravity_m_s2(&physics);
        return (JobPlan){distance_m, trip.duration_s + caves_s,
                         caves_s > 0 ? fuel_for_kg(craft, job, delta_v_m_s) : trip.fuel_kg};
    }
    const SortieLegs legs = legs_of(vehicle, job);
    const Trip out = autopilot_trip(&physics, legs.out_m, job->kg),
               back = autopilot_trip(&physics, legs.back_m, job->kg);
    const double work_s = career_job_terms(vehicle->career, job->job.kind)->work_s + caves_s;
    const double delta_v_m_s =
        out.delta_v_m_s + back.delta_v_m_s + (work_s + 2 * HAND_LANDING_S) * physics_gravity_m_s2(&physics);
    return (JobPlan){distance_m, out.duration_s + back.duration_s + work_s,
                     fuel_for_kg(craft, job, delta_v_m_s)};
}

static double ease_of(const Career *career, const Job *job) {
    return job->lesson ? career->catalogue->board.lesson_ease : 1;
}

/* A sortie is worth what the pilot could have hauled instead, whichever craft flies it. A craft that
 * is paid at bulk rates stands for that much less. */
static double full_load_kg(const Career *career) {
    double kg = 0;
    for (int i = 0; i < career->economy->craft_count; i++)
        if (career->fleet.craft[i].tenure == TENURE_OWNED)
            kg = fmax(kg, career_capacity_in(career, i) * fmin(career->economy->craft[i].pay_share, 1));
    return kg;
}

static JobTerms terms_for(const Career *career, const JobOrder *order) {
    JobTerms terms = *career_job_terms(career, order->kind);
    if (order->gates) terms.gates = order->gates;
    if (order->radius_m > 0) terms.radius_m = order->radius_m;
    if (order->out_m[0] > 0) memcpy(terms.out_m, order->out_m, sizeof terms.out_m);
    return terms;
}

static void shape_sortie(Career *career, const JobTerms *terms, const Craft *craft, Lot *lot) {
    Job *job = &lot->job;
    const double ease = ease_of(career, job);
    const double room_kg = job_is_slung(job->kind) ? craft->cargo_kg : career_capacity_kg(career);
    const double drawn_kg = random_between(&career->random, terms->kg[0], terms->kg[!job->lesson]);
    if (lot->kg == 0) lot->kg = fmin(10 * ceil(drawn_kg / 10), room_kg);
    job->counts_kg = round(terms->counts * career_rank(career)->counted_kg);
    job->radius_m = job->kind == JOB_RESCUE       ? terms->radius_m / ease
                    : job->kind == JOB_FIELD_DROP ? terms->radius_m
                                                  : terms->radius_m * ease;
    if (job->kind == JOB_SURVEY) job->gate_count = max_int(2, (int)(terms->gates / ease));
}

static bool check_fuel(const Vehicle *vehicle, const Craft *craft, const Lot *lot, Error *error) {
    return job_plan(vehicle, lot).fuel_kg <= craft->fuel_kg * (1 - JOB_FUEL_RESERVE) ||
           error_set(error, "the %s cannot fly it on one tank", craft->name);
}

static bool make_sortie(Vehicle *vehicle, const JobOrder *order, Lot *lot, Error *error) {
    Career *career = vehicle->career;
    const Sites *sites = vehicle->world->sites;
    const JobTerms own_terms = terms_for(career, order), *terms = &own_terms;
    const Physics physics = physics_for(vehicle, order->kind);
    if (job_is_slung(order->kind) && physics.craft.cable_m == 0)
        return error_set(error, "no craft has a cable");
    const Pad *loading = &sites->pads[order->kind == JOB_SALVAGE ? order->to : order->from];
    if (job_is_slung(order->kind) && !sites_pad_has_lift(loading))
        return error_set(error, "%s has no room for a slung load", loading->name);
    shape_sortie(career, terms, &physics.craft, lot);
    const Siting siting = {&physics,
                           sites,
                           terms,
                           &career->random,
                           sites->pads[order->from].direction,
                           sites->pads[order->to].direction,
                           order->at};
    const bool sited = vec3_length(order->at) > 0;
    const bool needs_sun =
        !sited && !order->contract && (terms->needs_sun || career_rank(career)->sunlit_only);
    for (int tries = sited ? 1 : SITING_TRIES * (*order->title ? 4 : 1); tries > 0; tries--) {
        if (!siting_choose(&siting, &lot->job) || (needs_sun && !siting_is_sunlit(vehicle, lot->job.spot)))
            continue;
        return order->contract || check_fuel(vehicle, &physics.craft, lot, error);
    }
    return error_set(error, "there is no level%s ground there, clear of the pads",
                     needs_sun ? ", sunlit" : "");
}

static bool make_delivery(Vehicle *vehicle, const JobOrder *order, Lot *lot, Error *error) {
    const double share = order->kind == JOB_URGENT ? EMERGENCY_HOLD_SHARE : 1;
    if (lot->kg == 0) lot->kg = round(career_capacity_kg(vehicle->career) * share);
    if (lot->good == NONE) lot->good = choose_good(vehicle, order);
    if (lot->good == NONE) return error_set(error, "no good is %s", JOB_KIND_NAMES[order->kind]);
    if (order->contract) lot->job.counts_kg = career_rank(vehicle->career)->counted_kg;
    return order->contract || check_fuel(vehicle, &vehicle->physics.craft, lot, error);
}

static double usual_pay(Vehicle *vehicle, const JobOrder *order, const Lot *lot, double distance_m) {
    Career *career = vehicle->career;
    const Terms *terms = &career->economy->terms;
    const JobKind kind = lot->job.kind;
    double pay =
        job_standard_pay(terms, lot->job.counts_kg > 0 ? full_load_kg(career) : lot->kg, distance_m) *
        career_job_terms(career, kind)->pay * random_between(&career->random, 0.9, 1.15);
    if (career_lot_is_fragile(career, lot)) pay *= terms->fragile_share;
    if (!job_is_sortie(kind)) pay *= 1 + vehicle->world->sites->pads[lot->destination].premium;
    if (kind == JOB_URGENT) pay *= terms->urgent_share;
    if (order->contract) pay *= career->catalogue->board.contract_pay;
    return 5 * round(pay / 5);
}

bool job_make(Vehicle *vehicle, const JobOrder *order, Lot *job, Error *error) {
    Career *career = vehicle->career;
    *job = (Lot){LOT_CONTRACT,     order->good,    order->kg,
                 order->from,      order->to,      order->pay,
                 order->allowed_s, .condition = 1, .job = {order->kind, .lesson = order->lesson}};
    job->job.failure = order->failure;
    memcpy(job->job.title, order->title, sizeof order->title);
    if (!(job_is_sortie(order->kind) ? make_sortie : make_delivery)(vehicle, order, job, error)) return false;
    const JobTerms *terms = career_job_terms(career, order->kind);
    const JobPlan plan = job_plan(vehicle, job);
    if (job->pay == 0) job->pay = usual_pay(vehicle, order, job, plan.distance_m);
    if (job->allowed_s == 0 && terms->slack > 0)
        job->allowed_s =
            10 * ceil((plan.duration_s * terms->slack + terms->grace_s) * ease_of(career, &job->job) / 10);
    return isfinite(job->allowed_s) || error_set(error, "the %s cannot reach it", vehicle->stock.name);
}
