/* Runs the topmost screen. Each is a function in pages.h, in the manner of view/ui/menu.h. */
#pragma once

#include "client/play.h"

/* As screens_push(), from outside the screens. */
void screens_open(Play *play, ScreenId id);
void screens_handle(Play *play, const InputEvent *event);
void screens_advance(Play *play, double elapsed_s);
/* Returns false while a map on it is unfinished. */
bool screens_draw(Play *play, Canvas *canvas);
