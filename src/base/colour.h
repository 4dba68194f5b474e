/* Colours as people write them in files. */
#pragma once

#include <stdint.h>

#include "os/error.h"

typedef struct {
    float r, g, b; /* as displayed (sRGB), 0..1 */
} Colour;

Colour colour_from_rgb(uint32_t rgb); /* 0xRRGGBB */

/* These read "#RRGGBB", where the '#' may be left out, into a uint32_t and a Colour. They fit Field's
 * `parse`. */
bool colour_parse_rgb(const char *text, void *rgb, Error *error);
bool colour_parse(const char *text, void *colour, Error *error);
