/* Metering, easing and the linear output, on whole pictures. */
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "render/fixture.h"
#include "support/check.h"
#include "support/test_pack.h"

enum { WIDTH = 320, HEIGHT = 180, PIXELS = WIDTH * HEIGHT };

typedef struct {
    double mean, deviation;
    int most;
} Greys;

/* Of the pixels that are all ground, in these rows. */
static Greys greys_in(const RenderFixture *fixture, int first_row, int end_row) {
    double count = 0, sum = 0, squares = 0;
    int most = 0;
    for (int i = first_row * WIDTH; i < end_row * WIDTH; i++) {
        const uint32_t pixel = fixture->frame.pixels[i];
        if (pixel >> 24 < 255) continue;
        const int grey = grey_of(pixel);
        count++, sum += grey, squares += grey * grey;
        if (grey > most) most = grey;
    }
    return (Greys){sum / count, sqrt(squares / count - sum * sum / count / count), most};
}

/* A cone 600 m high, 4 km to the west of latitude 0 and longitude 0, on gentle swells. */
static double peak_m(Vec3 direction, const void *context) {
    (void)context;
    const double east_m = direction.y * MOON_RADIUS_M, north_m = direction.z * MOON_RADIUS_M;
    return fmax(600 - 0.6 * hypot(east_m + 4000, north_m), 0) + 4 * sin(east_m / 30) * sin(north_m / 30);
}

TEST(a_sunlit_peak_keeps_its_shape_over_a_floor_that_can_be_read) {
    test_pack_write("peak.pack",
                    &(TestPack){peak_m, .resolution_m = 20, .centre = {1, 0, 0}, .radius_m = 6000});
    Terrain *terrain = test_terrain_of("peak.pack");
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
    View view = fixture_view(&fixture, at_lat_lon(0, 0), 80, 270, -5, 0);
    view.ephemeris = sun_ephemeris_under(at_lat_lon(0, 90.6), false);
    fixture_finish(&fixture, &view);
    const Greys peak = greys_in(&fixture, 0, HEIGHT * 36 / 100),
                floor = greys_in(&fixture, HEIGHT * 6 / 10, HEIGHT);
    print_message("peak %.0f, at most %d; floor %.0f +- %.1f\n", peak.mean, peak.most, floor.mean,
                  floor.deviation);
    assert_between(peak.most, 180, 245);
    assert_between(floor.mean, 12, 60);
    assert_between(floor.deviation, 1.5, 20);
    fixture_close(&fixture);
    terrain_close(terrain);
}

static double mottled(Vec3 direction, const void *context) {
    const double *grey = context;
    return *grey * (1 + 0.08 * sin(direction.y * MOON_RADIUS_M / 9) * sin(direction.z * MOON_RADIUS_M / 9));
}

/* Its brightness varies by 4%, which a fixed curve shows as about 6 grey levels. */
TEST(dark_ground_and_bright_are_both_shown_middle_grey_and_with_contrast) {
    const double greys[] = {60, 220};
    for (int i = 0; i < COUNT_OF(greys); i++) {
        test_pack_write("mottled.pack", &(TestPack){NULL, mottled, &greys[i], 4, {1, 0, 0}, 400});
        Terrain *terrain = test_terrain_of("mottled.pack");
        RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
        View view = fixture_view(&fixture, at_lat_lon(0, 0), 1000, 0, -90, 0);
        view.camera.fov_rad = radians(10);
        view.ephemeris = sun_ephemeris_under(at_lat_lon(0, 35), false);
        fixture_finish(&fixture, &view);
        const Greys seen = greys_in(&fixture, 0, HEIGHT);
        assert_between(seen.mean, 100, 155);
        assert_between(seen.deviation, 12, 40);
        fixture_close(&fixture);
        terrain_close(terrain);
    }
}

static double exposure_of(const Adaptation *adaptation) {
    return tone_metered(adaptation->metering).exposure;
}

