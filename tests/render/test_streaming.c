/* The picture depends on the view alone: not on threads, instruction sets or what the cache has held. */
#include <stdlib.h>

#include "math/random.h"
#include "os/clock.h"
#include "os/machine.h"
#include "render/fixture.h"
#include "support/check.h"

enum { WIDTH = 480, HEIGHT = 270, TRIALS = 9 };

typedef struct {
    Terrain *terrain;
    View view;
    uint32_t *pixels; /* finished, by one thread */
} Reference;

static int draw_reference(void **state) {
    static Reference reference;
    const TerrainSpec spec = test_moon_spec();
    reference.terrain = test_terrain_open(&spec);
    RenderFixture fixture = fixture_open(reference.terrain, 1, isa_best(), WIDTH, HEIGHT);
    reference.view = fixture_view(&fixture, at_lat_lon(35, 44.9), 400, 75, -50, 25);
    fixture_finish(&fixture, &reference.view);
    reference.pixels = fixture_copy(&fixture);
    fixture_close(&fixture);
    *state = &reference;
    return 0;
}

static int free_reference(void **state) {
    Reference *reference = *state;
    free(reference->pixels);
    terrain_close(reference->terrain);
    return 0;
}

static void many_threads_draw_the_same_picture(void **state) {
    const Reference *reference = *state;
    RenderFixture fixture = fixture_open(reference->terrain, 5, isa_best(), WIDTH, HEIGHT);
    fixture_finish(&fixture, &reference->view);
    assert_memory_equal(fixture.frame.pixels, reference->pixels, sizeof(uint32_t) * WIDTH * HEIGHT);
    fixture_close(&fixture);
}

/* Each set is held to the scene itself, so that a machine with only one still checks it: the point that a
 * pixel's depth names lies on the ground that physics reads. */
static void every_instruction_set_draws_the_true_ground_and_alike(void **state) {
    const Reference *reference = *state;
    const Camera *camera = &reference->view.camera;
    for (Isa isa = ISA_BASE; isa <= isa_best(); isa++) {
        RenderFixture fixture = fixture_open(reference->terrain, 0, isa, WIDTH, HEIGHT);
        fixture_finish(&fixture, &reference->view);
        for (int y = 5; y < HEIGHT; y += 20)
            for (int x = 5; x < WIDTH; x += 20) {
                const double depth_m = fixture.frame.depth_m[y * WIDTH + x];
                const Vec3 at = vec3_add_scaled(camera->eye,
                                                camera_ray(camera, WIDTH, HEIGHT, x + 0.5, y + 0.5), depth_m);
                assert_near(vec3_length(at) - MOON_RADIUS_M, ground_height_m(fixture.ground, at),
                            0.01 * depth_m);
            }
        assert_between(fixture_difference(&fixture, reference->pixels, 0, HEIGHT), 0, 1);
        fixture_close(&fixture);
    }
}

static void draw_until_complete(RenderFixture *fixture, const View *view) {
    for (bool complete = false; !complete;) {
        const double start_s = clock_now_s();
        complete = renderer_draw(fixture->renderer, view, &fixture->frame).complete;
        clock_sleep_s(0.01 + 4 * (clock_now_s() - start_s)); /* tiles are made only between frames */
    }
}

static void frames_start_coarse_and_settle_on_the_same_picture(void **state) {
    const Reference *reference = *state;
    RenderFixture fixture = fixture_open(reference->terrain, 2, isa_best(), WIDTH, HEIGHT);
    const FrameReport report = renderer_draw(fixture.renderer, &reference->view, &fixture.frame);
    assert_false(report.complete);
    assert_between(report.sharp_share, 0, 0.01);
    assert_int_equal(fixture.frame.pixels[WIDTH * HEIGHT - 1] >> 24, 255);
    draw_until_complete(&fixture, &reference->view);
    assert_memory_equal(fixture.frame.pixels, reference->pixels, sizeof(uint32_t) * WIDTH * HEIGHT);
    fixture_close(&fixture);
}

