#include "view/ui/relief.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/clock.h"
#include "os/memory.h"
#include "planet/geo.h"

enum { COARSER = 4 };
#define USUAL_STEEPNESS 0.05
#define DETAIL_PX 1.7 /* finer ground would cost more than it shows */

static void drop_sheet(Relief *relief) {
    free(relief->pixels);
    free(relief->heights);
    relief->pixels = NULL;
    relief->heights = NULL;
}

void relief_destroy(Relief *relief) {
    drop_sheet(relief);
    picture_destroy(&relief->picture);
    *relief = (Relief){0};
}

static bool covers(const MapSheet *sheet, const MapSheet *wanted, double slack) {
    return sheet->span_m == wanted->span_m &&
           vec3_distance(sheet->centre, wanted->centre) <= slack * wanted->span_m;
}

static void start_sheet(Relief *relief, MapSheet sheet) {
    drop_sheet(relief);
    relief->making = sheet;
    relief->pixels = NEW(uint32_t, sheet.width * sheet.height);
    relief->heights = NEW(double, sheet.width + 1);
    relief->row = -1; /* only heights, for the slopes of row 0 */
    relief->slope_sum = relief->slope_count = 0;
}

/* `rise` is the slope away from a light in the north-west. */
static uint32_t shade(const Relief *relief, double rise, double grey, double coverage) {
    const double k = 0.3 * rise / fmax(relief->steepness > 0 ? relief->steepness : USUAL_STEEPNESS, 0.004);
    const double light = 1 + (relief->making.albedo ? 0.6 : 1.1) * k / (1 + fabs(k));
    const double lit = relief->making.albedo ? grey * light : grey * light * fabs(light);
    return (uint32_t)(clamp(lit, 0, 255) * coverage) * 0x010101 | (uint32_t)(255 * coverage) << 24;
}

static void make_row(Relief *relief, Ground *ground) {
    const MapSheet *sheet = &relief->making;
    const LocalFrame frame = geo_frame(sheet->centre);
    const double step_m = sheet->span_m / sheet->height, step = step_m / vec3_length(sheet->centre);
    const double north = (sheet->height / 2.0 - relief->row - 0.5) * step;
    for (int x = -1; x < sheet->width; x++) {
        const double east = (x + 0.5 - sheet->width / 2.0) * step, out = sqrt(east * east + north * north);
        if (out > 1 + 2 * step) continue;
        const double up = sqrt(fmax(1 - out * out, 0));
        const Vec3 direction = geo_from_local(&frame, (Vec3){east, north, up});
        /* Asking for the albedo first makes each patch of ground once. */
        const double grey =
            sheet->albedo ? ground_albedo(ground, direction, DETAIL_PX * step_m) * (0.55 + 0.5 * sqrt(up))
                          : 78;
        const double height = ground_smooth_height_m(ground, direction, DETAIL_PX * step_m);
        double *above = &relief->heights[x + 1];
        if (x >= 0 && relief->row >= 0) {
            const double rise = (2 * height - above[0] - above[-1]) / step_m * up;
            relief->pixels[relief->row * sheet->width + x] =
                shade(relief, rise, grey, clamp((1 - out) / step + 0.5, 0, 1));
            relief->slope_sum += fabs(rise);
            relief->slope_count++;
        }
        *above = height;
    }
    relief->row++;
}

static void finish_sheet(Relief *relief) {
    picture_upload(&relief->picture, relief->making.width, relief->making.height, relief->pixels);
    relief->shown = relief->making;
    relief->steepness = relief->slope_sum / max_int(relief->slope_count, 1);
    drop_sheet(relief);
}

bool relief_update(Relief *relief, Ground *ground, MapSheet wanted, double slack, double budget_s) {
    const bool done = covers(&relief->shown, &wanted, slack) && relief->shown.width == wanted.width;
    if (done) {
        drop_sheet(relief);
        return true;
    }
    const bool fine_and_stale =
        relief->making.width == wanted.width && !covers(&relief->making, &wanted, 2 * slack);
    if (!relief->pixels || fine_and_stale) {
        if (!covers(&relief->shown, &wanted, 2 * slack)) {
            wanted.width = wanted.width / COARSER + 1;
            wanted.height = wanted.height / COARSER + 1;
        }
        start_sheet(relief, wanted);
    }
    const double end_s = clock_now_s() + budget_s;
    do make_row(relief, ground);
    while (relief->row < relief->making.height && clock_now_s() < end_s);
    if (relief->row == relief->making.height) finish_sheet(relief);
    return false;
}

void relief_draw(const Relief *relief, Canvas *canvas, const Projection *map, Ink tint) {
    const MapSheet *sheet = &relief->shown;
    Point centre;
    if (!sheet->width || !projection_point(map, sheet->centre, &centre)) return;
    const double height = sheet->span_m * projection_units_per_m(map, sheet->centre);
    /* A whole globe turns about the middle of the map; it does not slide. */
    if (sheet->span_m > vec3_length(sheet->centre)) centre = rect_centre(map->area);
    canvas_picture(canvas, &relief->picture,
                   rect_around(centre, height * sheet->width / sheet->height, height), tint);
}
