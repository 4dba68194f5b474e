#include "session/game.h"

#include <stdlib.h>

#include <string.h>

#include "os/memory.h"
#include "sim/career/depot.h"
#include "sim/career/fleet.h"
#include "sim/perform.h"
#include "sim/save/saves.h"
#include "sim/spawn.h"

static bool open_scenario(Game *game, const char *name, const GameStart *start, const GameOptions *options,
                          Error *error) {
    WorldSetup setup = {{"sandbox"},
                        start->at,
                        .relief = start->relief > 0 ? start->relief : 1,
                        .seed = start->seed,
                        .isolated = options->isolated};
    if (start->scenario_text) setup.source.text = memory_format("%s", start->scenario_text);
    if (!start->scenario_text && !scenario_source_read(&setup.source, name, error)) return false;
    const Tuning standard = tuning_default();
    game->world = world_open(&setup, options->terrain, error);
    return game->world &&
           spawn_vehicle(game->world,
                         &(VehicleSetup){start->career, .tuning = options->isolated ? &standard : NULL},
                         error);
}

static bool lock_career(Game *game, const char *name, Error *error) {
    SCOPED char *path = memory_format("%s.lock", game->career_path);
    bool held = false;
    if (files_make_parents(path, error)) game->lock = file_lock(path, &held, error);
    if (held) error_set(error, "the career '%s' is open in another copy of Moonhaul", name);
    return game->lock != NULL;
}

static bool open_career(Game *game, const GameStart *start, const GameOptions *options, Error *error) {
    if (start->scenario || start->at)
        return error_usage(error, "a career has its own scenario and starting place");
    game->career_path = saves_path(SAVE_CAREER, start->career, error);
    if (!game->career_path || !lock_career(game, start->career, error)) return false;
    if (!files_exist(game->career_path)) {
        if (!open_scenario(game, "career", start, options, error)) return false;
        if (start->first_job && depot_accept(game->world->vehicles[0], 0, error))
            perform(game->world, &(Command){.action = ACTION_LAUNCH}, &(Error){0});
        return true;
    }
    game->world = saves_read(game->career_path, options->terrain, error);
    if (!game->world) return false;
    Vehicle *player = game->world->vehicles[0];
    if (!player->career) return error_set(error, "%s: a saved flight, not a career", game->career_path);
    /* On a pad, a new tuning of the autopilot disturbs nothing. */
    return player->career->pad == NONE || fleet_load_tunings(player, error);
}

static bool open_save(Game *game, const char *name, const GameOptions *options, Error *error) {
    SCOPED char *path = saves_path(SAVE_FLIGHT, name, error);
    if (path && !files_exist(path))
        error_set(error, "no flight is saved as '%s'", name);
    else if (path)
        game->world = saves_read(path, options->terrain, error);
    return game->world;
}

static bool open_replay(Game *game, const char *path, const GameOptions *options, Error *error) {
    game->replay.recording = recording_read(path, error);
    if (!game->replay.recording) return false;
    game->world = replay_open(&game->replay, options->terrain, error);
    return game->world || error_context(error, "%s", path);
}

bool game_open(Game *game, const GameStart *start, const GameOptions *options, Error *error) {
    *game = (Game){0};
    if (start->career ? open_career(game, start, options, error)
        : start->save ? open_save(game, start->save, options, error)
        : start->replay
            ? open_replay(game, start->replay, options, error)
            : open_scenario(game, start->scenario ? start->scenario : "free", start, options, error)) {
        game->player = game->world->vehicles[0];
        if (!options->tuning || tuning_load(&game->player->physics.tuning, options->tuning, error))
            return true;
    }
    game_close(game);
    return false;
}

bool game_reopen_career(Game *game, Game *old, const GameOptions *options, Error *error) {
    World *world = saves_read(old->career_path, options->terrain, error);
    if (!world) return false;
    *game = (Game){world, world->vehicles[0], memory_format("%s", old->career_path), old->lock};
    old->lock = NULL;
    return true;
}

void game_close(Game *game) {
    spawn_close_world(game->world);
    recording_free(game->replay.recording);
    file_close(game->lock);
    free(game->career_path);
}

bool game_save_career(const Game *game, Error *error) {
    return !game->career_path || saves_write(game->player, game->career_path, error) ||
           error_context(error, "the career was not saved");
}

char *game_save_path(const Game *game, const Command *command, Error *error) {
    if (game->career_path && command->given) error_set(error, "a career is saved under its own name");
    if (game->career_path) return command->given ? NULL : memory_format("%s", game->career_path);
    SCOPED char *path = saves_path(SAVE_FLIGHT, game_save_name(command), error);
    return path && saves_check_replaceable(path, error) ? memory_format("%s", path) : NULL;
}

bool game_check_output(const Game *game, const GameOptions *options, const char *path, Error *error) {
    const ScenarioSource *source = &game->world->setup.source;
    const StringList *packs = &options->terrain->packs;
    SCOPED char *text = files_is_special(path) ? NULL : files_read(path, INI_FILE_LIMIT, NULL, &(Error){0});
    bool ok = files_check_distinct(path, options->tuning, error) &&
              files_check_distinct(path, game->career_path, error) &&
              files_check_distinct(path, source->pack, error) &&
              (!ini_is_path(source->file) || files_check_distinct(path, source->file, error));
    for (int i = 0; ok && i < packs->count; i++) ok = files_check_distinct(path, packs->items[i], error);
    /* Of these two the source keeps the text, not the name. */
    const char *const kept[] = {source->craft_text, source->body_text};
    for (int i = 0; ok && i < COUNT_OF(kept); i++)
        if (text && kept[i] && !strcmp(text, kept[i])) ok = files_check_distinct(path, path, error);
    return ok;
}
