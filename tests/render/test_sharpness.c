/* Fine patterns keep their contrast, and the picture is steady as the eye creeps. */
#include <stdlib.h>

#include "math/random.h"
#include "os/memory.h"
#include "render/fixture.h"
#include "support/check.h"
#include "support/test_pack.h"
#include "terrain/height/internal.h"

enum { WIDTH = 1920, HEIGHT = 1080 };
static const double PERIOD_M = 40, SWING = 100;

/* Stripes that run north and south, around latitude 0 and longitude 0. */
static double stripe_phase(Vec3 direction) {
    return 2 * PI * direction.y / direction.x * MOON_RADIUS_M / PERIOD_M;
}
static double stripes(Vec3 direction, const void *context) {
    (void)context;
    return 128 + SWING * sin(stripe_phase(direction));
}

/* Aims so that the stripes are 8 pixels apart at the middle of the picture, and measures them there. */
static double contrast(const RenderFixture *fixture, double down_deg, bool along_sight, double period_px) {
    const double focal_px = WIDTH / 2.0 / tan(radians(40)), sine = sin(radians(down_deg));
    const double range_m = PERIOD_M * focal_px / period_px * (along_sight ? 1 : sine);
    const double heading_deg = along_sight ? 0 : 90;
    const Vec3 under = geo_offset((Vec3){1, 0, 0}, radians(heading_deg + 180),
                                  range_m * cos(radians(down_deg)) / MOON_RADIUS_M);
    View view = fixture_view(fixture, under, range_m * sine, heading_deg, -down_deg, 0);
    view.shading = SHADING_ALBEDO;
    fixture_finish(fixture, &view);
    double in_phase = 0, count = 0;
    for (int y = HEIGHT / 2 - 16; y < HEIGHT / 2 + 16; y++)
        for (int x = WIDTH / 2 - 32; x < WIDTH / 2 + 32; x++, count++) {
            const Vec3 ray = camera_ray(&view.camera, WIDTH, HEIGHT, x + 0.5, y + 0.5), eye = view.camera.eye;
            const double along = -vec3_dot(eye, ray);
            const Vec3 at = vec3_add_scaled(
                eye, ray, along - sqrt(along * along - vec3_dot(eye, eye) + MOON_RADIUS_M * MOON_RADIUS_M));
            in_phase += (fixture_grey(fixture, x, y) - 128) * sin(stripe_phase(at));
        }
    const double kept = 2 * in_phase / count / SWING;
    print_message("%g degrees down, %s, %g px: %.2f\n", down_deg, along_sight ? "along" : "across", period_px,
                  kept);
    return kept;
}

TEST(stripes_8_pixels_apart_keep_their_contrast) {
    test_pack_write("stripes.pack",
                    &(TestPack){.albedo = stripes, .resolution_m = 4, .centre = {1, 0, 0}, .radius_m = 1500});
    Terrain *terrain = test_terrain_of("stripes.pack");
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
    /* The finer periods meet the levels of the grid at other points of their range. */
    for (int step = 0; step < FEWER_IF_SANITIZED(3); step++) {
        const double period_px = 8 - step;
        assert_between(contrast(&fixture, 90, true, period_px), 0.4, 1.05);
        assert_between(contrast(&fixture, 90, false, period_px), 0.4, 1.05);
        assert_between(contrast(&fixture, 30, true, period_px), 0.4, 1.05);
        assert_between(contrast(&fixture, 30, false, period_px), 0.4, 1.05);
        assert_between(contrast(&fixture, 10, true, period_px), 0.4, 1.05);
    }
    fixture_close(&fixture);
    terrain_close(terrain);
}

static double ripples_m(Vec3 direction, const void *context) {
    (void)context;
    return 1.5 * sin(stripe_phase(direction) + 2 * PI * direction.z * MOON_RADIUS_M / 55);
}

/* With no detail, tiles stop two levels past the data. From so near that a cell of the data is dozens of
 * pixels wide, that must look as it does with no limit. Stopping at the data's own level shows that a loss
 * would be seen. */
