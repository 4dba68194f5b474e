/* What the pilot sees of an approach: the chase camera's framing, the marker and the cues. */
#include "support/check.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "support/terrains.h"
#include "view/cockpit/layout.h"
#include "view/fixture.h"
#include "view/hud/hud.h"
#include "view/hud/marker.h"
#include "view/scene/camera_controller.h"

static const double GRAVITY_M_S2 = 1.6242;
static const Rect VIEW = {0, 0, CANVAS_WIDTH, CANVAS_HEIGHT - PANEL_HEIGHT};
static const Vec3 PAD = {MOON_RADIUS_M, 0, 0};

/* A craft near the only pad of a smooth Moon. At latitude 0 and longitude 0, x is up, y east and z north. */
typedef struct {
    Session *session;
    Snapshot *snapshot;
    CameraController control;
    Projection view;
} Rig;

static Rig rig_open(const char *craft) {
    Session *session = fixture_open_text(
        FORMAT("[world]\nground = smooth\nsun = 0, 60\n[pad Here]\nat = 0, 0\n[craft]\nname = %s\n"
               "[start]\npad = Here\nagl = 50\n[goal]\npad = Here\n",
               craft));
    return (Rig){session, snapshot_create(session_vehicle(session)->world)};
}

static void rig_close(Rig *rig) {
    snapshot_destroy(rig->snapshot);
    fixture_close(rig->session);
}

static void look(Rig *rig, double elapsed_s) {
    SceneState state = fixture_state(rig->session, rig->snapshot);
    rig->control.clear = hud_clear_area(VIEW, 0);
    camera_follow(&rig->control, &state, elapsed_s);
    rig->view = (Projection){rig->control.current, VIEW};
}

/* South of the pad, which is `bearing_deg` right of the nose, and moving north toward it. */
static void place(Rig *rig, double range_m, double height_m, double bearing_deg, double speed_m_s,
                  double sink_m_s) {
    fixture_command(rig->session, "place lat=%.9f lon=0 alt=%g heading=%g north=%g up=%g",
                    -degrees(range_m / MOON_RADIUS_M), height_m, -bearing_deg, speed_m_s, -sink_m_s);
    rig->control = camera_controller_default();
    look(rig, 0);
}

/* Whether a point lies within the rectangle round the hull and the feet, as they are drawn. */
static bool behind_craft(const Rig *rig, Point at) {
    const Craft *craft = &rig->snapshot->vehicle.physics.craft;
    Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY}, corner;
    for (int i = 0; i < 2 * CRAFT_LEGS; i++) {
        const Vec3 own = craft_corner(i % 2 ? craft->foot : craft->hull_high, i / 2);
        assert_true(projection_point(&rig->view, pose_point(&rig->snapshot->pose, own), &corner));
        low = (Point){fmin(low.x, corner.x), fmin(low.y, corner.y)};
        high = (Point){fmax(high.x, corner.x), fmax(high.y, corner.y)};
    }
    assert_true(rect_contains(VIEW, low) && rect_contains(VIEW, high));
    return rect_contains((Rect){low.x, low.y, high.x - low.x, high.y - low.y}, at);
}

static bool shows(const Rig *rig, Vec3 place) {
    Point at;
    return projection_point(&rig->view, place, &at) && rect_contains(hud_clear_rect(VIEW, 0), at) &&
           !behind_craft(rig, at);
}

/* By the parabola. */
static Vec3 touchdown(const Rig *rig) {
    const Pose *pose = &rig->snapshot->pose;
    const Vec3 up = vec3_unit(pose->position);
    const double climb = vec3_dot(pose->velocity, up);
    const double drop_m =
        vec3_length(pose->position) - MOON_RADIUS_M + rig->snapshot->vehicle.physics.craft.foot.z;
    const double time_s = (climb + sqrt(climb * climb + 2 * GRAVITY_M_S2 * drop_m)) / GRAVITY_M_S2;
    return vec3_scale(vec3_unit(vec3_add_scaled(pose->position, vec3_reject(pose->velocity, up), time_s)),
                      MOON_RADIUS_M);
}

