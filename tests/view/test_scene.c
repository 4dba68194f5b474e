/* Draws the scene through real GL, on a display of its own, over a grey sphere whose depth is worked out
 * here. */
#include "support/check.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/memory.h"
#include "platform/window.h"
#include "support/terrains.h"
#include "view/fixture.h"
#include "view/gl/gl.h"
#include "view/scene.h"

enum { WIDTH = 480, HEIGHT = 270, PIXELS = WIDTH * HEIGHT, GREY = 128, SKIPPED = 77 };

typedef struct {
    Window *window;
    Scene *scene;
    Camera camera;
    float depth_m[PIXELS];
    uint8_t rgb[PIXELS][3]; /* top row first */
    PixelRect asked;
} Studio;

static int set_up(void **state) {
    Error error;
    Studio *studio = *state = NEW(Studio, 1);
    studio->window = window_open("test", WIDTH, HEIGHT, false, &error);
    assert_ok(studio->window, &error);
    studio->scene = scene_create(&error);
    assert_ok(studio->scene, &error);
    return 0;
}

static int tear_down(void **state) {
    Studio *studio = *state;
    scene_destroy(studio->scene);
    window_close(studio->window);
    free(studio);
    return 0;
}

/* Positions are up, east and north of the ground at latitude 0 and longitude 0. */
static Camera looking(Vec3 eye, Vec3 target) {
    const Vec3 forward = vec3_unit(vec3_sub(target, eye)), right = {0, 1, 0};
    return (Camera){vec3_add(eye, (Vec3){MOON_RADIUS_M, 0, 0}), forward, right, vec3_cross(right, forward),
                    radians(60)};
}

static Vec3 ray_of(const Studio *studio, int pixel) {
    const int row = pixel / WIDTH;
    return camera_ray(&studio->camera, WIDTH, HEIGHT, pixel % WIDTH + 0.5, row + 0.5);
}

/* The left half of the picture has a wall `wall_m` away, unless that is 0. */
static void shoot(Studio *studio, const Session *session, Camera camera, float wall_m) {
    studio->camera = camera;
    for (int i = 0; i < PIXELS; i++) {
        const double along_m = -vec3_dot(camera.eye, ray_of(studio, i));
        const double square =
            along_m * along_m - vec3_dot(camera.eye, camera.eye) + MOON_RADIUS_M * MOON_RADIUS_M;
        studio->depth_m[i] = wall_m > 0 && i % WIDTH < WIDTH / 2 ? wall_m
                             : along_m > 0 && square > 0         ? (float)(along_m - sqrt(square))
                                                                 : 0;
    }
    const Vehicle *vehicle = session_vehicle(session);
    const Frame frame = {WIDTH, HEIGHT, .depth_m = studio->depth_m};
    scene_reset(studio->scene);
    scene_update(studio->scene, vehicle, vehicle_pose(vehicle, 1), 0.5);
    studio->asked = scene_plan(studio->scene, &(View){camera, .heavens = vehicle_heavens(vehicle)}, &frame);
    glClearColor(GREY / 255.0f, GREY / 255.0f, GREY / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    scene_draw(studio->scene, &frame, 1, (PixelRect){0, 0, WIDTH, HEIGHT});
    for (int y = 0; y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, studio->rgb[y * WIDTH]);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_false(glIsEnabled(GL_BLEND) || glIsEnabled(GL_DEPTH_TEST) || glIsEnabled(GL_CULL_FACE));
}

static bool is_changed(const uint8_t rgb[3]) {
    return abs(rgb[0] - GREY) + abs(rgb[1] - GREY) + abs(rgb[2] - GREY) > 6;
}

static int count_changed(const Studio *studio, PixelRect rect) {
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) count += is_changed(studio->rgb[y * WIDTH + x]);
    return count;
}

/* Of the pixels that were drawn on. */
static double mean_red(const Studio *studio) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) sum += is_changed(studio->rgb[i]) * studio->rgb[i][0];
    return sum / count_changed(studio, (PixelRect){0, 0, WIDTH, HEIGHT});
}

static const PixelRect WHOLE = {0, 0, WIDTH, HEIGHT}, LEFT = {0, 0, WIDTH / 2, HEIGHT},
                       RIGHT = {WIDTH / 2, 0, WIDTH / 2, HEIGHT};

static void terrain_hides_only_what_is_behind_it(void **state) {
    Studio *studio = *state;
    Session *session = fixture_open_plain(40);
    fixture_command(session, "place lat=0 lon=0 alt=3000");
    fixture_command(session, "hold accelerate");
    fixture_command(session, "wait 0.05");
    const Camera camera = looking((Vec3){3000, 0, -30}, (Vec3){3000, 0, 0});
    shoot(studio, session, camera, 40);
    const int right = count_changed(studio, RIGHT);
    assert_true(right > 1000);
    assert_near(count_changed(studio, LEFT), right, 0.15 * right);
    assert_int_equal(count_changed(studio, studio->asked), count_changed(studio, WHOLE));

    shoot(studio, session, camera, 20);
    assert_int_equal(count_changed(studio, LEFT), 0);
    assert_int_equal(count_changed(studio, RIGHT), right);
    fixture_close(session);
}