static void narrow_strips_for_many_threads_move_the_picture_by_a_hair(void **state) {
    const Reference *reference = *state;
    RenderFixture fixture = fixture_open(reference->terrain, 16, isa_best(), WIDTH, HEIGHT);
    fixture_finish(&fixture, &reference->view);
    memset(fixture.frame.pixels, 0, sizeof(uint32_t) * WIDTH * HEIGHT);
    draw_until_complete(&fixture, &reference->view);
    assert_between(fixture_difference(&fixture, reference->pixels, 0, HEIGHT), 0, 1);
    fixture_close(&fixture);
}

/* Each stop takes over a hundred tiles and a new Sun, so the cache turns over more than once. The peak
 * is the whole process's and grows with the threads, so this runs first, and on two. */
static void a_long_flight_leaves_no_trace_in_memory_or_the_picture(void **state) {
    const Reference *reference = *state;
    RenderFixture fixture = fixture_open(reference->terrain, 2, isa_best(), WIDTH, HEIGHT);
    for (int stop = 0; stop < FEWER_IF_SANITIZED(16); stop++) {
        View view = fixture_view(&fixture, at_lat_lon(50 - 7 * stop, 23 * stop), 30, 40 * stop, -15, 0);
        view.velocity = (Vec3){100, 0, 0};
        renderer_draw(fixture.renderer, &view, &fixture.frame);
        fixture_finish(&fixture, &view);
    }
    fixture_finish(&fixture, &reference->view);
    assert_memory_equal(fixture.frame.pixels, reference->pixels, sizeof(uint32_t) * WIDTH * HEIGHT);
#ifndef MOONHAUL_SANITIZED
    assert_between(machine_peak_memory_mb(), 0, 450);
#endif
    fixture_close(&fixture);
}

/* Lenses, frames and reliefs at their limits, some wanting more tiles than the cache holds. Under the
 * sanitizers this is what finds reads outside a tile or a frame. */
TEST(extreme_views_finish_and_cover_the_ground) {
    TerrainSpec spec = test_moon_spec();
    spec.relief = 4;
    Terrain *terrain = test_terrain_open(&spec);
    Random random = {41};
    const int sizes[][2] = {{FRAME_MAX_SIDE, 3}, {2, 900}, {301, 170}};
    for (int trial = 0; trial < TRIALS; trial++) {
        const int width = sizes[trial % 3][0], height = sizes[trial % 3][1];
        RenderFixture fixture =
            fixture_open(terrain, 0, (Isa)(trial / 3 % (int)(isa_best() + 1)), width, height);
        const Vec3 place = at_lat_lon(trial % 2 ? 35.26 : -89.99, 45 * trial);
        const double agl_m = exp(random_between(&random, -2, 16.8)),
                     pitch_deg = trial % 4 ? random_between(&random, -90, 10) : -90;
        View view = fixture_view(&fixture, place, agl_m, 77 * trial, pitch_deg, 50 * trial);
        view.camera.fov_rad = radians(trial % 5 < 2 ? 160 : trial % 5 == 2 ? 2 : 60);
        view.fog = view.blocky = view.tile_borders = trial % 7 == 3;
        view.lamp = (Lamp){trial % 2 * 50, view.camera.eye, view.camera.forward};
        renderer_draw(fixture.renderer, &view, &fixture.frame);
        assert_true(renderer_finish(fixture.renderer, &view, &fixture.frame).complete);
        if (pitch_deg == -90)
            assert_int_equal(fixture.frame.pixels[height / 2 * width + width / 2] >> 24, 255);
        fixture_close(&fixture);
    }
    terrain_close(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_flight_leaves_no_trace_in_memory_or_the_picture),
        cmocka_unit_test(many_threads_draw_the_same_picture),
        cmocka_unit_test(every_instruction_set_draws_the_true_ground_and_alike),
        cmocka_unit_test(frames_start_coarse_and_settle_on_the_same_picture),
        cmocka_unit_test(narrow_strips_for_many_threads_move_the_picture_by_a_hair),
        cmocka_unit_test(extreme_views_finish_and_cover_the_ground),
    };
    return cmocka_run_group_tests(tests, draw_reference, free_reference);
}
