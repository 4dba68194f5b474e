#include "sim/scenario/ground_packs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/temporary.h"
#include "terrain/build/hills.h"

#define PAD_WIDTH_IN_CRAFT 1.5
#define USUAL_PERIOD_M 300.0 /* of hills, where the rules do not wrap */

static bool make_hills(const char *path, Scenario *scenario, int seed, Pool *pool, Error *error) {
    const Craft *craft = &scenario->craft;
    const HillsRecipe recipe = {scenario->generated.seed + (uint64_t)seed,
                                scenario->rules.wrap_m > 0 ? scenario->rules.wrap_m : USUAL_PERIOD_M,
                                PAD_WIDTH_IN_CRAFT * 2 * fmax(craft->foot.x, craft->hull_high.x)};
    if (recipe.period_m < 10 * recipe.pad_width_m || recipe.period_m > scenario->body.radius_m / 20)
        return error_set(error, "hills cannot repeat every %g m with this craft and body", recipe.period_m);
    ScenarioPad *pad = &scenario->pads[scenario->pad_count++];
    *pad = (ScenarioPad){"Pad", .diameter_m = recipe.pad_width_m};
    scenario->body.boulders = scenario->body.dunes = 0;
    return hills_build(path, &recipe, &scenario->body, pool, &pad->place, error);
}

static bool make_world(const char *path, Scenario *scenario, Pool *pool, Error *error) {
    const PackWorld world = worldgen_world(&scenario->generated);
    return worldgen_build(path, &scenario->generated, NULL, pool, NULL, error) &&
           pack_body(&world, &scenario->body, error);
}

static bool make_pack(GroundPacks *ground, Scenario *scenario, int seed, int threads, Error *error) {
    ground->made = temporary_file(error);
    if (!ground->made) return false;
    Pool *pool = pool_create(threads);
    const bool ok = scenario->ground == GROUND_HILLS ? make_hills(ground->made, scenario, seed, pool, error)
                                                     : make_world(ground->made, scenario, pool, error);
    pool_destroy(pool);
    if (!ok) ground_packs_release(ground);
    return ok;
}

bool ground_packs_prepare(GroundPacks *ground, Scenario *scenario, int seed, const TerrainOptions *terrain,
                          Error *error) {
    *ground = (GroundPacks){0};
    const bool made = scenario->ground == GROUND_HILLS || scenario->ground == GROUND_GENERATED;
    if (made && !make_pack(ground, scenario, seed, terrain->threads, error)) return false;
    if (scenario->ground == GROUND_SMOOTH)
        scenario->body.craters = scenario->body.roughness = scenario->body.boulders = scenario->body.dunes =
            0;

    TerrainSpec *spec = &ground->spec;
    *spec = terrain_options_spec(terrain, &scenario->body);
    memcpy(ground->packs, spec->packs, (size_t)spec->pack_count * sizeof *spec->packs);
    spec->packs = ground->packs;
    spec->caves = scenario->caves;
    if (scenario->ground != GROUND_MEASURED) {
        spec->choice = SURVEY_BARE;
        spec->pack_count = 0;
    }
    if (made) ground->packs[spec->pack_count++] = ground->made;
    if (*scenario->pack) ground->packs[spec->pack_count++] = scenario->pack;
    if (*scenario->pack && spec->choice == SURVEY_INSTALLED) spec->choice = SURVEY_LISTED;
    return true;
}

void ground_packs_release(GroundPacks *ground) {
    if (ground->made) files_remove(ground->made); /* an open pack is still read */
    free(ground->made);
    ground->made = NULL;
}
