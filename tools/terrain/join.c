#include "join.h"

#include "os/memory.h"

static const double LIKE_RESOLUTION = 1.25;

bool join_suits(const SheetSpec *first, const SheetSpec *second) {
    return first->info.layer == second->info.layer &&
           fabs(log(first->info.resolution_m / second->info.resolution_m)) < log(LIKE_RESOLUTION);
}

static bool sample_both(void *context, int worker, GridRect rect, float *values, Error *error) {
    const SheetPair *pair = context;
    const int count = rect.width * rect.height;
    SCOPED float *others = NEW(float, count);
    if (!pair->first.sample(pair->first.context, worker, rect, values, error) ||
        !pair->second.sample(pair->second.context, worker, rect, others, error))
        return false;
    for (int i = 0; i < count; i++)
        if (isnan(values[i])) values[i] = others[i];
    return true;
}

static GeoBounds bounds_around(GeoBounds a, GeoBounds b) {
    const double turn_deg = 360 * round((a.west + a.east - b.west - b.east) / 720);
    const double west = fmin(a.west, b.west + turn_deg), span_deg = fmax(a.east, b.east + turn_deg) - west;
    const double start = span_deg < 360 ? remainder(west, 360) : -180;
    return (GeoBounds){start, fmin(a.south, b.south), start + fmin(span_deg, 360), fmax(a.north, b.north)};
}

SheetSpec join_sheets(SheetPair *pair) {
    SheetSpec sheet = {pair->first.info, fmax(pair->first.step, pair->second.step), sample_both,
                       .context = pair};
    sheet.info.bounds = bounds_around(pair->first.info.bounds, pair->second.info.bounds);
    return sheet;
}
