/* What commands do to a game, beyond working the flight's controls. An order that fails changes nothing. The
 * career's are in depot.h. */
#pragma once

#include "sim/game.h"

/* Puts the scenario's craft at its start. */
void orders_begin(Game *game);
/* That again or, in a career, a rescue or a new craft. */
void orders_restart(Game *game);
void orders_explode(Game *game);
/* Where the scenario allows no pause, it does nothing. */
void orders_pause(Game *game, bool paused);
bool orders_place(Game *game, const Start *start, Error *error);

/* With no name, it steps through the nearest pads and any dropped cargo. */
bool orders_target(Game *game, const char *pad, Error *error);
/* The pad's turntable. A heading that is NAN faces the target. */
bool orders_turn(Game *game, double heading_rad, Error *error);
/* With no name, it flies to the target. */
bool orders_autopilot(Game *game, AutopilotTask task, const char *pad, Error *error);

bool orders_halt(Game *game, Error *error);
bool orders_gravity(Game *game, double gravity_m_s2, Error *error);
