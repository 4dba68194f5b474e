#include "support/terrains.h"

#include "support/check.h"

TerrainSpec test_moon_spec(void) {
    TerrainSpec spec = {.choice = SURVEY_LISTED, .detail = true, .relief = 1};
    Error error;
    assert_ok(body_load(&spec.body, "moon", &error), &error);
    return spec;
}

Terrain *test_terrain_open(const TerrainSpec *spec) {
    Error error;
    Terrain *terrain = terrain_open(spec, &error);
    assert_ok(terrain, &error);
    return terrain;
}

Terrain *test_terrain_of(const char *pack) {
    const TerrainSpec spec = {test_moon_spec().body, SURVEY_BARE, &pack, pack != NULL, .relief = 1};
    return test_terrain_open(&spec);
}
