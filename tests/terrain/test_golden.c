/* The ground that flights touch has the same bits on every compiler and processor. When a change to it alters
 * these hashes, raise DETAIL_VERSION or BEND_VERSION with them. */
#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "os/files.h"
#include "os/paths.h"
#include "support/check.h"
#include "support/terrains.h"
#include "terrain/height/ground.h"
#include "terrain/height/named_craters.h"

static uint64_t hash_in(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return random_mix(hash + bits);
}

/* At every scale from centimetres around the centre to the far side of the globe. */
static uint64_t hash_ground(const TerrainSpec *spec, Vec3 centre) {
    Terrain *terrain = test_terrain_open(spec);
    Ground *ground = ground_create(terrain);
    Random random = {1};
    uint64_t hash = 0;
    for (int i = 0; i < 108; i++) {
        const double distance_m = 0.04 * (1 << i % 27) * random_between(&random, 1, 2);
        const Vec3 point =
            geo_offset(centre, random_between(&random, 0, 2 * PI), distance_m / spec->body.radius_m);
        hash = hash_in(hash, ground_height_m(ground, point));
        hash = hash_in(hash, ground_smooth_height_m(ground, point, 30));
    }
    ground_destroy(ground);
    terrain_close(terrain);
    return hash;
}

TEST(the_moon_around_a_pad_in_tycho) {
    const Levelling pad = {at_lat_lon(-43.3, -11.9), 60, 20};
    TerrainSpec spec = test_moon_spec();
    spec.levellings = &pad;
    spec.levelling_count = 1;
    assert_int_equal(hash_ground(&spec, pad.direction), 0x73ca84cd971b15a4);
}

TEST(the_moon_around_a_survey) {
    TerrainSpec spec = test_moon_spec();
    spec.packs = (const char *[]){RELEASED_FILES "/survey.pack"};
    spec.pack_count = 1;
    assert_int_equal(hash_ground(&spec, at_lat_lon(20.19, 30.77)), 0xf9134e4c67133242);
}

TEST(mars) {
    TerrainSpec spec = test_moon_spec();
    Error error;
    assert_ok(body_load(&spec.body, "mars", &error), &error);
    assert_int_equal(hash_ground(&spec, at_lat_lon(-4.6, 137.4)), 0x29be4fbf7521a6b9);
}

/* Of the Moon's gazetteer, less the line that follows the first character of `start`. */
static uint64_t gazetteer_fingerprint_without(const char *start) {
    Error error;
    char *path = paths_shipped("features/moon.txt"), *text = files_read(path, 1 << 24, NULL, &error);
    assert_ok(text, &error);
    char *line = strstr(text, start);
    assert_non_null(line);
    const char *next = strchr(line + 1, '\n');
    memmove(line, next, strlen(next) + 1);
    Features features;
    assert_ok(features_parse(&features, text, path, MOON_RADIUS_M, &error), &error);
    NamedCraters *craters = named_craters_create(&features);
    const uint64_t fingerprint = named_craters_fingerprint(craters);
    named_craters_destroy(craters);
    features_free(&features);
    free(text);
    free(path);
    return fingerprint;
}

TEST(the_gazetteers_fingerprint_covers_only_what_shapes_the_ground) {
    TerrainSpec spec = test_moon_spec();
    Terrain *detailed = test_terrain_open(&spec);
    spec.detail = false;
    Terrain *plain = test_terrain_open(&spec);
    assert_int_equal(terrain_gazetteer_fingerprint(detailed),
                     gazetteer_fingerprint_without("\nMare Imbrium,"));
    assert_int_not_equal(terrain_gazetteer_fingerprint(detailed), gazetteer_fingerprint_without("\nTycho,"));
    assert_int_equal(terrain_gazetteer_fingerprint(plain), 0);
    terrain_close(detailed);
    terrain_close(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_moon_around_a_pad_in_tycho),
        cmocka_unit_test(the_moon_around_a_survey),
        cmocka_unit_test(mars),
        cmocka_unit_test(the_gazetteers_fingerprint_covers_only_what_shapes_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
