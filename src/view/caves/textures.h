/* The grain of cave rock, finer than its mesh. The pictures tile, and are RGBA bytes with 128 as zero. No GL.
 */
#pragma once

#include <stdint.h>

enum { ROCK_TEXTURE_SIDE = 512 };

typedef enum {
    /* Red and green tilt the normal across and up, blue is the shade, and alpha where a glaze glints. */
    TEXTURE_BASALT, /* broken plates */
    TEXTURE_RUBBLE, /* fallen blocks in grit */
    /* For the marks of flows, red tilts the normal up and alpha is the shade; for layers, green and blue. */
    TEXTURE_STRATA,
    ROCK_TEXTURES
} RockTexture;

typedef struct {
    uint8_t bytes[ROCK_TEXTURES][ROCK_TEXTURE_SIDE][ROCK_TEXTURE_SIDE][4];
} RockTextures;

RockTextures *rock_textures_create(void); /* slow; release it with free() */
