#include "sim/career/economy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini.h"
#include "base/spelling.h"
#include "os/memory.h"
#include "os/paths.h"

#define SHARE .min = 0, .max = 10
#define AMOUNT .min = 0, .max = 1e9
#define POSITIVE .min = 1e-3, .max = 1e9

/* Names the next record after its section, if there is room for it. */
static bool name_record(const IniSection *section, int count, int limit, char *name, Error *error) {
    if (count + 1 == limit) return ini_refuse(section, NULL, error, "more than %d of these", count);
    snprintf(name, NAME_SIZE, "%s", section->label);
    return true;
}

static bool parse_note(const char *value, void *target, Error *error) {
    Good *good = target;
    if (good->note_count == NOTE_MAX) return error_set(error, "more than %d notes", NOTE_MAX);
    snprintf(good->notes[good->note_count++], SENTENCE_SIZE, "%s", value);
    return true;
}

static bool read_good(const IniSection *section, void *context, Error *error) {
    Economy *economy = context;
    Good *good = &economy->goods[economy->good_count];
    const Field fields[] = {{"price_per_kg", .required = true, .number = &good->price_per_kg, POSITIVE},
                            {"fragile", .flag = &good->fragile},
                            {"urgent", .flag = &good->urgent},
                            {"note", .repeats = true, .parse = parse_note, .target = good},
                            {"propellant", .flag = &good->propellant},
                            {0}};
    return name_record(section, economy->good_count++, GOOD_MAX, good->name, error) &&
           ini_fill(section, fields, error);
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
    Economy *economy = context;
    Role *role = &economy->roles[economy->role_count];
    const Field fields[] = {{"makes", .required = true, .parse = parse_goods,
                             .target = &(TradeTarget){economy, role, TRADE_MAKES}},
                            {"needs", .required = true, .parse = parse_goods,
                             .target = &(TradeTarget){economy, role, TRADE_NEEDS}},
                            {0}};
    return name_record(section, economy->role_count++, ROLE_MAX, role->name, error) &&
           ini_fill(section, fields, error);
}

static bool read_rank(const IniSection *section, void *context, Error *error) {
    Economy *economy = context;
    Rank *rank = &economy->ranks[economy->rank_count];
    const Field fields[] = {
        {"tonnes", .required = true, .number = &rank->hauled_kg, AMOUNT},
        {"capacity_kg", .required = true, .number = &rank->capacity_kg, .min = 100, .max = 1e5},
        {"reach_km", .required = true, .number = &rank->reach_m, POSITIVE},
        {"sunlit_only", .flag = &rank->sunlit_only},
        {"title", FIELD_TEXT(rank->title)},
        {"citation", .repeats = true, FIELD_TEXT(rank->citation)},
        {0}};
    if (!name_record(section, economy->rank_count++, RANK_MAX, rank->name, error) ||
        !ini_fill(section, fields, error))
        return false;
    if (!*rank->title) memcpy(rank->title, rank->name, sizeof rank->title);
    rank->hauled_kg *= 1000;
    rank->reach_m *= 1000;
    return true;
}

/* For the upgrade that is being read. */
static bool parse_rank(const char *value, void *context, Error *error) {
    Economy *economy = context;
    int *rank = &economy->upgrades[economy->upgrade_count - 1].rank;
    *rank = names_find(NAME_TABLE(economy->ranks, economy->rank_count), value);
    return *rank >= 0 || error_set(error, "no rank above is called '%s'", value);
}

static bool read_upgrade(const IniSection *section, void *context, Error *error) {
    Economy *economy = context;
    Upgrade *upgrade = &economy->upgrades[economy->upgrade_count];
    *upgrade = (Upgrade){.fuel = 1, .exhaust = 1, .thrust = 1, .pay = 1, .damage = 1, .fuel_price = 1};
    const Field fields[] = {
        {"price", .required = true, .number = &upgrade->price, AMOUNT},
        {"about", .required = true, .repeats = true, FIELD_TEXT(upgrade->about)},
        {"rank", .parse = parse_rank, .target = economy},
        {"part", FIELD_ENUM(&upgrade->part, "none|cradle|injectors|livery|pumps|crest|tanks|nozzle|flag")},
        {"fuel", .number = &upgrade->fuel, .min = 1, .max = 10},
        {"exhaust", .number = &upgrade->exhaust, .min = 1, .max = 10},
        {"thrust", .number = &upgrade->thrust, .min = 1, .max = 10},
        {"pay", .number = &upgrade->pay, SHARE},
        {"damage", .number = &upgrade->damage, SHARE},
        {"fuel_price", .number = &upgrade->fuel_price, SHARE},
        {0}};
    return name_record(section, economy->upgrade_count++, UPGRADE_MAX, upgrade->name, error) &&
           ini_fill(section, fields, error);
}

static bool read_terms(const IniSection *section, void *context, Error *error) {
    Terms *terms = &((Economy *)context)->terms;
#define TERM(name, range)                                                                                    \
    { #name, .required = true, .number = &terms->name, range }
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
        TERM(rescue_fee, AMOUNT),
        TERM(rescue_share, SHARE),
        TERM(crash_fee, AMOUNT),
        TERM(crash_share, SHARE),
        TERM(market_depth_kg, POSITIVE),
        TERM(market_recovery_s, POSITIVE),
        TERM(market_spread, SHARE),
        {"bonus_distances_m", .required = true, .number = terms->bonus_distance_m, .count = DISTANCE_BONUSES,
         AMOUNT},
        {0},
    };
#undef TERM
    return ini_fill(section, fields, error);
}

static bool assign_roles(Economy *economy, const Sites *sites, const char *path, Error *error) {
    for (int i = 0; i < sites->base_count; i++) {
        const Base *base = &sites->bases[i];
        economy->base_roles[i] = names_find(NAME_TABLE(economy->roles, economy->role_count), base->role);
        if (economy->base_roles[i] < 0)
            return error_set(error, "%s: no role is called '%s', as %s's is", path, base->role, base->name);
    }
    return true;
}

Economy *economy_load(const Sites *sites, Error *error) {
    static const IniRule rules[] = {{"terms", .required = true, .read = read_terms},
                                    {"good", .required = true, .repeats = true, .read = read_good},
                                    {"role", .required = true, .repeats = true, .read = read_role},
                                    {"rank", .required = true, .repeats = true, .read = read_rank},
                                    {"upgrade", .repeats = true, .read = read_upgrade},
                                    {0}};
    Economy *economy = NEW(Economy, 1);
    SCOPED char *path = paths_shipped("economy.ini");
    const bool ok = ini_read(path, rules, economy, error) && assign_roles(economy, sites, path, error);
    if (!ok) free(economy);
    return ok ? economy : NULL;
}

Trade economy_trade(const Economy *economy, int base, int good) {
    return economy->roles[economy->base_roles[base]].trades[good];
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
