/* What is under the pad while the lift is open: the hall, the lift, its hatch and the pilot's craft. No GL.
 */
#pragma once

#include "view/scene/props.h"

/* Puts the player's craft on the lift and adds the rest, if the lift is open. From `indoors`, it also takes
 * away all that is outside. */
void hall_gather(Props *props, const SceneState *state, bool indoors);
