/* Reads a scenario's file. */
#include "sim/scenario/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/date.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "planet/sun.h"
#include "sim/scenario/sandbox.h"

#define DEFAULT_DATE "2069-07-20"
enum { FORMAT_VERSION = 1 };

/* A key that names a pad. It can be checked only once the whole file is read. */
typedef struct {
    const char *key, *name;
    int line;
} PadMention;

typedef struct {
    Scenario *scenario;
    const char *file;
    PadMention start_pad, goal_pad;
    StartKey start_keys[START_KEYS];
    int start_lines[START_KEYS];
} Reader;

/* A file with a relative path is looked for beside the scenario first. */
static char *beside(const char *file, const char *name) {
    char *folder = paths_folder(file), *path = memory_format("%s/%s", folder, name);
    free(folder);
    if (*name != '/' && *paths_extension(name) && files_exist(path)) return path;
    free(path);
    return memory_format("%s", name);
}

static bool parse_body(const char *value, void *context, Error *error) {
    const Reader *reader = context;
    char *name = beside(reader->file, value);
    const bool ok = body_load(&reader->scenario->body, name, error);
    free(name);
    return ok;
}

static bool parse_craft(const char *value, void *context, Error *error) {
    const Reader *reader = context;
    char *name = beside(reader->file, value);
    const bool ok = craft_load(&reader->scenario->craft, name, error);
    free(name);
    return ok;
}

static bool parse_pack(const char *value, void *context, Error *error) {
    const Reader *reader = context;
    char *path = beside(reader->file, value);
    snprintf(reader->scenario->pack, PATH_SIZE, "%s", path);
    free(path);
    return files_exist(reader->scenario->pack) || error_set(error, "there is no file '%s'", value);
}

static bool parse_date(const char *value, void *date_s, Error *error) {
    return date_parse(value, date_s, error);
}

static bool read_scenario(const IniSection *section, void *context, Error *error) {
    Scenario *scenario = ((Reader *)context)->scenario;
    int shelf = (int)scenario->category, version;
    const Field fields[] = {
        {"version", .integer = &version, .min = 1, .max = FORMAT_VERSION},
        {"title", FIELD_TEXT(scenario->title)},
        {"about", .repeats = true, FIELD_TEXT(scenario->about)},
        {"briefing", .repeats = true, FIELD_TEXT(scenario->briefing)},
        {"shelf", .choice = &shelf, .words = "lessons|flights|apollo|challenges|mars|own|hidden"},
        {"arcade", .flag = &scenario->arcade},
        {"coach", .flag = &scenario->coached},
        {"sandbox", .flag = &scenario->sandbox},
        {0},
    };
    const bool ok = ini_fill(section, fields, error);
    scenario->category = (Category)shelf;
    return ok;
}

static bool read_world(const IniSection *section, void *context, Error *error) {
    Scenario *scenario = ((Reader *)context)->scenario;
    int ground = (int)scenario->ground;
    bool dated = false, mornings = false;
    const Field fields[] = {
        {"body", .given = &scenario->body_given, .parse = parse_body, .target = context},
        {"ground", .choice = &ground, .words = "measured|smooth|hills|generated"},
        {"pack", .parse = parse_pack, .target = context},
        {"date", .given = &dated, .parse = parse_date, .target = &scenario->date_s},
        {"morning", .given = &mornings, .flag = &scenario->morning},
        {"sun", .given = &scenario->fixed_sun, .parse = sites_parse_place, .target = &scenario->sun},
        {0},
    };
    const bool ok = ini_fill(section, fields, error);
    scenario->ground = (GroundKind)ground;
    if (!mornings) scenario->morning = !dated;
    return ok;
}

static bool read_generated(const IniSection *section, void *context, Error *error) {
    return sandbox_read(&((Reader *)context)->scenario->generated, section, error);
}

static bool read_craft(const IniSection *section, void *context, Error *error) {
    Modes *modes = &((Reader *)context)->scenario->modes;
    const Field fields[] = {{"name", .parse = parse_craft, .target = context},
                            {"gear", .integer = &modes->gear, .min = 1, .max = CRAFT_GEARS},
                            {"manual", .flag = &modes->manual},
                            {"hover", .flag = &modes->hover},
                            {0}};
    return ini_fill(section, fields, error);
}

static int line_of(const IniSection *section, const char *key) {
    for (int i = 0; i < section->entry_count; i++)
        if (!strcasecmp(section->entries[i].key, key)) return section->entries[i].line;
    return 0;
}

