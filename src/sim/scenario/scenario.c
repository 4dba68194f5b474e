/* Reads a scenario's file. */
#include "sim/scenario/scenario.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/date.h"
#include "math/scalar.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

#include "sim/scenario/sandbox.h"
#include "sim/sites/remote.h"

#define DEFAULT_DATE "2069-07-20"
enum { FORMAT_VERSION = 1 };

/* Some keys can be checked only once the whole file is read, so their lines are kept. */
typedef struct {
    Scenario *scenario;
    ScenarioSource *source;
    int start_pad_line, goal_pad_line, load_line;
    Field start_fields[START_KEYS + 3];
    int start_lines[START_KEYS];
} ScenarioReader;

static char *find_scenario(const char *name, Error *error) {
    char *path = ini_find(SCENARIO_FOLDER, "scenario", name, error);
    if (path) return path;
    if (files_exist(name) && !files_is_folder(name)) return memory_format("%s", name);
    SCOPED char *relative = memory_format("%s/%s.ini", SCENARIO_FOLDER, name);
    path = paths_user_data(relative);
    if (files_exist(path)) return path;
    free(path);
    return NULL;
}

static char *read_text(const char *path, Error *error) {
    size_t size;
    char *text = files_read(path, INI_FILE_LIMIT, &size, error);
    if (!text || strlen(text) == size) return text;
    free(text);
    error_set(error, "%s: not plain text; save it as UTF-8", path);
    return NULL;
}

bool scenario_source_read(ScenarioSource *source, const char *name, Error *error) {
    SCOPED char *path = find_scenario(name, error), *shipped = paths_shipped("");
    *source = (ScenarioSource){.text = path ? read_text(path, error) : NULL};
    /* A shipped one goes by its name, so that saves and recordings do not depend on where the game is. */
    SCOPED char *stem = path && !strncmp(path, shipped, strlen(shipped)) ? paths_stem(path) : NULL;
    snprintf(source->file, sizeof source->file, "%s", stem ? stem : path ? path : name);

    return source->text;
}

void scenario_source_free(ScenarioSource *source) {
    free(source->text);
    free(source->craft_text);
    free(source->body_text);
    additions_free(&source->additions);
}

/* A file with a relative path is looked for beside the scenario first. */
static char *beside(const char *file, const char *name) {
    SCOPED char *folder = paths_folder(file), *path = memory_format("%s/%s", folder, name);

    return memory_format(
        "%s", !paths_is_absolute(name) && *paths_extension(name) && files_exist(path) ? path : name);
}

/* Reads a file of the player's into the source, unless it is there already. */
static bool keep_text(const ScenarioSource *source, const char *name, char **text, Error *error) {
    SCOPED char *path = beside(source->file, name);
    const bool wanted = !*text && ini_is_path(path);
    if (wanted) *text = read_text(path, error);
    return !wanted || *text;
}

static bool parse_body(const char *value, void *context, Error *error) {
    ScenarioSource *source = ((ScenarioReader *)context)->source;
    Body *body = &((ScenarioReader *)context)->scenario->body;
    if (!keep_text(source, value, &source->body_text, error)) return false;
    if (!source->body_text) return body_load(body, value, error);
    return body_parse(body, value, source->body_text, strlen(source->body_text), error);
}

static bool parse_craft(const char *value, void *context, Error *error) {
    ScenarioSource *source = ((ScenarioReader *)context)->source;
    Craft *craft = &((ScenarioReader *)context)->scenario->craft;
    if (!keep_text(source, value, &source->craft_text, error)) return false;
    if (!source->craft_text) return craft_load(craft, value, error);
    return craft_parse(craft, value, source->craft_text, strlen(source->craft_text), error);
}

static bool parse_pack(const char *value, void *context, Error *error) {
    ScenarioSource *source = ((ScenarioReader *)context)->source;
    SCOPED char *path = beside(source->file, value), *whole = paths_real(path);
    if (!files_exist(source->pack)) snprintf(source->pack, PATH_SIZE, "%s", whole);
    memcpy(((ScenarioReader *)context)->scenario->pack, source->pack, PATH_SIZE);
    return files_exist(source->pack) || error_set(error, "there is no file '%s'", value);
}

