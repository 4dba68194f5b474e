#include "render/fixture.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "support/check.h"

RenderFixture fixture_open(const Terrain *terrain, int threads, Isa isa, int width, int height) {
    RenderFixture fixture = {
        pool_create(threads),
        NULL,
        ground_create(terrain),
        {width, height, NEW(uint32_t, width * height), NEW(float, width *height), {0, 0, width, height}}};
    Error error;
    fixture.renderer = renderer_create(terrain, fixture.pool, isa, &error);
    assert_ok(fixture.renderer, &error);
    return fixture;
}

void fixture_close(RenderFixture *fixture) {
    renderer_destroy(fixture->renderer);
    pool_destroy(fixture->pool);
    ground_destroy(fixture->ground);
    free(fixture->frame.pixels);
    free(fixture->frame.depth_m);
    free(fixture->frame.light);
}

void fixture_keep_light(RenderFixture *fixture) {
    fixture->frame.light = NEW(float, 3 * fixture->frame.width * fixture->frame.height);
}

View fixture_view(const RenderFixture *fixture, Vec3 direction, double agl_m, double heading_deg,
                  double pitch_deg, double roll_deg) {
    const double radius_m = MOON_RADIUS_M + ground_height_m(fixture->ground, direction) + agl_m;
    const Angles angles = {radians(heading_deg), radians(pitch_deg), radians(roll_deg)};
    return (View){camera_over(direction, radius_m, angles, radians(80)),
                  .ephemeris = sun_ephemeris_under(geo_offset(direction, radians(90), radians(70)), false)};
}

void fixture_finish(const RenderFixture *fixture, const View *view) {
    assert_true(renderer_finish(fixture->renderer, view, &fixture->frame).sharp_share > 0.9999);
}

uint32_t *fixture_copy(const RenderFixture *fixture) {
    const int count = fixture->frame.width * fixture->frame.height;
    return memcpy(NEW(uint32_t, count), fixture->frame.pixels, sizeof(uint32_t) * (size_t)count);
}

double fixture_difference(const RenderFixture *fixture, const uint32_t *other, int first_row, int end_row) {
    const int width = fixture->frame.width;
    double sum = 0;
    for (int i = first_row * width; i < end_row * width; i++)
        sum += abs(grey_of(fixture->frame.pixels[i]) - grey_of(other[i]));
    return sum / ((end_row - first_row) * width);
}
