/* The window and its OpenGL 3.3 core context, which has a depth buffer. There is one, used from one thread.
 * Sizes and positions are in the framebuffer's pixels, whatever the desktop's scale. */
#pragma once

#include "base/error.h"

typedef struct Window Window;

/* Fails where there is no display, or no OpenGL 3.3. */
Window *window_open(const char *title, int width, int height, Error *error);
void window_close(Window *window);

/* Zero while minimised. */
void window_size(const Window *window, int *width, int *height);
void window_swap(Window *window);
