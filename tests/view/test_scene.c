/* Draws the scene through real GL, on a display of its own, over a grey sphere whose depth is worked out
 * here. */
#include "support/check.h"

#include <stdlib.h>

#include "os/memory.h"
#include "platform/window.h"
#include "support/terrains.h"
#include "view/fixture.h"
#include "view/gl/gl.h"
#include "view/scene.h"

enum { WIDTH = 480, HEIGHT = 270, PIXELS = WIDTH * HEIGHT, MIDDLE = PIXELS / 2 + WIDTH / 2, GREY = 128 };

typedef struct {
    Window *window;
    Scene *scene;
    Camera camera;
    float depth_m[PIXELS];
    uint32_t ground[PIXELS];
    Lamp lamp;              /* the landing light, as the scene had it */
    uint8_t rgb[PIXELS][3]; /* top row first */
    PixelRect asked;
} Screen;

static int set_up(void **state) {
    Error error;
    Screen *screen = *state = NEW(Screen, 1);
    screen->window = window_open("test", WIDTH, HEIGHT, false, &error);
    assert_ok(screen->window, &error);
    screen->scene = scene_create(&error);
    assert_ok(screen->scene, &error);
    return 0;
}

static int tear_down(void **state) {
    Screen *screen = *state;
    scene_destroy(screen->scene);
    window_close(screen->window);
    free(screen);
    return 0;
}

/* Positions are up, east and north of the ground at latitude 0 and longitude 0. */
static Camera looking(Vec3 eye, Vec3 target) {
    const Vec3 forward = vec3_unit(vec3_sub(target, eye)), right = {0, 1, 0};
    return (Camera){vec3_add(eye, (Vec3){MOON_RADIUS_M, 0, 0}), forward, right, vec3_cross(right, forward),
                    radians(60)};
}

static Vec3 ray_of(const Screen *screen, int pixel) {
    const int row = pixel / WIDTH;
    return camera_ray(&screen->camera, WIDTH, HEIGHT, pixel % WIDTH + 0.5, row + 0.5);
}

/* The left half of the picture has a wall `wall_m` away, unless that is 0. The cast frame is grey, but is
 * shown in the shade `shown`, so that how much of it still shows can be told. */
static void draw_over(Screen *screen, const Session *session, Camera camera, float wall_m, int shown) {
    screen->camera = camera;
    for (int i = 0; i < PIXELS; i++) {
        screen->ground[i] = 0x010101 * GREY;
        const double along_m = -vec3_dot(camera.eye, ray_of(screen, i));
        const double square =
            along_m * along_m - vec3_dot(camera.eye, camera.eye) + MOON_RADIUS_M * MOON_RADIUS_M;
        screen->depth_m[i] = wall_m > 0 && i % WIDTH < WIDTH / 2 ? wall_m
                             : along_m > 0 && square > 0         ? (float)(along_m - sqrt(square))
                                                                 : 0;
    }
    const Vehicle *vehicle = session_vehicle(session);
    const Frame frame = {WIDTH, HEIGHT, screen->ground, screen->depth_m};
    scene_reset(screen->scene);
    Snapshot *snapshot = snapshot_create(vehicle->world);
    snapshot_take(snapshot, vehicle, vehicle_pose(vehicle, 1));
    scene_update(screen->scene, snapshot, 0.5);
    CameraController chase = camera_controller_default();
    View view = scene_view(screen->scene, &chase, 0);
    view.camera = camera;
    screen->lamp = view.lamp;
    screen->asked = scene_plan(screen->scene, &view, &frame);
    glClearColor((float)shown / 255, (float)shown / 255, (float)shown / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    scene_draw(screen->scene, &frame, 1, (PixelRect){0, 0, WIDTH, HEIGHT});
    snapshot_destroy(snapshot);
    for (int y = 0; y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, screen->rgb[y * WIDTH]);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_false(glIsEnabled(GL_BLEND) || glIsEnabled(GL_DEPTH_TEST) || glIsEnabled(GL_CULL_FACE));
}

static void draw(Screen *screen, const Session *session, Camera camera, float wall_m) {
    draw_over(screen, session, camera, wall_m, GREY);
}

static bool is_changed(const uint8_t rgb[3]) {
    return abs(rgb[0] - GREY) + abs(rgb[1] - GREY) + abs(rgb[2] - GREY) > 6;
}

static int count_changed(const Screen *screen, PixelRect rect) {
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) count += is_changed(screen->rgb[y * WIDTH + x]);
    return count;
}

/* Of the pixels that were drawn on. */
static double mean_red(const Screen *screen) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) sum += is_changed(screen->rgb[i]) * screen->rgb[i][0];
    return sum / count_changed(screen, (PixelRect){0, 0, WIDTH, HEIGHT});
}

