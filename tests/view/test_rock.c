/* The meshed rock of caves, against the functions that physics reads. */
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "os/memory.h"
#include "sim/world.h"
#include "support/terrains.h"
#include "view/caves/surface.h"
#include "view/fixture.h"
#include "view/scene/camera_controller.h"

enum { MARIUS_HILLS = 1 }; /* the smallest pit, with the narrowest tube */

typedef struct {
    Session *session;
    Ground *ground;
    const Caves *caves;
    const Cave *cave;
    RockFrame frame;
    Pool *pool;
    RockStore *store;
    RockSurface surface;
} Quarry;

static int set_up(void **state) {
    Quarry *quarry = *state = NEW(Quarry, 1);
    quarry->session = fixture_open("free");
    const Terrain *terrain = session_vehicle(quarry->session)->world->terrain;
    quarry->ground = ground_create(terrain);
    quarry->caves = terrain_caves(terrain);
    quarry->cave = &quarry->caves->items[MARIUS_HILLS];
    quarry->frame = rock_frame(quarry->cave);
    quarry->pool = pool_create(1);
    quarry->store = rock_store_create(terrain, quarry->cave, quarry->pool);
    return 0;
}

static int tear_down(void **state) {
    Quarry *quarry = *state;
    rock_surface_free(&quarry->surface);
    rock_store_destroy(quarry->store);
    pool_destroy(quarry->pool);
    ground_destroy(quarry->ground);
    fixture_close(quarry->session);
    free(quarry);
    return 0;
}

static Vec3 any_direction(Random *random) {
    return vec3_unit(
        (Vec3){random_between(random, -1, 1), random_between(random, -1, 1), random_between(random, -1, 1)});
}

static bool is_open(Quarry *quarry, Vec3 position) {
    return caves_clearance_m(quarry->caves, quarry->ground, position) > 0;
}

/* An open point `room_m` short of the rock, in some direction from a node. */
static Vec3 near_rock(Quarry *quarry, int node, double room_m, Random *random) {
    const Vec3 from = quarry->cave->nodes[node].centre, way = any_direction(random);
    const double free_m =
        60 * caves_free_share(quarry->caves, quarry->ground, from, vec3_add_scaled(from, way, 60), 0);
    return vec3_add_scaled(from, way, fmax(free_m - room_m, 0));
}

static RockFocus focus_on(const Quarry *quarry, Vec3 position) {
    const Vec3 local = rock_local(&quarry->frame, position);
    return (RockFocus){local, local, {0.6, 0, 0.8}, true};
}

typedef struct {
    Vec3 corners[3];
} Triangle;

static Triangle *triangles_of(const RockSurface *surface, int *count) {
    int total = 0;
    for (int i = 0; i < ROCK_TEXTURES; i++) total += surface->triangles[i].count;
    Triangle *triangles = NEW(Triangle, total / 3 + 1);
    total = 0;
    for (const RockIndices *indices = surface->triangles; indices < surface->triangles + ROCK_TEXTURES;
         indices++)
        for (int i = 0; i < indices->count; i++, total++) {
            const float *at = surface->vertices[indices->items[i]].position;
            triangles[total / 3].corners[total % 3] = (Vec3){at[0], at[1], at[2]};
        }
    *count = total / 3;
    return triangles;
}

