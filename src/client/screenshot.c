#include "client/screenshot.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/image.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "view/gl/gl.h"

char *screenshot_new_path(Error *error) {
    SCOPED char *folder = paths_user_data("screenshots/");
    if (!files_make_parents(folder, error)) return NULL;
    char stamp[32];
    const struct tm now = clock_local_time(time(NULL));
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", &now);
    for (int copy = 1;; copy++) {
        char *path = memory_format(copy > 1 ? "%s%s-%d.png" : "%s%s.png", folder, stamp, copy);
        if (!files_exist(path)) return path;
        free(path);
    }
}

void screenshot_read(uint32_t *pixels, int width, int height) {
    const size_t row = (size_t)width;
    SCOPED uint32_t *flipped = NEW(uint32_t, row * (size_t)height);
    glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_BYTE, flipped);
    for (size_t y = 0; y < (size_t)height; y++)
        memcpy(pixels + y * row, flipped + ((size_t)height - 1 - y) * row, row * sizeof *pixels);
}

static bool write_png(void *context, Error *error) {
    const Screenshot *shot = context;
    return image_write_png(shot->path, shot->pixels, shot->width, shot->height, error);
}

void screenshot_take(Screenshot *shot, const char *path, int width, int height) {
    shot->path = memory_format("%s", path);
    shot->width = width;
    shot->height = height;
    shot->pixels = NEW(uint32_t, (size_t)width * (size_t)height);
    screenshot_read(shot->pixels, width, height);
    task_start(&shot->task, write_png, shot);
}

void screenshot_free(Screenshot *shot) {
    free(shot->path);
    free(shot->pixels);
    shot->path = NULL;
    shot->pixels = NULL;
}
