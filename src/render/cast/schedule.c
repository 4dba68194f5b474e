#include "render/cast/schedule.h"

#include "math/scalar.h"
#include "os/memory.h"

/* A transposed strip is written down the screen, and a wide one overflows the caches. */
enum { FEWEST_PACKETS = 2, MOST_PACKETS = STRIP_COLUMNS / PACKET, MOST_TRANSPOSED_PACKETS = 8 };

static void add_strip(Schedule *schedule, StripPlan strip) {
    if (schedule->count == schedule->capacity) {
        schedule->capacity = 2 * schedule->capacity + 64;
        schedule->strips = memory_resize(schedule->strips, (size_t)schedule->capacity, sizeof strip);
    }
    schedule->strips[schedule->count++] = strip;
}

/* A strip takes at most one thread's share of what is left. Strips come from either end of a band in turn,
 * since neighbours share the cache lines along their border. */
void schedule_plan(Schedule *schedule, const Bands *bands, int threads) {
    double samples = 0;
    for (int i = 0; i < bands->count; i++) samples += (double)bands->bands[i].rows * bands->bands[i].columns;
    schedule->count = 0;
    for (const Band *band = bands->bands; band < bands->bands + bands->count; band++)
        for (int first = 0, last = band->columns - 1; first < last;) {
            const double packets = samples / threads / band->rows / PACKET;
            const int most = band->transposed ? MOST_TRANSPOSED_PACKETS : MOST_PACKETS;
            const int columns = min_int((int)clamp(packets, FEWEST_PACKETS, most) * PACKET, last - first + 1);
            const bool from_first = schedule->count % 2 == 0;
            add_strip(schedule, (StripPlan){band, from_first ? first : last + 1 - columns, columns});
            if (from_first)
                first += columns - 1;
            else
                last -= columns - 1;
            samples -= (double)band->rows * (columns - 1);
        }
}
