#include "render/studio.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "support/check.h"

Studio studio_open(const Terrain *terrain, int threads, Isa isa, int width, int height) {
    Studio studio = {
        pool_create(threads),
        NULL,
        ground_create(terrain),
        {width, height, NEW(uint32_t, width * height), NEW(float, width *height), {0, 0, width, height}}};
    Error error;
    studio.renderer = renderer_create(terrain, studio.pool, isa, &error);
    assert_ok(studio.renderer, &error);
    return studio;
}

void studio_close(Studio *studio) {
    renderer_destroy(studio->renderer);
    pool_destroy(studio->pool);
    ground_destroy(studio->ground);
    free(studio->frame.pixels);
    free(studio->frame.depth_m);
}

View studio_view(const Studio *studio, Vec3 direction, double agl_m, double heading_deg, double pitch_deg,
                 double roll_deg) {
    const double radius_m = MOON_RADIUS_M + ground_height_m(studio->ground, direction) + agl_m;
    const Angles angles = {radians(heading_deg), radians(pitch_deg), radians(roll_deg)};
    return (View){camera_over(direction, radius_m, angles, radians(80)),
                  .heavens = sun_heavens_under(geo_offset(direction, radians(90), radians(70)), false)};
}

void studio_finish(const Studio *studio, const View *view) {
    assert_true(renderer_finish(studio->renderer, view, &studio->frame).sharp_share > 0.9999);
}

uint32_t *studio_copy(const Studio *studio) {
    const int count = studio->frame.width * studio->frame.height;
    return memcpy(NEW(uint32_t, count), studio->frame.pixels, sizeof(uint32_t) * (size_t)count);
}

double studio_difference(const Studio *studio, const uint32_t *other, int first_row, int end_row) {
    const int width = studio->frame.width;
    double sum = 0;
    for (int i = first_row * width; i < end_row * width; i++)
        sum += abs(grey_of(studio->frame.pixels[i]) - grey_of(other[i]));
    return sum / ((end_row - first_row) * width);
}
