/* Works a Play as a player would, with no window. Events are those of a US keyboard. */
#pragma once

#include "client/events.h"
#include "client/lifecycle.h"
#include "client/screens/screens.h"
#include "support/check.h"

#define FRAME_S (1.0 / 60)

typedef struct {
    Play *play;
    TerrainOptions terrain;
    char notices[4096];
} Player;

/* With no scenario, it starts at the title screen. Either way the settings, keys and careers are new. */
Player *player_start(const char *scenario);
/* Quits and starts again at the title screen, with what was saved. */
void player_come_back(Player *player);
void player_stop(Player *player);

void player_move(Player *player, Key key, double before, double level);
/* These take no time, so all of a call falls inside one frame. */
void player_tap(Player *player, Key key);
void player_type(Player *player, const char *text);
void player_click(Player *player, double x, double y);
void player_command(Player *player, const char *line);

void player_wait(Player *player, double seconds);

static inline const Vehicle *player_game(const Player *player) { return play_vehicle(player->play); }
/* SCREEN_COUNT if none is open. */
ScreenId player_screen(const Player *player);
/* Every notice on show, one after another. It lasts until the next call. */
const char *player_notices(Player *player);
