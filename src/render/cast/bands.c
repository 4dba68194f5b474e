#include "render/cast/bands.h"

#include <stdlib.h>

#include "math/scalar.h"

/* At most, on a band's widest row. Wider is faster and more blurred; tests/render/test_sharpness.c holds
 * the limit. */
static const double COLUMN_SPACING_PX = 1.3;
/* Small pictures take more columns than pixels, so that their geometry is as true as a large one's. */
static const double COLUMNS_PER_RADIAN = 700, COLUMNS_PER_RADIUS = 64;
/* A band ends where its columns have closed to this share of their spacing, so at most 40% of a row's are
 * wasted. Within LAST_BAND_PX of the vanishing point, too few pixels are left to be worth another. */
static const double BAND_CONVERGENCE = 0.6, LAST_BAND_PX = 48;

/* How fast a ray's pixel moves along a screen axis as the ray is raised. The ray d appears at p = f
 * (d.axis) / (d.forward) from the centre, so adding a little of the vertical z to it moves p in proportion
 * to
 *
 *     f axis.z - p forward.z  =  slope * pixel + offset.
 *
 * That is zero at the vanishing point. A pixel's sector is the axis and the way in which it moves fastest.
 * Both terms are scaled to whole numbers, so every pixel falls in exactly one sector. */
typedef struct {
    double slope, offset;
    int pixels;
    Vec3 direction; /* of rising pixel numbers */
} Axis;

static Axis screen_axis(Vec3 direction, Vec3 forward, double focal_px, int pixels) {
    /* Coarse enough that the sums stay exact in a double, even with a long lens on the widest frame. */
    static const double UNITS = 0x1p26;
    const double half_slope = round(-forward.z * UNITS);
    /* Odd, so that no pixel is the vanishing point itself. */
    const double offset = 2 * round((direction.z * focal_px * 2 * UNITS + half_slope * (1 - pixels)) / 2) + 1;
    return (Axis){2 * half_slope, offset, pixels, direction};
}

static double motion(const Axis *axis, double pixel) { return axis->slope * pixel + axis->offset; }

/* The pixels across a line whose motion is at most `limit` either way. */
static PixelRun run_within(const Axis *across, double limit) {
    const PixelRun all = {0, (int16_t)across->pixels}, none = {0, 0};
    if (fabs(across->offset) <= limit && fabs(motion(across, across->pixels - 1)) <= limit) return all;
    if (limit < 0 || across->slope == 0) return none;
    const double a = (-limit - across->offset) / across->slope, b = (limit - across->offset) / across->slope;
    return (PixelRun){(int16_t)clamp(ceil(a < b ? a : b), 0, across->pixels),
                      (int16_t)clamp(floor(a < b ? b : a) + 1, 0, across->pixels)};
}

typedef struct {
    Axis across, along;
    bool transposed;
    int line_step;
    Vec3 first_ray; /* through pixel (0, 0) */
    double focal_px;
    PixelRun *runs;
} Sector;

static double rise_at(const Sector *sector, int line) {
    return motion(&sector->along, line) * sector->line_step;
}

