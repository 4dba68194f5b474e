#include "sim/save/career_state.h"

#include <limits.h>

#include "sim/jobs/state.h"
#include "sim/landmarks/growth.h"
#include "sim/save/fleet_state.h"

#define MOST 1e12

static const char *const LOT_KINDS[] = {
    [LOT_FREIGHT] = "freight", [LOT_CONTRACT] = "contract", [LOT_OWNED] = "owned"};
static const char *const ENDINGS[ENDING_COUNT] = {
    [ENDING_LANDED] = "landed", [ENDING_RESCUED] = "rescued", [ENDING_CRASHED] = "crashed"};
static const char *const LIFTS[LIFT_STATES] = {
    [LIFT_UP] = "up", [LIFT_LOWERING] = "lowering", [LIFT_DOWN] = "down", [LIFT_RAISING] = "raising"};

typedef struct {
    NameTable pads, bases, goods;
} Names;

static void amount(Archive archive, const char *name, double *value) {
    archive_number(archive, name, value, 0, MOST);
}
static void signed_amount(Archive archive, const char *name, double *value) {
    archive_number(archive, name, value, -MOST, MOST);
}

/* One that no longer exists becomes the first. */
static void some_pad(Archive archive, const char *name, int *pad, const Names *names) {
    archive_name(archive, name, pad, names->pads);
    if (*pad == NONE) *pad = 0;
}

static void describe_lot(Archive archive, Lot *lot, const Names *names) {
    if (archive_is_loading(archive)) *lot = (Lot){.good = NONE, .kg = 1, .destination = NONE};
    ARCHIVE_ENUM(archive, "kind", &lot->kind, LOT_KINDS);
    archive_name(archive, "good", &lot->good, names->goods);
    archive_number(archive, "kg", &lot->kg, 0, 1e6);
    some_pad(archive, "origin", &lot->origin, names);
    archive_name(archive, "destination", &lot->destination, names->pads);
    signed_amount(archive, "pay", &lot->pay);
    amount(archive, "allowed_s", &lot->allowed_s);
    amount(archive, "due_s", &lot->due_s);
    archive_number(archive, "condition", &lot->condition, 0, 1);
    archive_bool(archive, "flown", &lot->flown);
    if (archive_is_loading(archive) && lot->allowed_s > 0) lot->job.kind = JOB_URGENT; /* for older saves */
    job_describe(archive, &lot->job);
    if (job_is_sortie(lot->job.kind) && lot->destination == NONE) lot->destination = lot->origin;
    if ((lot->kind == LOT_CONTRACT && lot->destination == NONE) ||
        (lot->kind == LOT_OWNED && lot->good == NONE))
        lot->kind = LOT_FREIGHT;
}

static void describe_load(Archive archive, Lot *lot, const Names *names) {
    describe_lot(archive, lot, names);
    if (job_is_sortie(lot->job.kind)) archive_refuse(archive, "job");
}

static void describe_work(Archive archive, Career *career, const Names *names) {
    ARCHIVE_ENUM(archive, "stage", &career->work.progress.stage, STAGE_NAMES);
    if (career_sortie(career)) describe_lot(archive_object(archive, "sortie"), &career->work.sortie, names);
    work_describe(archive, career, names->bases);
}

static void describe_cargo(Archive archive, Career *career, const Names *names) {
    Archive list = archive_list(archive, "offers", &career->offer_count, OFFER_MAX);
    int kept = 0;
    for (int i = 0; i < career->offer_count; i++) {
        describe_lot(archive_item(&list), &career->offers[kept], names);
        kept += career->offers[kept].kind == LOT_CONTRACT;
    }
    career->offer_count = kept;
    amount(archive, "offers_s", &career->offers_s);

    list = archive_list(archive, "hold", &career->hold_count, HOLD_MAX);
    for (int i = 0; i < career->hold_count; i++) describe_load(archive_item(&list), &career->hold[i], names);

    list = archive_list(archive, "crates", &career->crate_count, CRATE_MAX);
    for (Crate *crate = career->crates; crate < career->crates + career->crate_count; crate++) {
        const Archive item = archive_item(&list);
        describe_load(item, &crate->lot, names);
        archive_vec3(item, "position", &crate->position, MOST);
        archive_vec3(item, "velocity", &crate->velocity, MOST);
        archive_bool(item, "falling", &crate->falling);
        if (vec3_length(crate->position) < 1) archive_refuse(item, "position");
    }
}

static void describe_entry(Archive archive, LogEntry *entry, const Names *names) {
    ARCHIVE_ENUM(archive, "ending", &entry->ending, ENDINGS);
    some_pad(archive, "from", &entry->from, names);
    archive_name(archive, "to", &entry->to, names->pads);
    if (entry->ending == ENDING_LANDED && entry->to == NONE) entry->to = 0;
    signed_amount(archive, "date_s", &entry->date_s);
    signed_amount(archive, "duration_s", &entry->duration_s);
    amount(archive, "distance_m", &entry->distance_m);
    signed_amount(archive, "hauled_kg", &entry->hauled_kg);
    signed_amount(archive, "credits", &entry->credits);
    archive_number(archive, "score", &entry->score, 0, 100);
    signed_amount(archive, "descent_m_s", &entry->descent_m_s);
    amount(archive, "offset_m", &entry->offset_m);
    archive_bool(archive, "by_autopilot", &entry->by_autopilot);
}

