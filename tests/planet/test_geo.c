#include "math/random.h"
#include "os/memory.h"
#include "planet/body.h"
#include "planet/geo.h"
#include "support/check.h"

#define assert_same_vector(a, b) assert_near(vec3_distance(a, b), 0, 1e-12)

static Vec3 any_vector(Random *random) {
    const double x = random_between(random, -1, 1), y = random_between(random, -1, 1);
    return (Vec3){x, y, random_between(random, -1, 1)};
}

TEST(rotations_follow_the_right_hand_and_survive_round_trips) {
    assert_same_vector(quat_right(quat_from_rotation((Vec3){0, 0, PI / 2})), ((Vec3){0, 1, 0}));
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const Vec3 rotation = vec3_scale(any_vector(&random), 1.8), v = vec3_unit(any_vector(&random));
        const Quat q = quat_from_rotation(rotation);
        assert_same_vector(quat_to_rotation(q), rotation);
        assert_same_vector(quat_rotate(quat_from_axes(quat_right(q), quat_forward(q), quat_up(q)), v),
                           quat_rotate(q, v));
        assert_same_vector(quat_to_rotation(quat_slerp(QUAT_IDENTITY, q, 0.25)), vec3_scale(rotation, 0.25));
        const Vec3 to = i % 2 ? vec3_scale(v, -1) : quat_up(q);
        assert_near(vec3_distance(quat_rotate(quat_between(v, to), v), to), 0, 1e-9);
    }
}

TEST(heading_pitch_and_roll_have_their_signs) {
    const Vec3 origin = {1, 0, 0}, east = {0, 1, 0}, down = {-1, 0, 0};
    assert_same_vector(quat_forward(geo_attitude(origin, (Angles){PI / 2, 0, 0})), east);
    assert_same_vector(quat_forward(geo_attitude(origin, (Angles){1, PI / 2, 0})), origin);
    assert_same_vector(quat_right(geo_attitude(origin, (Angles){1, 0, PI / 2})), down);
}

TEST(angles_come_back_anywhere_poles_included) {
    Random random = {2};
    for (int i = 0; i < 2000; i++) {
        const Vec3 place = i % 10 ? any_vector(&random) : (Vec3){0, 0, i % 20 ? 1 : -1},
                   v = any_vector(&random);
        const Angles angles = {PI + 3.1 * v.x, 1.5 * v.y, 3.1 * v.z};
        const Angles back = geo_angles(place, geo_attitude(place, angles));
        assert_same_vector(((Vec3){back.heading_rad, back.pitch_rad, back.roll_rad}),
                           ((Vec3){angles.heading_rad, angles.pitch_rad, angles.roll_rad}));
    }
    const Vec3 place = {1, 2, 3};
    assert_near(geo_angles(place, geo_attitude(place, (Angles){2, -PI / 2, 0})).heading_rad, 2, 1e-9);
    assert_near(geo_angles(place, geo_attitude(place, (Angles){0})).heading_rad, 0, 1e-12);
}

TEST(distances_and_bearings_match_spherical_trigonometry) {
    Random random = {3};
    for (int i = 0; i < 2000; i++) {
        const Vec3 a = vec3_unit(any_vector(&random)), b = vec3_unit(any_vector(&random));
        const LatLon from = geo_lat_lon(a), to = geo_lat_lon(b);
        assert_same_vector(geo_direction(from), a);
        const double p = radians(from.lat_deg), q = radians(to.lat_deg),
                     l = radians(to.lon_deg - from.lon_deg);
        const double arc = acos(sin(p) * sin(q) + cos(p) * cos(q) * cos(l));
        const double bearing = atan2(sin(l) * cos(q), cos(p) * sin(q) - sin(p) * cos(q) * cos(l));
        assert_near(geo_arc_rad(a, b), arc, 1e-10);
        assert_near(remainder(geo_bearing_rad(a, b) - bearing, 2 * PI), 0, 1e-10);
        assert_near(vec3_distance(geo_offset(a, bearing, arc), b), 0, 1e-10);
    }
}

TEST(places_are_read_or_refused_with_the_cause) {
    LatLon place;
    Error error;
    assert_ok(geo_parse(" -8.5, 201.25", &place, &error), &error);
    assert_near(place.lat_deg, -8.5, 0);
    assert_near(place.lon_deg, -158.75, 0);
    const char *cases[][2] = {{"91,0", "latitude 91 is outside"},
                              {"0,361", "longitude 361 is outside"},
                              {"5", "'5' is not LAT,LON"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(geo_parse(cases[i][0], &place, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(bodies_load_by_name) {
    Body body;
    Error error;
    assert_ok(body_load(&body, "Moon", &error), &error);
    assert_near(body_gravity_m_s2(&body), 1.624, 0.001);
    assert_ok(body_load(&body, "mars", &error), &error);
    assert_near(2 * PI / body.rotation_rad_s, 88642.65, 1e-3);
    assert_true(body.haze_colour.r > body.haze_colour.b);
    assert_false(body_load(&body, "marz", &error));
    assert_string_equal(error.message, "there is no body 'marz'; the nearest is 'mars'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_follow_the_right_hand_and_survive_round_trips),
        cmocka_unit_test(heading_pitch_and_roll_have_their_signs),
        cmocka_unit_test(angles_come_back_anywhere_poles_included),
        cmocka_unit_test(distances_and_bearings_match_spherical_trigonometry),
        cmocka_unit_test(places_are_read_or_refused_with_the_cause),
        cmocka_unit_test(bodies_load_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
