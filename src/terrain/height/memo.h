/* Remembers results by a number and a place on the grid, and forgets those that are no longer
 * asked for. Any thread may call these at once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "planet/cube.h"

typedef struct Memo Memo;

Memo *memo_create(void);
void memo_destroy(Memo *memo);

/* Copies a result to `data`, which must have room for it, and returns whether there was one. */
bool memo_get(Memo *memo, int number, TileKey place, void *data);
void memo_put(Memo *memo, int number, TileKey place, const void *data, size_t size);
