#include "sim/world.h"

#include <stdio.h>
#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "sim/scenario/ground_packs.h"
#include "sim/sites/daylight.h"
#include "sim/sites/obstacles.h"
#include "sim/sites/settle.h"

#define FIELD_PAD_AHEAD_M 400.0
#define PAD_WITHIN_REACH_M 30000.0
#define MORNING_HOUR_ANGLE_DEG 62.0

/* A --terrain pack of another world takes over a scenario that names no body. */
static bool choose_body(Scenario *scenario, const TerrainOptions *terrain, Error *error) {
    if (scenario->body_given || scenario->ground != GROUND_MEASURED) return true;
    if (!terrain_options_body(terrain, "moon", &scenario->body, error)) return false;
    if (!scenario_is_lunar(scenario) && !scenario->pad_count &&
        (*scenario->start_pad || *scenario->goal_pad)) {
        *scenario->start_pad = *scenario->goal_pad = '\0';
        scenario->goal = GOAL_NONE;
    }
    return true;
}

/* Starts on the place's pad, or hovering high enough to see the whole of it. */
static void move_start(Scenario *scenario, const Place *place) {
    scenario->start = start_default();
    scenario->start.place = place->place;
    scenario->short_m = 0;
    scenario->parked = place->pad != NONE;
    snprintf(scenario->start_pad, NAME_SIZE, "%s", scenario->parked ? place->name : "");
    *scenario->goal_pad = '\0';
    if (scenario->goal == GOAL_PAD) scenario->goal = GOAL_LAND;
    if (scenario->parked) return;
    scenario->start.agl_m = clamp(place->size_m / 30, 200, 3000);
    scenario->modes.hover = true;
}

/* Turns a start that is given by a pad into a place. */
static bool locate_start(Scenario *scenario, const Sites *sites, Error *error) {
    if (!*scenario->start_pad) return true;
    const int index = sites_find_pad(sites, scenario->start_pad, error);
    if (index == NONE) return false;
    const Pad *pad = &sites->pads[index];
    Start *start = &scenario->start;
    const Vec3 direction = geo_offset(pad->clearing, radians(start->heading_deg) + PI,
                                      scenario->short_m / scenario->body.radius_m);
    start->place = geo_lat_lon(direction);
    if (scenario->short_m > 0)
        start->heading_deg = degrees(geo_bearing_rad(direction, pad->direction));
    else if (scenario->parked && pad->base != NONE)
        start->heading_deg = degrees(pad->heading_rad);
    return true;
}

/* Every scenario has a pad within reach, even one that starts in the wilds. */
static void add_field_pad(Scenario *scenario, Sites *sites) {
    const Vec3 start = geo_direction(scenario->start.place);
    const int nearest = sites_nearest_pad(sites, start);
    const double radius_m = scenario->body.radius_m;
    if (*scenario->start_pad || *scenario->goal_pad ||
        (nearest != NONE &&
         geo_distance_m(start, sites->pads[nearest].direction, radius_m) < PAD_WITHIN_REACH_M))
        return;
    const double ahead_m = scenario->parked ? 0 : FIELD_PAD_AHEAD_M;
    sites_add_pad(sites, "Field", geo_offset(start, radians(scenario->start.heading_deg), ahead_m / radius_m),
                  PAD_RADIUS_M);
}

static bool place_start(World *world, const TerrainOptions *terrain, Error *error) {
    WorldSetup *setup = &world->setup;
    Scenario *scenario = &world->scenario;
    if (setup->at_text) {
        if (!places_find(setup->at_text, &scenario->body, world->sites, terrain, &setup->at, error))
            return false;
        setup->elsewhere = true;
        setup->at_text = NULL;
    }
    if (setup->elsewhere) move_start(scenario, &setup->at);
    if (!locate_start(scenario, world->sites, error)) return false;
    add_field_pad(scenario, world->sites);
    return true;
}

/* What only a world with bases has. */
static bool read_base_data(World *world, Error *error) {
    if (!world->sites->base_count) return true;
    world->modules = modules_load(&world->setup.source.additions, error);
    if (!world->modules) return false;
    founded_add_sites(&world->setup.founded, world->modules, world->scenario.body.radius_m, world->sites);
    return craft_load(&world->freighter, "freighter", error);
}

