#include "support/check.h"

#include "flight/sling.h"
#include "math/random.h"
#include "view/cabin/designs.h"
#include "view/cabin/landing_marks.h"
#include "view/cabin/selection.h"
#include "view/cockpit/attitude_ball.h"
#include "view/cockpit/gauges.h"
#include "view/fixture.h"
#include "view/scene/camera_controller.h"
#include "view/ui/figure.h"

static const char *const CRAFT[] = {"hauler", "lm", "mars-lander", "classic", "skiff", "crane", "freighter"};
static const Rect WINDOW = {0, 0, 1280, 720};

/* A pilot, 100 m over a smooth Moon. */
typedef struct {
    Session *session;
    Snapshot *snapshot;
    Cabin *cabin;
    CameraController control;
    Quat attitude;
} Seat;

static Seat sit(const char *craft) {
    Seat seat = {fixture_open_text(
        FORMAT("[world]\nground = smooth\n[craft]\nname = %s\n[start]\nagl = 100\n", craft))};
    const Vehicle *vehicle = session_vehicle(seat.session);
    seat.snapshot = snapshot_create(vehicle->world);
    seat.cabin = cabin_create(cabin_design(vehicle->physics.craft.model));
    seat.control = camera_controller_default();
    camera_select(&seat.control, CAMERA_COCKPIT);
    return seat;
}

static void leave(Seat *seat) {
    cabin_destroy(seat->cabin);
    snapshot_destroy(seat->snapshot);
    fixture_close(seat->session);
}

static Camera look(Seat *seat, double elapsed_s) {
    SceneState state = fixture_state(seat->session, seat->snapshot);
    camera_follow(&seat->control, &state, elapsed_s);
    seat->attitude = state.pose.attitude;
    return seat->control.current;
}

static bool sees_out(const Cabin *cabin, double down_deg) {
    return isinf(
        fixture_reach_m(&cabin->mesh, ORIGIN, XYZ(0, cos(radians(down_deg)), -sin(radians(down_deg)))));
}

TEST(a_landing_mark_covers_the_ground_at_its_angle) {
    Seat seat = sit("lm");
    const double radius_m = session_vehicle(seat.session)->physics.body.radius_m;
    for (int pitch = -10; pitch <= 5; pitch += 5) {
        fixture_command(seat.session, "place lat=0 lon=0 agl=100 heading=90 pitch=%d", pitch);
        const Projection view = {look(&seat, 0), WINDOW};
        const double height_m = vec3_length(view.camera.eye) - radius_m;
        for (int mark = 10; mark <= LANDING_MARKS_LAST_DEG; mark += 2) {
            Point at;
            assert_true(landing_mark_point(&view, seat.attitude, mark, 0, &at));
            /* At latitude 0 and longitude 0, x is up, y east and z north. */
            const Vec3 ray = camera_ray(&view.camera, 1280, 720, at.x, at.y);
            assert_near(ray.y * height_m / -ray.x, height_m / tan(radians(mark - pitch)), 0.01);
            assert_near(ray.z, 0, 1e-6);
        }
    }
    leave(&seat);
}

TEST(the_landing_marks_stay_true_as_the_craft_and_the_head_turn) {
    Seat seat = sit("lm");
    Random random = {11};
    for (int trial = 0; trial < 20; trial++) {
        fixture_command(seat.session, "place lat=20 lon=30 agl=300 heading=%.0f pitch=%.0f roll=%.0f",
                        random_between(&random, 0, 360), random_between(&random, -40, 40),
                        random_between(&random, -40, 40));
        seat.control.level = trial % 2;
        seat.control.yaw_rad = random_between(&random, -0.4, 0.4);
        seat.control.zoom = random_between(&random, -0.5, 1);
        const int width = 800 + 100 * trial;
        const Projection view = {look(&seat, 0), {0, 0, width, 720}};
        for (int mark = 0; mark <= LANDING_MARKS_LAST_DEG; mark += 10) {
            Point at;
            assert_true(landing_mark_point(&view, seat.attitude, mark, 0, &at));
            const Vec3 ray = camera_ray(&view.camera, width, 720, at.x, at.y);
            assert_near(degrees(geo_arc_rad(ray, quat_forward(seat.attitude))), mark, 1e-3);
            assert_near(degrees(geo_arc_rad(ray, quat_up(seat.attitude))), 90 + mark, 1e-3);
        }
    }
    for (int mark = 0; mark <= LANDING_MARKS_LAST_DEG; mark++) assert_true(sees_out(seat.cabin, mark));
    leave(&seat);
}

