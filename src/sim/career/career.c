#include "sim/career/career.h"

int career_promotions(const Career *career) {
    return career->awaited_rank ? career->awaited_rank - 1
                                : economy_rank(career->economy, career->hauled_kg + career->waived_kg);
}

const Rank *career_rank(const Career *career) { return &career->economy->ranks[career_promotions(career)]; }

const Rank *career_next_rank(const Career *career) {
    const Rank *next = career_rank(career) + 1;
    return next < career->economy->ranks + career->economy->rank_count ? next : NULL;
}

double career_kg_for(const Career *career, const Rank *rank) { return rank->hauled_kg - career->waived_kg; }

const FixedJob *career_check_ride(const Career *career) {
    const int ride =
        career->awaited_rank ? catalogue_check_ride(career->catalogue, career->awaited_rank) : NONE;
    return ride == NONE ? NULL : &career->catalogue->fixed[ride];
}

bool career_has_charter(const Career *career) {
    for (int i = 0; i < career->catalogue->fixed_count; i++)
        if (career->catalogue->fixed[i].charter && career->work.fixed_done[i]) return true;
    return false;
}

static double sortie_aboard_kg(const Career *career) {
    const Lot *sortie = career_sortie(career);
    if (!sortie || job_is_slung(sortie->job.kind)) return 0;
    return sortie->job.kind == JOB_FIELD_DROP && career->work.progress.stage == STAGE_RETURN ? 0 : sortie->kg;
}

double career_cargo_kg(const Career *career) {
    double kg = sortie_aboard_kg(career);
    for (int i = 0; i < career->hold_count; i++) kg += career->hold[i].kg;
    return kg;
}

double career_capacity_in(const Career *career, int craft) {
    return fmin(career_rank(career)->capacity_kg, career->economy->craft[craft].craft.cargo_kg);
}

double career_capacity_kg(const Career *career) { return career_capacity_in(career, career->fleet.flown); }

double career_room_kg(const Career *career) {
    const Lot *sortie = career_sortie(career);
    const double slung_kg = sortie && job_is_slung(sortie->job.kind) ? sortie->kg : 0;
    return fmax(0, career_capacity_kg(career) - career_cargo_kg(career) - slung_kg);
}

bool career_check_no_sortie(const Career *career, Error *error) {
    const Lot *sortie = career_sortie(career);
    return !sortie ||
           error_set(error, "finish the %s first, or abandon it", JOB_KIND_NAMES[sortie->job.kind]);
}

bool career_autopilot_came_near(const Career *career, Vec3 position) {
    const double hand_flown_m = 100;
    return vec3_distance(career->autopilot_left, position) < hand_flown_m;
}

const char *career_lot_name(const Career *career, const Lot *lot) {
    if (job_is_sortie(lot->job.kind)) return career_job_terms(career, lot->job.kind)->load;
    return lot->good == NONE ? "General freight" : career->economy->goods[lot->good].name;
}

bool career_lot_is_fragile(const Career *career, const Lot *lot) {
    return lot->good != NONE && career->economy->goods[lot->good].fragile;
}

bool career_has_upgrade(const Career *career, int craft, int upgrade) {
    return career->papers[upgrade] || career->fleet.craft[craft].parts[upgrade];
}

Upgrade career_fittings(const Career *career) { return career_fittings_of(career, career->fleet.flown); }

Upgrade career_fittings_of(const Career *career, int craft) {
    Upgrade all = {.fuel = 1, .exhaust = 1, .thrust = 1, .damage = 1, .fuel_price = 1};
    all.pay = career->economy->craft[craft].pay_share;
    for (int i = 0; i < career->economy->upgrade_count; i++) {
        if (!career_has_upgrade(career, craft, i)) continue;
        const Upgrade *upgrade = &career->economy->upgrades[i];
        all.fuel *= upgrade->fuel;
        all.exhaust *= upgrade->exhaust;
        all.thrust *= upgrade->thrust;
        all.pay *= upgrade->pay;
        all.damage *= upgrade->damage;
        all.fuel_price *= upgrade->fuel_price;
    }
    return all;
}

/* Bulk rates are for what goes by its mass. */
double career_pay_factor(const Career *career, const Lot *lot) {
    const double rate = career->economy->craft[career->fleet.flown].pay_share;
    return career_fittings(career).pay / (lot->job.counts_kg > 0 && rate > 0 ? fmin(rate, 1) : 1);
}

int career_runs_of(const Career *career, Route route) {
    int runs = 0;
    for (int i = 0; i < career->route_count; i++)
        runs += career->routes[i].from == route.from && career->routes[i].to == route.to;
    return runs;
}

double career_repeat_share(const Career *career, int runs) {
    double share = 1;
    for (int i = 0; i < runs; i++) share *= career->economy->terms.repeat_share;
    return fmax(share, career->economy->terms.repeat_floor);
}
