/* Shadows and shading, against geometry. */
#include "os/memory.h"
#include "render/fixture.h"
#include "support/check.h"
#include "support/test_pack.h"

enum { WIDTH = 640, HEIGHT = 120 };
static const double RIDGE_M = 100, RIDGE_HALF_WIDTH_M = 120, CREST_HALF_WIDTH_M = 15;

typedef struct {
    Vec3 place;
    double sunward_deg;
} Ridge;

/* A ridge with a narrow flat top, across the Sun's bearing. */
static double ridge_m(Vec3 direction, const void *context) {
    const Ridge *ridge = context;
    const Vec3 sunward = geo_offset(ridge->place, radians(ridge->sunward_deg), PI / 2);
    const double from_crest_m = fabs(vec3_dot(direction, sunward)) * MOON_RADIUS_M;
    return RIDGE_M *
           fmax(fmin((RIDGE_HALF_WIDTH_M - from_crest_m) / (RIDGE_HALF_WIDTH_M - CREST_HALF_WIDTH_M), 1), 0);
}

/* Looks straight down with the Sun to the left, and finds where half the light is back. The lens is
 * long, so that the phase angle is much the same across the picture. */
static double shadow_length_m(const RenderFixture *fixture, const Ridge *ridge, double elevation_deg,
                              double expected_m) {
    const double bearing = radians(ridge->sunward_deg);
    const Vec3 tip =
        geo_offset(ridge->place, bearing + PI, (CREST_HALF_WIDTH_M + expected_m) / MOON_RADIUS_M);
    const double across_m = 0.6 * expected_m, agl_m = across_m / 2 / tan(radians(4));
    View view = fixture_view(fixture, tip, agl_m, degrees(geo_bearing_rad(tip, ridge->place)) + 90, -90, 0);
    view.camera.fov_rad = radians(8);
    view.ephemeris =
        sun_ephemeris_under(geo_offset(ridge->place, bearing, radians(90 - elevation_deg)), false);
    fixture_finish(fixture, &view);
    const int dark = fixture_grey(fixture, 0, HEIGHT / 2),
              lit = fixture_grey(fixture, WIDTH * 4 / 5, HEIGHT / 2);
    assert_true(dark < lit / 3);
    int x = 0;
    const double half =
        (fixture_light(fixture, 0, HEIGHT / 2) + fixture_light(fixture, WIDTH * 4 / 5, HEIGHT / 2)) / 2;
    while (fixture_light(fixture, x, HEIGHT / 2) < half) x++;
    return expected_m + (x - WIDTH / 2.0) * across_m / WIDTH;
}

TEST(a_ridge_casts_a_shadow_as_long_as_geometry_says) {
    /* The second crosses an edge of the cube; between them they sweep along both axes, both ways. */
    const Ridge ridges[] = {{at_lat_lon(10, 20), 250},
                            {at_lat_lon(-5, 45.03), 100},
                            {at_lat_lon(60, -100), 10},
                            {at_lat_lon(0, 0), 140}};
    const double elevations_deg[] = {2, 5, 12, 30};
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(ridges)); i++) {
        test_pack_write("ridge.pack", &(TestPack){ridge_m, NULL, &ridges[i], 8, ridges[i].place, 1500});
        Terrain *terrain = test_terrain_of("ridge.pack");
        RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
        fixture_keep_light(&fixture);
        for (int j = 0; j < COUNT_OF(elevations_deg); j++) {
            /* The ray that grazes the crest keeps its distance from the axis through the Sun. */
            const double elevation = radians(elevations_deg[j]);
            const double expected_m =
                MOON_RADIUS_M * (elevation - acos((1 + RIDGE_M / MOON_RADIUS_M) * cos(elevation)));
            const double ratio =
                shadow_length_m(&fixture, &ridges[i], elevations_deg[j], expected_m) / expected_m;
            print_message("ridge %d, Sun %g degrees up: %.3f of %.0f m\n", i, elevations_deg[j], ratio,
                          expected_m);
            assert_near(ratio, 1, 0.05);
        }
        fixture_close(&fixture);
        terrain_close(terrain);
    }
}

TEST(the_terminator_lies_a_right_angle_from_the_sun) {
    Terrain *terrain = test_terrain_of(NULL);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
    const double heights_m[] = {400e3, 2000e3};
    for (int i = 0; i < COUNT_OF(heights_m); i++) {
        View view = fixture_view(&fixture, at_lat_lon(20, 50), heights_m[i], 0, -90, 0);
        view.ephemeris = sun_ephemeris_under(at_lat_lon(0, 140), false);
        fixture_finish(&fixture, &view);
        const int night = fixture_grey(&fixture, WIDTH / 2 - 3, HEIGHT / 2),
                  day = fixture_grey(&fixture, WIDTH / 2 + 60, HEIGHT / 2);
        assert_between(night, 0, 0.25 * day);
        assert_between(fixture_grey(&fixture, WIDTH / 2 + 8, HEIGHT / 2), 1.8 * night, 0.6 * day);
    }
    fixture_close(&fixture);
    terrain_close(terrain);
}

TEST(the_ground_is_brightest_opposite_the_sun) {
    Terrain *terrain = test_terrain_of(NULL);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
    const View view = fixture_view(&fixture, at_lat_lon(0, 0), 100, 270, -20, 0);
    fixture_finish(&fixture, &view);
    const int spot = fixture_grey(&fixture, WIDTH / 2, HEIGHT / 2);
    assert_between(fixture_grey(&fixture, WIDTH / 2 + 60, HEIGHT / 2), 0.7 * spot, 0.95 * spot);
    assert_between(fixture_grey(&fixture, WIDTH / 2 - 60, HEIGHT / 2), 0.7 * spot, 0.95 * spot);
    fixture_close(&fixture);
    terrain_close(terrain);
}

TEST(the_night_is_flyable_and_the_lamp_lights_a_pool) {
    Terrain *terrain = test_terrain_of(NULL);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
    View view = fixture_view(&fixture, at_lat_lon(0, 0), 30, 0, -90, 0);
    view.ephemeris = sun_ephemeris_under(at_lat_lon(0, 180), true);
    fixture_finish(&fixture, &view);
    const int earthlit = fixture_grey(&fixture, WIDTH / 2, HEIGHT / 2);
    assert_between(earthlit, 20, 60);
    view.lamp = (Lamp){40, view.camera.eye, view.camera.forward};
    fixture_finish(&fixture, &view);
    assert_between(fixture_grey(&fixture, WIDTH / 2, HEIGHT / 2), 2 * earthlit, 160);
    assert_true(fixture_grey(&fixture, 0, HEIGHT / 2) < 0.7 * fixture_grey(&fixture, WIDTH / 2, HEIGHT / 2));
    fixture_close(&fixture);
    terrain_close(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ridge_casts_a_shadow_as_long_as_geometry_says),
        cmocka_unit_test(the_terminator_lies_a_right_angle_from_the_sun),
        cmocka_unit_test(the_ground_is_brightest_opposite_the_sun),
        cmocka_unit_test(the_night_is_flyable_and_the_lamp_lights_a_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
