/* Other pilots' names over their craft. */
#pragma once

#include "view/hud/hud.h"

/* Draw them first, so that the instruments cover them. The nearest pilots get the best places; a name that
 * finds none in `room`, clear of the others, the player's craft and the target is left out, and only its pip
 * shows. */
void tags_draw(const Hud *hud, Rect room);
