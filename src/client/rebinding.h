/* Changes the key map in use as the keys' screen asks, tells the player what that displaces, and saves it. */
#pragma once

#include "client/play.h"

/* Waits for a key, a button, the wheel or an axis to give this command to. */
void rebinding_begin(Play *play, Command command);
/* Takes every event while it waits. */
void rebinding_handle(Play *play, const InputEvent *event);

void rebinding_clear(Play *play, const Command *command);
/* Turns round each axis that runs the command, which swaps it with whatever the other direction runs. */
void rebinding_invert(Play *play, const Command *command);
void rebinding_restore_defaults(Play *play);
