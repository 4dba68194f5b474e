#include "support/check.h"

#include <stdlib.h>

#include "sim/fleet/hangar.h"
#include "view/fixture.h"
#include "view/hall/contents.h"
#include "view/hall/layout.h"
#include "view/models/solids.h"
#include "view/scene/camera_controller.h"
#include "view/ui/projection.h"

static const Rect WINDOW = {0, 0, 1280, 720};

/* A pilot who owns every craft, at the first pad. The tests move the lift by hand. */
typedef struct {
    Session *session;
    Vehicle *vehicle;
    Snapshot *snapshot;
    SceneState state;
    CameraController control;
    Showcase showcase;
    Props props;
    Layers layers;
} HallVisit;

static int set_up(void **state) {
    HallVisit *visit = *state = NEW(HallVisit, 1);
    visit->session = fixture_open_career("hall");
    visit->vehicle = (Vehicle *)session_vehicle(visit->session);
    visit->snapshot = snapshot_create(visit->vehicle->world);
    for (int craft = 0; craft < visit->vehicle->career->economy->craft_count; craft++)
        fleet_give(visit->vehicle->career, craft);
    return 0;
}

static int tear_down(void **state) {
    HallVisit *visit = *state;
    snapshot_destroy(visit->snapshot);
    fixture_close(visit->session);
    free(visit);
    return 0;
}

static void board(HallVisit *visit, int craft, CameraMode mode) {
    Error error;
    if (craft != visit->vehicle->career->fleet.flown)
        assert_ok(hangar_change(visit->vehicle, craft, &error), &error);
    visit->control = camera_controller_default();
    camera_select(&visit->control, mode);
}

static Camera look(HallVisit *visit, double depth_m) {
    visit->vehicle->career->lift_depth_m = depth_m;
    visit->snapshot->showcase = visit->showcase;
    visit->state = fixture_state(visit->session, visit->snapshot);
    camera_follow(&visit->control, &visit->state, 1);
    const Camera camera = visit->control.current;
    Frustum frustum = frustum_make(&camera, 1280, 720);
    layers_begin(&visit->layers, &frustum);
    props_gather(&visit->props, &visit->state, &(Wreck){0}, &visit->layers.sprites);
    hall_gather(&visit->props, &visit->state, hall_holds(&visit->state, camera.eye));
    return camera;
}

/* It would stop at least the near plane short of the mesh. */
static bool passes(const Prop *prop, const Mesh *mesh, Vec3 from, Vec3 to) {
    const Vec3 way = quat_unrotate(prop->attitude, vec3_sub(to, from));
    const Vec3 start = quat_unrotate(prop->attitude, vec3_sub(from, prop->position));
    return fixture_reach_m(mesh, start, vec3_unit(way)) > vec3_length(way) + 0.1;
}

/* `meshes` keeps one for each kind of shape. */
static void assert_way_is_clear(const Props *props, Mesh *meshes, Vec3 from, Vec3 to) {
    for (int i = 0; i <= props->count; i++) {
        const Prop *prop = i < props->count ? &props->items[i] : &props->cover;
        if (!prop->prelit && prop != props->own) continue;
        Mesh *mesh = &meshes[prop->shape.kind];
        if (!mesh->vertices) *mesh = model_build(&prop->shape, 0.04);
        if (!passes(prop, mesh, from, to)) fail_msg("the camera goes through shape %d", prop->shape.kind);
    }
}

static void ride_down(HallVisit *visit, Mesh *meshes) {
    enum { STEPS = 24 };
    Vec3 last = look(visit, 0.01).eye;
    for (int step = 1; step <= STEPS; step++) {
        const Vec3 eye = look(visit, LIFT_DEPTH_M * step / STEPS).eye;
        assert_way_is_clear(&visit->props, meshes, last, eye);
        last = eye;
    }
    assert_true(hall_holds(&visit->state, last));
}

static void the_camera_is_never_inside_a_wall_or_the_craft(void **state) {
    HallVisit *visit = *state;
    const CameraMode modes[] = {CAMERA_PAD, CAMERA_COCKPIT, CAMERA_DOWN, CAMERA_SIDE};
    for (int craft = 0; craft < COUNT_OF(modes); craft++) {
        Mesh meshes[SHAPE_COVER + 1] = {0};
        board(visit, craft, modes[craft]);
        ride_down(visit, meshes);
        board(visit, craft, CAMERA_CHASE);
        camera_drag(&visit->control, 0.16 * craft, -0.03); /* down to the ground */
        camera_zoom(&visit->control, craft % 2 ? -8 : 3);
        ride_down(visit, meshes);
        for (int kind = 0; kind < COUNT_OF(meshes); kind++) mesh_free(&meshes[kind]);
    }
}

