#include "sim/career/economy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini.h"
#include "base/spelling.h"
#include "os/memory.h"
#include "os/paths.h"

#define USUAL_RESERVE_S 240.0
#define SHARE .min = 0, .max = 10
#define FRACTION .min = 0, .max = 1
#define AMOUNT .min = 0, .max = 1e9
#define POSITIVE .min = 1e-3, .max = 1e9

typedef struct {
    Economy *economy;
    Additions *additions;
    bool has_terms;
} EconomyReader;

static Economy *economy_of(void *reader) { return ((EconomyReader *)reader)->economy; }

/* The record that a section fills: the earlier one of its name, or else the next. It is zeroed but for its
 * name. NULL if there is no room. */
static void *open_record(const IniSection *section, NameTable table, int *count, int limit, Error *error) {
    int index = names_find(table, section->label);
    if (!*section->label || (index < 0 && *count == limit)) {
        ini_refuse(section, NULL, error, *section->label ? "more than %d of these" : "needs a name", limit);
        return NULL;
    }
    if (index < 0) index = (*count)++;
    char *name = memset((char *)names_at(table, index), 0, table.stride);
    snprintf(name, NAME_SIZE, "%s", section->label);
    return name;
}

#define OPEN_RECORD(section, records, count, error)                                                          \
    open_record(section, NAME_TABLE(records, count), &(count), COUNT_OF(records), error)

static bool parse_note(const char *value, void *target, Error *error) {
    Good *good = target;
    if (good->note_count == NOTE_MAX) return error_set(error, "more than %d notes", NOTE_MAX);
    snprintf(good->notes[good->note_count++], SENTENCE_SIZE, "%s", value);
    return true;
}

static bool read_good(const IniSection *section, void *context, Error *error) {
    Economy *economy = economy_of(context);
    Good *good = OPEN_RECORD(section, economy->goods, economy->good_count, error);
    if (!good) return false;
    const Field fields[] = {{"price_per_kg", .required = true, .number = &good->price_per_kg, POSITIVE},
                            {"fragile", .flag = &good->fragile},
                            {"urgent", .flag = &good->urgent},
                            {"note", .repeats = true, .parse = parse_note, .target = good},
                            {"propellant", .flag = &good->propellant},
                            {0}};
    return ini_fill(section, fields, error);
}

typedef struct {
    const Economy *economy;
    Role *role;
    Trade trade;
} TradeTarget;

static bool parse_goods(const char *value, void *context, Error *error) {
    const TradeTarget *target = context;
    SCOPED char *names = memory_format("%s", value);
    for (char *rest = names, *name; (name = text_split(&rest, ","));) {
        if (!*(name = text_trim(name))) continue;
        const int good = names_find(NAME_TABLE(target->economy->goods, target->economy->good_count), name);
        if (good < 0) return error_set(error, "no good above is called '%s'", name);
        target->role->trades[good] = target->trade;
    }
    return *value || error_set(error, "name at least one good");
}

static bool read_role(const IniSection *section, void *context, Error *error) {
    Economy *economy = economy_of(context);
    Role *role = OPEN_RECORD(section, economy->roles, economy->role_count, error);
    if (!role) return false;
    const Field fields[] = {{"makes", .required = true, .parse = parse_goods,
                             .target = &(TradeTarget){economy, role, TRADE_MAKES}},
                            {"needs", .required = true, .parse = parse_goods,
                             .target = &(TradeTarget){economy, role, TRADE_NEEDS}},
                            {0}};
    return ini_fill(section, fields, error);
}

static bool read_rank(const IniSection *section, void *context, Error *error) {
    Economy *economy = economy_of(context);
    Rank *rank = OPEN_RECORD(section, economy->ranks, economy->rank_count, error);
    if (!rank) return false;
    rank->reserve_s = USUAL_RESERVE_S;
    const Field fields[] = {
        {"tonnes", .required = true, .number = &rank->hauled_kg, AMOUNT},
        {"capacity_kg", .required = true, .number = &rank->capacity_kg, .min = 100, .max = 1e5},
        {"counted_kg", .number = &rank->counted_kg, .min = 100, .max = 1e5},
        {"reach_km", .required = true, .number = &rank->reach_m, POSITIVE},
        {"reserve_s", .number = &rank->reserve_s, .min = 0, .max = 1e4},
        {"sunlit_only", .flag = &rank->sunlit_only},
        {"title", FIELD_TEXT(rank->title)},
        {"citation", .repeats = true, FIELD_TEXT(rank->citation)},
        {0}};
    if (!ini_fill(section, fields, error)) return false;
    if (!*rank->title) memcpy(rank->title, rank->name, sizeof rank->title);
    if (rank->counted_kg == 0) rank->counted_kg = rank->capacity_kg;
    rank->hauled_kg *= 1000;
    rank->reach_m *= 1000;
    const bool ordered =
        (rank == economy->ranks || rank[-1].hauled_kg < rank->hauled_kg) &&
        (rank + 1 == economy->ranks + economy->rank_count || rank->hauled_kg < rank[1].hauled_kg);
    return ordered || ini_refuse(section, "tonnes", error, "must rise from each rank to the next");
}