TEST(every_pilot_sees_the_way_down) {
    for (int i = 0; i < COUNT_OF(CRAFT); i++) {
        Seat seat = sit(CRAFT[i]);
        for (int down = -3; down <= 44; down++)
            if (!sees_out(seat.cabin, down)) fail_msg("%s: blind at %d degrees", CRAFT[i], down);
        if (!seat.cabin->design->landing_marks && !sees_out(seat.cabin, 90))
            fail_msg("%s: blind below", CRAFT[i]);
        leave(&seat);
    }
}

static const CabinBoard *board_of(const Cabin *cabin, const Mount *mount) {
    const CabinBoard *board = cabin->boards;
    while (!rect_contains(board->plate, rect_centre(mount->rect))) board++;
    return board;
}

/* Its corners are in the window with nothing before them, and it is not much smaller than on the flat panel.
 */
static bool is_readable(const Seat *seat, const Mount *mount) {
    const Projection view = {seat->control.current, WINDOW};
    const Rect rect = rect_inset(mount->rect, 2);
    Point shown[4];
    for (int i = 0; i < 4; i++) {
        const Point corner = {i % 2 ? rect_right(rect) : rect.x, i / 2 ? rect_bottom(rect) : rect.y};
        const Vec3 point = cabin_board_point(board_of(seat->cabin, mount), corner);
        if (!projection_point(&view, vec3_add(view.camera.eye, quat_rotate(seat->attitude, point)),
                              &shown[i]) ||
            !rect_contains(WINDOW, shown[i]) ||
            fixture_reach_m(&seat->cabin->mesh, ORIGIN, vec3_unit(point)) < vec3_length(point))
            return false;
    }
    return shown[1].x - shown[0].x > 0.9 * rect.width && shown[2].y - shown[0].y > 0.9 * rect.height;
}

TEST(what_a_landing_needs_is_readable_at_720p) {
    const PanelPart needed[] = {DIAL_ATTITUDE, DIAL_COURSE, DIAL_ENGINE, NIXIE_ALTITUDE, NIXIE_CLIMB,
                                NIXIE_SPEED,   NIXIE_FUEL,  TUBE_CAMERA, LAMP_DESCENT,   LAMP_FUEL};
    for (int i = 0; i < COUNT_OF(CRAFT); i++) {
        Seat seat = sit(CRAFT[i]);
        look(&seat, 0);
        const PanelLayout *layout = &seat.cabin->layout;
        int mounted[INSTRUMENT_COUNT] = {0}, readable[INSTRUMENT_COUNT] = {0};
        for (const Mount *mount = layout->mounts; mount < layout->mounts + layout->count; mount++) {
            if (mount->part >= INSTRUMENT_COUNT) continue;
            assert_int_equal(mounted[mount->part]++, 0);
            readable[mount->part] = is_readable(&seat, mount);
        }
        for (int k = 0; k < COUNT_OF(needed); k++)
            if (!readable[needed[k]]) fail_msg("%s: instrument %d", CRAFT[i], needed[k]);
        assert_int_equal(readable[LAMP_CONTACT], session_vehicle(seat.session)->physics.craft.probe_m > 0);
        leave(&seat);
    }
}