/* Opens the terrain and stands the bases on it. */
static bool open_ground(World *world, TerrainSpec spec, bool level_pads, Error *error) {
    world->landmarks = NEW(Landmarks, 1);
    if (!read_base_data(world, error)) return false;
    if (level_pads && spec.detail && world->sites->base_count && scenario_is_lunar(&world->scenario) &&
        !landmarks_load(world->landmarks, world->sites, world->modules, &world->setup.source.additions,
                        error))
        return false;
    Levelling levellings[PAD_MAX];
    spec.levellings = levellings;
    spec.levelling_count = level_pads ? sites_levellings(world->sites, levellings) : 0;
    if (world->setup.isolated && spec.choice == SURVEY_INSTALLED) spec.choice = SURVEY_LISTED;
    world->detail = spec.detail;
    world->terrain = terrain_open(&spec, error);
    if (!world->terrain) return false;
    if (!spec.detail) sites_remove_structures(world->sites);
    if (!level_pads) return true; /* then nothing stands on them */
    sites_settle(world->sites, world->terrain);
    world->obstacles = obstacles_create(world->sites);
    for (const Pad *pad = world->sites->pads; pad < world->sites->pads + world->sites->pad_count; pad++)
        if (pad->has_apron) world->aprons[world->apron_count++] = pad->apron;
    return true;
}

static bool open_scenario_ground(World *world, const TerrainOptions *terrain, Error *error) {
    Scenario *scenario = &world->scenario;
    GroundPacks packs;
    if (!ground_packs_prepare(&packs, scenario, world->setup.seed, terrain, error)) return false;
    if (scenario->goal == GOAL_NONE && scenario->ground == GROUND_MEASURED)
        packs.spec.relief = world->setup.relief;
    world->sites = scenario_sites(scenario, error);
    const bool ok =
        world->sites && place_start(world, terrain, error) && open_ground(world, packs.spec, true, error);
    ground_packs_release(&packs);
    return ok;
}

/* Only the Moon has an almanac. Elsewhere the Sun stands still. */
static void set_sky(World *world) {
    Scenario *scenario = &world->scenario;
    const LatLon start = scenario->start.place;
    world->epoch_s = scenario->date_s;
    if (scenario->fixed_sun) return;
    if (!scenario_is_lunar(scenario)) {
        scenario->fixed_sun = true;
        scenario->sun = (LatLon){start.lat_deg / 4, start.lon_deg + MORNING_HOUR_ANGLE_DEG};
    } else if (scenario->morning) {
        world->epoch_s = daylight_next_morning_s(scenario->date_s, geo_direction(start));
    }
}

World *world_open(const WorldSetup *setup, const TerrainOptions *terrain, Error *error) {
    World *world = NEW(World, 1);
    world->setup = *setup;
    world->setup.source.additions.sealed |= setup->isolated;
    if (scenario_parse(&world->scenario, &world->setup.source, error) &&
        choose_body(&world->scenario, terrain, error) && open_scenario_ground(world, terrain, error)) {
        set_sky(world);
        return world;
    }
    world_close(world);
    return NULL;
}

static char *copy_of(const char *text) { return text ? memory_format("%s", text) : NULL; }

World *world_reopen(const World *world, const FoundedBases *founded, const TerrainOptions *terrain,
                    Error *error) {
    SCOPED WorldSetup *setup = NEW(WorldSetup, 1);
    *setup = world->setup;
    setup->founded = *founded;
    ScenarioSource *source = &setup->source;
    source->text = copy_of(source->text);
    source->craft_text = copy_of(source->craft_text);
    source->body_text = copy_of(source->body_text);
    for (int i = 0; i < source->additions.count; i++)
        source->additions.files[i].text = copy_of(source->additions.files[i].text);
    source->additions.sealed = true;
    return world_open(setup, terrain, error);
}

World *world_open_bare(const TerrainOptions *terrain, BareGround ground, Error *error) {
    World *world = NEW(World, 1);
    Body *body = &world->scenario.body;
    world->setup.isolated = world->setup.source.additions.sealed = ground == BARE_AS_SHIPPED;
    if (terrain_options_body(terrain, "moon", body, error)) world->sites = sites_load(body, error);
    if (world->sites &&
        open_ground(world, terrain_options_spec(terrain, body), ground == BARE_AS_SHIPPED, error))
        return world;
    world_close(world);
    return NULL;
}

void world_close(World *world) {
    if (!world) return;
    scenario_source_free(&world->setup.source);
    terrain_close(world->terrain);
    free(world->sites);
    free(world->obstacles);
    free(world->landmarks);
    free(world->modules);
    free(world->economy);
    free(world->catalogue);
    free(world->vehicles);
    free(world);
}

bool world_find(const World *world, const TerrainOptions *terrain, const char *at, Place *place,
                Error *error) {
    return places_find(at, &world->scenario.body, world->sites, terrain, place, error) ||
           error_context(error, "--at");
}

double world_ground_height_m(const World *world, Vec3 direction) {
    Ground *ground = ground_create(world->terrain);
    const double height_m = ground_height_m(ground, direction);
    ground_destroy(ground);
    return height_m;
}

double world_distance_m(const World *world, int from_pad, int to_pad) {
    const Pad *pads = world->sites->pads;
    return geo_distance_m(pads[from_pad].direction, pads[to_pad].direction, world->scenario.body.radius_m);
}
