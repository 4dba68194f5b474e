#include "support/check.h"

#include <stdlib.h>

#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static Vec3 corner(const Mesh *mesh, int index) {
    const vec3s p = mesh->vertices[mesh->indices[index]].position;
    return XYZ(p.x, p.y, p.z);
}

/* By the divergence theorem. It is right only for a closed surface whose triangles all face out. */
static double volume_then_free(Mesh *mesh) {
    double volume = 0;
    for (int i = 0; i < mesh->index_count; i += 3)
        volume += vec3_dot(corner(mesh, i), vec3_cross(corner(mesh, i + 1), corner(mesh, i + 2))) / 6;
    mesh_free(mesh);
    return volume;
}

TEST(solids_are_closed_and_face_outward) {
    Mesh mesh = mesh_begin(0.001, MESH_WHOLE);
    mesh_place(&mesh, XYZ(5, -3, 2), XYZ(20, 50, 70));
    solid_box(&mesh, ALLOY, XYZ(1, 2, 3), XYZ(2, 3, 4));
    assert_near(volume_then_free(&mesh), 24, 1e-4);

    mesh = mesh_begin(0.001, MESH_WHOLE);
    LOFT(&mesh, ALLOY, XYZ(4, 4, 4), {0, 2, 2, 1}, {3, 2, 2, 1});
    assert_near(volume_then_free(&mesh), (16 - 2) * 3, 1e-4);

    mesh = mesh_begin(0.001, MESH_WHOLE);
    solid_capsule(&mesh, ALLOY, XYZ(7, 0, 0), XYZ(7, 2, 0), 1);
    assert_near(volume_then_free(&mesh) / (4 * PI / 3 + 2 * PI), 1, 0.01);

    mesh = mesh_begin(0.001, MESH_WHOLE);
    solid_drum(&mesh, ALLOY, XYZ(1, 1, 1), XYZ(4, 5, 1), 1);
    assert_near(volume_then_free(&mesh) / (5 * PI), 1, 0.01);
}

static int outline_edges(const Mesh *mesh, Vec3 eye) {
    uint32_t *indices = NEW(uint32_t, 2 * mesh->edge_count);
    const int count = mesh_outline(mesh, eye, vec3_unit(vec3_scale(eye, -1)), 0.1, indices);
    free(indices);
    return count / 2;
}

TEST(an_outline_has_each_visible_edge_once) {
    Mesh mesh = mesh_begin(0.001, MESH_WHOLE);
    solid_box(&mesh, ALLOY, XYZ(0, 0, 0), XYZ(2, 2, 2));
    assert_int_equal(outline_edges(&mesh, XYZ(10, 0, 0)), 4);
    assert_int_equal(outline_edges(&mesh, XYZ(10, -10, 0)), 7);
    assert_int_equal(outline_edges(&mesh, XYZ(-10, 10, 10)), 9);
    mesh_free(&mesh);

    mesh = mesh_begin(0.001, MESH_WHOLE);
    solid_rod(&mesh, ALLOY, XYZ(0, 0, -1), XYZ(0, 0, 1), 1);
    assert_between(outline_edges(&mesh, XYZ(1000, 30, 0)), 2 + 46,
                   2 + 50); /* two sides, and half of each rim */
    mesh_free(&mesh);
}

