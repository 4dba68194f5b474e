/* Builds a game from its setup, and takes it down. */
#include <stdio.h>
#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "sim/career/arrival.h"
#include "sim/orders.h"
#include "sim/scenario/ground_packs.h"
#include "sim/sites/daylight.h"

#define FIELD_PAD_AHEAD_M 400.0
#define PAD_WITHIN_REACH_M 30000.0
#define MORNING_HOUR_ANGLE_DEG 62.0

/* A --terrain pack of another world takes over a scenario that names no body. */
static bool choose_body(Game *game, const TerrainOptions *terrain, Error *error) {
    Scenario *scenario = &game->scenario;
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
    const Vec3 direction = geo_offset(pad->direction, radians(start->heading_deg) + PI,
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

static bool place_start(Game *game, Sites *sites, const TerrainOptions *terrain, Error *error) {
    GameSetup *setup = &game->setup;
    Scenario *scenario = &game->scenario;
    if (setup->at_text) {
        if (!places_find(setup->at_text, &scenario->body, sites, terrain, &setup->at, error)) return false;
        setup->elsewhere = true;
        setup->at_text = NULL;
    }
    if (setup->elsewhere) move_start(scenario, &setup->at);
    if (!locate_start(scenario, sites, error)) return false;
    add_field_pad(scenario, sites);
    return true;
}

static bool open_stage(Game *game, const TerrainOptions *terrain, Error *error) {
    Scenario *scenario = &game->scenario;
    Scenery scenery;
    if (!scenery_prepare(&scenery, scenario, game->setup.seed, terrain, error)) return false;
    if (scenario->goal == GOAL_NONE && scenario->ground == GROUND_MEASURED)
        scenery.spec.relief = game->setup.relief;
    if (game->setup.isolated && scenery.spec.choice == SURVEY_INSTALLED) scenery.spec.choice = SURVEY_LISTED;
    Sites *sites = scenario_sites(scenario, error);
    const bool placed = sites && place_start(game, sites, terrain, error);
    if (!placed) free(sites);
    const bool ok = placed && landscape_open(&game->landscape, scenery.spec, sites, error);
    scenery_release(&scenery);
    return ok;
}

static bool fill_world(Game *game, Error *error) {
    const Scenario *scenario = &game->scenario;
    if (!game->setup.tuned && !tuning_load_user(&game->setup.tuning, scenario->craft.name, error))
        return false;
    game->setup.tuned = true;
    game->physics = (Physics){.body = scenario->body,
                              .craft = scenario->craft,
                              .rules = scenario->rules,
                              .tuning = game->setup.tuning,
                              .surface = physics_surface(game->landscape.ground),
                              .obstacles = game->landscape.obstacles,
                              .obstacle_count = game->landscape.sites->structure_count};
    return true;
}

/* Only the Moon has an almanac. Elsewhere the Sun stands still. */
static void set_sky(Game *game) {
    Scenario *scenario = &game->scenario;
    const LatLon start = scenario->start.place;
    game->epoch_s = scenario->date_s;
    if (scenario->fixed_sun) return;
    if (!scenario_is_lunar(scenario)) {
        scenario->fixed_sun = true;
        scenario->sun = (LatLon){start.lat_deg / 4, start.lon_deg + MORNING_HOUR_ANGLE_DEG};
    } else if (scenario->morning) {
        game->epoch_s = daylight_next_morning_s(scenario->date_s, geo_direction(start));
    }
}

Game *game_open(const GameSetup *setup, const TerrainOptions *terrain, Error *error) {
    Game *game = NEW(Game, 1);
    game->setup = *setup;
    game->setup.scenario_text = memory_format("%s", setup->scenario_text);
    if (scenario_parse(&game->scenario, setup->scenario_file, setup->scenario_text, error) &&
        choose_body(game, terrain, error) && open_stage(game, terrain, error) && fill_world(game, error)) {
        set_sky(game);
        orders_begin(game);
        if (!*setup->career || arrival_open_career(game, error)) return game;
    }
    game_close(game);
    return NULL;
}

void game_close(Game *game) {
    if (!game) return;
    landscape_close(&game->landscape);
    free(game->setup.scenario_text);
    free(game->career);
    free(game->radio);
    free(game);
}
