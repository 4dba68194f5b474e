/* The window and its OpenGL 3.3 core context, which has a depth buffer. There is one, used from one thread.
 * Sizes and positions are in the framebuffer's pixels, whatever the desktop's scale. */
#pragma once

#include "input/event.h"

typedef struct Window Window;

/* Fails where there is no display, or no OpenGL 3.3. If `scaled`, the size grows with the desktop's scale. */
Window *window_open(const char *title, int width, int height, bool scaled, Error *error);
void window_close(Window *window);

/* Zero while minimised. */
void window_size(const Window *window, int *width, int *height);
double window_refresh_hz(Window *window);      /* of the monitor that it is on now */
bool window_is_software(const Window *window); /* GL runs on the processor */
void window_set_fullscreen(Window *window, bool fullscreen);
/* A swap need not wait for the screen even so: the caller keeps its own pace. */
void window_set_vsync(Window *window, bool vsync);
void window_swap(Window *window);

/* Waits up to `wait_s` for something to happen, and returns all that has. The array lasts until next time. */
const InputEvent *window_events(Window *window, double wait_s, int *count);

/* The letter that the player's layout prints on a key, or NULL if it has none. It lasts until next time. */
const char *window_printed_letter(Key key);
