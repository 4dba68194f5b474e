/* Draws a cave through real GL over a frame of one colour, which shows where the rock has left it. */
#include "support/check.h"

#include <stdlib.h>

#include "os/memory.h"
#include "platform/window.h"
#include "render/renderer.h"
#include "sim/world.h"
#include "support/host.h"
#include "view/caves/solid.h"
#include "view/fixture.h"
#include "view/scene.h"

enum { WIDTH = 160, HEIGHT = 96, MAGENTA = 0xff00ff, MARIUS_HILLS = 1 };

typedef struct {
    Window *window;
    Scene *scene;
    Session *session;
    Snapshot *snapshot;
    Pool *pool;
    Renderer *renderer;
    const Cave *cave;
    Camera camera;
    uint32_t pixels[WIDTH * HEIGHT];
    float depth_m[WIDTH * HEIGHT];
} Lookout;

static int set_up(void **state) {
    Error error;
    Lookout *lookout = *state = NEW(Lookout, 1);
    assert_ok((lookout->window = window_open("test", WIDTH, HEIGHT, false, &error)), &error);
    assert_ok((lookout->scene = scene_create(&error)), &error);
    lookout->session = fixture_open("free");
    const Vehicle *vehicle = session_vehicle(lookout->session);
    lookout->snapshot = snapshot_of(vehicle);
    lookout->pool = pool_create(2);
    assert_ok(
        (lookout->renderer = renderer_create(vehicle->world->terrain, lookout->pool, isa_best(), &error)),
        &error);
    lookout->cave = &terrain_caves(vehicle->world->terrain)->items[MARIUS_HILLS];
    scene_update(lookout->scene, lookout->snapshot, 0);
    return 0;
}

static int tear_down(void **state) {
    Lookout *lookout = *state;
    renderer_destroy(lookout->renderer);
    scene_destroy(lookout->scene);
    pool_destroy(lookout->pool);
    snapshot_destroy(lookout->snapshot);
    fixture_close(lookout->session);
    window_close(lookout->window);
    free(lookout);
    return 0;
}

static const CaveSight *look(Lookout *lookout, Vec3 eye, Vec3 target) {
    const Vec3 forward = vec3_unit(vec3_sub(target, eye)), right = vec3_unit(vec3_cross(forward, eye));
    lookout->camera = (Camera){eye, forward, right, vec3_cross(right, forward), radians(80)};
    const View view = {lookout->camera, .ephemeris = {.sun = vec3_unit(lookout->cave->floor)}};
    Frame frame = {WIDTH, HEIGHT, lookout->pixels, lookout->depth_m};
    frame.depth_rect = scene_plan(lookout->scene, &view, &frame);
    const CaveSight *sight = scene_cave_sight(lookout->scene);
    if (!sight->inside) renderer_finish(lookout->renderer, &view, &frame);
    for (int i = 0; i < WIDTH * HEIGHT; i++) lookout->pixels[i] = MAGENTA;
    Picture picture = {0};
    picture_upload(&picture, WIDTH, HEIGHT, lookout->pixels);
    scene_draw_rock(lookout->scene, &frame, 1, &picture);
    picture_download(&picture, lookout->pixels);
    picture_destroy(&picture);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return sight;
}

/* Where a pixel's ray meets the physical rock; zero if it gets out to the sky. */
static Vec3 hit_of(Lookout *lookout, int x, int y) {
    const Vec3 ray = camera_ray(&lookout->camera, WIDTH, HEIGHT, x + 0.5, y + 0.5);
    const double sky_m = vec3_length(lookout->cave->openings[0].top) + 70;
    for (Vec3 at = lookout->camera.eye;
         vec3_length(at) < sky_m && vec3_distance(at, lookout->camera.eye) < 400;) {
        const double in_tube_m = -cave_tube_distance_m(lookout->cave, at);
        if (in_tube_m < 0 && daylight_clearance_m(lookout->snapshot->ground, at, 2) < 0) return at;
        at = vec3_add_scaled(at, ray, fmax(in_tube_m / CAVE_LIPSCHITZ, 1));
    }
    return (Vec3){0};
}

