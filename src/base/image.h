/* Picture files. Pixels are top row first, with no gaps. */
#pragma once

#include <stdint.h>

#include "os/error.h"

typedef struct {
    int width, height, channels;
    uint8_t *bytes; /* release with free() */
} Image;

/* Reads a PNG or a JPEG as 1 (grey), 3 (RGB) or 4 (RGBA) channels. */
bool image_load(Image *image, const char *path, int channels, Error *error);

/* Writes 0xAARRGGBB pixels, ignoring alpha. */
bool image_write_png(const char *path, const uint32_t *pixels, int width, int height, Error *error);