TEST(the_ball_shows_each_direction_where_the_pilot_would_see_it) {
    Random random = {5};
    const Vec3 place = {0.6, 0, 0.8};
    for (int trial = 0; trial < 200; trial++) {
        const Angles craft = {random_between(&random, 0, 2 * PI), random_between(&random, -PI / 2, PI / 2),
                              random_between(&random, -PI, PI)};
        const Angles mark = {random_between(&random, 0, 2 * PI), random_between(&random, -PI / 2, PI / 2)};
        const Vec3 own = quat_unrotate(geo_attitude(place, craft), quat_forward(geo_attitude(place, mark)));
        const Vec3 point = attitude_ball_point(craft, mark.heading_rad, mark.pitch_rad);
        assert_near(vec3_distance(point, XYZ(own.x, own.z, own.y)), 0, 1e-9);
    }
}

static LampState contact_at(Seat *seat, double agl_m) {
    fixture_command(seat->session, "place lat=0 lon=0 agl=%g", agl_m);
    look(seat, 0);
    FlightData data;
    flight_data_take(&data, seat->snapshot, 0);
    return lamp_state(LAMP_CONTACT, &data);
}

TEST(the_contact_lamp_lights_when_the_probes_reach_the_ground) {
    Seat seat = sit("lm");
    const double probe_m = session_vehicle(seat.session)->physics.craft.probe_m;
    assert_int_equal(contact_at(&seat, probe_m + 0.05), LIGHT_OFF);
    assert_int_equal(contact_at(&seat, probe_m - 0.05), LIGHT_GOOD);
    assert_int_equal(contact_at(&seat, 0), LIGHT_GOOD);
    leave(&seat);
}

TEST(a_cruising_pilot_has_the_ground_in_view) {
    Seat seat = sit("hauler");
    const double radius_m = session_vehicle(seat.session)->physics.body.radius_m;
    for (int km = 10; km <= 250; km += 60)
        for (int pitch = 0; pitch <= 30; pitch += 15) {
            fixture_command(seat.session, "place lat=0 lon=0 agl=%d pitch=%d", 1000 * km, pitch);
            const Camera camera = look(&seat, 5);
            const Vec3 ray = camera_ray(&camera, 1280, 720, 640, 450);
            assert_true(vec3_dot(ray, camera.eye) < 0 &&
                        vec3_length(vec3_reject(camera.eye, ray)) < radius_m);
        }
    leave(&seat);
}

TEST(a_glance_down_shows_what_is_below_and_comes_back_to_rest) {
    Seat seat = sit("hauler");
    const Camera rest = look(&seat, 0);
    seat.control.head.glance_up = -1;
    const Projection down = {look(&seat, 2), WINDOW};
    Point at;
    assert_true(projection_sees(&down, raised(rest.eye, -100), &at));
    seat.control.head.glance_up = 0;
    for (int frame = 0; frame < 60; frame++) look(&seat, 1 / 60.0);
    assert_near(vec3_distance(seat.control.current.forward, rest.forward), 0, 1e-12);
    leave(&seat);
}

TEST(the_cranes_pilot_sees_the_load_and_the_instruments_at_once) {
    Seat seat = sit("crane");
    Vehicle *vehicle = (Vehicle *)session_vehicle(seat.session);
    const Craft *craft = &vehicle->physics.craft;
    fixture_command(seat.session, "place lat=0 lon=0 agl=%g", craft->cable_m - 1);
    const Camera ahead = look(&seat, 0);
    const SlungLoad load = {SLUNG_MODULE, 2000, {3.4, 3.4, 3}};
    sling_lay(&vehicle->physics, &vehicle->flight, load, vec3_unit(vehicle->flight.position), 0);
    const Projection view = {look(&seat, 2), WINDOW};
    assert_between(degrees(geo_arc_rad(view.camera.forward, ahead.forward)), 45, 60);
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 lug = craft_corner(vec3_scale(load.size_m, 0.5), corner);
        const Vec3 place = vec3_add(vehicle->flight.sling.position, quat_rotate(seat.attitude, lug));
        const Vec3 ray = quat_unrotate(seat.attitude, vec3_unit(vec3_sub(place, view.camera.eye)));
        Point at;
        assert_true(projection_sees(&view, place, &at));
        assert_true(isinf(fixture_reach_m(&seat.cabin->mesh, ORIGIN, ray)));
    }
    const PanelLayout *layout = &seat.cabin->layout;
    for (const Mount *mount = layout->mounts; mount < layout->mounts + layout->count; mount++)
        if (mount->part == NIXIE_ALTITUDE || mount->part == NIXIE_CLIMB || mount->part == DIAL_ENGINE)
            assert_true(is_readable(&seat, mount));

    fixture_command(seat.session, "place lat=0 lon=0 agl=200");
    assert_near(vec3_distance(look(&seat, 2).forward, ahead.forward), 0, 1e-6);
    leave(&seat);
}