/* The picture is level, its right is within 45 degrees of the craft's, and forward is into it or up it. */
static void assert_keys_make_sense(const Rig *rig) {
    const Camera *camera = &rig->view.camera;
    const Quat attitude = rig->snapshot->pose.attitude;
    assert_near(vec3_dot(camera->right, vec3_unit(camera->eye)), 0, 1e-3);
    assert_true(vec3_dot(camera->right, quat_right(attitude)) > cos(radians(45)));
    assert_true(vec3_dot(vec3_add(camera->forward, camera->up), quat_forward(attitude)) > 0.4);
}

static const double RANGES_M[] = {0, 5, 15, 40, 100, 200, 400, 800, 1400, 2000};
static const double HEIGHTS_M[] = {12, 25, 50, 100, 200, 400, 800};
static const char *const CRAFT[] = {"hauler", "skiff", "lm"};

static void expect_shown(const Rig *rig, Vec3 place, const char *what, const char *where) {
    if (!shows(rig, place)) fail_msg("the %s is hidden at %s", what, where);
}

TEST(the_target_shows_from_2_km_out_to_overhead_at_any_speed) {
    for (int craft = 0; craft < COUNT_OF(CRAFT); craft++) {
        Rig rig = rig_open(CRAFT[craft]);
        for (int r = 0; r < COUNT_OF(RANGES_M); r++)
            for (int h = 0; h < COUNT_OF(HEIGHTS_M); h++)
                for (int bearing = -60; bearing <= 60; bearing += 30)
                    for (int speed = 0; speed <= 60; speed += 30) {
                        place(&rig, RANGES_M[r], HEIGHTS_M[h], bearing, speed, 2);
                        expect_shown(&rig, PAD, "pad",
                                     FORMAT("%s %g m out, %g up, %d degrees off, %d m/s", CRAFT[craft],
                                            RANGES_M[r], HEIGHTS_M[h], bearing, speed));
                        assert_keys_make_sense(&rig);
                    }
        rig_close(&rig);
    }
}

/* At the speeds from which braking at 0.3 to 1.2 m/s2 stops over the pad, on slopes down to it. */
TEST(the_touchdown_point_shows_too_all_along_an_approach) {
    for (int craft = 0; craft < COUNT_OF(CRAFT); craft++) {
        Rig rig = rig_open(CRAFT[craft]);
        for (int r = 0; r < COUNT_OF(RANGES_M); r++)
            for (int h = 0; h < COUNT_OF(HEIGHTS_M); h++)
                for (int bearing = -30; bearing <= 30; bearing += 30)
                    for (int braking = 1; braking <= 4; braking++) {
                        const double speed_m_s = sqrt(2 * 0.3 * braking * RANGES_M[r]);
                        place(&rig, RANGES_M[r], HEIGHTS_M[h], bearing, speed_m_s, 0.3 * sqrt(HEIGHTS_M[h]));
                        const Phrase where =
                            phrase("%s %g m out, %g up, %d degrees off, %.0f m/s", CRAFT[craft], RANGES_M[r],
                                   HEIGHTS_M[h], bearing, speed_m_s);
                        expect_shown(&rig, PAD, "pad", where.text);
                        expect_shown(&rig, touchdown(&rig), "touchdown point", where.text);
                    }
        rig_close(&rig);
    }
}

TEST(a_pad_that_is_steeply_below_shows_at_every_bearing) {
    Rig rig = rig_open("hauler");
    for (int h = 0; h < COUNT_OF(HEIGHTS_M); h++)
        for (int bearing = -180; bearing < 180; bearing += 15) {
            place(&rig, 0.4 * HEIGHTS_M[h], HEIGHTS_M[h], bearing, 0, 2);
            const Phrase where = phrase("%g m up, %d degrees off", HEIGHTS_M[h], bearing);
            expect_shown(&rig, PAD, "pad", where.text);
            expect_shown(&rig, touchdown(&rig), "touchdown point", where.text);
            assert_keys_make_sense(&rig);
        }
    rig_close(&rig);
}

