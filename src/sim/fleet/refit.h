/* Which craft a career's pilot is in, and how it looks, for a replay to show. */
#pragma once

#include "sim/vehicle.h"

typedef struct {
    char craft[NAME_SIZE], paint[NAME_SIZE];
    uint64_t upgrades; /* a bit for each of the economy's */
    double wear;
} Refit;

Refit refit_of(const Career *career);
bool refit_equal(const Refit *a, const Refit *b);
void refit_describe(Archive archive, Refit *refit);
/* Puts the vehicle in that craft, if it still exists, without moving it. It is then fit only to be shown. */
void refit_show(Vehicle *vehicle, const Refit *refit);
