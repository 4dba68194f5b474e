/* What moves a Play on: events and time. */
#pragma once

#include "client/play.h"

/* An event goes to the prompt, then the open screen, then the camera or the craft. */
void play_handle(Play *play, const InputEvent *event);
void play_advance(Play *play, double elapsed_s);