typedef struct {
    const Economy *economy;
    int *rank;
} RankTarget;

static bool parse_rank(const char *value, void *context, Error *error) {
    const RankTarget *target = context;
    *target->rank = names_find(NAME_TABLE(target->economy->ranks, target->economy->rank_count), value);
    return *target->rank >= 0 || error_set(error, "no rank above is called '%s'", value);
}

static bool read_upgrade(const IniSection *section, void *context, Error *error) {
    Economy *economy = economy_of(context);
    Upgrade *upgrade = OPEN_RECORD(section, economy->upgrades, economy->upgrade_count, error);
    if (!upgrade) return false;
    upgrade->fuel = upgrade->exhaust = upgrade->thrust = upgrade->pay = upgrade->damage =
        upgrade->fuel_price = 1;
    const Field fields[] = {
        {"price", .required = true, .number = &upgrade->price, AMOUNT},
        {"about", .required = true, .repeats = true, FIELD_TEXT(upgrade->about)},
        {"rank", .parse = parse_rank, .target = &(RankTarget){economy, &upgrade->rank}},
        {"papers", .flag = &upgrade->papers},
        {"part", FIELD_ENUM(&upgrade->part, "none|cradle|injectors|livery|pumps|crest|tanks|nozzle|flag")},
        {"fuel", .number = &upgrade->fuel, .min = 1, .max = 10},
        {"exhaust", .number = &upgrade->exhaust, .min = 1, .max = 10},
        {"thrust", .number = &upgrade->thrust, .min = 1, .max = 10},
        {"pay", .number = &upgrade->pay, SHARE},
        {"damage", .number = &upgrade->damage, SHARE},
        {"fuel_price", .number = &upgrade->fuel_price, SHARE},
        {0}};
    return ini_fill(section, fields, error);
}

/* `file` is a shipped craft's name, or a file in the settings folder. */
static bool load_craft(Craft *craft, const char *file, Additions *additions, Error *error) {
    if (!ini_is_path(file)) return craft_load(craft, file, error);
    SCOPED char *path = paths_config(file);
    if (!additions) return craft_load(craft, path, error);
    const char *text = NULL;
    if (!additions_text(additions, file, &text, error)) return false;
    return text ? craft_parse(craft, path, text, strlen(text), error)
                : error_set(error, "there is no %s", path);
}

static bool read_craft(const IniSection *section, void *context, Error *error) {
    const EconomyReader *reader = context;
    Economy *economy = reader->economy;
    CraftForSale *sale = OPEN_RECORD(section, economy->craft, economy->craft_count, error);
    if (!sale) return false;
    sale->pay_share = sale->parts_share = 1;
    char file[ADDITION_NAME_SIZE];
    const Field fields[] = {{"file", .required = true, FIELD_TEXT(file)},
                            {"price", .required = true, .number = &sale->price, AMOUNT},
                            {"about", .repeats = true, FIELD_TEXT(sale->about)},
                            {"rank", .parse = parse_rank, .target = &(RankTarget){economy, &sale->rank}},
                            {"pay_share", .number = &sale->pay_share, SHARE},
                            {"parts_share", .number = &sale->parts_share, .min = 0, .max = 1000},
                            {0}};
    if (!ini_fill(section, fields, error)) return false;
    if (!load_craft(&sale->craft, file, reader->additions, error)) return ini_blame(section, "file", error);
    memcpy(sale->craft.name, sale->name, sizeof sale->craft.name);
    return (sale->craft.cargo_kg >= 1 && sale->craft.fuel_kg >= 1) ||
           ini_refuse(section, "file", error, "a craft for a career needs cargo_kg and fuel_kg");
}

