/* The cover of a shadow on real, rough ground, against rays traced to the Sun from every pixel. */
#include "support/check.h"

#include <stdlib.h>

#include "math/random.h"
#include "os/memory.h"
#include "render/renderer.h"
#include "support/terrains.h"
#include "terrain/height/ground.h"
#include "view/models/materials.h"
#include "view/models/solids.h"
#include "view/scene/shadow_cover.h"

enum { WIDTH = 644, HEIGHT = 362, PIXELS = WIDTH * HEIGHT, TRIALS = 12 };
static const float REACH_M = 14; /* of the gateway, from its middle */

/* Two piers and a lintel, about the origin. */
static Mesh gateway(void) {
    Mesh mesh = mesh_begin(0.1, MESH_WHOLE);
    for (int side = -1; side <= 1; side += 2) solid_box(&mesh, ALLOY, XYZ(6 * side, 0, -2), XYZ(5, 4, 12));
    solid_box(&mesh, ALLOY, XYZ(0, 0, 6), XYZ(18, 5, 4));
    return mesh;
}

static bool is_hidden(const Mesh *mesh, vec3s from, vec3s sun) {
    if (glms_vec3_norm(glms_vec3_cross(from, sun)) > REACH_M) return false;
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count; index += 3) {
        vec3s a = mesh->vertices[index[0]].position, b = mesh->vertices[index[1]].position,
              c = mesh->vertices[index[2]].position;
        if (glm_ray_triangle(from.raw, sun.raw, a.raw, b.raw, c.raw, NULL)) return true;
    }
    return false;
}

static void paint(MaskShade *shades, const PixelRects *list, MaskShade shade, PixelRect area) {
    for (const PixelRect *rect = list->rects; rect < list->rects + list->count; rect++) {
        assert_true(rect->x >= area.x && rect->x + rect->width <= area.x + area.width);
        assert_true(rect->y >= area.y && rect->y + rect->height <= area.y + area.height);
        for (int y = rect->y; y < rect->y + rect->height; y++)
            for (int x = rect->x; x < rect->x + rect->width; x++) {
                assert_int_equal(shades[y * WIDTH + x], SHADE_NONE);
                shades[y * WIDTH + x] = shade;
            }
    }
}

typedef struct {
    int shadowed, missed, wrongly_full, covered, full;
} Tally;

typedef struct {
    int side;
    bool rough, no_depth;
} Trial;

/* The gateway stands at `middle`, along the body-fixed axes. */
static void tally_view(Tally *tally, const View *view, const Frame *frame, Vec3 middle, Trial trial) {
    const PixelRect area = frame->depth_rect;
    const Vec3 eye = vec3_sub(view->camera.eye, middle);
    const vec3s sun = floats_of(view->ephemeris.sun);
    Mesh mesh = gateway();
    const mat4s to_clip =
        glms_mat4_mul(glms_ortho(-REACH_M, REACH_M, -REACH_M, REACH_M, -REACH_M, REACH_M),
                      glms_look(GLMS_VEC3_ZERO, glms_vec3_negate(sun), floats_of(vec3_unit(middle))));
    const mat4s to_map =
        glms_mat4_mul(glms_scale_uni(glms_translate_make(glms_vec3_broadcast(0.5f)), 0.5f), to_clip);
    ShadowMask mask = {0};
    shadow_mask_draw(&mask, &mesh, &(ShadowMapLayout){trial.side, to_map}, trial.rough);
    SCOPED DepthRanges *ranges = NEW(DepthRanges, 1);
    depth_ranges_measure(ranges, trial.no_depth ? &(Frame){WIDTH, HEIGHT} : frame, area);
    const Frustum frustum = frustum_make(&view->camera, WIDTH, HEIGHT);
    ShadowCover cover;
    shadow_cover_find(&cover, &mask, glms_translate(to_map, floats_of(eye)), &frustum, ranges, area);

    SCOPED MaskShade *shades = NEW(MaskShade, PIXELS);
    paint(shades, &cover.partial, SHADE_SOME, area);
    paint(shades, &cover.full, SHADE_ALL, area);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            const float depth_m = frame->depth_m[y * WIDTH + x];
            const Vec3 at =
                vec3_add_scaled(eye, camera_ray(&view->camera, WIDTH, HEIGHT, x + 0.5, y + 0.5), depth_m);
            const bool shadowed = depth_m > 0 && is_hidden(&mesh, floats_of(at), sun);
            const MaskShade shade = shades[y * WIDTH + x];
            tally->shadowed += shadowed;
            tally->missed += shadowed && shade == SHADE_NONE;
            tally->wrongly_full += !shadowed && shade == SHADE_ALL;
            tally->covered += shade != SHADE_NONE;
            tally->full += shade == SHADE_ALL;
        }
    shadow_mask_free(&mask);
    mesh_free(&mesh);
}

