/* Ctrl-C and polite kills, caught so that the game can save before it ends. A second one ends it at once. */
#pragma once

#include <stdbool.h>

void interrupt_watch(void);
bool interrupt_came(void);
