/* The pack as a file: its tiles' coding, its damage, and generated worlds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "os/files.h"
#include "os/memory.h"
#include "support/check.h"
#include "support/terrains.h"
#include "support/test_pack.h"
#include "terrain/build/worldgen.h"
#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"
#include "terrain/pack/installed.h"
#include "terrain/pack/tile.h"

TEST(tiles_come_back_within_half_a_step) {
    TileCodec *codec = tile_codec_create();
    PackTile *tile = NEW(PackTile, 2), *back = tile + 1;
    Random random = {2};
    for (int bits = 1; bits < 30; bits += 4) {
        PackEntry entry = {.shift = (uint8_t)(bits % 3 * 2)};
        for (int i = 0; i < PACK_TILE_SAMPLES; i++) {
            tile->values[i] = (int32_t)(random_between(&random, -1, 1) * (1 << bits));
            tile->cover[i] = bits % 8 == 1 ? COVER_FULL : (uint8_t)(random_next(&random) % 4 * 85);
        }
        size_t size;
        void *data = tile_encode(codec, tile, &entry, &size);
        assert_true(tile_decode(codec, data, size, &entry, back));
        for (int i = 0; i < PACK_TILE_SAMPLES; i++)
            if (tile->cover[i]) assert_near(back->values[i], tile->values[i], (1 << entry.shift) / 2.0);
        assert_true(entry.whole || !memcmp(tile->cover, back->cover, sizeof tile->cover));
        assert_false(tile_decode(codec, data, size - 1, &entry, back));
        free(data);
    }
    free(tile);
    tile_codec_destroy(codec);
}

static double bumps(Vec3 direction, const void *context) {
    (void)context;
    return 500 * sin(300 * direction.y) * sin(400 * direction.z);
}

typedef struct {
    bool opened, read, verified;
    double height_m;
    Error error;
} Outcome;

static Outcome try_pack(const char *bytes, size_t size) {
    Outcome outcome = {0};
    assert_ok(files_replace("damaged.pack", bytes, size, &outcome.error), &outcome.error);
    TerrainSpec spec = {
        .choice = SURVEY_BARE, .packs = (const char *[]){"damaged.pack"}, .pack_count = 1, .relief = 1};
    assert_ok(body_load(&spec.body, "moon", &outcome.error), &outcome.error);
    Terrain *terrain = terrain_open(&spec, &outcome.error);
    if (!terrain) return outcome;
    Ground *ground = ground_create(terrain);
    outcome.height_m = ground_height_m(ground, geo_direction((LatLon){10, 10}));
    outcome.opened = true;
    outcome.read = terrain_check(terrain, &outcome.error);
    ground_destroy(ground);
    terrain_close(terrain);
    Pack *pack = pack_open("damaged.pack", &outcome.error);
    outcome.verified = pack_verify(pack, NULL, &outcome.error);
    pack_close(pack);
    return outcome;
}

static char *sound_pack(size_t *size) {
    Error error;
    test_pack_write("sound.pack",
                    &(TestPack){bumps, NULL, NULL, 2000, geo_direction((LatLon){10, 10}), 150000});
    char *bytes = files_read("sound.pack", 1 << 20, size, &error);
    assert_ok(bytes, &error);
    return bytes;
}

TEST(any_flipped_byte_is_reported_and_never_read) {
    size_t size;
    char *bytes = sound_pack(&size);
    const Outcome sound = try_pack(bytes, size);
    assert_ok(sound.verified, &sound.error);
    Random random = {3};
    int caught_on_reading = 0;
    for (size_t i = 0; i < 240; i++) {
        const size_t at = i < 50 ? 2 * i : i < 66 ? size + 49 - i : random_next(&random) % size;
        bytes[at] ^= 0x10;
        const Outcome outcome = try_pack(bytes, size);
        bytes[at] ^= 0x10;
        assert_false(outcome.verified);
        assert_contains(outcome.error.message, "damaged.pack: ");
        if (outcome.read) assert_near(outcome.height_m, sound.height_m, 0);
        caught_on_reading += outcome.opened && !outcome.read;
    }
    assert_true(caught_on_reading > 5);
    free(bytes);
}

TEST(short_newer_and_foreign_files_are_named) {
    size_t size;
    char *bytes = sound_pack(&size);
    Outcome outcome = try_pack(bytes, size - 100);
    assert_contains(outcome.error.message, "truncated");
    outcome = try_pack("hello", 5);
    assert_contains(outcome.error.message, "not a terrain pack");
    bytes[63] = PACK_FORMAT + 1; /* SQLite's user_version */
    outcome = try_pack(bytes, size);
    assert_contains(outcome.error.message, "newer than this release");
    free(bytes);
}

static void install(const char *name, const char *bytes, size_t size) {
    Error error;
    SCOPED char *path = installed_path(name);
    assert_ok(files_make_parents(path, &error) && files_replace(path, bytes, size, &error), &error);
}

static void uninstall(const char *name) {
    SCOPED char *path = installed_path(name);
    remove(path);
}

