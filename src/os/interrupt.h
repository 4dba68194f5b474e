/* Signals that would end the program: Ctrl-C, polite kills, and a closed terminal or pipe. */
#pragma once

#include <stdbool.h>

/* Catches every interruption, so that the game can save before it ends. A read that is waiting then fails. */
void interrupt_watch(void);
bool interrupt_came(void);
/* If one came, ends the program as it would have. */
void interrupt_obey(void);
/* Instead lets an interruption end the program, after printing `message`, which is not copied. */
void interrupt_announce(const char *message);
/* Between these two, a write by this thread to a socket that has closed only fails. */
void interrupt_hold_pipe(void);
void interrupt_release_pipe(void);
