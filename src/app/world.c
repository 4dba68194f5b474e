#include "app/world.h"

bool world_open(World *world, const TerrainOptions *options, bool installed, Error *error) {
    *world = (World){0};
    if (!terrain_options_body(options, "moon", &world->body, error)) return false;
    TerrainSpec spec = terrain_options_spec(options, &world->body);
    if (!installed) spec.choice = SURVEY_LISTED;
    Sites *sites = sites_load(&world->body, error);
    return sites && landscape_open(&world->landscape, spec, sites, error);
}

void world_close(World *world) { landscape_close(&world->landscape); }

bool world_find(const World *world, const TerrainOptions *options, const char *at, Place *place,
                Error *error) {
    return places_find(at, &world->body, world->landscape.sites, options, place, error) ||
           error_context(error, "--at");
}