static bool read_start(const IniSection *section, void *context, Error *error) {
    Reader *reader = context;
    Scenario *scenario = reader->scenario;
    StartKey *keys = reader->start_keys;
    start_keys(&scenario->start, keys);
    Field fields[START_KEYS + 3] = {{"pad", FIELD_TEXT(scenario->start_pad)},
                                    {"short_m", .number = &scenario->short_m, .min = 0, .max = 1e7}};
    for (int i = 0; i < START_KEYS; i++)
        fields[i + 2] =
            (Field){keys[i].name, .number = keys[i].value, .min = keys[i].min, .max = keys[i].max};
    if (!ini_fill(section, fields, error)) return false;
    for (int i = 0; i < START_KEYS; i++) reader->start_lines[i] = line_of(section, keys[i].name);
    reader->start_pad = (PadMention){"pad", scenario->start_pad, line_of(section, "pad")};
    scenario->parked = isnan(scenario->start.alt_m) && isnan(scenario->start.agl_m);
    static const char *const in_flight[] = {"north", "east", "up", "forward", "pitch", "roll"};
    for (int i = 0; scenario->parked && i < COUNT_OF(in_flight); i++)
        if (line_of(section, in_flight[i]))
            return error_set(error,
                             "a craft that starts on the ground is level and still: give alt or agl") ||
                   ini_blame(section, in_flight[i], error);
    if (*scenario->start_pad && (line_of(section, "lat") || line_of(section, "lon")))
        return error_set(error, "give a pad or lat and lon, not both") || ini_blame(section, "pad", error);
    if (!*scenario->start_pad && scenario->short_m > 0)
        return error_set(error, "name the pad to start short of") || ini_blame(section, "short_m", error);
    return true;
}

static bool read_pad(const IniSection *section, void *context, Error *error) {
    Scenario *scenario = ((Reader *)context)->scenario;
    if (scenario->pad_count == SCENARIO_PADS || !*section->label || strlen(section->label) >= NAME_SIZE)
        return error_set(error, "there may be %d pads, each named as in [pad Home], in at most %d letters",
                         SCENARIO_PADS, NAME_SIZE - 1) ||
               ini_blame(section, NULL, error);
    ScenarioPad *pad = &scenario->pads[scenario->pad_count++];
    *pad = (ScenarioPad){.diameter_m = 2 * PAD_RADIUS_M};
    snprintf(pad->name, sizeof pad->name, "%s", section->label);
    const Field fields[] = {{"at", .required = true, .parse = sites_parse_place, .target = &pad->place},
                            {"diameter_m", .number = &pad->diameter_m, .min = 2, .max = 1000},
                            {0}};
    return ini_fill(section, fields, error);
}

static bool read_rules(const IniSection *section, void *context, Error *error) {
    return rules_read(&((Reader *)context)->scenario->rules, section, error);
}

static bool read_goal(const IniSection *section, void *context, Error *error) {
    Reader *reader = context;
    Scenario *scenario = reader->scenario;
    int goal = line_of(section, "pad") ? GOAL_PAD : GOAL_LAND;
    const Field fields[] = {{"land", .choice = &goal, .words = "never|anywhere|pad"},
                            {"pad", FIELD_TEXT(scenario->goal_pad)},
                            {0}};
    if (!ini_fill(section, fields, error)) return false;
    scenario->goal = (GoalKind)goal;
    reader->goal_pad = (PadMention){"pad", scenario->goal_pad, line_of(section, "pad")};
    return true;
}

static bool check_mention(const Reader *reader, const Sites *sites, PadMention mention, Error *error) {
    return !mention.line || sites_find_pad(sites, mention.name, error) != NONE ||
           error_context(error, "%s:%d: %s", reader->file, mention.line, mention.key);
}

bool scenario_is_lunar(const Scenario *scenario) { return !strcmp(scenario->body.name, "moon"); }

Sites *scenario_sites(const Scenario *scenario, Error *error) {
    Sites *sites = scenario->ground == GROUND_MEASURED ? sites_load(&scenario->body, error) : NEW(Sites, 1);
    for (const ScenarioPad *pad = scenario->pads; sites && pad < scenario->pads + scenario->pad_count; pad++)
        sites_add_pad(sites, pad->name, geo_direction(pad->place), pad->diameter_m / 2);
    return sites;
}

static bool check_whole(const Reader *reader, Error *error) {
    const char *key = start_fault(&reader->scenario->start, &reader->scenario->craft, error);
    for (int i = 0; key && i < START_KEYS; i++)
        if (!strcmp(key, reader->start_keys[i].name))
            return error_context(error, "%s:%d: %s", reader->file, reader->start_lines[i], key);
    if (!reader->start_pad.line && !reader->goal_pad.line) return true;
    Sites *sites = scenario_sites(reader->scenario, error);
    const bool ok = sites && check_mention(reader, sites, reader->start_pad, error) &&
                    check_mention(reader, sites, reader->goal_pad, error);
    free(sites);
    return ok;
}

bool scenario_parse(Scenario *scenario, const char *file, const char *text, Error *error) {
    static const IniRule rules[] = {
        {"scenario", .read = read_scenario},
        {"world", .read = read_world},
        {"generated", .read = read_generated},
        {"craft", .read = read_craft},
        {"start", .required = true, .read = read_start},
        {"pad", .repeats = true, .read = read_pad},
        {"rules", .read = read_rules},
        {"goal", .read = read_goal},
        {0},
    };
    *scenario = (Scenario){.category = CATEGORY_OWN,
                           .generated = worldgen_default(WORLD_ROLLING),
                           .morning = true,
                           .modes = {.gear = CRAFT_GEARS},
                           .rules = rules_default(),
                           .start = start_default()};
    char *stem = paths_stem(file);
    snprintf(scenario->title, sizeof scenario->title, "%s", stem);
    free(stem);
    Reader reader = {scenario, file};
    return body_load(&scenario->body, "moon", error) && craft_load(&scenario->craft, "hauler", error) &&
           date_parse(DEFAULT_DATE, &scenario->date_s, error) &&
           ini_read_text(file, text, strlen(text), rules, &reader, error) && check_whole(&reader, error);
}
