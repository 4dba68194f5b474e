#include "view/ui/atlas.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"

static void upload(const Atlas *atlas, int x, int y, int width, int height, const uint8_t *coverage) {
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RED, GL_UNSIGNED_BYTE, coverage);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

Atlas *atlas_create(void) {
    Atlas *atlas = NEW(Atlas, 1);
    atlas->texture = gl_texture(GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, (const GLint[]){GL_RED, GL_RED, GL_RED, GL_RED});
    uint8_t solid[4 * ATLAS_SOLID * ATLAS_SOLID];
    memset(solid, 255, sizeof solid);
    upload(atlas, 0, 0, 2 * ATLAS_SOLID, 2 * ATLAS_SOLID, solid);
    atlas_clear(atlas);
    return atlas;
}

void atlas_destroy(Atlas *atlas) {
    glDeleteTextures(1, &atlas->texture);
    free(atlas);
}

void atlas_clear(Atlas *atlas) {
    memset(atlas->slots, 0, sizeof atlas->slots);
    atlas->count = atlas->shelf_y = 0;
    atlas->shelf_x = atlas->shelf_height = 2 * ATLAS_SOLID;
}

static int slot_of(const Atlas *atlas, uint64_t key) {
    int slot = (int)(random_mix(key) % ATLAS_SLOTS);
    while (atlas->slots[slot].key && atlas->slots[slot].key != key) slot = (slot + 1) % ATLAS_SLOTS;
    return slot;
}

const AtlasEntry *atlas_find(const Atlas *atlas, uint64_t key) {
    const AtlasEntry *entry = &atlas->slots[slot_of(atlas, key)];
    return entry->key ? entry : NULL;
}

const AtlasEntry *atlas_add(Atlas *atlas, uint64_t key, const Sprite *sprite) {
    if (atlas->shelf_x + sprite->width > ATLAS_SIDE) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    if (atlas->count >= ATLAS_SLOTS / 2 || sprite->width > ATLAS_SIDE ||
        atlas->shelf_y + sprite->height > ATLAS_SIDE)
        return NULL;
    AtlasEntry *entry = &atlas->slots[slot_of(atlas, key)];
    *entry = (AtlasEntry){key,          atlas->shelf_x, atlas->shelf_y, sprite->width, sprite->height,
                          sprite->left, sprite->top};
    upload(atlas, entry->x, entry->y, entry->width, entry->height, sprite->coverage);
    atlas->count++;
    atlas->shelf_x += sprite->width;
    atlas->shelf_height = max_int(atlas->shelf_height, sprite->height);
    return entry;
}
