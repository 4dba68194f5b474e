/* Gamepads and joysticks in the game. Until the first poll, a Play has none. */
#pragma once

#include "client/play.h"

/* Hands the Play what they have done. */
void controllers_poll(Play *play);
/* Shakes the one in the player's hands, as strongly as the settings say. Call it every frame. */
void controllers_rumble(Play *play, Rumble rumble);
