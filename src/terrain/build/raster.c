/* Finds each sample's place in the raster, and interpolates there. */
#include "terrain/build/raster.h"

#include <stdlib.h>

#include "os/memory.h"
#include "terrain/pack/tile.h"

enum { WINDOW_LIMIT = 1 << 20 }; /* pixels that one thread reads at a time, unless a few samples need more */

/* Places are projected exactly on a lattice, which is made finer until interpolation is this close. */
static const double LATTICE_TOLERANCE_PX = 1e-3;

typedef float Float4 __attribute__((vector_size(16), aligned(4), may_alias));

typedef struct {
    const Raster *raster;
    int worker;
    GridRect rect;
    double turn;     /* columns in 360 degrees; 0 in other projections */
    double middle_x; /* columns are counted within half a turn of this */
    double x[PACK_TILE_SAMPLES], y[PACK_TILE_SAMPLES];
    float *values;
} Sampling;

static PixelPoint pixel_of(const Raster *raster, int worker, Vec3 direction) {
    const LatLon place = geo_lat_lon(direction);
    if (raster->locate) return raster->locate(raster->context, worker, place);
    return (PixelPoint){(place.lon_deg - raster->west_deg) / raster->column_deg,
                        (raster->north_deg - place.lat_deg) / raster->row_deg};
}

static PixelPoint project(const Sampling *sampling, double x, double y) {
    const GridRect rect = sampling->rect;
    PixelPoint pixel =
        pixel_of(sampling->raster, sampling->worker,
                 cube_sample_direction(rect.face, rect.level, (double)rect.x + x, (double)rect.y + y));
    if (sampling->turn > 0)
        pixel.x -= sampling->turn * round((pixel.x - sampling->middle_x) / sampling->turn);
    return pixel;
}

/* The parabola through three values at t = 0, 0.5 and 1. */
static inline double parabola(const double *at, double t) {
    return at[0] + t * (4 * at[1] - 3 * at[0] - at[2] + t * (2 * (at[0] + at[2]) - 4 * at[1]));
}

/* One pixel coordinate at 3x3 points of a block. */
typedef struct {
    double columns[3][3];
} Lattice;

static void lattice_row(const Lattice *lattice, double t, double *row) {
    for (int i = 0; i < 3; i++) row[i] = parabola(lattice->columns[i], t);
}

static double lattice_at(const Lattice *lattice, double s, double t) {
    double row[3];
    lattice_row(lattice, t, row);
    return parabola(row, s);
}

static void lattice_fill(const Lattice *lattice, PixelWindow block, double *restrict out) {
    const double step = 1.0 / (block.width - 1);
    for (int y = 0; y < block.height; y++) {
        double row[3], *line = out + (block.y + y) * PACK_TILE_SIDE + block.x;
        lattice_row(lattice, (double)y / (block.height - 1), row);
        for (int x = 0; x < block.width; x++) line[x] = parabola(row, x * step);
    }
}

static bool place_by_lattice(Sampling *sampling, PixelWindow block) {
    const double width = block.width - 1, height = block.height - 1;
    Lattice xs, ys;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            const PixelPoint pixel = project(sampling, block.x + width * i / 2, block.y + height * j / 2);
            xs.columns[i][j] = pixel.x;
            ys.columns[i][j] = pixel.y;
        }
    for (int i = 0; i < 4; i++) {
        const double s = i & 1 ? 0.8 : 0.2, t = i & 2 ? 0.8 : 0.2;
        const PixelPoint pixel = project(sampling, block.x + width * s, block.y + height * t);
        /* Toward a pole, a column is less and less ground. */
        const double lat_deg = sampling->raster->north_deg - pixel.y * sampling->raster->row_deg;
        const double narrowing = clamp((90 - fabs(lat_deg)) / 57, 0.01, 1);
        if (!(fabs(lattice_at(&xs, s, t) - pixel.x) * narrowing + fabs(lattice_at(&ys, s, t) - pixel.y) <
              LATTICE_TOLERANCE_PX))
            return false;
    }
    lattice_fill(&xs, block, sampling->x);
    lattice_fill(&ys, block, sampling->y);
    return true;
}