static const PixelRect WHOLE = {0, 0, WIDTH, HEIGHT}, LEFT = {0, 0, WIDTH / 2, HEIGHT},
                       RIGHT = {WIDTH / 2, 0, WIDTH / 2, HEIGHT};

static void terrain_hides_only_what_is_behind_it(void **state) {
    Screen *screen = *state;
    Session *session = fixture_open_plain(40);
    fixture_command(session, "place lat=0 lon=0 alt=3000");
    fixture_command(session, "hold accelerate");
    fixture_command(session, "wait 0.05");
    const Camera camera = looking((Vec3){3000, 0, -30}, (Vec3){3000, 0, 0});
    draw(screen, session, camera, 40);
    const int right = count_changed(screen, RIGHT);
    assert_true(right > 1000);
    assert_near(count_changed(screen, LEFT), right, 0.15 * right);
    assert_int_equal(count_changed(screen, screen->asked), count_changed(screen, WHOLE));

    draw(screen, session, camera, 20);
    assert_int_equal(count_changed(screen, LEFT), 0);
    assert_int_equal(count_changed(screen, RIGHT), right);
    fixture_close(session);
}

/* The craft's centre is 20 m up, so the middle of its shadow lies 20 m / tan(elevation) to the west. */
static void the_shadow_falls_where_geometry_says(void **state) {
    Screen *screen = *state;
    const double elevations_deg[] = {5, 15, 45};
    for (int e = 0; e < COUNT_OF(elevations_deg); e++) {
        const double west_m = 20 / tan(radians(elevations_deg[e]));
        Session *session = fixture_open_plain(elevations_deg[e]);
        fixture_command(session, "place lat=0 lon=0 alt=20");
        draw(screen, session, looking((Vec3){0.9 * west_m, -west_m, -0.01}, (Vec3){0, -west_m, 0}), 0);
        double darkness = 0, sum_m = 0;
        for (int i = 0; i < PIXELS; i++) {
            const double dark = GREY - screen->rgb[i][1];
            darkness += dark;
            sum_m -= dark * (screen->camera.eye.y + ray_of(screen, i).y * screen->depth_m[i]);
        }
        assert_true(darkness > 100 * 100);
        assert_near(sum_m / darkness / west_m, 1, 0.05);
        fixture_close(session);
    }
}

static void a_craft_goes_dark_when_the_sun_sets_on_it(void **state) {
    Screen *screen = *state;
    Session *session = fixture_open_plain(-3); /* the horizon dips by that much from 2,380 m up */
    double reds[2];
    for (int high = 0; high < 2; high++) {
        const double altitude_m = high ? 3400 : 1500;
        fixture_command(session, "place lat=0 lon=0 alt=%g", altitude_m);
        const Camera from_the_sun = {
            {MOON_RADIUS_M + altitude_m, 14, 0}, {0, -1, 0}, {0, 0, 1}, {1, 0, 0}, radians(60)};
        draw(screen, session, from_the_sun, 0);
        reds[high] = mean_red(screen);
    }
    assert_between(reds[0], 5, 45);
    assert_between(reds[1], 110, 230);
    fixture_close(session);
}

/* An edge that is not smoothed changes in whole pixels, so that the picture stands still and then jumps. */
static void edges_move_smoothly(void **state) {
    Screen *screen = *state;
    Session *session = fixture_open_plain(-20);
    fixture_command(session, "place lat=0 lon=0 alt=3000");
    int jumps = 0, changes = 0;
    uint8_t *last = NEW(uint8_t, PIXELS);
    for (int step = 0; step < 6; step++) {
        const double east_m = step * 0.006; /* an eighth of a pixel */
        draw(screen, session, looking((Vec3){3000, east_m, -20}, (Vec3){3000, east_m, 0}), 0);
        for (int i = 0; i < PIXELS; i++) {
            const int change = abs(screen->rgb[i][2] - last[i]);
            changes += step > 0 && change > 4;
            jumps += step > 0 && change > 60;
            last[i] = screen->rgb[i][2];
        }
    }
    assert_true(changes > 2000);
    assert_between((double)jumps / changes, 0, 0.02);
    free(last);
    fixture_close(session);
}

static void flames_grow_with_power(void **state) {
    Screen *screen = *state;
    Session *session = fixture_open_plain(40);
    int lit[3];
    for (int i = 0; i < 3; i++) {
        fixture_command(session, "place lat=0 lon=0 alt=3000");
        fixture_command(session, "gear %d", i == 2 ? 5 : 1);
        fixture_command(session, i ? "hold accelerate" : "release accelerate");
        fixture_command(session, "wait 0.05");
        draw(screen, session, looking((Vec3){2997, 0, -30}, (Vec3){2997, 0, 0}), 0);
        lit[i] = count_changed(screen, (PixelRect){WIDTH / 2 - 25, HEIGHT / 2 - 10, 50, HEIGHT / 2});
    }
    assert_true(lit[0] < 10 && lit[1] > 100 && lit[2] > 2 * lit[1]);
    fixture_close(session);
}

