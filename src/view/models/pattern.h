/* The one texture that all models share. It tiles. No GL. */
#pragma once

#include <stdint.h>

enum { PATTERN_SIDE = 256 };

/* RGBA bytes, with 128 as zero: red, green and blue tilt the normal as crumpled foil does, and alpha shades
 * panels and their seams. Release them with free(). */
uint8_t *pattern_make(void);
