/* The pixels that a shape is said to cover, against a ray through every pixel. */
#include "support/check.h"

#include "math/random.h"
#include "view/scene/frustum.h"

enum { WIDTH = 96, HEIGHT = 54, TRIALS = 300, TRIANGLES = 3 };

static bool holds(PixelRect outer, PixelRect inner) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width && inner.y >= outer.y &&
           inner.y + inner.height <= outer.y + outer.height;
}

static Vec3 random_offset(Random *random, double reach_m) {
    const double x = random_between(random, -reach_m, reach_m), y = random_between(random, -reach_m, reach_m);
    return (Vec3){x, y, random_between(random, -reach_m, reach_m)};
}

/* Of a triangle, with the eye at the origin. */
static PixelRect traced_area(const Camera *camera, const Vec3 corners[3]) {
    vec3s eye = GLMS_VEC3_ZERO, a = floats_of(corners[0]), b = floats_of(corners[1]),
          c = floats_of(corners[2]);
    PixelRect area = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            vec3s ray = floats_of(camera_ray(camera, WIDTH, HEIGHT, x + 0.5, y + 0.5));
            float away_m = 0;
            if (glm_ray_triangle(eye.raw, ray.raw, a.raw, b.raw, c.raw, &away_m) && away_m > 0.1f)
                area = pixel_rect_union(area, (PixelRect){x, y, 1, 1});
        }
    return area;
}

TEST(every_pixel_that_shows_a_triangle_is_covered) {
    const Camera camera = {{0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}, 1.4};
    Random random = {7};
    int seen = 0, through_eye_plane = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Frustum frustum = frustum_make(&camera, WIDTH, HEIGHT);
        PixelRect all = {0};
        for (int triangle = 0; triangle < TRIANGLES; triangle++) {
            const Vec3 middle = random_offset(&random, 8);
            Vec3 corners[3];
            int behind = 0;
            for (int i = 0; i < 3; i++) {
                corners[i] = vec3_add(middle, random_offset(&random, 6));
                behind += corners[i].y < 0;
            }
            const PixelRect truth = traced_area(&camera, corners), area = frustum_area(&frustum, corners, 3);
            const bool covers = frustum_cover(&frustum, corners, 3);
            if (behind == 3) assert_false(covers);
            if (pixel_rect_is_empty(truth)) continue;
            assert_true(covers && holds(area, truth) && holds((PixelRect){0, 0, WIDTH, HEIGHT}, area));
            all = pixel_rect_union(all, truth);
            seen++, through_eye_plane += behind > 0;
        }
        assert_true(pixel_rect_is_empty(all) || holds(frustum.covered, all));
    }
    assert_true(seen > 100 && through_eye_plane > 20);
}

TEST(a_square_ahead_covers_its_own_pixels_and_a_margin) {
    const Camera camera = {{0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}, PI / 2}; /* 48 pixels to the unit of slope */
    const Frustum frustum = frustum_make(&camera, WIDTH, HEIGHT);
    const Vec3 diagonal[] = {{-10.5, 48, -5.5}, {20.5, 48, 10.5}};
    const PixelRect area = frustum_area(&frustum, diagonal, 2);
    assert_true(holds(area, (PixelRect){37, 16, 32, 17}));
    assert_true(holds((PixelRect){33, 12, 40, 25}, area));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_that_shows_a_triangle_is_covered),
        cmocka_unit_test(a_square_ahead_covers_its_own_pixels_and_a_margin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
