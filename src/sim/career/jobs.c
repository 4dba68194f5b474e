#include "sim/career/jobs.h"

#include "flight/guidance/trip.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "sim/career/fleet.h"
#include "sim/fleet/fuel.h"
#include "sim/jobs/make.h"
#include "sim/jobs/mishap.h"
#include "sim/jobs/siting.h"
#include "sim/sites/daylight.h"
#include "sim/story/posting.h"
#include "sim/story/story.h"

#define LOCAL_M 35000.0
enum { DELIVERIES = 6, LOCAL_JOBS = 3, EMERGENCY_PADS = 8 /* the nearest */ };
enum { LEAST_KINDS = 3, SORTIE_PADS_TRIED = 3 };

typedef struct {
    int pad;
    double distance_m;
} JobDestination;

typedef struct {
    JobDestination items[PAD_MAX]; /* nearest first */
    int count;
} JobDestinations;

static int pick(Random *random, int count) { return (int)(random_unit(random) * count); }

/* Those under a roof, or all the others. */
static void find_destinations(const Vehicle *vehicle, bool caves, JobDestinations *found) {
    const Career *career = vehicle->career;
    const Sites *sites = vehicle->world->sites;
    const Rank *rank = career_rank(career);
    found->count = 0;
    for (int pad = 0; pad < sites->pad_count; pad++) {
        if (pad == career->pad || (sites->pads[pad].kind == PAD_CAVE) != caves ||
            !sites_pad_suits(&sites->pads[pad], career_promotions(career), &vehicle->physics.craft))
            continue;
        const double distance_m = world_distance_m(vehicle->world, career->pad, pad);
        const double fuel_kg =
            autopilot_trip(&vehicle->physics, distance_m, career_capacity_kg(career)).fuel_kg;
        if (fuel_kg > vehicle->physics.craft.fuel_kg * (1 - JOB_FUEL_RESERVE)) continue;
        if (rank->sunlit_only && !daylight_at(vehicle_date_s(vehicle), sites->pads[pad].direction)) continue;
        int place = found->count++;
        for (; place > 0 && found->items[place - 1].distance_m > distance_m; place--)
            found->items[place] = found->items[place - 1];
        found->items[place] = (JobDestination){pad, distance_m};
    }
}

static int count_within(const JobDestinations *destinations, double distance_m) {
    int count = 0;
    while (count < destinations->count && destinations->items[count].distance_m <= distance_m) count++;
    return count;
}

static bool is_open(const Career *career, JobKind kind) {
    const JobTerms *terms = career_job_terms(career, kind);
    return career_promotions(career) >= terms->rank && career->flight_count >= terms->after_flights;
}

static bool is_new(const Career *career, JobKind kind) {
    return kind != JOB_FREIGHT && !career->work.done[kind];
}

/* The story teaches each kind. The board does so only for a pilot who has left the story behind. */
static bool wants_lesson(const Career *career, JobKind kind) {
    return is_open(career, kind) && is_new(career, kind) && !story_will_teach(career, kind);
}

/* Whether a kind comes up by its own chance. One that is new waits for its lesson. */
static bool comes_up(Career *career, JobKind kind) {
    return is_open(career, kind) && !is_new(career, kind) &&
           random_unit(&career->random) < career_job_terms(career, kind)->chance;
}

static bool has_craft_for(const Career *career, JobKind kind) {
    const int craft = job_craft(career, kind);
    return craft != NONE && fleet_has(career, craft);
}

static bool is_posted(const Career *career, JobKind kind) {
    for (int i = 0; i < career->offer_count; i++)
        if (career->offers[i].job.kind == kind) return true;
    return false;
}

static bool post_order(Vehicle *vehicle, const JobOrder *order) {
    Career *career = vehicle->career;
    if (career->offer_count == OFFER_MAX ||
        !job_make(vehicle, order, &career->offers[career->offer_count], &(Error){0}))
        return false;
    career->offer_count++;
    return true;
}

/* Following the Sun's rays over the ground is slow, so only pads that are about to be offered are checked. A
 * `hold_share` of 0 is the kind's usual load. */
static bool post(Vehicle *vehicle, JobKind kind, int pad, double hold_share) {
    Career *career = vehicle->career;
    if (career_rank(career)->sunlit_only &&
        !siting_is_sunlit(vehicle, vehicle->world->sites->pads[pad].position))
        return false;
    JobOrder order = job_order(kind, career->pad, pad);
    order.kg = round(career_capacity_kg(career) * hold_share);
    order.lesson = is_new(career, kind);
    if (!order.lesson) order.failure = mishap_draw(career);
    return post_order(vehicle, &order);
}

static void post_delivery(Vehicle *vehicle, JobDestination to, double hold_share) {
    post(vehicle, comes_up(vehicle->career, JOB_FRAGILE) ? JOB_FRAGILE : JOB_FREIGHT, to.pad, hold_share);
}

