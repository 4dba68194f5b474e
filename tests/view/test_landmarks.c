#include "support/check.h"

#include "sim/landmarks/surroundings.h"
#include "view/fixture.h"
#include "view/models/model.h"
#include "view/scene/landmarks.h"

static double gap_m(const Obstacle *obstacles, int count, Vec3 point) {
    double least_m = INFINITY;
    for (int i = 0; i < count; i++)
        least_m = fmin(least_m, obstacle_distance_m(&obstacles[i], point, &(Vec3){0}));
    return least_m;
}

/* The bands of the largest dish, and the chords of the widest truss, stray the most. */
TEST(what_is_drawn_is_solid_and_fills_its_ball) {
    Session *session = fixture_open("free");
    const Landmarks *landmarks = session_vehicle(session)->world->landmarks;
    for (const Landmark *landmark = landmarks->items; landmark < landmarks->items + landmarks->count;
         landmark++)
        for (const LandmarkPart *part = landmark->parts; part < landmark->parts + landmark->part_count;
             part++) {
            Obstacle obstacles[LANDMARK_OBSTACLES];
            const int count = landmark_part_obstacles(part, (Stance){.attitude = QUAT_IDENTITY}, obstacles);
            Mesh mesh = model_build(&(Shape){SHAPE_LANDMARK, .landmark = part}, 0.4);
            double farthest_m = 0;
            for (int i = 0; i < mesh.index_count; i += 5) {
                const vec3s at = mesh.vertices[mesh.indices[i]].position;
                assert_between(gap_m(obstacles, count, XYZ(at.x, at.y, at.z)), -INFINITY, 1.2);
                if (at.z >= 0)
                    farthest_m = fmax(farthest_m, vec3_distance(XYZ(at.x, at.y, at.z), part->middle));
            }
            assert_between(farthest_m, 0.5 * part->radius_m, part->radius_m + 1);
            mesh_free(&mesh);
        }
    fixture_close(session);
}

/* Plato's great dome is 40 m in radius, and stands 94 m to the left of its pad. */
TEST(a_landmark_shades_the_pad_behind_it) {
    Session *session = fixture_open_text("[start]\npad = Plato\n");
    Snapshot *snapshot = snapshot_create(session_vehicle(session)->world);
    SceneState scene = fixture_state(session, snapshot);
    const Landmark *landmark = surroundings_landmark(scene.vehicle);
    const Vec3 pad = scene.sites->pads[landmark->pad].position;
    const double grazing_rad = asin(40.0 / 94), rises_rad[] = {grazing_rad - 0.02, grazing_rad + 0.05};
    for (int lit = 0; lit < 2; lit++) {
        scene.ephemeris.sun = quat_rotate(landmark->lane, XYZ(-cos(rises_rad[lit]), 0, sin(rises_rad[lit])));
        assert_near(landmarks_sunlight(&scene, pad, 4), lit, 0);
    }
    snapshot_destroy(snapshot);
    fixture_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_drawn_is_solid_and_fills_its_ball),
        cmocka_unit_test(a_landmark_shades_the_pad_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
