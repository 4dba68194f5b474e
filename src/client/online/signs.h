/* What a shared Moon adds to the window's flat drawing: the chat, the link's state and the way back from a
 * replay. Each does nothing in a solo game. */
#pragma once

#include "client/play.h"

/* Returns the y below it. */
double signs_draw_link(const Play *play, Canvas *canvas, Point at);
/* In flight, its lines end above `free_y`. */
void signs_draw_chat(const Play *play, Canvas *canvas, double free_y);