/* Most long runs end at a base's main pad in place of an outpost. */
static JobDestination favour_base(Vehicle *vehicle, const JobDestinations *destinations, int chosen) {
    const Sites *sites = vehicle->world->sites;
    const Career *career = vehicle->career;
    const int main_pad = sites->bases[sites->pads[destinations->items[chosen].pad].base].pad;
    if (sites->pads[destinations->items[chosen].pad].kind != PAD_PAVED) return destinations->items[chosen];
    bool unposted = true;
    for (int i = 0; i < career->offer_count; i++) unposted &= career->offers[i].destination != main_pad;
    for (int i = 0; unposted && i < destinations->count; i++)
        if (destinations->items[i].pad == main_pad) return destinations->items[i];
    return destinations->items[chosen];
}

/* One of the ledges, roofs and fields from `first` up to `end`; `first` if there is none. */
static int favour_remote(Vehicle *vehicle, const JobDestinations *destinations, int first, int end) {
    int remote[PAD_MAX], count = 0;
    for (int i = first; i < end; i++)
        if (vehicle->world->sites->pads[destinations->items[i].pad].kind != PAD_PAVED) remote[count++] = i;
    return count ? remote[pick(&vehicle->career->random, count)] : first;
}

/* The nearest pad always has a full load waiting. The other jobs are spread from there out to the rank's
 * reach, and some are part loads, which can be flown together. */
static void post_deliveries(Vehicle *vehicle, const JobDestinations *destinations) {
    static const double hold_shares[] = {1, 1, 1, 0.6, 0.4};
    Career *career = vehicle->career;
    Random *random = &career->random;
    int next = 0;
    while (next < destinations->count && !career->offer_count)
        post(vehicle, JOB_FREIGHT, destinations->items[next++].pad, 1);
    if (!career->offer_count) return;

    const int local = count_within(destinations, LOCAL_M),
              reached = count_within(destinations, career_rank(career)->reach_m);
    for (; next < local && next < LOCAL_JOBS; next++) {
        const int chosen = next == LOCAL_JOBS - 1 ? favour_remote(vehicle, destinations, next, local) : next;
        post_delivery(vehicle, destinations->items[chosen], hold_shares[pick(random, COUNT_OF(hold_shares))]);
    }
    if (local > next) next = local;
    for (int left = DELIVERIES - career->offer_count; left > 0 && next < reached; left--) {
        const int band = (reached - next + left - 1) / left;
        const JobDestination to = favour_base(vehicle, destinations, next + pick(random, band));
        post_delivery(vehicle, to, hold_shares[pick(random, left > 2 ? COUNT_OF(hold_shares) : 1)]);
        next += band;
    }
    if (comes_up(career, JOB_URGENT))
        post(vehicle, JOB_URGENT,
             destinations->items[pick(random, clamp_int(reached, 1, EMERGENCY_PADS))].pad, 0);
}

/* A sortie ends at a paved pad among the farther half of those within reach. A lesson, or one that finds no
 * ground there, ends here. */
static bool post_sortie(Vehicle *vehicle, JobKind kind, const JobDestinations *destinations) {
    Career *career = vehicle->career;
    const Pad *pads = vehicle->world->sites->pads;
    if (job_craft(career, kind) != career->fleet.flown && !sites_pad_has_lift(&pads[career->pad]))
        return false; /* there is no hangar to change craft in */
    const int reached = count_within(
        destinations, fmin(career_rank(career)->reach_m, career_job_terms(career, kind)->reach_m));
    for (int i = 0; i < SORTIE_PADS_TRIED && reached && !is_new(career, kind); i++) {
        const int pad = destinations->items[reached - 1 - pick(&career->random, (reached + 1) / 2)].pad;
        if (sites_pad_has_lift(&pads[pad]) && post(vehicle, kind, pad, 0)) return true;
    }
    return sites_pad_has_lift(&pads[career->pad]) && post(vehicle, kind, career->pad, 0);
}

/* First those that the pilot has yet to learn, then others by chance. One that needs a craft that the pilot
 * lacks takes only a place that is left over, and is always its kind's lesson. */
static void post_sorties(Vehicle *vehicle, const JobDestinations *destinations) {
    enum { SORTIE_KINDS = JOB_KINDS - JOB_FIELD_DROP };
    Career *career = vehicle->career;
    int left = career->catalogue->board.sorties;
    for (JobKind kind = JOB_FIELD_DROP; kind < JOB_KINDS && left; kind++)
        if (wants_lesson(career, kind) && has_craft_for(career, kind))
            left -= post_sortie(vehicle, kind, destinations);
    const int first = pick(&career->random, SORTIE_KINDS);
    for (int i = 0; i < SORTIE_KINDS && left; i++) {
        const JobKind kind = (JobKind)(JOB_FIELD_DROP + (first + i) % SORTIE_KINDS);
        if (has_craft_for(career, kind) && comes_up(career, kind))
            left -= post_sortie(vehicle, kind, destinations);
    }
    const JobKind kind = (JobKind)(JOB_FIELD_DROP + first);
    const int craft = job_craft(career, kind);
    if (left && is_open(career, kind) && !story_will_teach(career, kind) && craft != NONE &&
        !fleet_has(career, craft) && fleet_may_have(career, craft))
        post_sortie(vehicle, kind, destinations);
}