static bool parse_date(const char *value, void *date_s, Error *error) {
    return date_parse(value, date_s, error);
}

static bool read_scenario(const IniSection *section, void *context, Error *error) {
    Scenario *scenario = ((ScenarioReader *)context)->scenario;
    int version;
    const Field fields[] = {
        {"version", .integer = &version, .min = 1, .max = FORMAT_VERSION},
        {"title", FIELD_TEXT(scenario->title)},
        {"about", .repeats = true, FIELD_TEXT(scenario->about)},
        {"briefing", .repeats = true, FIELD_TEXT(scenario->briefing)},
        {"shelf", FIELD_ENUM(&scenario->category, "lessons|flights|apollo|challenges|mars|own|hidden")},
        {"callsign", FIELD_TEXT(scenario->callsign)},
        {"arcade", .flag = &scenario->arcade},
        {"coach", .flag = &scenario->coached},
        {"coach_by_hand", .flag = &scenario->coached_by_hand},
        {"sandbox", .flag = &scenario->sandbox},
        {0},
    };
    return ini_fill(section, fields, error);
}

static bool read_world(const IniSection *section, void *context, Error *error) {
    Scenario *scenario = ((ScenarioReader *)context)->scenario;
    bool dated = false, mornings = false;
    const Field fields[] = {
        {"body", .given = &scenario->body_given, .parse = parse_body, .target = context},
        {"ground", FIELD_ENUM(&scenario->ground, "measured|smooth|hills|generated")},
        {"pack", .parse = parse_pack, .target = context},
        {"date", .given = &dated, .parse = parse_date, .target = &scenario->date_s},
        {"morning", .given = &mornings, .flag = &scenario->morning},
        {"sun", .given = &scenario->fixed_sun, .parse = sites_parse_place, .target = &scenario->sun},
        {0},
    };
    const bool ok = ini_fill(section, fields, error);
    if (!mornings) scenario->morning = !dated;
    return ok;
}

static bool read_generated(const IniSection *section, void *context, Error *error) {
    return sandbox_read(&((ScenarioReader *)context)->scenario->generated, section, error);
}

static bool read_caves(const IniSection *section, void *context, Error *error) {
    CaveRecipe *caves = &((ScenarioReader *)context)->scenario->caves;
    LatLon place = {0};
    bool placed = false;
    const Field fields[] = {
        {"count", .required = true, .integer = &caves->count, .min = 0, .max = INVENTED_PITS_MAX},
        {"mean_length_m", .number = &caves->mean_length_m, .min = CAVE_SHORTEST_M, .max = CAVE_LONGEST_M},
        {"seed", .integer = &caves->seed, .min = 0, .max = INT_MAX},
        {"at", .given = &placed, .parse = sites_parse_place, .target = &place},
        {0}};
    if (!ini_fill(section, fields, error)) return false;
    if (placed) caves->around = geo_direction(place);
    return true;
}

static bool read_craft(const IniSection *section, void *context, Error *error) {
    Modes *modes = &((ScenarioReader *)context)->scenario->modes;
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
    ScenarioReader *reader = context;
    Scenario *scenario = reader->scenario;
    Field *fields = reader->start_fields;
    start_fields(&scenario->start, fields);
    fields[START_KEYS] = (Field){"pad", FIELD_TEXT(scenario->start_pad)};
    fields[START_KEYS + 1] = (Field){"short_m", .number = &scenario->short_m, .min = 0, .max = 1e7};
    if (!ini_fill(section, fields, error)) return false;
    for (int i = 0; i < START_KEYS; i++) reader->start_lines[i] = line_of(section, fields[i].key);
    reader->start_pad_line = line_of(section, "pad");
    scenario->parked = isnan(scenario->start.alt_m) && isnan(scenario->start.agl_m);
    static const char *const in_flight[] = {"north", "east", "up", "forward", "pitch", "roll"};
    for (int i = 0; scenario->parked && i < COUNT_OF(in_flight); i++)
        if (line_of(section, in_flight[i]))
            return ini_refuse(section, in_flight[i], error,
                              "a craft that starts on the ground is level and still: give alt or agl");
    if (*scenario->start_pad && (line_of(section, "lat") || line_of(section, "lon")))
        return ini_refuse(section, "pad", error, "give a pad or lat and lon, not both");
    if (!*scenario->start_pad && scenario->short_m > 0)
        return ini_refuse(section, "short_m", error, "name the pad to start short of");
    return true;
}