static Vec3 normal_of(const Triangle *triangle) {
    const Vec3 *corners = triangle->corners;
    return vec3_unit(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
}

/* Of the drawn rock within 9 m of the craft, the share that has open space 10 cm before it and rock 10 cm
 * behind. */
static double share_within_10_cm(Quarry *quarry, Vec3 craft, Random *random) {
    const RockFocus focus = focus_on(quarry, craft);
    rock_surface_build(&quarry->surface, rock_store_finish(quarry->store, &focus), &focus, NULL, NULL);
    int count, tried = 0, within = 0;
    SCOPED Triangle *triangles = triangles_of(&quarry->surface, &count);
    for (const Triangle *triangle = triangles; triangle < triangles + count; triangle++) {
        const Vec3 *corners = triangle->corners, normal = normal_of(triangle);
        const Vec3 at = vec3_lerp(corners[0], vec3_lerp(corners[1], corners[2], random_unit(random)),
                                  sqrt(random_unit(random)));
        if (vec3_distance(at, focus.craft) > 9) continue;
        tried++;
        within += is_open(quarry, rock_position(&quarry->frame, vec3_add_scaled(at, normal, 0.1))) &&
                  !is_open(quarry, rock_position(&quarry->frame, vec3_add_scaled(at, normal, -0.1)));
    }
    return tried ? (double)within / tried : 1;
}

TEST(the_drawn_wall_is_within_10_cm_of_the_physical_one) {
    Quarry *quarry = *state;
    Random random = {1};
    for (int i = 0; i < FEWER_IF_SANITIZED(5); i++)
        assert_near(share_within_10_cm(quarry, near_rock(quarry, 3 + i, 3, &random), &random), 1, 0.002);
    /* A pit has sharp ledges and boulders, which the mesh rounds off. */
    for (int i = 0; i < FEWER_IF_SANITIZED(3); i++)
        assert_between(share_within_10_cm(quarry, near_rock(quarry, 0, 3, &random), &random), 0.85, 1);
    assert_true(quarry->surface.vertex_count > 1000);
}

static uint64_t hash_of(Vec3 at) { return random_mix_doubles(1, (const double[]){at.x, at.y, at.z}, 3); }

/* Counts the sides, near the eye and below the ground, that no other triangle has the other way round. */
static int count_cracks(const RockSurface *surface, Vec3 eye) {
    enum { BUCKETS = 1 << 19 };
    int count, cracks = 0, sides = 0;
    SCOPED Triangle *triangles = triangles_of(surface, &count);
    SCOPED uint64_t *sums = NEW(uint64_t, BUCKETS);
    for (int i = 0; i < 3 * count; i++) {
        const Vec3 from = triangles[i / 3].corners[i % 3], to = triangles[i / 3].corners[(i + 1) % 3];
        if (vec3_distance(vec3_add(from, to), vec3_scale(eye, 2)) > 2 * 250 || from.z + to.z > 2 * -8)
            continue;
        sums[(hash_of(from) + hash_of(to)) % BUCKETS] += hash_of(from) - hash_of(to);
        sides++;
    }
    for (int i = 0; i < BUCKETS; i++) cracks += sums[i] != 0;
    assert_true(sides > 5000);
    return cracks;
}

TEST(chunks_and_levels_meet_with_no_crack_even_while_they_load) {
    Quarry *quarry = *state;
    RockFocus focus = focus_on(quarry, quarry->cave->nodes[2].centre);
    rock_surface_build(&quarry->surface, rock_store_finish(quarry->store, &focus), &focus, NULL, NULL);
    assert_int_equal(count_cracks(&quarry->surface, focus.eye), 0);
    for (int node = 4; node < 10; node += 4) {
        focus = focus_on(quarry, quarry->cave->nodes[node].floor);
        const RockStock *stock = rock_store_update(quarry->store, &focus);
        rock_surface_build(&quarry->surface, stock, &focus, NULL, NULL);
        assert_int_equal(count_cracks(&quarry->surface, focus.eye), 0);
    }
}

/* To the nearest triangle that faces the ray. */
static double reach_m(const Triangle *triangles, int count, Vec3 from, Vec3 ray) {
    double nearest_m = INFINITY;
    for (const Triangle *triangle = triangles; triangle < triangles + count; triangle++) {
        const Vec3 a = vec3_sub(triangle->corners[0], from), b = vec3_sub(triangle->corners[1], from),
                   c = vec3_sub(triangle->corners[2], from);
        if (vec3_dot(vec3_cross(a, b), ray) > 0 || vec3_dot(vec3_cross(b, c), ray) > 0 ||
            vec3_dot(vec3_cross(c, a), ray) > 0)
            continue;
        const double along_m = vec3_dot(a, normal_of(triangle)) / vec3_dot(ray, normal_of(triangle));
        if (along_m > 0) nearest_m = fmin(nearest_m, along_m);
    }
    return nearest_m;
}

TEST(what_is_left_out_of_a_view_cannot_be_seen) {
    Quarry *quarry = *state;
    Random random = {2};
    for (int node = 1; node < 1 + 5 * FEWER_IF_SANITIZED(2); node += 5) {
        const RockFocus focus = focus_on(quarry, near_rock(quarry, node, 6, &random));
        const RockStock *stock = rock_store_finish(quarry->store, &focus);
        const Vec3 ahead =
            vec3_unit(vec3_sub(rock_local(&quarry->frame, quarry->cave->nodes[node + 5].centre), focus.eye));
        const Vec3 right = vec3_unit(vec3_cross(ahead, (Vec3){0, 0, 1}));
        const Frustum frustum =
            frustum_make(&(Camera){focus.eye, ahead, right, vec3_cross(right, ahead), 1.4}, 160, 90);
        Sightlines lines;
        sightlines_find(&lines, stock->solid, focus.eye, true);
        int all_count, seen_count;
        rock_surface_build(&quarry->surface, stock, &focus, NULL, NULL);
        SCOPED Triangle *all = triangles_of(&quarry->surface, &all_count);
        rock_surface_build(&quarry->surface, stock, &focus, &frustum, &lines);
        SCOPED Triangle *seen = triangles_of(&quarry->surface, &seen_count);
        assert_true(seen_count < 0.6 * all_count);
        for (int i = 0; i < FEWER_IF_SANITIZED(100); i++) {
            const double spread = i % 2 ? 1 : 0.25; /* half of them go far down the tube */
            const Vec3 ray =
                camera_ray(&frustum.camera, 160, 90, 80 + spread * random_between(&random, -80, 80),
                           45 + spread * random_between(&random, -45, 45));
            assert_true(reach_m(all, all_count, focus.eye, ray) == reach_m(seen, seen_count, focus.eye, ray));
        }
    }
}

TEST(the_sun_lights_the_rock_that_can_see_it) {
    Quarry *quarry = *state;
    const RockFocus focus = focus_on(quarry, quarry->cave->nodes[1].centre);
    const RockSurface *surface = &quarry->surface;
    rock_surface_build(&quarry->surface, rock_store_finish(quarry->store, &focus), &focus, NULL, NULL);
    const Vec3 sun = geo_from_local(&quarry->frame.axes, focus.sun);
    int tried[2] = {0}, right = 0;
    for (const RockVertex *vertex = surface->vertices; vertex < surface->vertices + surface->vertex_count;
         vertex += 97) {
        const Vec3 at = {vertex->position[0], vertex->position[1], vertex->position[2]},
                   normal = {vertex->normal[0], vertex->normal[1], vertex->normal[2]};
        const bool lit = vertex->sun_margin_rad > 0;
        if (vec3_length(at) > 70 || fabsf(vertex->sun_margin_rad) < 0.03f ||
            tried[lit] == FEWER_IF_SANITIZED(25))
            continue;
        const Vec3 from = rock_position(&quarry->frame, vec3_add(at, normal));
        tried[lit]++;
        right += lit == (caves_free_share(quarry->caves, quarry->ground, from, vec3_add_scaled(from, sun, 70),
                                          0) == 1);
    }
    assert_true(tried[0] >= 5 && tried[1] >= 5);
    assert_true(right >= tried[0] + tried[1] - 1);
}

static SceneState state_at(Quarry *quarry, Snapshot *snapshot, Vec3 position, double heading_rad) {
    SceneState state = fixture_state(quarry->session, snapshot);
    state_update(&state, snapshot,
                 (Pose){.position = position, .attitude = geo_attitude(position, (Angles){heading_rad})});
    return state;
}

TEST(no_camera_goes_into_rock) {
    Quarry *quarry = *state;
    Snapshot *snapshot = snapshot_of(session_vehicle(quarry->session));
    Random random = {3};
    for (int trial = 0; trial < FEWER_IF_SANITIZED(30); trial++) {
        const int node = trial % 6 == 0   ? 0
                         : trial % 6 == 1 ? quarry->cave->openings[1].node
                                          : (int)(random_next(&random) % (uint64_t)quarry->cave->node_count);
        const Vec3 from = near_rock(quarry, node, 5, &random), to = quarry->cave->nodes[node].centre;
        CameraController control = camera_controller_default();
        for (CameraMode mode = 0; mode < CAMERA_MODES; mode++) {
            camera_select(&control, mode);
            for (int frame = 0; frame < 4; frame++) {
                const Vec3 last = control.current.eye;
                SceneState scene = state_at(quarry, snapshot, vec3_lerp(from, to, 0.1 * frame),
                                            random_between(&random, 0, 6));
                camera_follow(&control, &scene, 0.05);
                const Vec3 eye = control.current.eye, seen_from = mode == CAMERA_PHOTO ? last : scene.centre;
                assert_true(is_open(quarry, eye));
                if (scene.confined && frame > 0)
                    assert_true(caves_free_share(quarry->caves, quarry->ground, seen_from, eye, 0) == 1);
                camera_zoom(&control, random_between(&random, -6, 4));
                camera_drag(&control, random_between(&random, -0.3, 0.3), random_between(&random, -0.1, 0.1));
                camera_fly(&control, vec3_scale(any_direction(&random), 8), 0.2);
            }
        }
    }
    snapshot_destroy(snapshot);
}

TEST(the_chase_camera_keeps_its_distance_in_the_narrowest_tubes) {
    Quarry *quarry = *state;
    const CaveNode *nodes = quarry->cave->nodes;
    Snapshot *snapshot = snapshot_of(session_vehicle(quarry->session));
    int tried = 0;
    for (const CaveNode *node = nodes + 2; node < nodes + quarry->cave->node_count; node++) {
        if (node->half_width_m > 17) continue;
        const Vec3 behind = nodes[node->parent].centre;
        CameraController control = camera_controller_default();
        SceneState scene = state_at(quarry, snapshot, node->centre, geo_bearing_rad(behind, node->centre));
        camera_follow(&control, &scene, 0);
        const Frustum frustum = frustum_make(&control.current, 1280, 540);
        assert_between(vec3_distance(control.current.eye, node->centre) / scene.radius_m, 3, 9);
        assert_true(frustum_sees(&frustum, node->centre, -0.5 * scene.radius_m));
        assert_true(frustum_sees(&frustum, vec3_lerp(behind, node->centre, 3), 0));
        tried++;
    }
    assert_true(tried > 5);
    snapshot_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_drawn_wall_is_within_10_cm_of_the_physical_one),
        cmocka_unit_test(chunks_and_levels_meet_with_no_crack_even_while_they_load),
        cmocka_unit_test(what_is_left_out_of_a_view_cannot_be_seen),
        cmocka_unit_test(the_sun_lights_the_rock_that_can_see_it),
        cmocka_unit_test(no_camera_goes_into_rock),
        cmocka_unit_test(the_chase_camera_keeps_its_distance_in_the_narrowest_tubes),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
