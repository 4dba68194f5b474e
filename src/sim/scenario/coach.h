/* The one thing that a beginner should do next. Show it as the key for `line`, then the text. */
#pragma once

#include "sim/game.h"

typedef struct {
    const char *line; /* as a key is bound to it, such as "hold accelerate"; NULL if no key is needed */
    const char *text; /* a few words; NULL if there is nothing to say */
    bool urgent;
} Hint;

/* It speaks in lessons, in the opening hop, and in a career until the second promotion. Call it each frame.
 */
Hint coach_hint(const Game *game);
