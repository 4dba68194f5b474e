/* For an order of several steps, which must change nothing if one of them fails. */
#pragma once

#include "os/memory.h"
#include "sim/vehicle.h"

typedef struct {
    Vehicle vehicle;
    Career career;
} Undo;

/* Of a vehicle that has a career. Release it with free(). */
static inline Undo *undo_take(const Vehicle *vehicle) {
    Undo *undo = NEW(Undo, 1);
    undo->vehicle = *vehicle;
    undo->career = *vehicle->career;
    return undo;
}

static inline void undo_apply(const Undo *undo, Vehicle *vehicle) {
    *vehicle = undo->vehicle;
    *vehicle->career = undo->career;
}
