/* Depth, against a brute-force ray tracer in double precision and against closed forms. */
#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "os/memory.h"
#include "render/fixture.h"
#include "support/check.h"

typedef struct {
    double lat_deg, lon_deg, agl_m, heading_deg, pitch_deg, roll_deg;
} Pose;

/* Steps along the ray until it is under the ground, then bisects. 0 for sky. */
static double trace_m(Ground *ground, Vec3 eye, Vec3 ray) {
    double lowest_m, highest_m, before_m = 0, beyond_m = INFINITY;
    terrain_height_range(ground_terrain(ground), &lowest_m, &highest_m);
    for (double along_m = 0.05; isinf(beyond_m) || beyond_m - before_m > 5e-4 * beyond_m;) {
        const Vec3 at = vec3_add_scaled(eye, ray, along_m);
        const double height_m = vec3_length(at) - MOON_RADIUS_M;
        if (height_m > highest_m && vec3_dot(at, ray) > 0) return 0;
        const double above_m =
            height_m -
            (height_m > highest_m ? highest_m : ground_smooth_height_m(ground, at, along_m / 1000));
        *(above_m < 0 ? &beyond_m : &before_m) = along_m;
        along_m = isinf(beyond_m) ? along_m + fmax(above_m, along_m / 300) : (before_m + beyond_m) / 2;
    }
    return beyond_m;
}

static double share_within_2_percent(const RenderFixture *fixture, Pose pose, int rays) {
    const View view = fixture_view(fixture, at_lat_lon(pose.lat_deg, pose.lon_deg), pose.agl_m,
                                   pose.heading_deg, pose.pitch_deg, pose.roll_deg);
    fixture_finish(fixture, &view);
    const Frame *frame = &fixture->frame;
    Random random = {7};
    int right = 0;
    for (int i = 0; i < rays; i++) {
        const int x = (int)(random_unit(&random) * frame->width),
                  y = (int)(random_unit(&random) * frame->height);
        const double true_m =
            trace_m(fixture->ground, view.camera.eye,
                    camera_ray(&view.camera, frame->width, frame->height, x + 0.5, y + 0.5));
        right += fabs(frame->depth_m[y * frame->width + x] - true_m) <= 0.02 * true_m;
    }
    print_message("%g,%g at %g m, pitch %g, roll %g: %d of %d\n", pose.lat_deg, pose.lon_deg, pose.agl_m,
                  pose.pitch_deg, pose.roll_deg, right, rays);
    return (double)right / rays;
}

TEST(depth_matches_a_ray_tracer_everywhere) {
    const Pose poses[] = {
        {90, 0, 300, 0, -20, 0},          {35.264, 45, 2000, 200, -35, 70}, /* a pole; a corner of the cube */
        {10, 180, 1, 90, -10, 0},         {-90, 0, 5000, 120, -90, 0},      /* the date line; straight down */
        {0, -45, 40, 5, -8, -44},         {-45, 90, 100e3, 170, -25, 180},  /* edges of the cube */
        {20, -10, 2000e3, 0, -80, 30},    {-43.3, -11.2, 800, 60, 12, 100}, /* in Tycho, looking up */
        {-35.264, -135, 15, 300, -60, 0}, {26, 3.6, 400e3, 250, -45, -15},
    };
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), 640, 360);
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(poses)); i++)
        assert_between(share_within_2_percent(&fixture, poses[i], 300), 0.97, 1);
    fixture_close(&fixture);
    terrain_close(terrain);
}

static double sphere_m(Vec3 eye, Vec3 ray) {
    const double along = -vec3_dot(eye, ray),
                 inside = along * along - vec3_dot(eye, eye) + MOON_RADIUS_M * MOON_RADIUS_M;
    return along > 0 && inside > 0 ? along - sqrt(inside) : 0;
}

static double any_angle_deg(Random *random) {
    const double angle = random_between(random, -180, 180);
    return random_unit(random) < 0.4 ? 45 * round(angle / 45) : angle;
}

