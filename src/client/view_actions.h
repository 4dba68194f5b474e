/* The actions of GROUP_VIEW, which the session passes back to the window. */
#pragma once

#include "sim/action.h"

/* Fits SessionHooks: `context` is the Play. */
void play_view_action(void *context, ActionId action);
