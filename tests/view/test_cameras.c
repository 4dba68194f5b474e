#include "support/check.h"

#include "math/random.h"
#include "sim/sites/daylight.h"
#include "support/terrains.h"
#include "view/fixture.h"
#include "view/scene/camera_controller.h"
#include "view/scene/frustum.h"

static Camera follow(CameraController *control, const Session *session, double elapsed_s) {
    Snapshot *snapshot = snapshot_create(session_vehicle(session)->world);
    SceneState state = fixture_state(session, snapshot);
    camera_follow(control, &state, elapsed_s);
    snapshot_destroy(snapshot);
    return control->current;
}

static Angles angles_of(Camera camera) {
    return geo_angles(camera.eye, quat_from_axes(camera.right, camera.forward, camera.up));
}

TEST(every_camera_is_square_and_above_the_ground) {
    Session *session = fixture_open("free");
    Random random = {3};
    for (int trial = 0; trial < FEWER_IF_SANITIZED(120); trial++) {
        const double steps[] = {0, 90, -90, 180, random_between(&random, -90, 90)};
        fixture_command(session, "place lat=%.5f lon=%.5f agl=%.1f heading=%.0f pitch=%.0f roll=%.0f",
                        trial % 10 ? random_between(&random, -89, 89) : 90,
                        random_between(&random, -180, 180), pow(10, random_between(&random, -1, 5)),
                        random_between(&random, 0, 360), fmin(90, steps[trial % 5]), steps[trial / 5 % 5]);
        CameraController control = camera_controller_default();
        for (CameraMode mode = 0; mode < CAMERA_MODES; mode++) {
            camera_select(&control, mode);
            control.level = trial % 2;
            for (int frame = 0; frame < 3; frame++) {
                const Camera camera = follow(&control, session, 0.02);
                assert_true(daylight_clearance_m(session_vehicle(session)->ground, camera.eye, 0) > 0.39);
                assert_near(vec3_distance(vec3_cross(camera.forward, camera.up), camera.right), 0, 1e-6);
                assert_near(vec3_length(camera.right), 1, 1e-6);
                assert_between(camera.fov_rad, 0.03, 2.2);
                camera_zoom(&control, random_between(&random, -20, 10));
                camera_drag(&control, random_between(&random, -1, 1), random_between(&random, -1, 1));
                camera_fly(&control, (Vec3){0, 1, -1}, 1);
            }
        }
    }
    fixture_close(session);
}

TEST(outside_cameras_keep_the_craft_in_a_wide_picture) {
    Session *session = fixture_open("free");
    const CameraMode modes[] = {CAMERA_CHASE, CAMERA_PAD, CAMERA_SIDE};
    for (int decade = 0; decade < 7; decade++)
        for (int i = 0; i < 3; i++) {
            fixture_command(session, "place lat=10 lon=20 agl=%g heading=70", pow(10, decade));
            CameraController control = camera_controller_default();
            camera_select(&control, modes[i]);
            const Camera camera = follow(&control, session, 0);
            const Frustum frustum = frustum_make(&camera, 1280, 540);
            assert_true(frustum_sees(&frustum, session_vehicle(session)->flight.position, -3));
        }
    fixture_close(session);
}

TEST(the_pad_camera_stays_in_the_open_while_the_craft_is) {
    Session *session = fixture_open("free");
    const Vehicle *vehicle = session_vehicle(session);
    const Sites *sites = vehicle->world->sites;
    for (const Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++) {
        if (!sites_pad_is_underground(pad)) continue;
        const LatLon place = geo_lat_lon(geo_offset(pad->direction, 0, 300 / MOON_RADIUS_M));
        fixture_command(session, "place lat=%.8f lon=%.8f agl=100", place.lat_deg, place.lon_deg);
        CameraController control = camera_controller_default();
        camera_select(&control, CAMERA_PAD);
        assert_true(vec3_length(follow(&control, session, 0).eye) > vec3_length(pad->position) + 10);
    }
    fixture_close(session);
}

TEST(the_cockpit_rolls_unless_told_not_to) {
    Session *session = fixture_open_plain(30);
    fixture_command(session, "place lat=0 lon=0 agl=100 heading=90 roll=30");
    CameraController control = camera_controller_default();
    camera_select(&control, CAMERA_COCKPIT);
    assert_near(follow(&control, session, 0).right.x, -sin(radians(30)), 1e-6); /* x is up here */
    control.level = true;
    const Angles level = angles_of(follow(&control, session, 0));
    assert_near(level.roll_rad, 0, 1e-9);
    assert_near(degrees(level.heading_rad), 90, 1e-3);

    camera_select(&control, CAMERA_DOWN);
    const Camera down = follow(&control, session, 0);
    assert_near(down.forward.x, -1, 1e-9);
    assert_near(down.up.y, 1, 1e-6); /* east */
    fixture_close(session);
}

TEST(the_wheel_zooms_a_drag_orbits_and_the_photo_camera_stays_put) {
    Session *session = fixture_open_plain(30);
    fixture_command(session, "place lat=0 lon=0 agl=100 heading=0 north=50");
    const Vec3 craft = session_vehicle(session)->flight.position;
    CameraController control = camera_controller_default();
    const double distance_m = vec3_distance(follow(&control, session, 0).eye, craft);
    camera_zoom(&control, 5);
    camera_drag(&control, 0.25, 0);
    const Camera orbited = follow(&control, session, 0);
    assert_near(vec3_distance(orbited.eye, craft), distance_m / 2, 1e-6);
    assert_near(degrees(angles_of(orbited).heading_rad), 90, 0.01);

    camera_select(&control, CAMERA_PHOTO);
    fixture_command(session, "wait 2");
    const Camera photo = follow(&control, session, 2);
    assert_near(vec3_distance(photo.eye, orbited.eye), 0, 1e-6);
    assert_near(vec3_distance(photo.forward, orbited.forward), 0, 1e-6);
    camera_fly(&control, (Vec3){0, 1, 0}, 0.1);
    assert_true(vec3_dot(vec3_sub(follow(&control, session, 0.1).eye, photo.eye), photo.forward) > 1);
    fixture_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_camera_is_square_and_above_the_ground),
        cmocka_unit_test(outside_cameras_keep_the_craft_in_a_wide_picture),
        cmocka_unit_test(the_pad_camera_stays_in_the_open_while_the_craft_is),
        cmocka_unit_test(the_cockpit_rolls_unless_told_not_to),
        cmocka_unit_test(the_wheel_zooms_a_drag_orbits_and_the_photo_camera_stays_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