static void describe_records(Archive archive, Career *career, const Names *names) {
    Archive list = archive_list(archive, "logbook", &career->log_count, LOGBOOK_MAX);
    for (int i = 0; i < career->log_count; i++)
        describe_entry(archive_item(&list), &career->logbook[i], names);
    list = archive_list(archive, "best", &career->best_count, BEST_LANDINGS);
    for (int i = 0; i < career->best_count; i++) describe_entry(archive_item(&list), &career->best[i], names);

    Debrief *debrief = &career->debrief;
    const Archive last = archive_object(archive, "debrief");
    describe_entry(last, &debrief->entry, names);
    if (archive_is_loading(archive)) debrief->delivered = debrief->entry.hauled_kg > 0; /* for older saves */
    archive_bool(last, "delivered", &debrief->delivered);
    archive_bool(last, "promoted", &debrief->promoted);
    archive_text(last, "finished", debrief->finished, sizeof debrief->finished);
    list = archive_list(last, "lines", &debrief->line_count, DEBRIEF_LINES);
    for (DebriefLine *line = debrief->lines; line < debrief->lines + debrief->line_count; line++) {
        const Archive item = archive_item(&list);
        archive_text(item, "text", line->text, sizeof line->text);
        signed_amount(item, "credits", &line->credits);
        signed_amount(item, "hauled_kg", &line->hauled_kg);
    }
}

static void describe_flags(Archive archive, bool *flags, NameTable table) {
    for (int i = 0; i < table.count; i++) archive_bool(archive, names_at(table, i), &flags[i]);
}

static void describe_trade(Archive archive, Career *career, const Names *names) {
    const Archive gluts = archive_object(archive, "glut");
    for (int base = 0; base < names->bases.count; base++) {
        const Archive stocks = archive_object(gluts, names_at(names->bases, base));
        for (int good = 0; good < names->goods.count; good++)
            if (archive_is_loading(archive) || career->glut[base][good] != 0 ||
                archive.pass->mode == ARCHIVE_HASH)
                archive_number(stocks, names_at(names->goods, good), &career->glut[base][good], -2, 2);
    }
    amount(archive, "market_s", &career->market_s);
    Archive list = archive_list(archive, "routes", &career->route_count, ROUTE_MEMORY);
    for (Route *route = career->routes; route < career->routes + career->route_count; route++) {
        const Archive item = archive_item(&list);
        some_pad(item, "from", &route->from, names);
        some_pad(item, "to", &route->to, names);
    }
}

/* A career from release 1.0.0 keeps its rank: it is let off what that rank has come to ask since. */
static double waived_since_first_release_kg(const Career *career) {
    static const double tonnes[] = {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55};
    int rank = 0;
    while (rank + 1 < COUNT_OF(tonnes) && career->hauled_kg >= 1000 * tonnes[rank + 1]) rank++;
    return fmax(career->economy->ranks[rank].hauled_kg - 1000 * tonnes[rank], 0);
}

static void describe_standing(Archive archive, Career *career) {
    amount(archive, "hauled_kg", &career->hauled_kg);
    if (archive_is_loading(archive)) career->waived_kg = waived_since_first_release_kg(career);
    amount(archive, "waived_kg", &career->waived_kg);
    archive_name(archive, "awaited_rank", &career->awaited_rank,
                 NAME_TABLE(career->economy->ranks, career->economy->rank_count));
    if (career->awaited_rank == NONE) career->awaited_rank = 0;
}

static Names names_of(const Economy *economy, const Sites *sites) {
    int based = sites->pad_count; /* a scenario's own pads come last */
    while (based > 0 && sites->pads[based - 1].base == NONE) based--;
    return (Names){NAME_TABLE(sites->pads, based), NAME_TABLE(sites->bases, sites->base_count),
                   NAME_TABLE(economy->goods, economy->good_count)};
}

void career_describe_offer(Archive archive, Lot *offer, const World *world) {
    const Names names = names_of(world->economy, world->sites);
    describe_lot(archive, offer, &names);
    if (offer->kind != LOT_CONTRACT) archive_refuse(archive, "kind");
}

void career_describe(Archive archive, Career *career, const Sites *sites) {
    const Names names = names_of(career->economy, sites);
    archive_bits(archive, "random", &career->random.state);
    describe_standing(archive, career);
    amount(archive, "credits", &career->credits);
    archive_int(archive, "flight_count", &career->flight_count, 0, INT_MAX / 2);
    fleet_describe(archive, career);
    describe_flags(archive_object(archive, "visited"), career->visited, names.bases);
    estate_describe(archive, &career->estate);
    growth_describe(archive, career, sites);

    archive_name(archive, "pad", &career->pad, names.pads);
    some_pad(archive, "last_pad", &career->last_pad, &names);
    amount(archive, "departed_s", &career->departed_s);
    archive_vec3(archive, "autopilot_left", &career->autopilot_left, MOST);
    archive_bool(archive, "autopilot_landed", &career->autopilot_landed);
    archive_name(archive, "hailed", &career->hailed, names.pads);
    archive_int(archive, "stranded_ticks", &career->stranded_ticks, 0, INT_MAX / 2);
    ARCHIVE_ENUM(archive, "lift", &career->lift, LIFTS);
    archive_number(archive, "lift_depth_m", &career->lift_depth_m, 0, LIFT_DEPTH_M);

    describe_cargo(archive, career, &names);
    describe_work(archive_object(archive, "work"), career, &names);
    describe_trade(archive, career, &names);
    describe_records(archive, career, &names);
}