/* 0 if it is left out, 1 if it is drawn in the shade, and 2 if in sunlight. */
static void mark_chosen(const CabinSelection *selection, uint8_t *triangles) {
    for (int run = 0; run < 2 * BATCH_COUNT; run++)
        for (int i = selection->starts[run]; i < selection->starts[run + 1]; i++)
            triangles[selection->indices[i] / 3] = (uint8_t)(1 + run % 2);
}

TEST(a_frame_draws_all_that_is_in_view_and_its_shadow_map_holds_all_that_is_lit) {
    Cabin *cabin = cabin_create(&HAULER_CABIN);
    CabinSurfaces surfaces = surfaces_build(cabin);
    SCOPED uint32_t *indices = NEW(uint32_t, 3 * surfaces.count);
    Random random = {7};
    for (int trial = 0; trial < 6; trial++) {
        const Quat head = quat_from_rotation(XYZ(random_between(&random, -1, 1), 0, trial));
        const Projection view = {{ORIGIN, quat_forward(head), quat_right(head), quat_up(head), 1.7}, WINDOW};
        const Frustum frustum = frustum_make(&view.camera, 1280, 720);
        const Vec3 sun = vec3_unit(XYZ(random_between(&random, -1, 1), random_between(&random, -1, 1), 0.5));
        CabinSelection selection = {indices};
        selection_make(&selection, &surfaces, &frustum, sun);
        assert_true(selection.starts[2 * BATCH_COUNT] < 3 * surfaces.count / 2);
        SCOPED uint8_t *chosen = NEW(uint8_t, surfaces.count);
        mark_chosen(&selection, chosen);
        for (int i = 3 * surfaces.starts[BATCH_BOARDS]; i < 3 * surfaces.count; i++) {
            const CabinVertex *vertex = &surfaces.vertices[i];
            Point at;
            if (!projection_point(&view, XYZ(vertex->position.x, vertex->position.y, vertex->position.z),
                                  &at) ||
                !rect_contains(WINDOW, at))
                continue;
            assert_true(chosen[i / 3]);
            if (glms_vec3_dot(vertex->normal, floats_of(sun)) <= 0) continue;
            assert_int_equal(chosen[i / 3], 2);
            assert_true(
                glms_vec3_max(glms_vec3_abs(glms_mat4_mulv3(selection.to_shadow, vertex->position, 1))) < 1);
        }
    }
    surfaces_free(&surfaces);
    cabin_destroy(cabin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landing_mark_covers_the_ground_at_its_angle),
        cmocka_unit_test(the_landing_marks_stay_true_as_the_craft_and_the_head_turn),
        cmocka_unit_test(every_pilot_sees_the_way_down),
        cmocka_unit_test(what_a_landing_needs_is_readable_at_720p),
        cmocka_unit_test(the_ball_shows_each_direction_where_the_pilot_would_see_it),
        cmocka_unit_test(the_contact_lamp_lights_when_the_probes_reach_the_ground),
        cmocka_unit_test(a_cruising_pilot_has_the_ground_in_view),
        cmocka_unit_test(a_glance_down_shows_what_is_below_and_comes_back_to_rest),
        cmocka_unit_test(the_cranes_pilot_sees_the_load_and_the_instruments_at_once),
        cmocka_unit_test(a_frame_draws_all_that_is_in_view_and_its_shadow_map_holds_all_that_is_lit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
