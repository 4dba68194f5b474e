/* The law of reflection, against its closed form on slopes that are known. */
#include "os/memory.h"
#include "render/fixture.h"
#include "support/check.h"
#include "support/test_pack.h"

enum { WIDTH = 320, HEIGHT = 180, GREY = 140 };
/* The slopes lie around latitude 0 and longitude 0, where x is up, y east and z north. */
static const Vec3 PLACE = {1, 0, 0};

static double plane_m(Vec3 direction, const void *context) {
    const Vec3 *normal = context;
    return MOON_RADIUS_M * (normal->x / vec3_dot(*normal, direction) - 1);
}

static double even_grey(Vec3 direction, const void *context) {
    (void)direction, (void)context;
    return GREY;
}

/* As the manual gives it, with McEwen's own L, and 1 for middle grey. */
static double law(Vec3 normal, Vec3 sun, Vec3 eye) {
    const double phase = acos(vec3_dot(sun, eye)), g = degrees(phase), c = 2 * sin(phase / 2);
    const double lunar = fmax(1 - 0.019 * g + 0.000242 * g * g - 1.46e-6 * g * g * g, 0);
    const double cos_i = vec3_dot(normal, sun), cos_e = vec3_dot(normal, eye);
    const double curve = 1.5 * (1 + 0.6 / (1 + 16 * c)) / (1 + 0.8 * c + 0.6 * c * c);
    return pow(GREY / 128.0, 2) * cos_i * (1 - lunar + lunar * 2.2 / (cos_i + cos_e + 0.2)) * curve;
}

typedef struct {
    double least, most;
} Ratios;

/* Widens the range of the drawn light over the law's. */
static void compare(const RenderFixture *fixture, Vec3 normal, double heading_deg, double pitch_deg,
                    Ratios *ratios) {
    View view = fixture_view(fixture, PLACE, 15, heading_deg, pitch_deg, 0);
    view.ephemeris = sun_ephemeris_under(at_lat_lon(0, 50), false);
    view.exposure = 1;
    fixture_finish(fixture, &view);
    for (int y = HEIGHT / 3; y < HEIGHT; y += 13)
        for (int x = 3; x < WIDTH; x += 13) {
            const Vec3 eye = vec3_scale(camera_ray(&view.camera, WIDTH, HEIGHT, x + 0.5, y + 0.5), -1);
            if (vec3_dot(eye, normal) < 0.1) continue;
            const double ratio = fixture_light(fixture, x, y) / law(normal, view.ephemeris.sun, eye);
            *ratios = (Ratios){fmin(ratios->least, ratio), fmax(ratios->most, ratio)};
        }
}

TEST(each_slope_follows_the_lunar_lambert_law) {
    const Vec3 normals[] = {{1, 0.5, 0}, {1, -0.25, 0.1}, {1, 0, -0.45}, {1, 0, 0}};
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(normals)); i++) {
        const Vec3 normal = vec3_unit(normals[i]);
        test_pack_write("plane.pack", &(TestPack){plane_m, even_grey, &normal, 4, PLACE, 600});
        Terrain *terrain = test_terrain_of("plane.pack");
        RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
        fixture_keep_light(&fixture);
        Ratios ratios = {INFINITY, 0};
        for (int heading_deg = 0; heading_deg < 360; heading_deg += 45)
            compare(&fixture, normal, heading_deg, -35, &ratios);
        compare(&fixture, normal, 20, -90, &ratios);
        print_message("slope %d: %.3f to %.3f of the law\n", i, ratios.least, ratios.most);
        /* The light that fills shadows is not in the law. It adds a few percent, whichever way the eye looks.
         */
        assert_between(ratios.least, 0.98, 1.06);
        assert_between(ratios.most / ratios.least, 1, 1.03);
        fixture_close(&fixture);
        terrain_close(terrain);
    }
}

TEST(up_sun_is_dark_and_down_sun_has_a_halo) {
    Terrain *terrain = test_terrain_of(NULL);
    RenderFixture fixture = fixture_open(terrain, 0, isa_best(), WIDTH, HEIGHT);
    int greys[3];
    for (int i = 0; i < COUNT_OF(greys); i++) {
        View view = fixture_view(&fixture, PLACE, 100, 270 + 90 * i, -20, 0);
        view.exposure = 2;
        fixture_finish(&fixture, &view);
        greys[i] = fixture_grey(&fixture, WIDTH / 2, HEIGHT / 2);
    }
    assert_between(greys[0], 2 * greys[1], 250);
    assert_between(greys[2], 10, 0.8 * greys[1]);
    fixture_close(&fixture);
    terrain_close(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_slope_follows_the_lunar_lambert_law),
        cmocka_unit_test(up_sun_is_dark_and_down_sun_has_a_halo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
