#include "sim/career/career.h"

#include "flight/guidance/autopilot.h"
#include "sim/game.h"
#include "sim/sites/daylight.h"

const Rank *career_rank(const Career *career) {
    return &career->economy.ranks[economy_rank(&career->economy, career->hauled_kg)];
}

const Rank *career_next_rank(const Career *career) {
    const Rank *next = career_rank(career) + 1;
    return next < career->economy.ranks + career->economy.rank_count ? next : NULL;
}

double career_cargo_kg(const Career *career) {
    double kg = 0;
    for (int i = 0; i < career->hold_count; i++) kg += career->hold[i].kg;
    return kg;
}

double career_room_kg(const Career *career) {
    return fmax(0, career_rank(career)->capacity_kg - career_cargo_kg(career));
}

const char *career_lot_name(const Career *career, const Lot *lot) {
    return lot->good == NONE ? "General freight" : career->economy.goods[lot->good].name;
}

bool career_lot_is_fragile(const Career *career, const Lot *lot) {
    return lot->good != NONE && career->economy.goods[lot->good].fragile;
}

Upgrade career_fittings(const Career *career) {
    Upgrade all = {.fuel = 1, .exhaust = 1, .thrust = 1, .pay = 1, .damage = 1, .fuel_price = 1};
    for (int i = 0; i < career->economy.upgrade_count; i++) {
        if (!career->upgrades[i]) continue;
        const Upgrade *upgrade = &career->economy.upgrades[i];
        all.fuel *= upgrade->fuel;
        all.exhaust *= upgrade->exhaust;
        all.thrust *= upgrade->thrust;
        all.pay *= upgrade->pay;
        all.damage *= upgrade->damage;
        all.fuel_price *= upgrade->fuel_price;
    }
    return all;
}

double career_distance_m(const Game *game, int from, int to) {
    const Pad *pads = game->landscape.sites->pads;
    return geo_distance_m(pads[from].direction, pads[to].direction, game->physics.body.radius_m);
}

double career_repeat_share(const Career *career, Route route) {
    double share = 1;
    for (int i = 0; i < career->route_count; i++)
        if (career->routes[i].from == route.from && career->routes[i].to == route.to)
            share *= career->economy.terms.repeat_share;
    return fmax(share, career->economy.terms.repeat_floor);
}

int career_next_stop(const Game *game) {
    const Career *career = game->career;
    int stop = NONE;
    double soonest = INFINITY;
    for (const Lot *lot = career->hold; lot < career->hold + career->hold_count; lot++) {
        if (lot->kind != LOT_CONTRACT) continue;
        const Vec3 there = game->landscape.sites->pads[lot->destination].direction;
        const double turn = geo_arc_rad(game->flight.position, there) - (lot->allowed_s > 0 ? 2 * PI : 0);
        if (turn < soonest) {
            soonest = turn;
            stop = lot->destination;
        }
    }
    return stop;
}

static const char *note_on(const Career *career, const Lot *job) {
    const Good *good = job->good == NONE ? NULL : &career->economy.goods[job->good];
    return good && good->note_count
               ? good->notes[(unsigned)(fmod(fabs(job->pay), 1e6) / 5 + job->destination) %
                             (unsigned)good->note_count]
               : "";
}

JobFacts career_job_facts(const Game *game, const Lot *job) {
    const Career *career = game->career;
    const Pad *pads = game->landscape.sites->pads;
    const double distance_m = career_distance_m(game, job->origin, job->destination);
    const double share = career_repeat_share(career, (Route){job->origin, job->destination});
    return (JobFacts){
        .distance_m = distance_m,
        .bearing_rad = geo_bearing_rad(pads[job->origin].direction, pads[job->destination].direction),
        .pay = round(job->pay * share * career_fittings(career).pay),
        .hauled_kg = job->kg * economy_distance_factor(&career->economy, distance_m),
        .fuel_kg = autopilot_trip(&game->physics, distance_m, job->kg).fuel_kg,
        .repeated = share < 1,
        .first_visit = !career->visited[pads[job->destination].base],
        .note = note_on(career, job),
        .sunlit = daylight_at(game_date_s(game), pads[job->destination].direction),
    };
}