/* Odd sizes and exact right angles put pixels on the vanishing point and on the borders between sectors. */
TEST(every_pixel_of_any_view_of_a_sphere_is_written_and_right) {
    Terrain *terrain = test_terrain_of(NULL);
    Random random = {11};
    for (Isa isa = ISA_BASE; isa <= isa_best(); isa++) {
        enum { MOST = 333 };
        RenderFixture fixture = fixture_open(terrain, 0, isa, MOST, MOST);
        Frame *frame = &fixture.frame;
        for (int trial = 0; trial < FEWER_IF_SANITIZED(30); trial++) {
            frame->width = trial == 0 ? 1 : (int)random_between(&random, 100, MOST);
            frame->height = trial <= 1 ? 1 : (int)random_between(&random, 100, MOST);
            const Vec3 place = at_lat_lon(35, 45);
            const double agl_m = exp(random_between(&random, 0, 14.5)), heading_deg = any_angle_deg(&random),
                         pitch_deg = any_angle_deg(&random);
            View view = fixture_view(&fixture, place, agl_m, heading_deg, pitch_deg, any_angle_deg(&random));
            view.camera.fov_rad = radians(random_between(&random, 40, 120));
            view.shading = SHADING_ALBEDO;
            fixture_finish(&fixture, &view);
            memset(frame->pixels, 0x5a, sizeof(uint32_t) * MOST * MOST);
            memset(frame->depth_m, 0xff, sizeof(float) * MOST * MOST);
            fixture_finish(&fixture, &view);

            int wrong = 0;
            for (int y = 0; y < frame->height; y++)
                for (int x = 0; x < frame->width; x++) {
                    const int i = y * frame->width + x;
                    const double true_m =
                        sphere_m(view.camera.eye,
                                 camera_ray(&view.camera, frame->width, frame->height, x + 0.5, y + 0.5));
                    assert_true(frame->depth_m[i] >= 0);
                    /* The ground is one grey, so any crack or overlap shows as another. */
                    assert_near(grey_of(frame->pixels[i]), 135.0 * (frame->pixels[i] >> 24) / 255, 2.5);
                    wrong += fabs(frame->depth_m[i] - true_m) > 0.02 * true_m;
                }
            assert_between(wrong, 0, 0.025 * frame->width * frame->height + (trial <= 1) * 8);
            assert_int_equal(frame->pixels[frame->width * frame->height], 0x5a5a5a5a);
        }
        fixture_close(&fixture);
    }
    terrain_close(terrain);
}

TEST(the_horizon_dips_as_far_as_the_sphere_says) {
    Terrain *terrain = test_terrain_of(NULL);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), 640, 360);
    const double heights_m[] = {1, 1000, 100e3, 2000e3};
    for (int i = 0; i < COUNT_OF(heights_m); i++) {
        const double dip_deg = degrees(acos(MOON_RADIUS_M / (MOON_RADIUS_M + heights_m[i])));
        View view = fixture_view(&fixture, at_lat_lon(-20, 130), heights_m[i], 40, -dip_deg, 0);
        view.shading = SHADING_ALBEDO;
        fixture_finish(&fixture, &view);
        double covered_rows = 0;
        for (int y = 0; y < 360; y++) covered_rows += (fixture.frame.pixels[y * 640 + 320] >> 24) / 255.0;
        assert_near(covered_rows, 180, 0.1);
    }
    fixture_close(&fixture);
    terrain_close(terrain);
}

TEST(drawn_ground_is_within_5_cm_of_the_physical_ground_under_the_feet) {
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), 320, 180);
    Random random = {5};
    for (int place = 0; place < FEWER_IF_SANITIZED(4); place++) {
        const View view = fixture_view(&fixture, at_lat_lon(-60 + 31 * place, 77 * place), 3, 0, -90, 0);
        fixture_finish(&fixture, &view);
        for (int i = 0; i < 500; i++) {
            const int x = (int)random_between(&random, 0, 320), y = (int)random_between(&random, 0, 180);
            const Vec3 at =
                vec3_add_scaled(view.camera.eye, camera_ray(&view.camera, 320, 180, x + 0.5, y + 0.5),
                                fixture.frame.depth_m[y * 320 + x]);
            assert_near(vec3_length(at) - MOON_RADIUS_M, ground_height_m(fixture.ground, at), 0.05);
        }
    }
    fixture_close(&fixture);
    terrain_close(terrain);
}

/* The RMS error of depth over a sphere, between two distances from the middle of the picture. */
static double ring_error_m(const Frame *frame, const View *view, double inner_px, double outer_px) {
    double sum = 0, count = 0;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            const double from_middle_px = hypot(x - frame->width / 2.0, y - frame->height / 2.0);
            if (from_middle_px < inner_px || from_middle_px >= outer_px) continue;
            const Vec3 ray = camera_ray(&view->camera, frame->width, frame->height, x + 0.5, y + 0.5);
            sum += pow(frame->depth_m[y * frame->width + x] - sphere_m(view->camera.eye, ray), 2);
            count++;
        }
    return sqrt(sum / count);
}

TEST(depth_is_as_true_at_the_nadir_as_elsewhere) {
    Terrain *terrain = test_terrain_of(NULL);
    for (Isa isa = ISA_BASE; isa <= isa_best(); isa++) {
        RenderFixture fixture = fixture_open(terrain, 0, isa, 1280, 720);
        for (int tilt_deg = 0; tilt_deg <= 4; tilt_deg += 4) {
            const View view = fixture_view(&fixture, at_lat_lon(26, 3), 287, 30, tilt_deg - 90, 5 * tilt_deg);
            fixture_finish(&fixture, &view);
            assert_between(ring_error_m(&fixture.frame, &view, 0, 100), 0, 0.03);
        }
        fixture_close(&fixture);
    }
    terrain_close(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_matches_a_ray_tracer_everywhere),
        cmocka_unit_test(every_pixel_of_any_view_of_a_sphere_is_written_and_right),
        cmocka_unit_test(depth_is_as_true_at_the_nadir_as_elsewhere),
        cmocka_unit_test(the_horizon_dips_as_far_as_the_sphere_says),
        cmocka_unit_test(drawn_ground_is_within_5_cm_of_the_physical_ground_under_the_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