TEST(each_craft_stands_on_its_feet_and_breaks_into_all_of_itself) {
    const char *const names[] = {"hauler", "lm", "mars-lander", "classic", "skiff", "crane", "freighter"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Craft craft;
        Error error;
        assert_ok(craft_load(&craft, names[i], &error), &error);
        const double tolerance_m = craft_radius_m(&craft) / 400;
        Mesh whole = model_build(&(Shape){SHAPE_CRAFT, .craft = &craft}, tolerance_m);
        assert_near(whole.low.z, craft.foot.z, 1e-6);
        assert_between(whole.high.z, craft.hull_high.z - 0.1, 1.9 * craft.hull_high.z);
        assert_between(whole.high.x, craft.foot.x, 1.2 * craft.foot.x);

        int indices = 0, pieces = 0;
        for (int piece = 0; piece < CRAFT_PIECES; piece++) {
            Mesh part = model_build(&(Shape){SHAPE_WRECKAGE, piece, .craft = &craft}, tolerance_m);
            indices += part.index_count;
            pieces += part.index_count > 0;
            mesh_free(&part);
        }
        assert_int_equal(indices, whole.index_count);
        assert_true(pieces >= 9);

        Mesh far = model_build(&(Shape){SHAPE_CRAFT, .craft = &craft}, 16 * tolerance_m);
        assert_between(far.index_count, 30, whole.index_count / 4.0);
        mesh_free(&far);
        mesh_free(&whole);
    }
}

/* The craft collides with the box, so what is drawn must neither fall short of it nor stick far out. */
TEST(each_structure_fills_its_box) {
    const Vec3 sizes[STRUCTURE_KINDS] = {{30, 30, 15}, {9, 9, 12}, {3, 3, 26},
                                         {16, 38, 9},  {5, 52, 4}, {7, 240, 30}};
    for (int kind = 0; kind < STRUCTURE_KINDS; kind++) {
        const Vec3 size = sizes[kind];
        Mesh mesh = model_build(&(Shape){SHAPE_STRUCTURE, kind, size}, 0.02);
        assert_near((mesh.high.x - mesh.low.x) / size.x, 1.05, 0.15);
        assert_near((mesh.high.y - mesh.low.y) / size.y, 1.1, 0.2);
        assert_near(mesh.high.z / size.z, 1, 0.04);
        assert_true(mesh.low.z < 0);
        mesh_free(&mesh);
    }
}

TEST(each_upgrade_of_the_shipped_career_adds_a_part_of_its_own) {
    Error error;
    Craft craft;
    Body moon;
    assert_ok(craft_load(&craft, "hauler", &error) && body_load(&moon, "moon", &error), &error);
    SCOPED Sites *sites = sites_load(&moon, &error);
    assert_ok(sites, &error);
    SCOPED Economy *economy = economy_load(sites, NULL, &error);
    assert_ok(economy, &error);
    unsigned parts = 0;
    int indices = 0;
    for (int fitted = 0; fitted <= economy->upgrade_count; fitted++) {
        if (fitted) parts |= 1u << economy->upgrades[fitted - 1].part;
        /* As coarse as the chase view has it in flight. */
        Mesh mesh = model_build(&(Shape){SHAPE_CRAFT, .craft = &craft, {.parts = parts}}, 0.032);
        assert_true(mesh.index_count > indices);
        assert_near(mesh.low.z, craft.foot.z, 1e-6);
        indices = mesh.index_count;
        mesh_free(&mesh);
    }
}

TEST(a_mast_reaches_from_the_ground_to_its_beacon_at_any_distance) {
    for (int level = 0; level < 8; level++) {
        Mesh mesh = model_build(&(Shape){SHAPE_STRUCTURE, STRUCTURE_MAST, {3, 3, 26}}, ldexp(0.008, level));
        for (int height_m = 0; height_m < 26; height_m++) {
            int crossings = 0;
            for (int i = 0; i < mesh.index_count; i += 3)
                crossings += (corner(&mesh, i).z > height_m) != (corner(&mesh, i + 2).z > height_m);
            assert_true(crossings > 0);
        }
        mesh_free(&mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_are_closed_and_face_outward),
        cmocka_unit_test(an_outline_has_each_visible_edge_once),
        cmocka_unit_test(each_craft_stands_on_its_feet_and_breaks_into_all_of_itself),
        cmocka_unit_test(each_structure_fills_its_box),
        cmocka_unit_test(each_upgrade_of_the_shipped_career_adds_a_part_of_its_own),
        cmocka_unit_test(a_mast_reaches_from_the_ground_to_its_beacon_at_any_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
