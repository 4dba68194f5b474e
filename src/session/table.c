/* Opens what a SessionStart names: a scenario, a career, a save or a recording. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/replay.h"
#include "session/session_parts.h"
#include "sim/career/depot.h"
#include "sim/save/saves.h"

static Game *open_scenario(const char *name, const SessionStart *start, const SessionOptions *options,
                           Error *error) {
    GameSetup setup = {.at_text = start->at,
                       .relief = start->relief > 0 ? start->relief : 1,
                       .seed = start->seed,
                       .isolated = options->isolated,
                       .tuned = options->isolated,
                       .tuning = tuning_default()};
    snprintf(setup.career, sizeof setup.career, "%s", start->career ? start->career : "");
    char *path = start->scenario_text ? memory_format("sandbox") : scenario_find(name, error);
    if (!path) return NULL;
    /* A shipped one goes by its name, so that saves and recordings do not depend on where the game is. */
    char *shipped = paths_shipped("");
    snprintf(setup.scenario_file, sizeof setup.scenario_file, "%s",
             strncmp(path, shipped, strlen(shipped)) != 0 ? path : name);
    free(shipped);
    setup.scenario_text =
        start->scenario_text ? memory_format("%s", start->scenario_text) : scenario_read(path, error);
    Game *game = setup.scenario_text ? game_open(&setup, options->terrain, error) : NULL;
    free(setup.scenario_text);
    free(path);
    return game;
}

static bool lock_career(Table *table, const char *name, Error *error) {
    char *path = memory_format("%s.lock", table->career_path);
    bool held = false;
    if (files_make_parents(path, error)) table->lock = file_lock(path, &held, error);
    free(path);
    if (held) error_set(error, "the career '%s' is open in another copy of Moonhaul", name);
    return table->lock != NULL;
}

static bool open_career(Table *table, const SessionStart *start, const SessionOptions *options,
                        Error *error) {
    if (start->scenario || start->at)
        return error_usage(error, "a career has its own scenario and starting place");
    table->career_path = saves_path(SAVE_CAREER, start->career, error);
    if (!table->career_path || !lock_career(table, start->career, error)) return false;
    if (files_exist(table->career_path)) {
        Game *game = table->game = saves_read(table->career_path, options->terrain, error);
        if (!game) return false;
        if (!game->career) return error_set(error, "%s: a saved flight, not a career", table->career_path);
        /* On a pad, a new tuning of the autopilot disturbs nothing. */
        return game->career->pad == NONE ||
               tuning_load_user(&game->setup.tuning, game->physics.craft.name, error);
    }
    table->game = open_scenario("career", start, options, error);
    if (!table->game) return false;
    if (start->first_job && depot_accept(table->game, 0, error)) depot_launch(table->game);
    return true;
}

static bool open_save(Table *table, const char *name, const SessionOptions *options, Error *error) {
    char *path = saves_path(SAVE_FLIGHT, name, error);
    if (path && !files_exist(path))
        error_set(error, "no flight is saved as '%s'", name);
    else if (path)
        table->game = saves_read(path, options->terrain, error);
    free(path);
    return table->game;
}

static bool open_replay(Table *table, const char *path, const SessionOptions *options, Error *error) {
    table->replay = recording_read(path, error);
    if (!table->replay) return false;
    table->game = replay_open(table->replay, options->terrain, error);
    return table->game || error_context(error, "%s", path);
}

static bool open_game(Table *table, const SessionStart *start, const SessionOptions *options, Error *error) {
    if (start->career) return open_career(table, start, options, error);
    if (start->save) return open_save(table, start->save, options, error);
    if (start->replay) return open_replay(table, start->replay, options, error);
    table->game = open_scenario(start->scenario ? start->scenario : "free", start, options, error);
    return table->game;
}

bool table_open(Table *table, const SessionStart *start, const SessionOptions *options, Error *error) {
    *table = (Table){0};
    if (open_game(table, start, options, error) &&
        (!options->tuning || tuning_load(&table->game->setup.tuning, options->tuning, error))) {
        table->game->physics.tuning = table->game->setup.tuning;
        return true;
    }
    table_close(table);
    return false;
}

void table_close(Table *table) {
    game_close(table->game);
    recording_free(table->replay);
    file_close(table->lock);
    free(table->career_path);
    *table = (Table){0};
}
