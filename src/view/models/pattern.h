/* The texture that all models share, and that of dust. They tile. No GL. */
#pragma once

#include <stdint.h>

enum { PATTERN_SIDE = 256, RAYS_WIDTH = 512, RAYS_HEIGHT = 64 };

/* RGBA bytes, with 128 as zero: red, green and blue tilt the normal as crumpled foil does, and alpha shades
 * panels and their seams. Release them with free(). */
uint8_t *pattern_make(void);
/* RGBA bytes of rays that run down the picture: red is their thickness, and green their brightness. Release
 * them with free(). */
uint8_t *pattern_make_rays(void);
