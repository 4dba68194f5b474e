/* The game being played, with or without a window: commands and wall-clock time go in, and a Vehicle is read
 * out. It routes each command to the vehicle, the window or itself, runs the fixed ticks, and has the
 * recordings, the career and the best scores kept. One thread uses it. */
#pragma once

#include "session/language/bindings.h"
#include "session/online/visit.h"
#include "session/options.h"
#include "sim/snapshot.h"

typedef struct Session Session;

Session *session_open(const SessionOptions *options, const GameStart *start, Error *error);
/* Changes to another game. If that cannot be opened, the present one goes on. */
bool session_start(Session *session, const GameStart *start, Error *error);
/* Saves the career and writes the recordings. The session is freed even if that fails. */
bool session_close(Session *session, Error *error);

/* A player's saves are written in the background. This waits for them. */
void session_finish_saving(Session *session);
/* Fails if writing this file would replace one that the game was opened from. NULL is fine. */
bool session_check_output(const Session *session, const char *path, Error *error);

/* The player's. Valid until the `game_closing` hook. */
const Vehicle *session_vehicle(const Session *session);
/* The craft as it should be drawn now, between the last two ticks. */
Pose session_pose(const Session *session);
void session_snapshot(const Session *session, Snapshot *snapshot);

/* Runs a command now, for the player's vehicle. `wait` runs its ticks before it returns; for a player, a long
 * one goes on in session_advance() until it ends or another command stops it. */
bool session_run(Session *session, Command command, Error *error);
bool session_run_line(Session *session, const char *line, Error *error);
/* The same for keys, screens and the prompt: an error becomes a MESSAGE_ERROR among the vehicle's messages.
 */
bool session_order(Session *session, Command command);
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
bool session_is_waiting(const Session *session);
Warp session_warp(const Session *session);

/* While a lesson's demonstration is flying; any booster or `retry` ends it. */
bool session_is_demo(const Session *session);
/* NULL unless it shows one. The commands of a flight then do nothing, but for pause and restart. */
Replay *session_replay(Session *session);

/* What `status` prints in a script. */
cJSON *session_status(const Session *session);

/* NULL unless the game is on a server. It lasts until the game changes, and session_advance() keeps it fresh,
 * even with no time to pass: so call that in menus and pauses too. A script's chat also comes among the
 * vehicle's messages. A founded base or a correction brings the `game_closing` hook, and the same visit goes
 * on in the new world. */
const Visit *session_visit(const Session *session);
/* Has the community's rows renewed, with the runs from or to a pad; "" is the latest. */
bool session_ask_boards(Session *session, const char *pad, Error *error);
/* For a script that waits for its next line: keeps the server, if there is one, informed. */
void session_attend(Session *session);