static bool is_left(const Lookout *lookout, int x, int y) {
    return (lookout->pixels[y * WIDTH + x] & 0xffffff) == MAGENTA;
}

/* Of the pixels within two of this one, those that the rock has left. */
static int left_around(const Lookout *lookout, int x, int y) {
    int count = 0;
    for (int i = 0; i < 25; i++) count += is_left(lookout, x + i % 5 - 2, y + i / 5 - 2);
    return count;
}

/* Away from the sky's edge, every third pixel is traced, and so is each that is left among rock. */
static void check_sky(Lookout *lookout) {
    int sky = 0, rock = 0;
    for (int y = 2; y < HEIGHT - 2; y++)
        for (int x = 2; x < WIDTH - 2; x++) {
            const int left = left_around(lookout, x, y);
            assert_false(is_left(lookout, x, y) && left < 4);
            if (x % 3 || y % 3 || left % 25) continue;
            assert_int_equal(vec3_length(hit_of(lookout, x, y)) == 0, left > 0);
            *(left ? &sky : &rock) += 1;
        }
    assert_in_range(sky, 5, 2000);
    assert_in_range(rock, 100, 2000);
}

TEST(from_inside_the_frame_shows_just_where_the_sky_does) {
    Lookout *lookout = *state;
    const Cave *cave = lookout->cave;
    assert_true(look(lookout, raised(cave->nodes[1].floor, 3), cave->openings[0].top)->inside);
    check_sky(lookout);
    const CaveOpening *skylight = &cave->openings[1];
    const CaveNode *under = &cave->nodes[skylight->node];
    assert_false(look(lookout, vec3_lerp(under->centre, under[1].centre, 0.2), skylight->top)->sealed);
    check_sky(lookout);
    assert_true(look(lookout, under[4].centre, under[6].centre)->sealed);
}

/* Whatever lies well below the top is rock, and the plain is left to the cast. */
static void check_hole(Lookout *lookout, const CaveOpening *opening, double sunk_m, double plain_m) {
    const Vec3 up = vec3_unit(opening->top),
               eye = vec3_add_scaled(raised(opening->top, 2.2 * opening->hole_m), geo_frame(up).north,
                                     1.5 * opening->hole_m);
    assert_false(look(lookout, eye, opening->top)->inside);
    int sunk = 0, plain = 0, missed = 0;
    for (int y = 2; y < HEIGHT - 2; y += 3)
        for (int x = 2; x < WIDTH - 2; x += 3) {
            const Vec3 offset = vec3_sub(hit_of(lookout, x, y), opening->top);
            const bool deep = vec3_dot(offset, up) < -sunk_m;
            if (!deep && vec3_length(offset) > plain_m) {
                assert_true(is_left(lookout, x, y));
                plain++;
            } else if (deep && vec3_length(vec3_reject(offset, up)) < plain_m) {
                assert_true(left_around(lookout, x, y) < 25); /* the near rim is the cast's */
                missed += is_left(lookout, x, y);
                sunk++;
            }
        }
    assert_in_range(sunk, 50, 2000);
    assert_in_range(plain, 200, 2000);
    assert_in_range(missed, 0, sunk / 20);
}

TEST(from_outside_the_rock_fills_the_openings_and_no_more) {
    Lookout *lookout = *state;
    const Cave *cave = lookout->cave;
    check_hole(lookout, &cave->openings[0], 8, 1.2 * cave->pit.funnel_m);
    check_hole(lookout, &cave->openings[1], 6, cave->openings[1].hole_m + 11);
}

int main(int argc, char **argv) {
    if (!host_find_display(argc, argv)) return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_inside_the_frame_shows_just_where_the_sky_does),
        cmocka_unit_test(from_outside_the_rock_fills_the_openings_and_no_more),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