static void a_good_landing_shows_green(void **state) {
    Screen *screen = *state;
    Session *session = fixture_open_plain(80);
    for (int good = 0; good < 2; good++) {
        fixture_command(session, "place lat=0 lon=0 agl=1 up=%d", good ? -1 : -12);
        fixture_command(session, "wait until down 5");
        draw(screen, session, looking((Vec3){12, 0, -30}, (Vec3){0, 0, 0}), 0);
        int green = 0;
        for (int i = 0; i < PIXELS; i++) green += screen->rgb[i][1] > screen->rgb[i][0] + 40;
        assert_true(good ? green > 1000 : green == 0);
    }
    fixture_close(session);
}

/* The share of the ground's contrast that is left, 8 m north of a craft that hovers at this height. */
static double ground_showing(Screen *screen, double height_m) {
    Session *session = fixture_open_plain(30);
    fixture_command(session, "place lat=0 lon=0 agl=%g", height_m);
    fixture_command(session, "hover on");
    fixture_command(session, "wait 1");
    double sums[2] = {0};
    for (int white = 0; white < 2; white++) {
        draw_over(screen, session, looking((Vec3){4, 0, 7.99}, (Vec3){0, 0, 8}), 0, 255 * white);
        for (int i = 0; i < PIXELS; i++) sums[white] += screen->rgb[i][1];
    }
    fixture_close(session);
    return (sums[1] - sums[0]) / (255.0 * PIXELS);
}

static void dust_hides_the_ground_in_the_last_metres(void **state) {
    assert_near(ground_showing(*state, 50), 1, 0.001);
    assert_between(ground_showing(*state, 15), 0.3, 0.85);
    assert_between(ground_showing(*state, 2), 0, 0.15);
}

/* A base of one building, `east_m` from its pad. */
static Session *open_base(double sun_elevation_deg, StructureKind kind, Vec3 size_m, double east_m) {
    Session *session = fixture_open_plain(sun_elevation_deg);
    Sites *sites = session_vehicle(session)->world->sites;
    const Vec3 place = {MOON_RADIUS_M, east_m, 0};
    *sites = (Sites){.pad_count = 1, .structure_count = 1};
    sites->pads[0] =
        (Pad){.base = NONE, {1, 0, 0}, {MOON_RADIUS_M, 0, 0}, .radius_m = 0.01, 300, .structure_count = 1};
    sites->structures[0] = (Structure){kind, place, geo_attitude(place, (Angles){0}), size_m};
    return session;
}

static void a_buildings_shadow_spares_the_landing_light(void **state) {
    Screen *screen = *state;
    Session *session = open_base(3, STRUCTURE_DOME, (Vec3){40, 40, 20}, 60);
    const Camera down = looking((Vec3){6, 0, 4.99}, (Vec3){0, 0, 5});
    fixture_command(session, "place lat=0 lon=0 alt=3000");
    draw(screen, session, down, 0);
    assert_true(screen->lamp.reach_m == 0 && screen->rgb[MIDDLE][1] < GREY / 3);
    fixture_command(session, "place lat=0 lon=0 alt=12");
    draw(screen, session, down, 0);
    assert_true(screen->lamp.reach_m > 0 && screen->rgb[MIDDLE][1] > 0.8 * GREY);
    fixture_close(session);
}

/* Seen from low down and far off, it is thinner than a pixel. */
static void a_masts_shadow_is_unbroken(void **state) {
    Screen *screen = *state;
    Session *session = open_base(20, STRUCTURE_MAST, (Vec3){3, 3, 26}, 45);
    for (int range_m = 40; range_m <= 70; range_m += 10) {
        draw(screen, session, looking((Vec3){8, 18, -range_m}, (Vec3){0, 18, 0}), 0);
        for (int x = WIDTH / 4; x < 3 * WIDTH / 4; x++)
            assert_true(count_changed(screen, (PixelRect){x, HEIGHT / 2 - 8, 1, 16}) > 0);
    }
    fixture_close(session);
}

int main(int argc, char **argv) {
    if (!host_find_display(argc, argv)) return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_hides_only_what_is_behind_it),
        cmocka_unit_test(the_shadow_falls_where_geometry_says),
        cmocka_unit_test(a_craft_goes_dark_when_the_sun_sets_on_it),
        cmocka_unit_test(edges_move_smoothly),
        cmocka_unit_test(flames_grow_with_power),
        cmocka_unit_test(a_good_landing_shows_green),
        cmocka_unit_test(dust_hides_the_ground_in_the_last_metres),
        cmocka_unit_test(a_buildings_shadow_spares_the_landing_light),
        cmocka_unit_test(a_masts_shadow_is_unbroken),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