typedef struct {
    double fastest_rad_s, fastest_zoom; /* the second in shares of the craft's size a second */
    int frames, pad_hidden;
} Motion;

static void fly(Rig *rig, double seconds, Motion *motion) {
    const double step_s = 0.02;
    const Flight *flight = &session_vehicle(rig->session)->flight;
    for (int step = 0; step < seconds / step_s && !vehicle_is_down(session_vehicle(rig->session)); step++) {
        const Camera last = rig->view.camera;
        const double last_size = projection_units_per_m(&rig->view, flight->position);
        fixture_command(rig->session, "wait %g", step_s);
        look(rig, step_s);
        const double size = projection_units_per_m(&rig->view, flight->position);
        motion->fastest_rad_s =
            fmax(motion->fastest_rad_s, geo_arc_rad(last.forward, rig->view.camera.forward) / step_s);
        motion->fastest_zoom = fmax(motion->fastest_zoom, fabs(log(size / last_size)) / step_s);
        motion->frames++;
        motion->pad_hidden += !shows(rig, PAD) && vec3_length(flight->position) > MOON_RADIUS_M + 9;
    }
}

TEST(the_camera_moves_gently_and_holds_the_pad_through_a_whole_landing) {
    Rig rig = rig_open("hauler");
    place(&rig, 2000, 300, 20, 45, 5);
    fixture_command(rig.session, "autopilot to Here");
    Motion motion = {0};
    fly(&rig, 300, &motion);
    assert_int_equal(session_vehicle(rig.session)->flight.status, FLIGHT_LANDED);
    assert_true(motion.frames > 1000);
    assert_int_equal(motion.pad_hidden, 0);
    assert_between(degrees(motion.fastest_rad_s), 1, 35);
    assert_between(motion.fastest_zoom, 0, 0.8);

    /* An overshoot takes it down to the pad and back up to the horizon. */
    place(&rig, 300, 100, 0, 20, 0);
    fixture_command(rig.session, "hover on");
    motion = (Motion){0};
    fly(&rig, 45, &motion);
    assert_between(degrees(motion.fastest_rad_s), 1, 60);
    assert_true(vec3_dot(rig.view.camera.forward, vec3_unit(rig.view.camera.eye)) > -sin(radians(20)));
    rig_close(&rig);
}

TEST(the_camera_stays_close_at_liftoff) {
    Rig rig = rig_open("hauler");
    place(&rig, 2000, 3, 0, 0, 0);
    fixture_command(rig.session, "wait 3");
    look(&rig, 3);
    fixture_command(rig.session, "hold accelerate");
    fixture_command(rig.session, "wait 0.05");
    Motion motion = {0};
    for (int step = 0; step < 16; step++) {
        fly(&rig, 0.5, &motion);
        assert_between(vec3_distance(rig.view.camera.eye, rig.snapshot->pose.position), 20, 40);
    }
    assert_true(shows(&rig, PAD));
    assert_between(degrees(motion.fastest_rad_s), 1, 20);
    rig_close(&rig);
}

static Marker marker_now(const Rig *rig) {
    const Target target = vehicle_target(&rig->snapshot->vehicle);
    const Vec3 craft = rig->snapshot->pose.position;
    return marker_place(&rig->view, rect_inset(VIEW, 60), &target, craft, vec3_length(craft) - MOON_RADIUS_M);
}

