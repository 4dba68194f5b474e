/* A sitting at the game, with or without a window: commands and wall-clock time go in, and a Game is read
 * out. It paces the fixed ticks, records the flight, and saves careers and best scores. One thread uses it.
 */
#pragma once

#include "session/language/bindings.h"
#include "session/language/parse.h"

typedef struct Session Session;

/* Each may be NULL. */
typedef struct {
    void *context;
    void (*view_action)(void *context, ActionId action); /* those of GROUP_VIEW */
    /* The game and its terrain are about to be freed, because another takes their place: let go of them. */
    void (*game_closing)(void *context);
    void (*status)(void *context, const Game *game); /* takes the place of the usual message */
    void (*ticked)(void *context, const Game *game);
} SessionHooks;

/* What to play. At most one of `career`, `save` and `replay` is set; with none, it is `scenario`. */
typedef struct {
    const char *scenario;      /* a shipped one's name or a file; NULL is free flight */
    const char *scenario_text; /* in place of that, as from sandbox_scenario_text() */
    const char *at;            /* starts over this place: anything that places_find() knows */
    double relief;             /* exaggeration for free flight and a new career; 0 is true scale */
    int seed;                  /* for `classic`, which has other hills for each */
    const char *career;        /* made if new */
    bool first_job;            /* a new career starts with its first job loaded */
    const char *save;
    const char *replay; /* a recording's path */
} SessionStart;

typedef struct {
    const TerrainOptions *terrain; /* it outlives the session, as the texts do */
    const char *record;            /* where to write everything flown in the last game, or NULL */
    const char *tuning;            /* an autopilot file from `moonhaul tune`, or NULL */
    bool keeps_scores; /* a person is playing: best scores count, and a flight that is loaded starts paused */
    bool isolated; /* a scenario uses no installed pack or tuning of the user's, and the last flight is not
                      kept */
    SessionHooks hooks;
} SessionOptions;

Session *session_open(const SessionOptions *options, const SessionStart *start, Error *error);
/* Changes to another game. If that cannot be opened, the present one goes on. */
bool session_start(Session *session, const SessionStart *start, Error *error);
/* Saves the career and writes the recordings. The session is freed even if that fails. */
bool session_close(Session *session, Error *error);

/* Valid until the `game_closing` hook. */
const Game *session_game(const Session *session);

/* Runs one line. `wait` runs its ticks before it returns. */
bool session_command(Session *session, const char *line, Error *error);
/* The same for the prompt and the screens: an error becomes a MESSAGE_ERROR among the game's messages. */
bool session_type(Session *session, const char *line);
/* A key went down (level 1), up (0), or a half axis moved (in between). Repeats do nothing. */
void session_key(Session *session, const Bindings *bindings, Chord chord, double level);
/* For when the prompt opens or the window loses the focus. */
void session_release_keys(Session *session);
/* Mouse flight: points the craft, until ACTION_AIM_OFF. Cheap to call every frame. */
void session_aim(Session *session, double heading_rad, double pitch_rad);
/* Does nothing where the scenario does not allow it. */
void session_set_paused(Session *session, bool paused);

/* Runs the ticks that are due after `wall_s` more seconds of wall-clock time. */
void session_advance(Session *session, double wall_s);
/* The craft as it should be drawn now, between the last two ticks. */
Pose session_pose(const Session *session);

typedef struct {
    double wanted, actual; /* the actual warp is lower near the ground */
} Warp;

Warp session_warp(const Session *session);

/* While a lesson's demonstration is flying; any booster or `retry` ends it. */
bool session_is_demo(const Session *session);

/* In a replay the game shows the recorded poses, and only pause, warp, restart and view actions work. */
bool session_is_replay(const Session *session);
double session_replay_position_s(const Session *session);
double session_replay_length_s(const Session *session);
void session_replay_seek(Session *session, double position_s);
