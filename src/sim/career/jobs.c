#include "sim/career/jobs.h"

#include "flight/guidance/autopilot.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "sim/sites/daylight.h"

#define LOCAL_M 35000.0
#define FUEL_RESERVE 0.06 /* of the tank, for landing by hand */
#define SHADOW_MARGIN_RAD 0.03
#define EMERGENCY_CHANCE 0.3
#define EMERGENCY_SLACK 1.15 /* on the autopilot's time */
#define EMERGENCY_GRACE_S 75.0
enum {
    LOCAL_JOBS = 3,
    EMERGENCY_PADS = 8 /* the nearest */,
    PLAIN_FLIGHTS = 2 /* a new pilot's, with no emergency and nothing fragile */
};

typedef struct {
    int pad;
    double distance_m;
} JobDestination;

typedef struct {
    JobDestination items[PAD_MAX]; /* nearest first */
    int count;
} JobDestinations;

double jobs_standard_pay(const Terms *terms, double kg, double distance_m) {
    return kg * (terms->pay_per_kg + terms->pay_per_kg_root_km * sqrt(distance_m / 1000));
}

static int pick(Random *random, int count) { return (int)(random_unit(random) * count); }

static void find_destinations(const Vehicle *vehicle, JobDestinations *found) {
    const Career *career = vehicle->career;
    const Sites *sites = vehicle->world->sites;
    const Rank *rank = career_rank(career);
    found->count = 0;
    for (int pad = 0; pad < sites->pad_count; pad++) {
        if (pad == career->pad || sites->pads[pad].base == NONE) continue;
        const double distance_m = world_distance_m(vehicle->world, career->pad, pad);
        const double fuel_kg =
            autopilot_trip(&vehicle->physics, distance_m, career_capacity_kg(career)).fuel_kg;
        if (fuel_kg > vehicle->physics.craft.fuel_kg * (1 - FUEL_RESERVE)) continue;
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

/* Between bases, mostly what one makes and the other needs. Within one, supplies go out to the outposts and
 * their produce comes in. What is on the board already is less likely. */
static double fitness(const Vehicle *vehicle, int good, int destination) {
    const Career *career = vehicle->career;
    const Sites *sites = vehicle->world->sites;
    const int from = sites->pads[career->pad].base, to = sites->pads[destination].base;
    const bool made = economy_trade(career->economy, from, good) == TRADE_MAKES;
    const bool needed = economy_trade(career->economy, to, good) == TRADE_NEEDS;
    double fit = from != to ? made + needed : 2.0 * (destination == sites->bases[to].pad ? made : needed);
    for (int i = 0; i < career->offer_count; i++) fit -= 0.7 * (career->offers[i].good == good);
    return fit;
}

static int choose_good(Vehicle *vehicle, int destination, bool urgent) {
    Career *career = vehicle->career;
    int best = NONE;
    double best_fit = -INFINITY;
    for (int i = 0; i < career->economy->good_count; i++) {
        const Good *good = &career->economy->goods[i];
        if (good->urgent != urgent || (good->fragile && career->flight_count < PLAIN_FLIGHTS)) continue;
        const double fit = fitness(vehicle, i, destination) + 1.6 * random_unit(&career->random);
        if (fit > best_fit) {
            best_fit = fit;
            best = i;
        }
    }
    return best;
}

/* Following the Sun's rays over the ground is slow, so only pads that are about to be offered are checked. */
static bool is_in_shadow(const Vehicle *vehicle, int pad) {
    const Vec3 position = vehicle->world->sites->pads[pad].position, up = vec3_unit(position);
    const Vec3 lower_sun = vec3_unit(vec3_add_scaled(vehicle_ephemeris(vehicle).sun, up, -SHADOW_MARGIN_RAD));
    return daylight_share(vehicle->ground, vec3_add(position, up), lower_sun) < 1;
}

static void post(Vehicle *vehicle, JobDestination to, double hold_share, bool urgent) {
    Career *career = vehicle->career;
    if (career_rank(career)->sunlit_only && is_in_shadow(vehicle, to.pad)) return;
    const Terms *terms = &career->economy->terms;
    Lot job = {LOT_CONTRACT,
               choose_good(vehicle, to.pad, urgent),
               round(career_capacity_kg(career) * hold_share),
               career->pad,
               to.pad,
               .condition = 1};
    job.pay = jobs_standard_pay(terms, job.kg, to.distance_m) * random_between(&career->random, 0.9, 1.15);
    if (career_lot_is_fragile(career, &job)) job.pay *= terms->fragile_share;
    if (urgent) {
        const double duration_s = autopilot_trip(&vehicle->physics, to.distance_m, job.kg).duration_s;
        job.pay *= terms->urgent_share;
        job.allowed_s = 10 * ceil((duration_s * EMERGENCY_SLACK + EMERGENCY_GRACE_S) / 10);
    }
    job.pay = 5 * round(job.pay / 5);
    career->offers[career->offer_count++] = job;
}

/* Most long runs end at a base's main pad. */
static JobDestination favour_base(Vehicle *vehicle, const JobDestinations *destinations, int chosen) {
    const Sites *sites = vehicle->world->sites;
    const Career *career = vehicle->career;
    const int main_pad = sites->bases[sites->pads[destinations->items[chosen].pad].base].pad;
    bool unposted = true;
    for (int i = 0; i < career->offer_count; i++) unposted &= career->offers[i].destination != main_pad;
    for (int i = 0; unposted && i < destinations->count; i++)
        if (destinations->items[i].pad == main_pad) return destinations->items[i];
    return destinations->items[chosen];
}

/* The nearest pad always has a full load waiting. The other jobs are spread from there out to the rank's
 * reach, and some are part loads, which can be flown together. */
void jobs_post(Vehicle *vehicle) {
    static const double hold_shares[] = {1, 1, 1, 0.6, 0.4};
    Career *career = vehicle->career;
    Random *random = &career->random;
    career->offer_count = 0;
    career->offers_s = vehicle_time_s(vehicle);
    JobDestinations destinations;
    find_destinations(vehicle, &destinations);
    int next = 0;
    while (next < destinations.count && !career->offer_count)
        post(vehicle, destinations.items[next++], 1, false);
    if (!career->offer_count) return;

    const int local = count_within(&destinations, LOCAL_M),
              reached = count_within(&destinations, career_rank(career)->reach_m);
    for (; next < local && next < LOCAL_JOBS; next++)
        post(vehicle, destinations.items[next], hold_shares[pick(random, COUNT_OF(hold_shares))], false);
    if (local > next) next = local;
    for (int left = OFFER_MAX - 1 - career->offer_count; left > 0 && next < reached; left--) {
        const int band = (reached - next + left - 1) / left;
        const JobDestination to = favour_base(vehicle, &destinations, next + pick(random, band));
        post(vehicle, to, hold_shares[pick(random, left > 2 ? COUNT_OF(hold_shares) : 1)], false);
        next += band;
    }
    if (career->flight_count >= PLAIN_FLIGHTS && random_unit(random) < EMERGENCY_CHANCE)
        post(vehicle, destinations.items[pick(random, clamp_int(reached, 1, EMERGENCY_PADS))], 0.6, true);
}

static const char *note_on(const Career *career, const Lot *job) {
    const Good *good = job->good == NONE ? NULL : &career->economy->goods[job->good];
    return good && good->note_count
               ? good->notes[(unsigned)(fmod(fabs(job->pay), 1e6) / 5 + job->destination) %
                             (unsigned)good->note_count]
               : "";
}

JobFacts jobs_facts(const Vehicle *vehicle, const Lot *job) {
    const Career *career = vehicle->career;
    const Pad *pads = vehicle->world->sites->pads;
    const double distance_m = world_distance_m(vehicle->world, job->origin, job->destination);
    const double share =
        career_repeat_share(career, career_runs_of(career, (Route){job->origin, job->destination}));
    return (JobFacts){
        .distance_m = distance_m,
        .bearing_rad = geo_bearing_rad(pads[job->origin].direction, pads[job->destination].direction),
        .pay = round(job->pay * share * career_fittings(career).pay),
        .hauled_kg = job->kg * share * economy_distance_factor(career->economy, distance_m),
        .fuel_kg = autopilot_trip(&vehicle->physics, distance_m, job->kg).fuel_kg,
        .repeated = share < 1,
        .first_visit = !career->visited[pads[job->destination].base],
        .note = note_on(career, job),
        .sunlit = daylight_at(vehicle_date_s(vehicle), pads[job->destination].direction),
    };
}