TEST(the_marker_points_the_right_way_at_every_bearing) {
    const double ranges_m[] = {387, 2000, 50e3, 2000e3};
    const CameraMode modes[] = {CAMERA_CHASE, CAMERA_COCKPIT, CAMERA_DOWN};
    Rig rig = rig_open("hauler");
    for (int i = 0; i < COUNT_OF(ranges_m) * COUNT_OF(modes); i++)
        for (int bearing = -175; bearing <= 180; bearing += 5) {
            place(&rig, ranges_m[i / COUNT_OF(modes)], 100, bearing, 0, 0);
            camera_select(&rig.control, modes[i % COUNT_OF(modes)]);
            look(&rig, 0);
            const Marker marker = marker_now(&rig);
            const Point centre = rect_centre(VIEW);
            if (bearing % 180) assert_true((marker.at.x - centre.x) * bearing > 0);
            if (abs(bearing) >= 100) assert_true(!marker.seen && marker.at.y > centre.y);
            if (marker.seen) continue;
            const double pointing_deg = degrees(marker.pointing_rad);
            assert_near(
                remainder(pointing_deg - degrees(atan2(marker.at.x - centre.x, centre.y - marker.at.y)), 360),
                0, 1e-6);
            if (abs(bearing) >= 90) assert_near(remainder(pointing_deg - bearing, 360), 0, 25);
        }
    rig_close(&rig);
}

static FlightData data_now(const Session *session, Snapshot *snapshot) {
    FlightData data;
    fixture_state(session, snapshot);
    flight_data_take(&data, snapshot, 0);
    return data;
}

/* The nose passes through the vertical as these begin. */
TEST(the_compass_agrees_with_the_marker_in_a_braking_burn) {
    Session *session = fixture_open("apollo-17");
    Snapshot *snapshot = snapshot_create(session_vehicle(session)->world);
    for (int i = 0; i < 3; i++) {
        const FlightData data = data_now(session, snapshot);
        assert_near(remainder(degrees(data.heading_rad - data.target.bearing_rad), 360), 0, 1);
        assert_near(data.readout.forward_m_s, 1695, 5);
        fixture_command(session, "wait 2");
    }
    snapshot_destroy(snapshot);
    fixture_close(session);
}

TEST(the_landing_criteria_show_only_when_a_landing_is_near) {
    const struct {
        double height_m, speed_m_s, sink_m_s, opacity;
    } cases[] = {{200e3, 0, 50, 0}, {2000, 0, 20, 0}, {300, 0, 0, 0}, {300, 0, 20, 1},
                 {80, 5, 0, 1},     {80, 60, 0, 0},   {20, 0, -8, 0}, {5, 0, 1, 1}};
    Rig rig = rig_open("hauler");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        place(&rig, 500, cases[i].height_m, 0, cases[i].speed_m_s, cases[i].sink_m_s);
        const FlightData data = data_now(rig.session, rig.snapshot);
        assert_near(hud_criteria_opacity(&data), cases[i].opacity, 0);
    }
    rig_close(&rig);
}

TEST(limits_are_round_and_never_promise_too_much) {
    assert_string_equal(hud_limit(CRITERION_TILT, radians(11.25)).text, "11°");
    assert_string_equal(hud_limit(CRITERION_SLOPE, radians(22.9)).text, "22°");
    assert_string_equal(hud_limit(CRITERION_SLOPE, radians(12)).text, "12°");
    assert_string_equal(hud_limit(CRITERION_DESCENT, 3.5).text, "3.5 m/s");
    assert_string_equal(hud_limit(CRITERION_ALTITUDE, 0.5).text, "0.5 m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_target_shows_from_2_km_out_to_overhead_at_any_speed),
        cmocka_unit_test(the_touchdown_point_shows_too_all_along_an_approach),
        cmocka_unit_test(a_pad_that_is_steeply_below_shows_at_every_bearing),
        cmocka_unit_test(the_camera_moves_gently_and_holds_the_pad_through_a_whole_landing),
        cmocka_unit_test(the_camera_stays_close_at_liftoff),
        cmocka_unit_test(the_marker_points_the_right_way_at_every_bearing),
        cmocka_unit_test(the_compass_agrees_with_the_marker_in_a_braking_burn),
        cmocka_unit_test(the_landing_criteria_show_only_when_a_landing_is_near),
        cmocka_unit_test(limits_are_round_and_never_promise_too_much),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
