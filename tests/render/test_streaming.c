/* The picture depends on the view alone: not on threads, instruction sets or what the cache has held. */
#include <stdlib.h>

#include "math/random.h"
#include "os/clock.h"
#include "os/machine.h"
#include "render/studio.h"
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
    Studio studio = studio_open(reference.terrain, 1, isa_best(), WIDTH, HEIGHT);
    reference.view = studio_view(&studio, at_lat_lon(35, 44.9), 400, 75, -50, 25);
    studio_finish(&studio, &reference.view);
    reference.pixels = studio_copy(&studio);
    studio_close(&studio);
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
    Studio studio = studio_open(reference->terrain, 5, isa_best(), WIDTH, HEIGHT);
    studio_finish(&studio, &reference->view);
    assert_memory_equal(studio.frame.pixels, reference->pixels, sizeof(uint32_t) * WIDTH * HEIGHT);
    studio_close(&studio);
}

static void every_instruction_set_draws_it_alike(void **state) {
    const Reference *reference = *state;
    for (Isa isa = ISA_BASE; isa < isa_best(); isa++) {
        Studio studio = studio_open(reference->terrain, 0, isa, WIDTH, HEIGHT);
        studio_finish(&studio, &reference->view);
        assert_between(studio_difference(&studio, reference->pixels, 0, HEIGHT), 0, 1);
        studio_close(&studio);
    }
}

static void frames_start_coarse_and_settle_on_the_same_picture(void **state) {
    const Reference *reference = *state;
    Studio studio = studio_open(reference->terrain, 0, isa_best(), WIDTH, HEIGHT);
    FrameReport report = renderer_draw(studio.renderer, &reference->view, &studio.frame);
    assert_false(report.complete);
    assert_between(report.sharp_share, 0, 0.01);
    assert_int_equal(studio.frame.pixels[WIDTH * HEIGHT - 1] >> 24, 255);
    while (!report.complete) {
        clock_sleep_s(0.01);
        report = renderer_draw(studio.renderer, &reference->view, &studio.frame);
    }
    assert_memory_equal(studio.frame.pixels, reference->pixels, sizeof(uint32_t) * WIDTH * HEIGHT);
    studio_close(&studio);
}

/* Each stop takes over a hundred tiles and a new Sun, so the cache turns over more than once. */
static void a_long_flight_leaves_no_trace_in_memory_or_the_picture(void **state) {
    const Reference *reference = *state;
    Studio studio = studio_open(reference->terrain, 0, isa_best(), WIDTH, HEIGHT);
    for (int stop = 0; stop < FEWER_IF_SANITIZED(16); stop++) {
        View view = studio_view(&studio, at_lat_lon(50 - 7 * stop, 23 * stop), 30, 40 * stop, -15, 0);
        view.velocity = (Vec3){100, 0, 0};
        renderer_draw(studio.renderer, &view, &studio.frame);
        studio_finish(&studio, &view);
    }
    studio_finish(&studio, &reference->view);
    assert_memory_equal(studio.frame.pixels, reference->pixels, sizeof(uint32_t) * WIDTH * HEIGHT);
#ifndef MOONHAUL_SANITIZED
    assert_between(machine_peak_memory_mb(), 0, 450);
#endif
    studio_close(&studio);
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
        Studio studio = studio_open(terrain, 0, (Isa)(trial / 3 % (int)(isa_best() + 1)), width, height);
        const Vec3 place = at_lat_lon(trial % 2 ? 35.26 : -89.99, 45 * trial);
        const double agl_m = exp(random_between(&random, -2, 16.8)),
                     pitch_deg = trial % 4 ? random_between(&random, -90, 10) : -90;
        View view = studio_view(&studio, place, agl_m, 77 * trial, pitch_deg, 50 * trial);
        view.camera.fov_rad = radians(trial % 5 < 2 ? 160 : trial % 5 == 2 ? 2 : 60);
        view.fog = view.blocky = view.tile_borders = trial % 7 == 3;
        view.lamp = (Lamp){trial % 2 * 50, view.camera.eye, view.camera.forward};
        renderer_draw(studio.renderer, &view, &studio.frame);
        assert_true(renderer_finish(studio.renderer, &view, &studio.frame).complete);
        if (pitch_deg == -90)
            assert_int_equal(studio.frame.pixels[height / 2 * width + width / 2] >> 24, 255);
        studio_close(&studio);
    }
    terrain_close(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_threads_draw_the_same_picture),
        cmocka_unit_test(every_instruction_set_draws_it_alike),
        cmocka_unit_test(frames_start_coarse_and_settle_on_the_same_picture),
        cmocka_unit_test(a_long_flight_leaves_no_trace_in_memory_or_the_picture),
        cmocka_unit_test(extreme_views_finish_and_cover_the_ground),
    };
    return cmocka_run_group_tests(tests, draw_reference, free_reference);
}
