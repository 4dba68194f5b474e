/* A last chance to save when a library ends the program, as Xlib does on losing its server. */
#pragma once

/* Until it is set to NULL, a call of exit() runs `hook`, and the program then ends at once with status 1. The
 * library is still in the middle of its call, so the hook must not use it. */
void exit_hook_set(void (*hook)(void *context), void *context);
