/* One texture that keeps the sprites in use, each under a key of the caller's choosing. */
#pragma once

#include "view/gl/gl.h"
#include "view/ui/sprite.h"

enum { ATLAS_SIDE = 2048, ATLAS_SLOTS = 8192, ATLAS_SOLID = 2 /* the texel at this x and y is opaque */ };

typedef struct {
    uint64_t key; /* 0 marks a free slot */
    int x, y, width, height, left, top;
} AtlasEntry;

typedef struct {
    GLuint texture;
    int count, shelf_x, shelf_y, shelf_height;
    AtlasEntry slots[ATLAS_SLOTS];
} Atlas;

Atlas *atlas_create(void);
void atlas_destroy(Atlas *atlas);
void atlas_clear(Atlas *atlas);

const AtlasEntry *atlas_find(const Atlas *atlas, uint64_t key);                /* NULL if it is not there */
const AtlasEntry *atlas_add(Atlas *atlas, uint64_t key, const Sprite *sprite); /* NULL if there is no room */