TEST(the_finest_level_without_detail_loses_nothing) {
    test_pack_write(
        "ripples.pack",
        &(TestPack){
            .height = ripples_m, .albedo = stripes, .resolution_m = 4, .centre = {1, 0, 0}, .radius_m = 600});
    Terrain *terrain = test_terrain_of("ripples.pack");
    const int limit = terrain_finest_seen_level(terrain);
    const int levels[] = {terrain->finest_level, limit, limit - 2};
    assert_true(limit < levels[0]);
    uint32_t *unlimited = NULL;
    double loss[COUNT_OF(levels)];
    for (int i = 0; i < COUNT_OF(levels); i++) {
        terrain->finest_seen_level = levels[i];
        RenderFixture fixture = fixture_open(terrain, 0, isa_best(), 640, 360);
        const View view = fixture_view(&fixture, (Vec3){1, 0, 0}, 30, 20, -60, 0);
        fixture_finish(&fixture, &view);
        if (!unlimited) unlimited = fixture_copy(&fixture);
        loss[i] = fixture_difference(&fixture, unlimited, 0, 360);
        fixture_close(&fixture);
    }
    print_message("grey levels lost: %.2f at the limit, %.2f at the data's level\n", loss[1], loss[2]);
    assert_between(loss[1], 0, 1);
    assert_between(loss[2], 1, 255);
    free(unlimited);
    terrain_close(terrain);
}

static double speckle(Vec3 direction, const void *context) {
    (void)context;
    const double cells = MOON_RADIUS_M / 30;
    return random_mix((uint64_t)(int64_t)floor(direction.y * cells) * 65537 +
                      (uint64_t)(int64_t)floor(direction.z * cells)) &
                   1
               ? 228
               : 28;
}

/* Near the horizon a pixel covers dozens of black and white squares. Taking one of them would give a spread
 * of 100, and a different one whenever the eye moved. */
TEST(distant_ground_is_averaged_and_does_not_sparkle) {
    enum { FIRST_ROW = 190, END_ROW = 198 };
    test_pack_write(
        "speckle.pack",
        &(TestPack){.albedo = speckle, .resolution_m = 15, .centre = {1, 0, 0}, .radius_m = 9000});
    Terrain *terrain = test_terrain_of("speckle.pack");
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), 640, 360);
    uint32_t *before = NULL;
    for (int step = 0; step < 4; step++) {
        View view =
            fixture_view(&fixture, geo_offset((Vec3){1, 0, 0}, 0, (2.0 * step - 5000) / MOON_RADIUS_M),
                         200 + 0.2 * step, 0, 0, 0);
        view.shading = SHADING_ALBEDO;
        fixture_finish(&fixture, &view);
        double spread = 0;
        for (int y = FIRST_ROW; y < END_ROW; y++)
            for (int x = 0; x < 640; x++)
                spread += abs(fixture_grey(&fixture, x, y) - 128) / (640.0 * (END_ROW - FIRST_ROW));
        assert_between(spread, 1, 25);
        if (before) assert_between(fixture_difference(&fixture, before, FIRST_ROW, END_ROW), 0, 2.5);
        free(before);
        before = fixture_copy(&fixture);
    }
    free(before);
    fixture_close(&fixture);
    terrain_close(terrain);
}

/* Over a doubling of height every level changes once. No step may change the picture much more than its
 * neighbours do. */
static void descend(const RenderFixture *fixture, double pitch_deg) {
    const int steps = FEWER_IF_SANITIZED(500);
    uint32_t *before = NULL;
    double last_change = INFINITY, worst = 0;
    for (int step = 0; step <= steps; step++) {
        const View view =
            fixture_view(fixture, at_lat_lon(-9, 15.5), 80 * pow(0.5, step / 500.0), 30, pitch_deg, 0);
        fixture_finish(fixture, &view);
        if (before) {
            const double change = fixture_difference(fixture, before, 0, fixture->frame.height);
            worst = fmax(worst, change / last_change);
            assert_between(change, 0.01, 2);
            last_change = change;
        }
        free(before);
        before = fixture_copy(fixture);
    }
    free(before);
    print_message("pitch %g: the greatest change is %.2f times the one before\n", pitch_deg, worst);
    assert_between(worst, 1, 2);
}

TEST(a_slow_descent_shows_no_jump) {
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), 480, 270);
    fixture.frame.depth_rect = (PixelRect){0};
    descend(&fixture, -90);
    descend(&fixture, -25);
    fixture_close(&fixture);
    terrain_close(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stripes_8_pixels_apart_keep_their_contrast),
        cmocka_unit_test(the_finest_level_without_detail_loses_nothing),
        cmocka_unit_test(distant_ground_is_averaged_and_does_not_sparkle),
        cmocka_unit_test(a_slow_descent_shows_no_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
