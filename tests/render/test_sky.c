#include "support/check.h"

#include <stdlib.h>

#include "math/random.h"
#include "os/memory.h"
#include "render/sky/sky.h"

enum { SIDE = 201 };

typedef struct {
    Sky *sky;
    Frame frame;
} Fixture;

static int set_up(void **state) {
    Error error;
    Fixture *fixture = *state = NEW(Fixture, 1);
    fixture->frame = (Frame){SIDE, SIDE, NEW(uint32_t, SIDE * SIDE)};
    fixture->sky = sky_create(&error);
    assert_ok(fixture->sky, &error);
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    sky_destroy(fixture->sky);
    free(fixture->frame.pixels);
    free(fixture);
    return 0;
}

/* The body's frame is J2000 here, and north is up. */
static View looking_at(double ascension_deg, double declination_deg, double fov_deg) {
    const double a = radians(ascension_deg), d = radians(declination_deg);
    const Vec3 forward = {cos(d) * cos(a), cos(d) * sin(a), sin(d)};
    const Vec3 right = vec3_unit(vec3_cross(forward, (Vec3){0, 0, 1}));
    return (View){
        .camera = {{0}, forward, right, vec3_cross(right, forward), radians(fov_deg)},
        .ephemeris = {.sun = vec3_scale(forward, -1), .sky_axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
}

static void draw(const Fixture *fixture, const View *view, uint32_t background, double sky_brightness) {
    for (int i = 0; i < SIDE * SIDE; i++) fixture->frame.pixels[i] = background;
    sky_draw(fixture->sky, view, &fixture->frame, 1, sky_brightness, 0);
}

typedef struct {
    double red, blue, x, y; /* total light, and its centre from the frame's */
    int lit;
} Light;

static Light light_within(const Frame *frame, int radius) {
    Light light = {0};
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++) {
            const uint32_t pixel = frame->pixels[(SIDE / 2 + y) * SIDE + SIDE / 2 + x];
            const double red = pow((pixel >> 16 & 255) / 255.0, 2.2);
            light.red += red, light.x += red * x, light.y += red * y;
            light.blue += pow((pixel & 255) / 255.0, 2.2);
            light.lit += (pixel & 0xffffff) != 0;
        }
    light.x /= light.red, light.y /= light.red;
    return light;
}

static void stars_have_their_places_and_colours(void **state) {
    const Fixture *fixture = *state;
    View view = looking_at(88.793, 7.407, 10); /* Betelgeuse */
    draw(fixture, &view, 0, 0);
    Light light = light_within(&fixture->frame, 4);
    assert_near(hypot(light.x, light.y), 0, 0.1);
    assert_true(light.red > 2 * light.blue);

    view = looking_at(78.634 - 0.2, -8.202 - 0.1, 10); /* Rigel, to the east (left) and north */
    draw(fixture, &view, 0, 0);
    light = light_within(&fixture->frame, 7);
    assert_near(light.x, -3.97, 0.15);
    assert_near(light.y, -2.0, 0.15);
    assert_true(light.blue > light.red);
}

static void a_star_does_not_twinkle_as_the_view_turns(void **state) {
    const Fixture *fixture = *state;
    double least = INFINITY, most = 0;
    for (int step = 0; step < 30; step++) {
        const View view = looking_at(37.95 + step * 0.15, 89.264 - step * 0.002, 10); /* Polaris */
        draw(fixture, &view, 0, 0);
        const double red = light_within(&fixture->frame, 6).red;
        least = fmin(least, red), most = fmax(most, red);
    }
    assert_between(most / least, 1, 1.12);
}

static void the_earth_has_its_size_and_phase(void **state) {
    const Fixture *fixture = *state;
    View view = looking_at(180, 30, 4);
    view.ephemeris.earth = vec3_scale(view.camera.forward, 384400e3);
    const double area_px = PI * pow(camera_focal_px(&view.camera, SIDE) * 6371 / 384400, 2);
    draw(fixture, &view, 0, 1);
    assert_near(light_within(&fixture->frame, 100).lit / area_px, 1, 0.03);

    view.ephemeris.sun = view.camera.right;
    draw(fixture, &view, 0, 1);
    const Light half = light_within(&fixture->frame, 100);
    assert_near(half.lit / area_px, 0.53, 0.04);
    assert_true(half.x > 15);
}

static void the_earth_turns_the_sahara_then_the_pacific_to_the_eye(void **state) {
    const Fixture *fixture = *state;
    View view = looking_at(180, -22, 4);
    view.ephemeris.earth = vec3_scale(view.camera.forward, 384400e3);
    view.ephemeris.earth_turn_rad = radians(-10);
    draw(fixture, &view, 0, 0);
    const Light desert = light_within(&fixture->frame, 4);
    view.ephemeris.earth_turn_rad = radians(140);
    draw(fixture, &view, 0, 0);
    const Light ocean = light_within(&fixture->frame, 4);
    assert_true(desert.red > desert.blue && ocean.blue > 2 * ocean.red);
}

static void ground_hides_everything_and_daylight_hides_the_stars(void **state) {
    const Fixture *fixture = *state;
    View view = looking_at(84, -2, 60);
    draw(fixture, &view, 0, 1);
    assert_int_equal(light_within(&fixture->frame, 100).lit, 0);

    view.ephemeris.sun = view.camera.forward;
    draw(fixture, &view, 0, 0);
    assert_int_equal(fixture->frame.pixels[SIDE * SIDE / 2], 0xffffff);
    view.ephemeris.earth = vec3_scale(vec3_add_scaled(view.camera.forward, view.camera.up, 0.3), 384400e3);
    draw(fixture, &view, 0xff102030, 0);
    for (int i = 0; i < SIDE * SIDE; i++) assert_int_equal(fixture->frame.pixels[i], 0xff102030);
}

/* The sanitizers watch the frame's edges. */
static void any_view_of_any_frame_keeps_its_alpha(void **state) {
    const Fixture *fixture = *state;
    Random random = {7};
    for (int trial = 0; trial < 200; trial++) {
        View view = looking_at(random_between(&random, 0, 360), random_between(&random, -89, 89),
                               random_between(&random, 1, 150));
        const Vec3 aside =
            vec3_scale(view.camera.right, random_between(&random, -1, 1) * view.camera.fov_rad);
        view.ephemeris.sun = vec3_unit(vec3_add(view.camera.forward, aside));
        view.ephemeris.earth = vec3_scale(vec3_unit(vec3_sub(view.camera.forward, aside)), 4e8);
        Frame frame = {1 + trial % 23, 1 + trial % 7};
        frame.pixels = NEW(uint32_t, frame.width * frame.height);
        for (int i = 0; i < frame.width * frame.height; i++) frame.pixels[i] = 0x80f0f0f0;
        sky_draw(fixture->sky, &view, &frame, 300, 0, 0);
        for (int i = 0; i < frame.width * frame.height; i++) assert_int_equal(frame.pixels[i] >> 24, 0x80);
        free(frame.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stars_have_their_places_and_colours),
        cmocka_unit_test(a_star_does_not_twinkle_as_the_view_turns),
        cmocka_unit_test(the_earth_has_its_size_and_phase),
        cmocka_unit_test(the_earth_turns_the_sahara_then_the_pacific_to_the_eye),
        cmocka_unit_test(ground_hides_everything_and_daylight_hides_the_stars),
        cmocka_unit_test(any_view_of_any_frame_keeps_its_alpha),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
