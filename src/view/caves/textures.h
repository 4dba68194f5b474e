/* The grain of cave rock, finer than its mesh. No GL. The pictures tile, and are RGBA bytes with 128 as zero.
 * For broken rock, red and green tilt the normal across and up, and blue is the shade. Alpha is the shade of
 * rock that has flowed. */
#pragma once

#include <stdint.h>

enum { ROCK_TEXTURE_SIDE = 1024 };

typedef enum {
    TEXTURE_BASALT, /* broken plates; the marks of a falling flow */
    TEXTURE_CLIFF,  /* jointed layers; the same marks */
    TEXTURE_RUBBLE, /* fallen blocks in grit; ropy lava */
    ROCK_TEXTURES
} RockTexture;

static inline double rock_texture_width_m(RockTexture texture) {
    return texture == TEXTURE_CLIFF ? 58 : texture == TEXTURE_BASALT ? 34 : 27;
}

/* Each picture is followed by its mipmaps, down to one texel. */
typedef struct {
    uint8_t bytes[ROCK_TEXTURES][ROCK_TEXTURE_SIDE * ROCK_TEXTURE_SIDE * 4 / 3][4];
} RockTextures;

RockTextures *rock_textures_create(void); /* slow; release it with free() */