static bool read_pad(const IniSection *section, void *context, Error *error) {
    Scenario *scenario = ((ScenarioReader *)context)->scenario;
    if (scenario->pad_count == SCENARIO_PADS || !*section->label || strlen(section->label) >= NAME_SIZE)
        return ini_refuse(section, NULL, error,
                          "there may be %d pads, each named as in [pad Home], in at most %d letters",
                          SCENARIO_PADS, NAME_SIZE - 1);
    ScenarioPad *pad = &scenario->pads[scenario->pad_count++];
    *pad = (ScenarioPad){.diameter_m = 2 * PAD_RADIUS_M};
    snprintf(pad->name, sizeof pad->name, "%s", section->label);
    const Field fields[] = {{"at", .required = true, .parse = sites_parse_place, .target = &pad->place},
                            {"diameter_m", .number = &pad->diameter_m, .min = 2, .max = 1000},
                            {"kind", FIELD_ENUM(&pad->kind, "pad|field")},
                            {0}};
    return ini_fill(section, fields, error);
}

static bool read_load(const IniSection *section, void *context, Error *error) {
    ScenarioReader *reader = context;
    Scenario *scenario = reader->scenario;
    double size_m[] = {2.6, 3.6, 2.4};
    LatLon place = {0};
    bool placed = false;
    const Field fields[] = {
        {"kind", FIELD_ENUM(&scenario->load.kind, "box|wreck|module")},
        {"mass_kg", .required = true, .number = &scenario->load.mass_kg, .min = 10, .max = 1e7},
        {"size_m", .number = size_m, .count = 3, .min = 0.5, .max = 6},
        {"at", .given = &placed, .parse = sites_parse_place, .target = &place},
        {0}};
    if (!ini_fill(section, fields, error)) return false;
    scenario->load.size_m = (Vec3){size_m[0], size_m[1], size_m[2]};
    if (placed) scenario->load_place = geo_direction(place);
    reader->load_line = line_of(section, "mass_kg");
    return true;
}

static bool read_rules(const IniSection *section, void *context, Error *error) {
    return rules_read(&((ScenarioReader *)context)->scenario->rules, section, error);
}

static bool read_goal(const IniSection *section, void *context, Error *error) {
    ScenarioReader *reader = context;
    Scenario *scenario = reader->scenario;
    reader->goal_pad_line = line_of(section, "pad");
    scenario->goal = reader->goal_pad_line ? GOAL_PAD : GOAL_LAND;
    const Field fields[] = {{"land", FIELD_ENUM(&scenario->goal, "never|anywhere|pad")},
                            {"pad", FIELD_TEXT(scenario->goal_pad)},
                            {"par_s", .number = &scenario->par_s, .min = 1, .max = 1e5},
                            {0}};
    return ini_fill(section, fields, error);
}

static bool check_pad(const ScenarioReader *reader, const Sites *sites, const char *name, int line,
                      Error *error) {
    return !line || sites_find_pad(sites, name, error) != NONE ||
           error_context(error, "%s:%d: pad", reader->source->file, line);
}

bool scenario_is_lunar(const Scenario *scenario) { return !strcmp(scenario->body.name, "moon"); }

/* "Pit 1" is the floor of the first invented pit, and "Cave 1" the last hall of its main tube. */
static bool add_cave_pads(Sites *sites, const Scenario *scenario, Error *error) {
    Pits pits;
    const double radius_m = scenario->body.radius_m;
    if (!pits_list(&pits, &scenario->body, scenario->ground == GROUND_MEASURED, &scenario->caves, error))
        return false;
    int number = 0;
    for (const Pit *pit = pits.items; pit < pits.items + pits.count; pit++) {
        if (!pit->invented) continue;
        SCOPED CaveLayout *layout = layout_create(pit);
        SCOPED char *name = memory_format("Cave %d", ++number);
        int hall = 0;
        for (int i = 0; i < layout->count && layout->stations[i].tube == 0; i++)
            hall = max_int(hall, layout->stations[i].hall);
        if (sites->pad_count + 2 > PAD_MAX - SPARE_PADS) return error_set(error, "too many pads");
        if (!remote_add_underground(sites, pit->name, pit, 0, radius_m, error) ||
            (hall && !remote_add_underground(sites, name, pit, hall, radius_m, error)))
            return false;
    }
    return true;
}

