/* By day there is always ground to fly by, whatever the place, the height and the Sun. */
#include "math/random.h"
#include "render/fixture.h"
#include "support/check.h"

enum { WIDTH = 192, HEIGHT = 108, VIEWS = FEWER_IF_SANITIZED(20) };

/* The standard deviation of grey over the pixels that are all ground. */
static double ground_spread(const Frame *frame) {
    double count = 0, sum = 0, squares = 0;
    for (int i = 0; i < frame->width * frame->height; i++) {
        if (frame->depth_m[i] == 0 || frame->pixels[i] >> 24 != 255) continue;
        const int grey = grey_of(frame->pixels[i]);
        count++;
        sum += grey;
        squares += grey * grey;
    }
    return sqrt(squares / count - pow(sum / count, 2));
}

/* Places are even over the globe, and the Sun is even over the sky from 5 degrees up. */
TEST(nineteen_in_twenty_daytime_views_spread_over_12_grey_levels) {
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
    Random random = {1};
    int flat = 0;
    for (int i = 0; i < VIEWS; i++) {
        const double lat_deg = degrees(asin(random_between(&random, -1, 1))),
                     lon_deg = random_between(&random, -180, 180);
        const double agl_m = 2 * pow(1500, random_unit(&random)),
                     heading_deg = random_between(&random, 0, 360),
                     pitch_deg = random_between(&random, -50, -10);
        const double zenith_rad = acos(random_between(&random, sin(radians(5)), 1)),
                     azimuth_rad = random_between(&random, 0, 2 * PI);
        const Vec3 place = at_lat_lon(lat_deg, lon_deg);
        View view = fixture_view(&fixture, place, agl_m, heading_deg, pitch_deg, 0);
        view.ephemeris = sun_ephemeris_under(geo_offset(place, azimuth_rad, zenith_rad), false);
        fixture_finish(&fixture, &view);
        const double spread = ground_spread(&fixture.frame);
        if (spread >= 12) continue;
        flat++;
        print_message("%.1f at %.2f,%.2f from %.0f m, with the Sun %.0f degrees up\n", spread, lat_deg,
                      lon_deg, agl_m, 90 - degrees(zenith_rad));
    }
    assert_in_range(flat, 0, 1);
    fixture_close(&fixture);
    terrain_close(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nineteen_in_twenty_daytime_views_spread_over_12_grey_levels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
