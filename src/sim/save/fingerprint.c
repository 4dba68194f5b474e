#include "sim/save/fingerprint.h"

#include <limits.h>

static const char *const PART_NAMES[PART_COUNT] = {"terrain", "gazetteer", "craft",
                                                   "body",    "bases",     "economy"};

#define FIGURES(archive, ...)                                                                                \
    archive_numbers(archive, "", (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})), 0)
#define XYZ(v) (v).x, (v).y, (v).z

static void hash_name(Archive hash, const char *name) {
    for (; *name; name++) FIGURES(hash, (unsigned char)*name);
}

static void hash_craft(Archive hash, const Craft *c) {
    FIGURES(hash, c->dry_kg, c->fuel_kg, c->cargo_kg, c->thrust_n, c->exhaust_m_s, c->fore_n, c->side_n,
            c->turn_rad_s2, c->turn_rad_s, c->lean_rad, c->computer, c->spin_half_life_s, XYZ(c->hull_low),
            XYZ(c->hull_high), XYZ(c->hip), XYZ(c->foot), c->leg_rad_s, c->leg_damping, c->foot_friction,
            c->drag_m2, c->parachute_m2, c->parachute_limit_n, c->parachute_limit_m_s, c->push_lean_rad,
            c->probe_m);
    for (int i = 0; i < CRAFT_GEARS; i++) FIGURES(hash, c->gears[i]);
    if (c->lag_s > 0 || c->cable_m > 0) FIGURES(hash, c->lag_s, c->cable_m, XYZ(c->winch));
}

static void hash_bases(Archive hash, const Sites *sites) {
    for (const Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++) {
        hash_name(hash, pad->name);
        FIGURES(hash, pad->kind, pad->base, XYZ(pad->direction), pad->radius_m, pad->levelled_m,
                pad->heading_rad);
        FIGURES(hash, pad->least_rank, pad->premium);
    }
    for (const Base *b = sites->bases; b < sites->bases + sites->base_count; b++) {
        if (!b->founded) continue;
        hash_name(hash, b->founder);
        FIGURES(hash, b->modules, sites->pads[b->pad].lacks_lift, b->lacks_board, b->served, b->fuel_markup,
                b->spread_cut, b->income);
    }
    for (const Structure *s = sites->structures; s < sites->structures + sites->structure_count; s++)
        FIGURES(hash, s->kind, XYZ(s->position), s->attitude.w, XYZ(s->attitude), XYZ(s->size_m));
}

static void hash_part(Archive hash, const Landmarks *landmarks, const LandmarkPart *part) {
    const Movement *movement = &part->movement;
    FIGURES(hash, (double)(part->solids - landmarks->solids), part->solid_count, part->deliveries,
            XYZ(part->rest.position), part->rest.attitude.w, XYZ(part->rest.attitude), movement->kind,
            XYZ(movement->by), movement->period_s, movement->phase);
    for (int i = 0; movement->track && i < movement->track->count; i++)
        FIGURES(hash, XYZ(movement->track->corners[i]));
}

static void hash_landmarks(Archive hash, const Landmarks *landmarks) {
    for (const Solid *solid = landmarks->solids; solid < landmarks->solids + landmarks->solid_count;
         solid++) {
        const Obstacle *o = &solid->shape;
        FIGURES(hash, solid->kind, o->shape, XYZ(o->centre), o->attitude.w, XYZ(o->attitude),
                XYZ(o->half_size), o->wall_m);
    }
    for (const Landmark *landmark = landmarks->items; landmark < landmarks->items + landmarks->count;
         landmark++) {
        FIGURES(hash, landmark->pad);
        for (int i = 0; i < landmark->part_count; i++) hash_part(hash, landmarks, &landmark->parts[i]);
    }
}

static void hash_economy(Archive hash, const Economy *economy, int base_count) {
    const Terms *t = &economy->terms;
    FIGURES(hash, t->starting_credits, t->pay_per_kg, t->pay_per_kg_root_km, t->freight_share,
            t->fragile_share, t->urgent_share, t->late_share, t->autopilot_share, t->repeat_share,
            t->repeat_floor, t->landing_bonus, t->first_visit_bonus, t->bonus_distance_m[0],
            t->bonus_distance_m[1], t->gentle_m_s, t->fuel_per_kg, t->rescue_fee, t->rescue_share,
            t->crash_fee, t->crash_share, t->market_depth_kg, t->market_recovery_s, t->market_spread,
            t->aided_share, t->cruise_share);
    FIGURES(hash, t->fuel_margin, t->fuel_return_share, t->wear_from_m_s, t->wear_at_limit,
            t->worn_limit_share, t->repair_price, t->credits_at_risk, t->loads_at_risk);
    for (const Good *good = economy->goods; good < economy->goods + economy->good_count; good++) {
        hash_name(hash, good->name);
        FIGURES(hash, good->price_per_kg, good->fragile, good->urgent, good->propellant);
        for (int base = 0; base < base_count; base++)
            FIGURES(hash, economy_trade(economy, base, (int)(good - economy->goods)));
    }
    for (const Rank *rank = economy->ranks; rank < economy->ranks + economy->rank_count; rank++) {
        hash_name(hash, rank->name);
        FIGURES(hash, rank->hauled_kg, rank->capacity_kg, rank->counted_kg, rank->reserve_s, rank->reach_m,
                rank->sunlit_only);
    }
    for (const Upgrade *u = economy->upgrades; u < economy->upgrades + economy->upgrade_count; u++) {
        hash_name(hash, u->name);
        FIGURES(hash, u->price, u->rank, u->fuel, u->exhaust, u->thrust, u->pay, u->damage, u->fuel_price,
                u->papers);
    }
    for (const CraftForSale *sale = economy->craft; sale < economy->craft + economy->craft_count; sale++) {
        hash_name(hash, sale->name);
        hash_craft(hash, &sale->craft);
        FIGURES(hash, sale->price, sale->rank, sale->pay_share, sale->parts_share);
    }
    for (const Paint *paint = economy->paints; paint < economy->paints + economy->paint_count; paint++) {
        hash_name(hash, paint->name);
        FIGURES(hash, paint->price, paint->rank);
    }
}

