/* What is being played: a world, the player's vehicle in it, and the files that go with them. */
#pragma once

#include "os/files.h"
#include "session/replay.h"

/* What to play. At most one of `career`, `save`, `replay` and `visit` is set; with none, it is `scenario`. */
typedef struct {
    const char *scenario;      /* a shipped one's name or a file; NULL is free flight */
    const char *scenario_text; /* in place of that, as from sandbox_scenario_text() */
    const char *at;            /* starts over this place: anything that places_find() knows */
    double relief;             /* exaggeration for free flight and a new career; 0 is true scale */
    int seed;                  /* for `classic`, which has other hills for each */
    const char *career;        /* made if new */
    bool first_job;            /* a new career starts with its first job loaded */
    bool afresh;               /* the career is opened again, even if it is the one being played */
    const char *save;
    const char *replay;  /* a recording's path */
    struct Visit *visit; /* a career on a server; the session takes it over, even if it fails */
} GameStart;

typedef struct {
    const TerrainOptions *terrain; /* it outlives the game, as the texts do */
    const char *tuning;            /* an autopilot file from `moonhaul tune`, or NULL */
    bool isolated;                 /* a scenario uses no installed pack or tuning of the user's */
} GameOptions;

typedef struct {
    World *world;
    Vehicle *player;
    char *career_path; /* NULL unless it is a career */
    File *lock;        /* on the career */
    Replay replay;     /* its recording is NULL unless it shows one */
} Game;

bool game_open(Game *game, const GameStart *start, const GameOptions *options, Error *error);
/* Opens what was last saved of `old`, a career, and takes over its lock. */
bool game_reopen_career(Game *game, Game *old, const GameOptions *options, Error *error);
void game_close(Game *game);

/* Outside a career it does nothing. */
bool game_save_career(const Game *game, Error *error);
/* Fails if writing this file would replace one that the game was opened from. */
bool game_check_output(const Game *game, const GameOptions *options, const char *path, Error *error);
/* Where ACTION_SAVE writes, as a new string. It refuses a file that is damaged or newer. */
char *game_save_path(const Game *game, const Command *command, Error *error);
/* The name of the flight that ACTION_SAVE or ACTION_RESUME means. */
static inline const char *game_save_name(const Command *command) {
    return command->given ? command->name : "quick";
}
