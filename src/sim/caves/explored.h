/* The parts of the caves that a vehicle has seen, for the map. No flight depends on them. */
#pragma once

#include "base/archive.h"
#include "flight/state.h"

typedef struct {
    uint64_t seen[PITS_MAX][CAVE_NODES_MAX / 64]; /* a bit for each node, by the cave's index */
} Explored;

static inline bool explored_has(const Explored *explored, int cave, int node) {
    return explored->seen[cave][node / 64] >> node % 64 & 1;
}

void explored_follow(Explored *explored, const Physics *physics, const Flight *flight); /* after each tick */
/* For saving and loading. Caves go by their names. */
void explored_describe(Archive state, Explored *explored, const Caves *caves);