static void hash_jobs(Archive hash, const JobCatalogue *catalogue) {
    const BoardTerms *b = &catalogue->board;
    FIGURES(hash, b->sorties, b->lesson_ease, b->forfeit_share, b->contract_pay, b->failure_rank,
            b->failure_chance, b->failure_pay);
    for (const JobTerms *t = catalogue->kinds; t < catalogue->kinds + JOB_KINDS; t++)
        FIGURES(hash, t->rank, t->after_flights, t->chance, t->pay, t->counts, t->bonus, t->kg[0], t->kg[1],
                t->reach_m, t->out_m[0], t->out_m[1], t->radius_m, t->land_within_m, t->work_s, t->slack,
                t->grace_s, t->needs_sun, t->gates, t->gate_spacing_m, t->size_m[0], t->size_m[1],
                t->size_m[2]);
    for (const FixedJob *job = catalogue->fixed; job < catalogue->fixed + catalogue->fixed_count; job++) {
        const JobOrder *o = &job->order;
        hash_name(hash, o->title);
        FIGURES(hash, job->rank, o->kind, o->from, o->to, XYZ(o->at), o->good, o->kg, o->pay, o->allowed_s,
                o->failure, o->lesson);
        FIGURES(hash, job->role, job->after, job->lends, job->charter, job->founding, job->least_score,
                o->gates, o->radius_m, o->out_m[0], o->out_m[1]);
    }
}

static void hash_founding(Archive hash, const Modules *modules) {
    const FoundingTerms *t = &modules->terms;
    FIGURES(hash, t->price, t->most, t->apart_m, t->level_m, t->steepest_rad, t->apron_m[0], t->apron_m[1],
            t->fuel_markup);
    for (const Module *m = modules->items; m < modules->items + modules->count; m++) {
        hash_name(hash, m->name);
        hash_name(hash, m->trade);
        FIGURES(hash, m->price, m->kg, m->foundation_m[0], m->foundation_m[1], m->needs, m->lift, m->board,
                m->freighters, m->fuel_cut, m->spread_cut, m->premium, m->income);
    }
}

Fingerprint fingerprint_of(const Vehicle *vehicle) {
    const World *world = vehicle->world;
    const Body *body = &world->scenario.body;
    ArchivePass craft = {ARCHIVE_HASH}, planet = craft, bases = craft, economy = craft;
    hash_craft((Archive){&craft}, &vehicle->stock);
    FIGURES((Archive){&planet}, body->radius_m, body->gm_m3_s2, body->rotation_rad_s, body->air_density_kg_m3,
            body->air_scale_height_m, body->air_top_m);
    hash_bases((Archive){&bases}, world->sites);
    hash_craft((Archive){&bases}, &world->freighter);
    hash_landmarks((Archive){&bases}, world->landmarks);
    if (vehicle->career) hash_economy((Archive){&economy}, world->economy, world->sites->base_count);
    if (vehicle->career) hash_jobs((Archive){&economy}, world->catalogue);
    if (vehicle->career) hash_founding((Archive){&economy}, world->modules);
    return (Fingerprint){FLIGHT_VERSION,
                         world->detail,
                         {terrain_fingerprint(world->terrain), terrain_gazetteer_fingerprint(world->terrain),
                          craft.hash, planet.hash, bases.hash, economy.hash}};
}

void fingerprint_describe(Archive archive, Fingerprint *fingerprint) {
    archive_int(archive, "simulation", &fingerprint->simulation, 0, INT_MAX);
    archive_bool(archive, "detail", &fingerprint->detail);
    for (int part = 0; part < PART_COUNT; part++)
        archive_bits(archive, PART_NAMES[part], &fingerprint->parts[part]);
}

bool fingerprint_check(const Fingerprint *then, const Fingerprint *now, Error *error) {
    if (then->simulation != now->simulation)
        return error_set(error, "it was flown on version %d of the simulation, and this is version %d",
                         then->simulation, now->simulation);
    if (then->parts[PART_TERRAIN] != now->parts[PART_TERRAIN])
        return error_set(error, "it was flown on other terrain: %s",
                         then->detail == now->detail ? "give the same --terrain packs, or install them"
                         : then->detail              ? "give --detail on"
                                                     : "give --detail off");
    for (int part = 0; part < PART_COUNT; part++)
        if (then->parts[part] != now->parts[part])
            return error_set(error, "the game's data for the %s has changed since it was flown",
                             PART_NAMES[part]);
    return true;
}
