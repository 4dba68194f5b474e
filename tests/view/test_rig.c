#include "support/check.h"

#include "math/random.h"
#include "sim/sites/daylight.h"
#include "support/terrains.h"
#include "view/scene/lens.h"
#include "view/scene/rig.h"
#include "view/set.h"

static Camera follow(Rig *rig, const Session *session, double elapsed_s) {
    const Moment moment = set_moment(session);
    rig_follow(rig, &moment, elapsed_s);
    return rig->camera;
}

static Angles angles_of(Camera camera) {
    return geo_angles(camera.eye, quat_from_axes(camera.right, camera.forward, camera.up));
}

TEST(every_camera_is_square_and_above_the_ground) {
    Session *session = set_open("free");
    Random random = {3};
    for (int trial = 0; trial < FEWER_IF_SANITIZED(120); trial++) {
        const double steps[] = {0, 90, -90, 180, random_between(&random, -90, 90)};
        set_command(session, "place lat=%.5f lon=%.5f agl=%.1f heading=%.0f pitch=%.0f roll=%.0f",
                    trial % 10 ? random_between(&random, -89, 89) : 90, random_between(&random, -180, 180),
                    pow(10, random_between(&random, -1, 5)), random_between(&random, 0, 360),
                    fmin(90, steps[trial % 5]), steps[trial / 5 % 5]);
        Rig rig = rig_default();
        for (RigMode mode = 0; mode < RIG_MODES; mode++) {
            rig_select(&rig, mode);
            rig.level = trial % 2;
            for (int frame = 0; frame < 3; frame++) {
                const Camera camera = follow(&rig, session, 0.02);
                assert_true(daylight_clearance_m(session_vehicle(session)->ground, camera.eye, 0) > 0.39);
                assert_near(vec3_distance(vec3_cross(camera.forward, camera.up), camera.right), 0, 1e-6);
                assert_near(vec3_length(camera.right), 1, 1e-6);
                assert_between(camera.fov_rad, 0.03, 2.2);
                rig_zoom(&rig, random_between(&random, -20, 10));
                rig_drag(&rig, random_between(&random, -1, 1), random_between(&random, -1, 1));
                rig_fly(&rig, (Vec3){0, 1, -1}, 1);
            }
        }
    }
    set_close(session);
}

TEST(outside_cameras_keep_the_craft_in_a_wide_picture) {
    Session *session = set_open("free");
    const RigMode modes[] = {RIG_CHASE, RIG_PAD, RIG_SIDE};
    for (int decade = 0; decade < 7; decade++)
        for (int i = 0; i < 3; i++) {
            set_command(session, "place lat=10 lon=20 agl=%g heading=70", pow(10, decade));
            Rig rig = rig_default();
            rig_select(&rig, modes[i]);
            const Camera camera = follow(&rig, session, 0);
            const Lens lens = lens_make(&camera, 1280, 540);
            assert_true(lens_sees(&lens, session_vehicle(session)->flight.position, -3));
        }
    set_close(session);
}

TEST(the_cockpit_rolls_unless_told_not_to) {
    Session *session = set_open_plain(30);
    set_command(session, "place lat=0 lon=0 agl=100 heading=90 roll=30");
    Rig rig = rig_default();
    rig_select(&rig, RIG_COCKPIT);
    assert_near(degrees(angles_of(follow(&rig, session, 0)).roll_rad), 30, 1);
    rig.level = true;
    const Angles level = angles_of(follow(&rig, session, 0));
    assert_near(level.roll_rad, 0, 1e-9);
    assert_near(degrees(level.heading_rad), 90, 1e-3);

    rig_select(&rig, RIG_DOWN);
    const Camera down = follow(&rig, session, 0);
    assert_near(down.forward.x, -1, 1e-9);
    assert_near(down.up.y, 1, 1e-6); /* east */
    set_close(session);
}

TEST(the_wheel_zooms_a_drag_orbits_and_the_photo_camera_stays_put) {
    Session *session = set_open_plain(30);
    set_command(session, "place lat=0 lon=0 agl=100 heading=0 north=50");
    const Vec3 craft = session_vehicle(session)->flight.position;
    Rig rig = rig_default();
    const double distance_m = vec3_distance(follow(&rig, session, 0).eye, craft);
    rig_zoom(&rig, 5);
    rig_drag(&rig, 0.25, 0);
    const Camera orbited = follow(&rig, session, 0);
    assert_near(vec3_distance(orbited.eye, craft), distance_m / 2, 1e-6);
    assert_near(degrees(angles_of(orbited).heading_rad), 90, 0.01);

    rig_select(&rig, RIG_PHOTO);
    set_command(session, "wait 2");
    const Camera photo = follow(&rig, session, 2);
    assert_near(vec3_distance(photo.eye, orbited.eye), 0, 1e-6);
    assert_near(vec3_distance(photo.forward, orbited.forward), 0, 1e-6);
    rig_fly(&rig, (Vec3){0, 1, 0}, 0.1);
    assert_true(vec3_dot(vec3_sub(follow(&rig, session, 0.1).eye, photo.eye), photo.forward) > 1);
    set_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_camera_is_square_and_above_the_ground),
        cmocka_unit_test(outside_cameras_keep_the_craft_in_a_wide_picture),
        cmocka_unit_test(the_cockpit_rolls_unless_told_not_to),
        cmocka_unit_test(the_wheel_zooms_a_drag_orbits_and_the_photo_camera_stays_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