Sites *scenario_sites(const Scenario *scenario, Error *error) {
    Sites *sites = scenario->ground == GROUND_MEASURED ? sites_load(&scenario->body, error) : NEW(Sites, 1);
    for (const ScenarioPad *pad = scenario->pads; sites && pad < scenario->pads + scenario->pad_count;
         pad++) {
        const int index = sites_add_pad(sites, pad->name, geo_direction(pad->place), pad->diameter_m / 2);
        sites->pads[index].kind = pad->kind;
    }
    if (!sites || vec3_length(scenario->caves.around) == 0 || add_cave_pads(sites, scenario, error))
        return sites;
    free(sites);
    return NULL;
}

/* Unless the file says where, caves lie round the start. */
static bool locate_caves(Scenario *scenario, Error *error) {
    if (scenario->caves.count == 0 || vec3_length(scenario->caves.around) > 0) return true;
    SCOPED Sites *sites = scenario_sites(scenario, error);
    if (!sites) return false;
    const int pad = sites_find_pad(sites, scenario->start_pad, &(Error){0});
    scenario->caves.around = pad == NONE ? geo_direction(scenario->start.place) : sites->pads[pad].direction;
    return true;
}

static bool check_whole(const ScenarioReader *reader, Error *error) {
    const char *key = start_fault(&reader->scenario->start, &reader->scenario->craft, error);
    for (int i = 0; key && i < START_KEYS; i++)
        if (!strcmp(key, reader->start_fields[i].key))
            return error_context(error, "%s:%d: %s", reader->source->file, reader->start_lines[i], key);
    const Craft *craft = &reader->scenario->craft;
    const double slung_kg =
        craft->cable_m > 0 ? craft->cargo_kg - fmax(reader->scenario->start.cargo_kg, 0) : 0;
    if (reader->scenario->load.mass_kg > slung_kg)
        return error_set(error, "%s:%d: mass_kg: the %s can carry %g kg on a cable", reader->source->file,
                         reader->load_line, craft->name, slung_kg);
    if (!reader->start_pad_line && !reader->goal_pad_line) return true;
    SCOPED Sites *sites = scenario_sites(reader->scenario, error);
    return sites && check_pad(reader, sites, reader->scenario->start_pad, reader->start_pad_line, error) &&
           check_pad(reader, sites, reader->scenario->goal_pad, reader->goal_pad_line, error);
}

bool scenario_parse(Scenario *scenario, ScenarioSource *source, Error *error) {
    static const IniRule rules[] = {
        {"scenario", .read = read_scenario},
        {"world", .read = read_world},
        {"generated", .read = read_generated},
        {"caves", .read = read_caves},
        {"craft", .read = read_craft},
        {"start", .required = true, .read = read_start},
        {"pad", .repeats = true, .read = read_pad},
        {"load", .read = read_load},
        {"rules", .read = read_rules},
        {"goal", .read = read_goal},
        {0},
    };
    *scenario = (Scenario){.category = CATEGORY_OWN,
                           .generated = worldgen_default(WORLD_ROLLING),
                           .caves = {.mean_length_m = CAVE_USUAL_M},
                           .morning = true,
                           .modes = {.gear = CRAFT_GEARS},
                           .rules = rules_default(),
                           .start = start_default()};
    SCOPED char *stem = paths_stem(source->file);
    snprintf(scenario->title, sizeof scenario->title, "%s", stem);
    ScenarioReader reader = {scenario, source};
    return body_load(&scenario->body, "moon", error) && craft_load(&scenario->craft, "hauler", error) &&
           date_parse(DEFAULT_DATE, &scenario->date_s, error) &&
           ini_read_text(source->file, source->text, strlen(source->text), rules, &reader, error) &&
           locate_caves(scenario, error) && check_whole(&reader, error);
}
