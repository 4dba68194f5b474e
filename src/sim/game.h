/* One game: a scenario or a career, its ground and its flight. Read the struct freely; change it only through
 * commands, which come down to orders.h and depot.h. The same commands at the same ticks give the same
 * game, bit for bit. For instruments, pass `world` and `flight` to flight/readout.h and flight/forecast.h. */
#pragma once

#include "planet/sun.h"
#include "sim/career/career.h"
#include "sim/messages.h"
#include "sim/scenario/scenario.h"
#include "sim/sites/landscape.h"
#include "sim/sites/places.h"
#include "sim/telemetry.h"

typedef enum { GAME_RUNNING, GAME_PAUSED, GAME_LANDED, GAME_CRASHED } GameState;

/* Things that happen, for sounds, effects and screens. Each has a count in `cues` that only rises: keep a
 * copy, and act when it changes. */
typedef enum {
    CUE_RESET,   /* the craft was put somewhere new: clear away wreckage, and do not ease the camera */
    CUE_WRAPPED, /* it crossed the edge of a world that repeats, and jumped to the other */
    CUE_LIFTOFF,
    CUE_CONTACT,
    CUE_LANDED,  /* see flight.touchdown */
    CUE_CRASHED, /* see flight.touchdown */
    CUE_PARACHUTE_TORN,
    CUE_RESULT,  /* see `result` */
    CUE_DEBRIEF, /* see career->debrief; after a landing, show it once the lift is down */
    CUE_PROMOTED,
    CUE_CARGO, /* something was loaded, bought, sold or dropped */
    CUE_COUNT
} Cue;

/* Enough to draw the craft. */
typedef struct {
    double time_s;
    Vec3 position, velocity; /* of the centre of mass */
    Quat attitude;
    Thrust thrust;
} Pose;

/* How a scenario with a goal ended. */
typedef struct {
    bool over, success;
    char headline[SENTENCE_SIZE];
    int score;                                        /* the sum of the next three; 0 unless it succeeded */
    int touch_points, accuracy_points, thrift_points; /* out of 500, 300 and 200 */
    double offset_m, fuel_used_kg;
    bool unaided;   /* no autopilot, `place` or demonstration: it counts for the best score */
    int best_score; /* before this flight; the session fills it in */
} Result;

/* All that is needed to build a game's world again. */
typedef struct {
    char scenario_file[PATH_SIZE];
    char *scenario_text;
    char career[NAME_SIZE]; /* "" outside a career */
    const char *at_text;    /* if not NULL, game_open() looks it up and fills in the next two */
    bool elsewhere;         /* it starts at `at`, and not where the scenario says */
    Place at;
    double relief;
    int seed;      /* added to the scenario's, for random hills; a career's jobs follow from it */
    bool isolated; /* the installed packs are left out */
    bool tuned;
    Tuning tuning; /* if not `tuned`, game_open() fills in the player's own */
} GameSetup;

struct Game {
    GameSetup setup;
    Scenario scenario;
    Landscape landscape;
    Physics physics;
    Flight flight;
    Career *career; /* NULL outside one */

    bool paused;
    bool aided;       /* see Result.unaided */
    int target;       /* a pad, or NONE; see game_target() */
    double epoch_s;   /* the date at which the game began */
    double skipped_s; /* slept through since then */
    double start_fuel_kg;
    Result result;

    /* These follow from the rest, and are no part of the hash. */
    Pose previous; /* a tick ago */
    Telemetry telemetry;
    Messages messages;
    struct Radio *radio;
    unsigned cues[CUE_COUNT];
};

/* Copies the setup. The options' packs outlive the game. */
Game *game_open(const GameSetup *setup, const TerrainOptions *terrain, Error *error);
void game_close(Game *game);

/* Advances FLIGHT_TICK_S, paused or not. */
void game_tick(Game *game);

GameState game_state(const Game *game);
const char *game_state_name(GameState state);
/* Landed or crashed, with the autopilot done and no engine about to lift it. */
bool game_is_down(const Game *game);
/* The pad that the craft has landed on, or NONE. */
int game_pad(const Game *game);

/* `blend` runs from 0, a tick ago, to 1, now. On a lift, it is below the ground. */
Pose game_pose(const Game *game, double blend);
Pose game_blend_poses(const Pose *from, const Pose *to, double blend);

static inline double game_time_s(const Game *game) { return flight_time_s(&game->flight) + game->skipped_s; }
static inline double game_date_s(const Game *game) { return game->epoch_s + game_time_s(game); }
Heavens game_heavens(const Game *game);

typedef struct {
    const char *name; /* NULL if there is no target */
    Vec3 position;    /* on the ground */
    double radius_m;
    double distance_m, bearing_rad; /* over the ground, from the craft */
} Target;

/* The marked pad or, if there is none, the nearest dropped cargo. */
Target game_target(const Game *game);

/* For the game's own files. `events` are FlightEvent bits. */
void game_react(Game *game, unsigned events);
void game_cue(Game *game, Cue cue);