/* The craft's centre is 20 m up, so the middle of its shadow lies 20 m / tan(elevation) to the west. */
static void the_shadow_falls_where_geometry_says(void **state) {
    Studio *studio = *state;
    const double elevations_deg[] = {5, 15, 45};
    for (int e = 0; e < COUNT_OF(elevations_deg); e++) {
        const double west_m = 20 / tan(radians(elevations_deg[e]));
        Session *session = fixture_open_plain(elevations_deg[e]);
        fixture_command(session, "place lat=0 lon=0 alt=20");
        shoot(studio, session, looking((Vec3){0.9 * west_m, -west_m, -0.01}, (Vec3){0, -west_m, 0}), 0);
        double darkness = 0, sum_m = 0;
        for (int i = 0; i < PIXELS; i++) {
            const double dark = GREY - studio->rgb[i][1];
            darkness += dark;
            sum_m -= dark * (studio->camera.eye.y + ray_of(studio, i).y * studio->depth_m[i]);
        }
        assert_true(darkness > 100 * 100);
        assert_near(sum_m / darkness / west_m, 1, 0.05);
        fixture_close(session);
    }
}

static void a_craft_goes_dark_when_the_sun_sets_on_it(void **state) {
    Studio *studio = *state;
    Session *session = fixture_open_plain(-3); /* the horizon dips by that much from 2,380 m up */
    double reds[2];
    for (int high = 0; high < 2; high++) {
        const double altitude_m = high ? 3400 : 1500;
        fixture_command(session, "place lat=0 lon=0 alt=%g", altitude_m);
        const Camera from_the_sun = {
            {MOON_RADIUS_M + altitude_m, 14, 0}, {0, -1, 0}, {0, 0, 1}, {1, 0, 0}, radians(60)};
        shoot(studio, session, from_the_sun, 0);
        reds[high] = mean_red(studio);
    }
    assert_between(reds[0], 5, 45);
    assert_between(reds[1], 110, 230);
    fixture_close(session);
}

/* An edge that is not smoothed changes in whole pixels, so that the picture stands still and then jumps. */
static void edges_move_smoothly(void **state) {
    Studio *studio = *state;
    Session *session = fixture_open_plain(-20);
    fixture_command(session, "place lat=0 lon=0 alt=3000");
    int jumps = 0, changes = 0;
    uint8_t *last = NEW(uint8_t, PIXELS);
    for (int step = 0; step < 6; step++) {
        const double east_m = step * 0.006; /* an eighth of a pixel */
        shoot(studio, session, looking((Vec3){3000, east_m, -20}, (Vec3){3000, east_m, 0}), 0);
        for (int i = 0; i < PIXELS; i++) {
            const int change = abs(studio->rgb[i][2] - last[i]);
            changes += step > 0 && change > 4;
            jumps += step > 0 && change > 60;
            last[i] = studio->rgb[i][2];
        }
    }
    assert_true(changes > 2000);
    assert_between((double)jumps / changes, 0, 0.02);
    free(last);
    fixture_close(session);
}

static void flames_grow_with_power(void **state) {
    Studio *studio = *state;
    Session *session = fixture_open_plain(40);
    int lit[3];
    for (int i = 0; i < 3; i++) {
        fixture_command(session, "place lat=0 lon=0 alt=3000");
        fixture_command(session, "gear %d", i == 2 ? 5 : 1);
        fixture_command(session, i ? "hold accelerate" : "release accelerate");
        fixture_command(session, "wait 0.05");
        shoot(studio, session, looking((Vec3){2997, 0, -30}, (Vec3){2997, 0, 0}), 0);
        lit[i] = count_changed(studio, (PixelRect){WIDTH / 2 - 25, HEIGHT / 2 - 10, 50, HEIGHT / 2});
    }
    assert_true(lit[0] < 10 && lit[1] > 100 && lit[2] > 2 * lit[1]);
    fixture_close(session);
}

static void a_good_landing_shows_green(void **state) {
    Studio *studio = *state;
    Session *session = fixture_open_plain(80);
    for (int good = 0; good < 2; good++) {
        fixture_command(session, "place lat=0 lon=0 agl=1 up=%d", good ? -1 : -12);
        fixture_command(session, "wait until down 5");
        shoot(studio, session, looking((Vec3){12, 0, -30}, (Vec3){0, 0, 0}), 0);
        int green = 0;
        for (int i = 0; i < PIXELS; i++) green += studio->rgb[i][1] > studio->rgb[i][0] + 40;
        assert_true(good ? green > 1000 : green == 0);
    }
    fixture_close(session);
}

int main(int argc, char **argv) {
    if (argc == 1) {
        execlp("xvfb-run", "xvfb-run", "--auto-servernum", "--server-num=300", argv[0], "--on-own-display",
               NULL);
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_hides_only_what_is_behind_it),
        cmocka_unit_test(the_shadow_falls_where_geometry_says),
        cmocka_unit_test(a_craft_goes_dark_when_the_sun_sets_on_it),
        cmocka_unit_test(edges_move_smoothly),
        cmocka_unit_test(flames_grow_with_power),
        cmocka_unit_test(a_good_landing_shows_green),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