/* The height in the middle of the sound pack, and whether all was read. */
static Outcome try_installed(void) {
    Outcome outcome = {0};
    TerrainSpec spec = test_moon_spec();
    spec.choice = SURVEY_INSTALLED;
    spec.detail = false;
    Terrain *terrain = test_terrain_open(&spec);
    Ground *ground = ground_create(terrain);
    outcome.height_m = ground_height_m(ground, at_lat_lon(10, 10));
    outcome.read = terrain_check(terrain, &outcome.error);
    ground_destroy(ground);
    terrain_close(terrain);
    return outcome;
}

TEST(damaged_installed_packs_are_left_out_and_reported) {
    size_t size;
    SCOPED char *bytes = sound_pack(&size);
    install("good", bytes, size);
    install("bad", "", 0);
    Outcome outcome = try_installed();
    uninstall("bad");
    assert_near(outcome.height_m, bumps(at_lat_lon(10, 10), NULL), 2);
    assert_false(outcome.read);
    assert_contains(outcome.error.message, "bad.pack: not a terrain pack");
    assert_contains(outcome.error.message, "moonhaul-terrain remove 'bad.pack'");

    int damaged_tiles = 0;
    for (size_t at = 0; at < size; at += size / 40) {
        bytes[at] ^= 0x10;
        install("good", bytes, size);
        bytes[at] ^= 0x10;
        outcome = try_installed();
        if (outcome.read) continue;
        assert_contains(outcome.error.message, "moonhaul-terrain remove 'good.pack'");
        damaged_tiles += strstr(outcome.error.message, "a tile fails its checksum") != NULL;
    }
    uninstall("good");
    assert_true(damaged_tiles > 0);
}

TEST(more_packs_may_be_installed_than_files_may_be_open) {
    enum { PACKS = 100, OPEN_FILES = 64 };
    size_t size;
    Error error;
    test_pack_write("far.pack", &(TestPack){bumps, NULL, NULL, 2000, at_lat_lon(-40, 100), 9000});
    SCOPED char *bytes = files_read("far.pack", 1 << 20, &size, &error);
    assert_ok(bytes, &error);
    char names[PACKS][16];
    for (int i = 0; i < PACKS; i++) {
        snprintf(names[i], sizeof names[i], "copy-%d", i);
        install(names[i], bytes, size);
    }
    SCOPED char *sound = sound_pack(&size);
    install("last", sound, size);
    host_limit_open_files(OPEN_FILES);
    const Outcome outcome = try_installed();
    host_lift_limits();
    for (int i = 0; i < PACKS; i++) uninstall(names[i]);
    uninstall("last");
    assert_ok(outcome.read, &outcome.error);
    assert_near(outcome.height_m, bumps(at_lat_lon(10, 10), NULL), 2);
}

static char *generated(const WorldRecipe *recipe, int threads, size_t *size) {
    Error error;
    Pool *pool = pool_create(threads);
    assert_ok(worldgen_build("world.pack", recipe, NULL, pool, NULL, &error), &error);
    pool_destroy(pool);
    return files_read("world.pack", 64 << 20, size, &error);
}

TEST(a_pack_is_the_same_from_any_number_of_threads) {
    WorldRecipe recipe = worldgen_default(WORLD_ROCKY);
    recipe.level = 0;
    size_t sizes[2];
    char *one = generated(&recipe, 1, &sizes[0]), *three = generated(&recipe, 3, &sizes[1]);
    assert_true(sizes[0] == sizes[1] && !memcmp(one, three, sizes[0]));
    free(one);
    free(three);
}

TEST(generated_worlds_follow_their_recipes) {
    for (WorldStyle style = WORLD_ROCKY; style <= WORLD_CRATERED; style++) {
        const WorldRecipe recipe = {style,         7 + style,        40000,
                                    .mean_m = 500, .relief_m = 2000, .gravity_m_s2 = 3};
        Error error;
        free(generated(&recipe, 2, NULL));
        Pack *pack = pack_open("world.pack", &error);
        TerrainSpec spec = {
            .choice = SURVEY_LISTED, .packs = (const char *[]){"world.pack"}, .pack_count = 1, .relief = 1};
        assert_ok(pack && pack_body(&pack_info(pack)->world, &spec.body, &error), &error);
        assert_near(pack_info(pack)->highest_m - pack_info(pack)->lowest_m, 2000, 400);
        assert_near(spec.body.gm_m3_s2 / (40000.0 * 40000), 3, 1e-9);
        Terrain *terrain = terrain_open(&spec, &error);
        assert_ok(terrain, &error);
        Ground *ground = ground_create(terrain);
        double mean_m = 0;
        for (int i = 0; i < 2000; i++)
            mean_m += ground_height_m(
                          ground, geo_direction((LatLon){degrees(asin((i + 0.5) / 1000 - 1)), 137.508 * i})) /
                      2000;
        assert_near(mean_m, 500, 30);
        ground_destroy(ground);
        terrain_close(terrain);
        pack_close(pack);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_come_back_within_half_a_step),
        cmocka_unit_test(any_flipped_byte_is_reported_and_never_read),
        cmocka_unit_test(short_newer_and_foreign_files_are_named),
        cmocka_unit_test(damaged_installed_packs_are_left_out_and_reported),
        cmocka_unit_test(more_packs_may_be_installed_than_files_may_be_open),
        cmocka_unit_test(a_pack_is_the_same_from_any_number_of_threads),
        cmocka_unit_test(generated_worlds_follow_their_recipes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
