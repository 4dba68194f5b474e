#include "support/check.h"

#include "base/date.h"
#include "math/random.h"
#include "os/memory.h"
#include "planet/sun.h"

static double date(const char *text) {
    Error error;
    double date_s = 0;
    assert_ok(date_parse(text, &date_s, &error), &error);
    return date_s;
}

static double latitude_deg(Vec3 v) { return degrees(asin(v.z / vec3_length(v))); }
static double longitude_deg(Vec3 v) { return degrees(atan2(v.y, v.x)); }

static Vec3 in_j2000(const Ephemeris *ephemeris, Vec3 v) {
    const Vec3 *axes = ephemeris->sky_axes;
    return (Vec3){vec3_dot(v, axes[0]), vec3_dot(v, axes[1]), vec3_dot(v, axes[2])};
}

/* Meeus, examples 47.a and 53.a. */
TEST(matches_the_published_sun_and_libration) {
    const Ephemeris ephemeris = sun_ephemeris(date("1992-04-12"));
    assert_near(latitude_deg(ephemeris.sun), 1.46, 0.05);
    assert_near(longitude_deg(ephemeris.sun), 67.90, 0.05);
    assert_near(latitude_deg(ephemeris.earth), 4.20, 0.1);
    assert_near(longitude_deg(ephemeris.earth), -1.23, 0.1);
    assert_near(vec3_length(ephemeris.earth), 368409.7e3, 300e3);
}

TEST(apollo_11_lands_under_a_low_morning_sun) {
    const Ephemeris ephemeris = sun_ephemeris(date("1969-07-20 20:17:40"));
    const double lat = radians(0.67416), lon = radians(23.47314);
    const Vec3 up = {cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)};
    assert_near(degrees(asin(vec3_dot(up, ephemeris.sun))), 10.7, 0.3);
    assert_true(longitude_deg(ephemeris.sun) > 23.5);
}

/* Mid-eclipse on 2024-04-08: the Moon is under the Sun, at declination 7.6 and six hours past noon at
 * Greenwich. */
TEST(the_earth_turns_the_right_face_to_the_moon) {
    const Ephemeris ephemeris = sun_ephemeris(date("2024-04-08 18:17"));
    assert_true(vec3_dot(ephemeris.sun, vec3_unit(ephemeris.earth)) < -cos(radians(0.6)));
    const Vec3 moon = in_j2000(&ephemeris, vec3_scale(ephemeris.earth, -1));
    assert_near(latitude_deg(moon), 7.8, 0.4);
    assert_near(remainder(longitude_deg(moon) - degrees(ephemeris.earth_turn_rad), 360), -94, 1);
}

/* The IAU puts the mean lunar pole at right ascension 270, declination 66.54. */
TEST(the_pole_circles_its_mean_place_and_the_axes_stay_square) {
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        const Ephemeris ephemeris = sun_ephemeris(random_between(&random, -3e9, 3e9));
        const Vec3 pole = in_j2000(&ephemeris, (Vec3){0, 0, 1});
        const Vec3 mean = {0, -cos(radians(66.54)), sin(radians(66.54))};
        assert_near(degrees(acos(vec3_dot(pole, mean))), 1.54, 0.05);
        const Vec3 *axes = ephemeris.sky_axes;
        assert_near(vec3_distance(vec3_cross(axes[0], axes[1]), axes[2]), 0, 1e-12);
        assert_near(latitude_deg(ephemeris.sun), 0, 1.6);
    }
}

TEST(a_chosen_sun_keeps_its_place_among_the_stars) {
    for (int degree = -180; degree < 180; degree += 40) {
        const Vec3 sun = {3 * cos(radians(degree)), 3 * sin(radians(degree)), 0};
        const Ephemeris ephemeris = sun_ephemeris_under(sun, degree > 0);
        assert_near(vec3_distance(in_j2000(&ephemeris, ephemeris.sun), (Vec3){1, 0, 0}), 0, 1e-9);
        assert_near(vec3_length(ephemeris.earth), degree > 0 ? 385e6 : 0, 1e6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_published_sun_and_libration),
        cmocka_unit_test(apollo_11_lands_under_a_low_morning_sun),
        cmocka_unit_test(the_earth_turns_the_right_face_to_the_moon),
        cmocka_unit_test(the_pole_circles_its_mean_place_and_the_axes_stay_square),
        cmocka_unit_test(a_chosen_sun_keeps_its_place_among_the_stars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
