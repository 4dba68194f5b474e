/* Picture files. Pixels are top row first, with no gaps. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "os/error.h"

typedef struct {
    int width, height, channels;
    uint8_t *bytes; /* release with free() */
} Image;

/* Reads a PNG or a JPEG as 1 (grey), 3 (RGB) or 4 (RGBA) channels. */
bool image_load(Image *image, const char *path, int channels, Error *error);

/* A picture's path may be "-", for standard output. Nothing else should then be printed there. */
bool image_is_piped(const char *path);
/* Fails, as wrong usage, for a name that promises another format than `extension`, such as ".png". */
bool image_check_name(const char *path, const char *extension, Error *error);
/* Writes the whole of a picture file, as files_replace() does, or to standard output. */
bool image_write_bytes(const char *path, const void *bytes, size_t size, Error *error);

/* From 0xAARRGGBB to three bytes a pixel. */
void image_pack_rgb(const uint32_t *pixels, size_t count, uint8_t *rgb);
/* Checks the name, and writes 0xAARRGGBB pixels, ignoring alpha. */
bool image_write_png(const char *path, const uint32_t *pixels, int width, int height, Error *error);
/* The same for planes of red, green and blue light, as 16 bits with a gamma of 1. Light of `full` or more is
 * written as 65535. */
bool image_write_linear_png(const char *path, const float *planes, float full, int width, int height,
                            Error *error);