static PixelWindow quarter(PixelWindow block, int index) {
    const int left = block.width / 2, top = block.height / 2;
    return (PixelWindow){block.x + (index & 1 ? left : 0), block.y + (index & 2 ? top : 0),
                         index & 1 ? block.width - left : left, index & 2 ? block.height - top : top};
}

static void place_samples(Sampling *sampling, PixelWindow block) {
    if (min_int(block.width, block.height) > 4) {
        if (!place_by_lattice(sampling, block))
            for (int i = 0; i < 4; i++) place_samples(sampling, quarter(block, i));
        return;
    }
    for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++) {
            const PixelPoint pixel = project(sampling, x, y);
            sampling->x[y * PACK_TILE_SIDE + x] = pixel.x;
            sampling->y[y * PACK_TILE_SIDE + x] = pixel.y;
        }
}

/* Catmull-Rom, which is also GDAL's "cubic". */
static inline Float4 cubic_weights(float t) {
    const Float4 cubic = {-0.5f, 1.5f, -1.5f, 0.5f}, square = {1, -2.5f, 2, -0.5f};
    const Float4 linear = {-0.5f, 0, 0.5f, 0}, constant = {0, 1, 0, 0};
    return ((cubic * t + square) * t + linear) * t + constant;
}

/* The same along four values of which some are missing: those go on in a straight line from the others.
 * Where the nearest is missing, so is the result. */
static float cubic_with_gaps(Float4 v, float t) {
    if (isnan(t < 0.5f ? v[1] : v[2])) return NAN;
    if (isnan(v[1])) v[1] = isnan(v[3]) ? v[2] : 2 * v[2] - v[3];
    if (isnan(v[2])) v[2] = isnan(v[0]) ? v[1] : 2 * v[1] - v[0];
    if (isnan(v[0])) v[0] = 2 * v[1] - v[2];
    if (isnan(v[3])) v[3] = 2 * v[2] - v[1];
    v *= cubic_weights(t);
    return (v[0] + v[2]) + (v[1] + v[3]);
}

/* `first` is the first of 4x4 pixels. */
static inline float interpolate(const float *first, int pitch, float s, float t) {
    const Float4 rows[4] = {*(const Float4 *)first, *(const Float4 *)(first + pitch),
                            *(const Float4 *)(first + 2 * pitch), *(const Float4 *)(first + 3 * pitch)};
    const Float4 down = cubic_weights(t);
    const Float4 v = ((rows[0] * down[0] + rows[1] * down[1]) + (rows[2] * down[2] + rows[3] * down[3])) *
                     cubic_weights(s);
    const float value = (v[0] + v[2]) + (v[1] + v[3]);
    if (!isnan(value)) return value;
    const float *nearest = first + (t < 0.5f ? 1 : 2) * pitch + (s < 0.5f ? 1 : 2);
    if (isnan(*nearest)) return NAN;
    Float4 column;
    for (int i = 0; i < 4; i++) column[i] = cubic_with_gaps(*(const Float4 *)(first + i * pitch), s);
    return cubic_with_gaps(column, t);
}

typedef struct {
    double low, high;
} PixelSpan;

static PixelSpan span_of(const double *coordinates, PixelWindow block) {
    double low[PACK_TILE_SIDE], high[PACK_TILE_SIDE];
    for (int x = 0; x < block.width; x++) high[x] = -(low[x] = INFINITY);
    for (int y = block.y; y < block.y + block.height; y++)
        for (int x = 0; x < block.width; x++) {
            const double at = coordinates[y * PACK_TILE_SIDE + block.x + x];
            low[x] = at < low[x] ? at : low[x];
            high[x] = at > high[x] ? at : high[x];
        }
    PixelSpan span = {INFINITY, -INFINITY};
    for (int x = 0; x < block.width; x++)
        span = (PixelSpan){fmin(span.low, low[x]), fmax(span.high, high[x])};
    return span;
}

