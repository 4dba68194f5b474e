#include "terrain/height/memo.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "os/memory.h"
#include "os/thread.h"

/* Each time that SWEEP_BYTES have been added, the entries that were not used meanwhile are dropped. */
enum { BUCKETS = 1 << 13, SWEEP_BYTES = 16 << 20 };

typedef struct MemoEntry {
    struct MemoEntry *next;
    int number;
    TileKey place;
    bool used;
    size_t size;
    unsigned char data[];
} MemoEntry;

struct Memo {
    Mutex *lock;
    size_t added_bytes;
    MemoEntry *buckets[BUCKETS];
};

Memo *memo_create(void) {
    Memo *memo = NEW(Memo, 1);
    memo->lock = mutex_create();
    return memo;
}

static void sweep(Memo *memo) {
    for (int i = 0; i < BUCKETS; i++)
        for (MemoEntry **link = &memo->buckets[i], *entry; (entry = *link);)
            if (entry->used) {
                entry->used = false;
                link = &entry->next;
            } else {
                *link = entry->next;
                free(entry);
            }
    memo->added_bytes = 0;
}

void memo_destroy(Memo *memo) {
    if (!memo) return;
    sweep(memo); /* which leaves every entry unused */
    sweep(memo);
    mutex_destroy(memo->lock);
    free(memo);
}

/* The link to an entry, or else the empty one at the end of its bucket. */
static MemoEntry **link_to(Memo *memo, int number, TileKey place) {
    const uint64_t hash = random_mix((uint64_t)place.x << 32 | (uint32_t)place.y) +
                          ((uint64_t)number << 8 | (uint64_t)place.level << 3 | (uint64_t)place.face);
    MemoEntry **link = &memo->buckets[random_mix(hash) % BUCKETS];
    while (*link && ((*link)->number != number || memcmp(&(*link)->place, &place, sizeof place) != 0))
        link = &(*link)->next;
    return link;
}

bool memo_get(Memo *memo, int number, TileKey place, void *data) {
    mutex_lock(memo->lock);
    MemoEntry *entry = *link_to(memo, number, place);
    if (entry) {
        entry->used = true;
        memcpy(data, entry->data, entry->size);
    }
    mutex_unlock(memo->lock);
    return entry != NULL;
}

void memo_put(Memo *memo, int number, TileKey place, const void *data, size_t size) {
    mutex_lock(memo->lock);
    if (memo->added_bytes > SWEEP_BYTES) sweep(memo);
    MemoEntry **link = link_to(memo, number, place);
    if (!*link) {
        *link = memory_resize(NULL, 1, sizeof **link + size);
        **link = (MemoEntry){NULL, number, place, true, size};
        memcpy((*link)->data, data, size);
        memo->added_bytes += sizeof **link + size;
    }
    mutex_unlock(memo->lock);
}