/* To one of the three nearest caves within reach. A lesson goes to the nearest. */
static void post_cave_supply(Vehicle *vehicle) {
    Career *career = vehicle->career;
    if (!is_open(career, JOB_CAVE_SUPPLY)) return;
    JobDestinations caves;
    find_destinations(vehicle, true, &caves);
    const int reached = min_int(count_within(&caves, career_rank(career)->reach_m), 3);
    if (reached && is_new(career, JOB_CAVE_SUPPLY))
        post(vehicle, JOB_CAVE_SUPPLY, caves.items[0].pad, 0);
    else if (reached && comes_up(career, JOB_CAVE_SUPPLY))
        post(vehicle, JOB_CAVE_SUPPLY, caves.items[pick(&career->random, reached)].pad, 0);
}

static int count_kinds(const Career *career) {
    int kinds = 0;
    for (JobKind kind = 0; kind < JOB_KINDS; kind++)
        kinds += is_posted(career, kind) && has_craft_for(career, kind);
    return kinds;
}

/* Fragile and urgent loads can always go to the nearest pad: as lessons, or to make up a choice. */
static void post_missing_kinds(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    for (JobKind kind = JOB_FRAGILE; kind <= JOB_URGENT && career->offer_count; kind++)
        if (is_open(career, kind) && !is_posted(career, kind) &&
            (wants_lesson(career, kind) || count_kinds(career) < LEAST_KINDS))
            post(vehicle, kind, career->offers[0].destination, 0);
}

/* Nobody flies empty to the next contract: one load goes to its pad, or as near as the rank's reach allows.
 */
static void post_lead(Vehicle *vehicle, const JobDestinations *destinations) {
    const Career *career = vehicle->career;
    const int goal = story_next_pad(career),
              reached = count_within(destinations, career_rank(career)->reach_m);
    if (goal == NONE) return;
    int best = career->pad;
    for (const JobDestination *to = destinations->items; to < destinations->items + reached; to++)
        if (world_distance_m(vehicle->world, to->pad, goal) < world_distance_m(vehicle->world, best, goal))
            best = to->pad;
    for (const Lot *offer = career->offers; offer < career->offers + career->offer_count; offer++)
        if (offer->destination == best && !job_is_sortie(offer->job.kind)) return;
    if (best != career->pad) post(vehicle, JOB_FREIGHT, best, 1);
}

void jobs_post(Vehicle *vehicle) {
    Career *career = vehicle->career;
    career->offer_count = 0;
    career->offers_s = vehicle_time_s(vehicle);
    const Sites *sites = vehicle->world->sites;
    if (sites->bases[sites->pads[career->pad].base].lacks_board) return;
    JobDestinations destinations;
    find_destinations(vehicle, false, &destinations);
    post_deliveries(vehicle, &destinations);
    if (career->offer_count) post_sorties(vehicle, &destinations);
    posting_add_fixed(vehicle);
    post_missing_kinds(vehicle);
    post_lead(vehicle, &destinations);
    post_cave_supply(vehicle);
}

static const char *note_on(const Career *career, const Lot *job) {
    if (story_source(career, job)) return story_source(career, job)->note;
    const JobTerms *terms = career_job_terms(career, job->job.kind);
    const Good *good = job->good == NONE ? NULL : &career->economy->goods[job->good];
    const unsigned draw = (unsigned)(fmod(fabs(job->pay), 1e6) / 5 + job->destination);
    if (good) return good->note_count ? good->notes[draw % (unsigned)good->note_count] : "";
    return terms->note_count ? terms->notes[draw % (unsigned)terms->note_count] : "";
}

JobFacts jobs_facts(const Vehicle *vehicle, const Lot *job) {
    const Career *career = vehicle->career;
    const Pad *pads = vehicle->world->sites->pads;
    const JobPlan plan = job_plan(vehicle, job);
    const Vec3 place = job_is_sortie(job->job.kind) ? job->job.marker : pads[job->destination].position;
    const double share =
        career_repeat_share(career, career_runs_of(career, (Route){job->origin, job->destination}));
    return (JobFacts){
        .place = place,
        .distance_m = plan.distance_m,
        .bearing_rad = geo_bearing_rad(pads[job->origin].direction, place),
        .pay = round(job->pay * share * career_pay_factor(career, job)),
        .hauled_kg = share * job_hauled_kg(vehicle, job),
        .fuel_kg = job_is_sortie(job->job.kind) || sites_pad_is_underground(&pads[job->destination]) ||
                           sites_pad_is_underground(&pads[job->origin])
                       ? plan.fuel_kg
                       : fuel_hop_kg(career, &vehicle->physics, plan.distance_m, job->kg),
        .repeated = share < 1,
        .first_visit = !career->visited[pads[job->destination].base],
        .note = note_on(career, job),
        .sunlit = daylight_at(vehicle_date_s(vehicle), vec3_unit(place)),
    };
}
