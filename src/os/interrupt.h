/* Signals that would end the program: Ctrl-C, polite kills, and writing too large a file. */
#pragma once

#include <stdbool.h>

/* Catches the first interruption, so that the game can save before it ends. A second one ends it at once. */
void interrupt_watch(void);
bool interrupt_came(void);
/* Instead lets an interruption end the program, after printing `message`, which is not copied. */
void interrupt_announce(const char *message);
/* A write past the limit on a file's size then fails, and can be reported. */
void interrupt_ignore_size_limit(void);
