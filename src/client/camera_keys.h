/* The keys and sticks that move the camera for as long as they are held: looking around, and flying the photo
 * camera. */
#pragma once

#include "client/play.h"

/* Returns true if the key is the camera's just now, and so not the craft's. */
bool camera_keys_take(Play *play, const InputEvent *event);
void camera_keys_advance(Play *play, double elapsed_s);
/* One step of a `look` action, as it is when typed. */
void camera_keys_step(Play *play, ActionId action);
