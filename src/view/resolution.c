#include "view/resolution.h"

#include <math.h>

#include "base/number.h"
#include "os/memory.h"

static const double DIVISORS[] = {1, 1.2, 1.45, 1.7, 2, 2.4, 3, RESOLUTION_MOST};

#define NARROWEST_PX 640
#define HEADROOM 0.85     /* of the budget, that a finer step must fit in: this keeps it from hunting */
#define LEAST_SAVING 0.12 /* of the frame, for a coarser step to be worth its looks */

double resolution_divisor(const Resolution *resolution) { return DIVISORS[resolution->step]; }

/* The median, so that a hitch changes nothing. */
static double typical(double *samples, int count) {
    number_sort(samples, count);
    return samples[count / 2];
}

/* The next usable step in a direction; `step` itself if there is none. */
static int neighbour(int step, int direction, ResolutionLimits limits) {
    for (int next = step + direction; next >= 0 && next < COUNT_OF(DIVISORS); next += direction) {
        const bool wide_enough = direction < 0 || limits.width / DIVISORS[next] >= NARROWEST_PX;
        if (wide_enough && (!limits.whole_steps || DIVISORS[next] == floor(DIVISORS[next]))) return next;
    }
    return step;
}

void resolution_note(Resolution *resolution, double cast_s, double rest_s, ResolutionLimits limits) {
    resolution->cast_s[resolution->count] = cast_s;
    resolution->rest_s[resolution->count] = rest_s;
    if (++resolution->count < RESOLUTION_SAMPLES) return;
    resolution->count = 0;

    const int step = resolution->step, finer = neighbour(step, -1, limits),
              coarser = neighbour(step, 1, limits);
    const double rest = typical(resolution->rest_s, RESOLUTION_SAMPLES);
    const double full_cast = typical(resolution->cast_s, RESOLUTION_SAMPLES) * pow(DIVISORS[step], 2);
    const double now = rest + full_cast / pow(DIVISORS[step], 2);
    const double if_finer = rest + full_cast / pow(DIVISORS[finer], 2);
    const double if_coarser = rest + full_cast / pow(DIVISORS[coarser], 2);
    if (now > limits.budget_s && if_coarser < now * (1 - LEAST_SAVING))
        resolution->step = coarser;
    else if (if_finer < HEADROOM * limits.budget_s || now > if_finer * (1 - LEAST_SAVING / 2))
        resolution->step = finer;
}