/* The lift takes 180 frames at 60 a second. */
static void there_is_no_cut_between_the_pad_and_the_hall(void **state) {
    HallVisit *visit = *state;
    board(visit, 0, CAMERA_CHASE);
    visit->control.ride = (Ride){0.38, -0.07};
    Camera last = look(visit, 0);
    for (int frame = 1; frame <= 180; frame++) {
        const Camera camera = look(visit, LIFT_DEPTH_M * frame / 180);
        assert_between(vec3_distance(camera.eye, last.eye), 0, frame == 1 ? 0.02 : 0.5);
        assert_between(degrees(geo_arc_rad(camera.forward, last.forward)), 0, frame == 1 ? 0.1 : 1.5);
        assert_near(degrees(camera.fov_rad), degrees(last.fov_rad), 1);
        assert_near(vec3_dot(camera.right, vec3_unit(camera.eye)), 0, 1e-4);
        last = camera;
    }
}

static void the_craft_on_show_stands_beside_the_menu_and_above_its_card(void **state) {
    HallVisit *visit = *state;
    const Rect free_area = {560, 60, 680, 450};
    board(visit, 0, CAMERA_CHASE);
    visit->control.ride = (Ride){(882 - 640) / 640.0, (311 - 360) / 640.0};
    for (int craft = 0; craft < visit->vehicle->career->economy->craft_count; craft++) {
        visit->showcase = (Showcase){true, craft, {.parts = ~0u}};
        const Projection view = {look(visit, LIFT_DEPTH_M), WINDOW};
        const Prop *own = visit->props.own;
        Mesh mesh = model_build(&own->shape, 0.04);
        double left = INFINITY, right = 0;
        for (const MeshVertex *vertex = mesh.vertices; vertex < mesh.vertices + mesh.vertex_count; vertex++) {
            const Vec3 point = {vertex->position.x, vertex->position.y, vertex->position.z};
            Point at;
            assert_true(
                projection_point(&view, vec3_add(own->position, quat_rotate(own->attitude, point)), &at));
            if (!rect_contains(free_area, at)) fail_msg("craft %d reaches %.0f, %.0f", craft, at.x, at.y);
            left = fmin(left, at.x), right = fmax(right, at.x);
        }
        assert_true(right - left > 300);
        mesh_free(&mesh);
    }
    visit->showcase = (Showcase){0};
}

static void every_craft_is_in_the_hall_once_and_clear_of_the_others(void **state) {
    HallVisit *visit = *state;
    const Economy *economy = visit->vehicle->career->economy;
    board(visit, 0, CAMERA_CHASE);
    for (int shown = 0; shown < economy->craft_count; shown++) {
        visit->showcase = (Showcase){true, shown, {true, {1, 0, 1}}};
        look(visit, LIFT_DEPTH_M);
        const Props *props = &visit->props;
        assert_int_equal(props->own->shape.craft->model, economy->craft[shown].craft.model);
        int models = 0, count = 0;
        for (const Prop *prop = props->items; prop < props->items + props->count; prop++) {
            assert_true(prop->in_lift);
            if (prop->shape.kind != SHAPE_CRAFT) continue;
            assert_int_equal(prop->shape.livery.painted, prop == props->own);
            models |= 1 << prop->shape.craft->model, count++;
            for (const Prop *other = props->items; other < prop; other++)
                assert_true(vec3_distance(prop->position, other->position) >
                            craft_footprint_m(prop->shape.craft) + craft_footprint_m(other->shape.craft));
        }
        assert_int_equal(count, 4);
        assert_int_equal(models,
                         1 << MODEL_HAULER | 1 << MODEL_SKIFF | 1 << MODEL_CRANE | 1 << MODEL_FREIGHTER);
    }
    visit->showcase = (Showcase){0};
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_is_never_inside_a_wall_or_the_craft),
        cmocka_unit_test(there_is_no_cut_between_the_pad_and_the_hall),
        cmocka_unit_test(the_craft_on_show_stands_beside_the_menu_and_above_its_card),
        cmocka_unit_test(every_craft_is_in_the_hall_once_and_clear_of_the_others),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