/* Interpolates those of the block's samples that lie on the raster once moved by `shift` columns. */
static bool sample_block(Sampling *sampling, PixelWindow block, double shift, Error *error) {
    const Raster *raster = sampling->raster;
    PixelSpan xs = span_of(sampling->x, block), ys = span_of(sampling->y, block);
    xs = (PixelSpan){xs.low + shift, xs.high + shift};
    if (!raster_period(raster)) xs = (PixelSpan){fmax(xs.low, 0), fmin(xs.high, raster->width)};
    ys = (PixelSpan){fmax(ys.low, -0.01), fmin(ys.high, raster->height + 0.01)};
    if (xs.low > xs.high || ys.low > ys.high) return true;
    if ((xs.high - xs.low) * (ys.high - ys.low) > WINDOW_LIMIT && min_int(block.width, block.height) > 4) {
        for (int i = 0; i < 4; i++)
            if (!sample_block(sampling, quarter(block, i), shift, error)) return false;
        return true;
    }
    PixelWindow window = {(int)floor(xs.low) - 2, (int)floor(ys.low) - 2, 0, 0};
    window.width = (int)floor(xs.high) + 4 - window.x;
    window.height = (int)floor(ys.high) + 4 - window.y;
    float *allocation;
    int pitch;
    const double cell_deg = degrees(cube_cell_m(sampling->rect.level, 1));
    const float *pixels = raster_fetch(raster, window, cell_deg, &allocation, &pitch, error);
    for (int y = block.y; pixels && y < block.y + block.height; y++) {
        const double *at_x = sampling->x + y * PACK_TILE_SIDE, *at_y = sampling->y + y * PACK_TILE_SIDE;
        float *out = sampling->values + y * sampling->rect.width;
        for (int x = block.x; x < block.x + block.width; x++) {
            const double column = at_x[x] + shift, row = at_y[x];
            if (!(column >= xs.low && column <= xs.high && row >= ys.low && row <= ys.high)) continue;
            const double s = column - (window.x + 1.5), t = row - (window.y + 1.5);
            out[x] = interpolate(pixels + (int)t * pitch + (int)s, pitch, (float)(s - (int)s),
                                 (float)(t - (int)t));
        }
    }
    free(allocation);
    return pixels;
}

static bool sample_raster(void *context, int worker, GridRect rect, float *values, Error *error) {
    const Raster *raster = context;
    const PixelWindow all = {0, 0, rect.width, rect.height};
    for (int i = 0; i < rect.width * rect.height; i++) values[i] = NAN;
    SCOPED Sampling *sampling = memory_resize(NULL, 1, sizeof *sampling);
    sampling->raster = raster;
    sampling->worker = worker;
    sampling->rect = rect;
    sampling->values = values;
    sampling->turn = raster->locate          ? 0
                     : raster_period(raster) ? raster_period(raster)
                                             : 360 / raster->column_deg;
    sampling->middle_x = raster->width / 2.0;
    sampling->middle_x = project(sampling, rect.width / 2.0, rect.height / 2.0).x;
    place_samples(sampling, all);
    bool ok = sample_block(sampling, all, 0, error);
    /* A tile may reach round the globe to the other end of a raster that does not wrap. */
    if (ok && sampling->turn > 0 && !raster_period(raster))
        ok = sample_block(sampling, all, copysign(sampling->turn, raster->width / 2.0 - sampling->middle_x),
                          error);
    return ok;
}

static double row_of(void *context, Vec3 direction) { return pixel_of(context, 0, direction).y; }

SheetSpec raster_sheet(const Raster *raster, SheetInfo info) {
    return (SheetSpec){info, .sample = sample_raster, .rank = row_of, .context = (void *)raster};
}
