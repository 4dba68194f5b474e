/* Cuts a frame's bands into strips, in the order in which threads take them. Wide strips cost less for each
 * column, and narrow ones let the threads finish together, so they narrow as the work runs out. */
#pragma once

#include "render/cast/bands.h"

enum {
    PACKET = 16,                /* columns that are traced together */
    STRIP_COLUMNS = 12 * PACKET /* at most; neighbouring strips share one */
};

typedef struct {
    const Band *band;
    int first_column, columns;
} StripPlan;

/* A zeroed one is empty; release `strips` with free(). */
typedef struct {
    StripPlan *strips;
    int count, capacity;
} Schedule;

/* Where strips begin moves the guides, and changes the picture by a hair. */
void schedule_plan(Schedule *schedule, const Bands *bands, int threads);