static bool read_paint(const IniSection *section, void *context, Error *error) {
    Economy *economy = economy_of(context);
    Paint *paint = OPEN_RECORD(section, economy->paints, economy->paint_count, error);
    if (!paint) return false;
    const bool coloured = paint != economy->paints;
    const Field fields[] = {{"body", .required = coloured, .parse = colour_parse, .target = &paint->body},
                            {"trim", .required = coloured, .parse = colour_parse, .target = &paint->trim},
                            {"price", .number = &paint->price, AMOUNT},
                            {"about", .repeats = true, FIELD_TEXT(paint->about)},
                            {"rank", .parse = parse_rank, .target = &(RankTarget){economy, &paint->rank}},
                            {0}};
    return ini_fill(section, fields, error);
}

/* The player's may give only some of them. */
static bool read_terms(const IniSection *section, void *context, Error *error) {
    EconomyReader *reader = context;
    Terms *terms = &reader->economy->terms;
    const bool required = !reader->has_terms;
    reader->has_terms = true;
#define TERM(name, range)                                                                                    \
    { #name, .required = required, .number = &terms->name, range }
    const Field fields[] = {
        TERM(starting_credits, AMOUNT),
        TERM(pay_per_kg, AMOUNT),
        TERM(pay_per_kg_root_km, AMOUNT),
        TERM(freight_share, SHARE),
        TERM(fragile_share, SHARE),
        TERM(urgent_share, SHARE),
        TERM(late_share, SHARE),
        TERM(autopilot_share, SHARE),
        TERM(aided_share, SHARE),
        TERM(cruise_share, SHARE),
        TERM(repeat_share, SHARE),
        TERM(repeat_floor, SHARE),
        TERM(landing_bonus, SHARE),
        TERM(first_visit_bonus, AMOUNT),
        TERM(gentle_m_s, POSITIVE),
        TERM(fuel_per_kg, AMOUNT),
        TERM(fuel_margin, SHARE),
        TERM(fuel_return_share, FRACTION),
        TERM(wear_from_m_s, POSITIVE),
        TERM(wear_at_limit, FRACTION),
        TERM(worn_limit_share, FRACTION),
        TERM(repair_price, AMOUNT),
        TERM(rescue_fee, AMOUNT),
        TERM(rescue_share, SHARE),
        TERM(crash_fee, AMOUNT),
        TERM(crash_share, SHARE),
        TERM(credits_at_risk, AMOUNT),
        TERM(loads_at_risk, AMOUNT),
        TERM(market_depth_kg, POSITIVE),
        TERM(market_recovery_s, POSITIVE),
        TERM(market_spread, SHARE),
        {"bonus_distances_m", .required = required, .number = terms->bonus_distance_m,
         .count = DISTANCE_BONUSES, AMOUNT},
        {0},
    };
#undef TERM
    return ini_fill(section, fields, error);
}

static bool assign_roles(Economy *economy, const Sites *sites, const char *path, Error *error) {
    for (int i = 0; i < sites->base_count; i++) {
        const Base *base = &sites->bases[i];
        economy->base_roles[i] = names_find(NAME_TABLE(economy->roles, economy->role_count), base->role);
        if (economy->base_roles[i] < 0 && !base->founded)
            return error_set(error, "%s: no role is called '%s', as %s's is", path, base->role, base->name);
    }
    return true;
}

Economy *economy_load(const Sites *sites, Additions *additions, Error *error) {
    static const IniRule rules[] = {{"terms", .required = true, .read = read_terms},
                                    {"good", .required = true, .repeats = true, .read = read_good},
                                    {"role", .required = true, .repeats = true, .read = read_role},
                                    {"rank", .required = true, .repeats = true, .read = read_rank},
                                    {"upgrade", .repeats = true, .read = read_upgrade},
                                    {"craft", .required = true, .repeats = true, .read = read_craft},
                                    {"paint", .required = true, .repeats = true, .read = read_paint},
                                    {0}};
    Economy *economy = NEW(Economy, 1);
    SCOPED char *path = paths_shipped("economy.ini");
    const bool ok =
        additions_read(additions, "economy.ini", rules, &(EconomyReader){economy, additions}, error) &&
        assign_roles(economy, sites, path, error);
    if (!ok) free(economy);
    return ok ? economy : NULL;
}

Trade economy_trade(const Economy *economy, int base, int good) {
    const int role = economy->base_roles[base];
    return role == NONE ? TRADE_USES : economy->roles[role].trades[good];
}

int economy_rank(const Economy *economy, double hauled_kg) {
    int rank = 0;
    while (rank + 1 < economy->rank_count && hauled_kg >= economy->ranks[rank + 1].hauled_kg) rank++;
    return rank;
}

int economy_distance_factor(const Economy *economy, double distance_m) {
    int factor = 1;
    for (int i = 0; i < DISTANCE_BONUSES; i++) factor += distance_m >= economy->terms.bonus_distance_m[i];
    return factor;
}
