/* Pictures of the window. */
#pragma once

#include <stdint.h>

#include "base/task.h"

/* A zeroed one is empty. */
typedef struct {
    char *path;
    int width, height;
    uint32_t *pixels;
    Task task;
} Screenshot;

/* A name in the screenshots folder, which is made, that no file has yet. */
char *screenshot_new_path(Error *error);
/* Reads what has just been drawn, top row first. */
void screenshot_read(uint32_t *pixels, int width, int height);
/* Reads it, and starts the task that writes it. Finish that before freeing it. */
void screenshot_take(Screenshot *shot, const char *path, int width, int height);
void screenshot_free(Screenshot *shot);