static void add_band(Bands *bands, const Sector *sector, int widest_line, int narrowest_line) {
    const int step = sector->line_step;
    const int line = step > 0 ? min_int(widest_line, narrowest_line) : max_int(widest_line, narrowest_line);
    const int rows = (widest_line + narrowest_line - 2 * line) * step + 1,
              widest_row = (widest_line - line) * step;
    const double rise = rise_at(sector, widest_line), slope = sector->across.slope;
    const double spacing = fmin(fmin(COLUMN_SPACING_PX, sector->focal_px / COLUMNS_PER_RADIAN),
                                slope == 0 ? INFINITY : rise / fabs(slope) / COLUMNS_PER_RADIUS);

    /* Where the columns of the band's pixels cross its widest row. */
    double leftmost = INFINITY, rightmost = -INFINITY;
    for (int row = 0; row < rows; row++) {
        const PixelRun run = sector->runs[line + row * step];
        if (run.first >= run.end) continue;
        const double spread = (widest_row - row) / rise_at(sector, line + row * step);
        const double left = run.first + motion(&sector->across, run.first) * spread;
        const double right = run.end - 1 + motion(&sector->across, run.end - 1) * spread;
        leftmost = left < leftmost ? left : leftmost;
        rightmost = right > rightmost ? right : rightmost;
    }
    if (leftmost > rightmost) return;

    if (bands->count == MAX_BANDS) abort(); /* a frame over FRAME_MAX_SIDE: see MAX_BANDS */
    Band *band = &bands->bands[bands->count++];
    *band = (Band){.transposed = sector->transposed,
                   .rows = rows,
                   .line = line,
                   .line_step = step,
                   .runs = sector->runs,
                   .columns = (int)((rightmost - leftmost) / spacing) + 2,
                   .widest_row = widest_row};
    /* A column runs along its pixels' motion, so it moves motion(across) / rise pixels sideways for each
     * row. That is linear in the pixel, which keeps the columns evenly spaced on every row. */
    band->start_per_row = motion(&sector->across, leftmost) / rise;
    band->start = leftmost - widest_row * band->start_per_row;
    band->spacing_per_row = spacing * slope / rise;
    band->spacing = spacing * rise_at(sector, line) / rise;
    const Vec3 across = sector->across.direction, along = sector->along.direction;
    band->ray = vec3_add_scaled(vec3_add_scaled(sector->first_ray, across, band->start), along, line);
    band->ray_per_column = vec3_scale(across, band->spacing);
    band->rise = vec3_add_scaled(vec3_scale(along, step), across, band->start_per_row);
    band->rise_per_column = vec3_scale(across, band->spacing_per_row);
}

static void add_sector(Bands *bands, const Sector *sector) {
    int first = sector->along.pixels, last = -1;
    for (int line = 0; line < sector->along.pixels; line++) {
        /* A pixel exactly on a diagonal goes to the sector that is not transposed. */
        const PixelRun run = sector->runs[line] =
            run_within(&sector->across, rise_at(sector, line) - sector->transposed);
        if (run.first >= run.end) continue;
        first = min_int(first, line);
        last = line;
    }
    if (last < first) return;
    const int inward = rise_at(sector, first) > rise_at(sector, last) ? 1 : -1,
              end = inward > 0 ? last : first;
    for (int widest = inward > 0 ? first : last;;) {
        const double rise = rise_at(sector, widest), slope = fabs(sector->along.slope);
        const double lines =
            rise < slope * LAST_BAND_PX || slope == 0 ? INFINITY : rise * (1 - BAND_CONVERGENCE) / slope;
        const int narrowest = widest + inward * (int)fmin(lines, (end - widest) * inward);
        add_band(bands, sector, widest, narrowest);
        if (narrowest == end) return;
        widest = narrowest + inward;
    }
}

void bands_plan(Bands *bands, const Camera *camera, const LocalFrame *local, int width, int height) {
    const Vec3 forward = geo_to_local(local, camera->forward), right = geo_to_local(local, camera->right);
    const Vec3 down = vec3_scale(geo_to_local(local, camera->up), -1);
    const double focal_px = camera_focal_px(camera, width);
    const Axis x = screen_axis(right, forward, focal_px, width),
               y = screen_axis(down, forward, focal_px, height);
    const Vec3 first_ray = vec3_add_scaled(
        vec3_add_scaled(vec3_scale(forward, focal_px), right, (1 - width) / 2.0), down, (1 - height) / 2.0);
    bands->count = 0;
    for (int i = 0; i < 4; i++) {
        const bool transposed = i >= 2;
        const Sector sector = {transposed ? y : x, transposed ? x : y, transposed,    i % 2 ? 1 : -1,
                               first_ray,          focal_px,           bands->runs[i]};
        /* Most views have one sector: pass over the others without visiting their lines. */
        const double most = fmax(rise_at(&sector, 0), rise_at(&sector, sector.along.pixels - 1));
        const PixelRun widest = run_within(&sector.across, most);
        if (widest.first < widest.end) add_sector(bands, &sector);
    }
}
