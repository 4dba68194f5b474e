/* The one thing that a beginner should do next. Show it as the key for `command`, then the text. */
#pragma once

#include "sim/command.h"
#include "sim/vehicle.h"

typedef struct {
    Command command;  /* as a key is bound to it; ACTION_NONE if no key is needed */
    const char *text; /* a few words; NULL if there is nothing to say */
    bool urgent;
} Hint;

/* It speaks in lessons, in the opening hop, in a career until the second promotion, and then until three
 * approaches have been landed. Call it each frame. */
Hint coach_hint(const Vehicle *vehicle);
/* When to hook or release a load. Every pilot is told this. */
Hint coach_winch_hint(const Vehicle *vehicle);