TEST(the_exposure_eases_without_pumping_and_arrives) {
    const Metering day = {log(120), 0.2}, shade = {log(12), 0.4};
    Adaptation adaptation = {0};
    int frame = 0;
    assert_false(adaptation_ease(&adaptation, day, 0));
    /* A quarter more and less brightness, three times a second, moves the light by under a tenth. */
    for (; frame < 180; frame++) {
        const Metering flicker = {day.log_level + (frame / 10 % 2 ? 0.22 : -0.22), day.spread};
        adaptation_ease(&adaptation, flicker, frame / 60.0);
        assert_between(exposure_of(&adaptation) / tone_metered(day).exposure, 0.88, 1.14);
    }
    const int cut = frame;
    for (double before = exposure_of(&adaptation); !adaptation_ease(&adaptation, shade, frame / 60.0);
         frame++) {
        assert_between(exposure_of(&adaptation) / before, 1, 1.4);
        before = exposure_of(&adaptation);
        if (frame == cut + 60) assert_between(before / tone_metered(shade).exposure, 0.7, 0.95);
        assert_true(frame < cut + 360);
    }
    assert_true(exposure_of(&adaptation) == tone_metered(shade).exposure);
}

TEST(each_camera_keeps_its_own_exposure) {
    Terrain *terrain = test_terrain_of(NULL);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
    const View down_sun = fixture_view(&fixture, at_lat_lon(0, 0), 100, 270, -20, 0),
               up_sun = fixture_view(&fixture, at_lat_lon(0, 0), 100, 90, -20, 0);
    Adaptation adaptation = {0};
    Frame own = fixture.frame;
    own.adaptation = &adaptation;
    const double exposure = renderer_finish(fixture.renderer, &down_sun, &own).exposure;
    assert_true(renderer_finish(fixture.renderer, &up_sun, &fixture.frame).exposure > 2 * exposure);
    const FrameReport turned = renderer_draw(fixture.renderer, &up_sun, &own);
    assert_true(turned.exposure == exposure);
    assert_false(turned.complete);
    fixture_close(&fixture);
    terrain_close(terrain);
}

/* Mars has haze and a lit sky. A steep roll takes in the transposed sectors. */
TEST(the_light_is_in_proportion_to_the_exposure_and_is_what_the_pixels_show) {
    const char *bodies[] = {"moon", "mars"};
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        TerrainSpec spec = {.choice = SURVEY_BARE, .detail = true, .relief = 1};
        Error error;
        assert_ok(body_load(&spec.body, bodies[i], &error), &error);
        Terrain *terrain = test_terrain_open(&spec);
        RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
        fixture_keep_light(&fixture);
        View view = fixture_view(&fixture, at_lat_lon(10, 10), 0, 0, -25, 50);
        view.camera.eye = vec3_scale(at_lat_lon(10, 10), spec.body.radius_m + 20000);
        view.exposure = 1.5;
        fixture_finish(&fixture, &view);
        SCOPED float *half = memcpy(NEW(float, 3 * PIXELS), fixture.frame.light, sizeof(float) * 3 * PIXELS);
        view.exposure = 3;
        fixture_finish(&fixture, &view);
        const Tone tone = tone_fixed(1);
        double error_sum = 0;
        for (int j = 0; j < 3 * PIXELS; j++) assert_near(fixture.frame.light[j], 2 * half[j], 1e-5 * half[j]);
        for (int j = 0; j < PIXELS; j++)
            error_sum += fabs(255 * tone_shown(&tone, MIDDLE_BRIGHTNESS * sqrtf(fixture.frame.light[j])) -
                              grey_of(fixture.frame.pixels[j]));
        assert_between(error_sum / PIXELS, 0, 1);
        assert_between(greys_in(&fixture, 0, HEIGHT).mean, 40, 220);
        fixture_close(&fixture);
        terrain_close(terrain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sunlit_peak_keeps_its_shape_over_a_floor_that_can_be_read),
        cmocka_unit_test(dark_ground_and_bright_are_both_shown_middle_grey_and_with_contrast),
        cmocka_unit_test(the_exposure_eases_without_pumping_and_arrives),
        cmocka_unit_test(each_camera_keeps_its_own_exposure),
        cmocka_unit_test(the_light_is_in_proportion_to_the_exposure_and_is_what_the_pixels_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