TEST(the_cover_holds_the_whole_shadow_and_little_else) {
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    Ground *ground = ground_create(terrain);
    Pool *pool = pool_create(2);
    Error error;
    Renderer *renderer = renderer_create(terrain, pool, isa_best(), &error);
    assert_ok(renderer, &error);
    const Frame frame = {
        WIDTH, HEIGHT, NEW(uint32_t, PIXELS), NEW(float, PIXELS), {5, 3, WIDTH - 7, HEIGHT - 3}};
    const Vec3 up = at_lat_lon(-20, 10),
               middle = vec3_scale(up, MOON_RADIUS_M + ground_height_m(ground, up) + 9);
    Random random = {7};
    Tally exact = {0}, loose = {0};
    for (int trial = 0; trial < FEWER_IF_SANITIZED(TRIALS); trial++) {
        const double sun_rad = random_between(&random, 0, 2 * PI),
                     heading_rad = random_between(&random, 0, 2 * PI),
                     rise_deg = trial % 2 ? random_between(&random, 15, 60) : random_between(&random, 3, 15);
        const Vec3 under = geo_offset(geo_offset(up, sun_rad + PI, 20 / MOON_RADIUS_M), heading_rad + PI,
                                      30 / MOON_RADIUS_M);
        const double agl_m = exp(random_between(&random, 1, 3.5));
        const Angles angles = {heading_rad, -atan(agl_m / 30), random_between(&random, -0.6, 0.6)};
        const View view = {
            camera_over(under, MOON_RADIUS_M + ground_height_m(ground, under) + agl_m, angles, radians(80)),
            .ephemeris = sun_ephemeris_under(geo_offset(up, sun_rad, radians(90 - rise_deg)), false),
            .shading = SHADING_ALBEDO};
        renderer_finish(renderer, &view, &frame);
        tally_view(&exact, &view, &frame, middle, (Trial){128 << trial % 3});
        tally_view(&loose, &view, &frame, middle,
                   (Trial){256, .rough = trial % 3 > 0, .no_depth = trial % 3 < 2});
    }
    assert_true(exact.shadowed > PIXELS / 20);
    assert_int_equal(exact.missed + loose.missed, 0);
    assert_int_equal(exact.wrongly_full + loose.wrongly_full, 0);
    assert_between(exact.covered, exact.shadowed, 2.5 * exact.shadowed);
    assert_between(exact.full, 0.1 * exact.shadowed, exact.shadowed);
    free(frame.pixels);
    free(frame.depth_m);
    renderer_destroy(renderer);
    pool_destroy(pool);
    ground_destroy(ground);
    terrain_close(terrain);
}

/* From afar, every solid of a model may be too small to keep. */
TEST(an_empty_mesh_casts_no_shadow) {
    const Mesh mesh = mesh_begin(1, MESH_WHOLE);
    ShadowMask mask = {0};
    shadow_mask_draw(&mask, &mesh, &(ShadowMapLayout){16, glms_mat4_identity()}, false);
    assert_int_equal(shadow_mask_under(&mask, glms_vec3_zero(), glms_vec3_one()), SHADE_NONE);
    shadow_mask_free(&mask);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_cover_holds_the_whole_shadow_and_little_else),
                                       cmocka_unit_test(an_empty_mesh_casts_no_shadow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
