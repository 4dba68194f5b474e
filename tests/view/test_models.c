#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#include "view/models/lettering.h"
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

TEST(a_mesh_is_ordered_nearest_first_and_loses_no_triangle) {
    enum { BOXES = 21 }; /* their triangles do not fill the last run */
    Mesh mesh = mesh_begin(0.001, MESH_WHOLE);
    for (int i = 0; i < BOXES; i++) solid_box(&mesh, ALLOY, XYZ(3 * i, 0, 0), XYZ(2, 2, 2));
    SCOPED uint32_t *indices = NEW(uint32_t, mesh.index_count);
    for (int side = -1; side <= 1; side += 2) {
        const Vec3 eye = XYZ(100 * side, 0, 0);
        mesh_order(&mesh, eye, indices);
        double reached_m = 0;
        for (int i = 0; i < mesh.index_count; i += 3) {
            int copies = 0;
            for (int j = 0; j < mesh.index_count; j += 3)
                copies += memcmp(mesh.indices + i, indices + j, 3 * sizeof *indices) == 0;
            assert_int_equal(copies, 1);
            const double away_m = fabs(mesh.vertices[indices[i]].position.x - eye.x);
            reached_m = fmax(reached_m, away_m);
            assert_between(reached_m - away_m, 0, 8); /* a box and its neighbours */
        }
    }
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
    const Vec3 sizes[STRUCTURE_KINDS] = {{30, 30, 15}, {9, 9, 12},   {3, 3, 26},  {16, 38, 9}, {5, 52, 4},
                                         {7, 240, 30}, {16, 16, 54}, {13, 2, 12}, {6, 6, 3},   {3.5, 3.5, 9}};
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

static const char *const FLEET[] = {"hauler", "skiff", "crane", "freighter"};

static Craft load(const char *name) {
    Craft craft;
    Error error;
    assert_ok(craft_load(&craft, name, &error), &error);
    return craft;
}

/* As coarse as the chase view has it in flight. */
static Mesh as_chased(const Craft *craft, int crates, Livery livery) {
    return model_build(&(Shape){SHAPE_CRAFT, crates, .craft = craft, livery}, craft_radius_m(craft) / 174);
}

TEST(each_upgrade_of_the_shipped_career_adds_a_part_of_its_own) {
    Error error;
    Body moon;
    assert_ok(body_load(&moon, "moon", &error), &error);
    SCOPED Sites *sites = sites_load(&moon, &error);
    assert_ok(sites, &error);
    SCOPED Economy *economy = economy_load(sites, NULL, &error);
    assert_ok(economy, &error);
    for (const CraftForSale *sale = economy->craft; sale < economy->craft + economy->craft_count; sale++) {
        Livery livery = {0};
        int indices = 0;
        for (int fitted = 0; fitted <= economy->upgrade_count; fitted++) {
            if (fitted) livery.parts |= 1u << economy->upgrades[fitted - 1].part;
            Mesh mesh = as_chased(&sale->craft, 0, livery);
            assert_true(mesh.index_count > indices);
            assert_near(mesh.low.z, sale->craft.foot.z, 1e-6);
            indices = mesh.index_count;
            mesh_free(&mesh);
        }
    }
}

/* Aerials, radiators and the Crane's sheave stand above the box, which nothing can strike from there. */
TEST(each_hull_fills_the_box_that_it_collides_with) {
    for (int i = 0; i < COUNT_OF(FLEET); i++) {
        const Craft craft = load(FLEET[i]);
        Mesh hull = mesh_begin(0.01, MESH_WHOLE);
        void (*const builders[])(Mesh *, int, const Livery *) = {model_hauler, model_skiff, model_crane,
                                                                 model_freighter};
        builders[i](&hull, CRAFT_CRATES, &(Livery){0});
        assert_near(hull.high.x / craft.hull_high.x, 1.04, 0.07);
        assert_near(hull.low.x / craft.hull_low.x, 1.04, 0.07);
        assert_near(hull.high.y / craft.hull_high.y, 1.06, 0.11);
        assert_near(hull.low.y / craft.hull_low.y, 1.06, 0.11);
        assert_near(hull.low.z / craft.hull_low.z, 1.05, 0.06);
        mesh_free(&hull);
    }
}

/* The share of what faces the chase camera, which is behind and above, that has exactly this colour. */
static double share_from_behind(const Mesh *mesh, Material colour) {
    const Vec3 to_eye = vec3_unit(XYZ(0, -1, 0.3));
    double all = 0, coloured = 0;
    for (int i = 0; i < mesh->index_count; i += 3) {
        const Vec3 a = corner(mesh, i),
                   area = vec3_cross(vec3_sub(corner(mesh, i + 1), a), vec3_sub(corner(mesh, i + 2), a));
        const Material own = mesh->vertices[mesh->indices[i]].material;
        const double facing = fmax(0, vec3_dot(area, to_eye));
        all += facing;
        coloured += own.r == colour.r && own.g == colour.g && own.b == colour.b ? facing : 0;
    }
    return coloured / all;
}

TEST(paint_wear_and_cargo_show_on_every_craft) {
    for (int i = 0; i < COUNT_OF(FLEET); i++) {
        const Craft craft = load(FLEET[i]);
        Mesh plain = as_chased(&craft, 0, (Livery){0}), loaded = as_chased(&craft, 1, (Livery){0}),
             painted = as_chased(&craft, 0, (Livery){true, {1, 0, 1}, {0, 1, 1}}),
             worn = as_chased(&craft, 0, (Livery){.wear = 0.6});
        assert_between(share_from_behind(&painted, (Material){255, 0, 255}), 0.1, 0.6);
        assert_between(share_from_behind(&painted, (Material){0, 255, 255}), 0.005, 0.3);
        assert_true(share_from_behind(&worn, RED_PAINT) > share_from_behind(&plain, RED_PAINT) + 0.003);
        assert_true(loaded.index_count > plain.index_count);
        mesh_free(&plain), mesh_free(&loaded), mesh_free(&painted), mesh_free(&worn);
    }
}

TEST(each_slung_load_fills_its_box) {
    const Vec3 sizes[] = {{3.2, 4, 2.2}, {3.4, 3.4, 3}, {1, 6, 2}};
    for (int i = 0; i < COUNT_OF(sizes); i++)
        for (int kind = 0; kind < SLUNG_KINDS; kind++) {
            Mesh mesh = model_build(&(Shape){SHAPE_SLUNG, kind, sizes[i]}, 0.004);
            const Vec3 half = vec3_scale(sizes[i], 0.5);
            assert_near(vec3_distance(mesh.high, half), 0, 0.2);
            assert_near(vec3_distance(mesh.low, vec3_scale(half, -1)), 0, 0.2);
            assert_near(mesh.low.z, -half.z, 0.02);
            mesh_free(&mesh);
        }
}

TEST(a_sign_has_every_letter_and_shrinks_to_fit) {
    for (const char *letter = "abcdefghijklmnopqrstuvwxyzAZ0123456789"; *letter; letter++) {
        Mesh mesh = mesh_begin(0.001, MESH_WHOLE);
        lettering_add(&mesh, ALLOY, (const char[]){*letter, 0}, 2, 10);
        assert_between(mesh.high.z - mesh.low.z, 2, 2.4);
        for (int i = 0; i < mesh.vertex_count; i++) assert_near(mesh.vertices[i].normal.y, -1, 1e-6);
        mesh_free(&mesh);
    }
    Mesh mesh = mesh_begin(0.001, MESH_WHOLE);
    lettering_add(&mesh, ALLOY, "Hörbiger Deep, no. 2 / North", 2, 10);
    assert_near(mesh.low.x, -5, 0.05);
    assert_near(mesh.high.x, 5, 0.05);
    mesh_free(&mesh);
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
        cmocka_unit_test(a_mesh_is_ordered_nearest_first_and_loses_no_triangle),
        cmocka_unit_test(each_craft_stands_on_its_feet_and_breaks_into_all_of_itself),
        cmocka_unit_test(each_structure_fills_its_box),
        cmocka_unit_test(each_upgrade_of_the_shipped_career_adds_a_part_of_its_own),
        cmocka_unit_test(each_hull_fills_the_box_that_it_collides_with),
        cmocka_unit_test(paint_wear_and_cargo_show_on_every_craft),
        cmocka_unit_test(each_slung_load_fills_its_box),
        cmocka_unit_test(a_sign_has_every_letter_and_shrinks_to_fit),
        cmocka_unit_test(a_mast_reaches_from_the_ground_to_its_beacon_at_any_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
