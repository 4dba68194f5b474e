#include "sim/scenario/sandbox.h"

#include <limits.h>

#include "os/memory.h"
#include "sim/scenario/start.h"

static bool fill(WorldRecipe *recipe, const IniSection *section, Error *error) {
    int seed = (int)recipe->seed;
    const Field fields[] = {
        {"style", FIELD_ENUM(&recipe->style, WORLD_STYLE_WORDS)},
        {"seed", .integer = &seed, .min = 0, .max = INT_MAX},
        {"radius_m", .number = &recipe->radius_m, .min = WORLD_MIN_RADIUS_M, .max = WORLD_MAX_RADIUS_M},
        {"mean_m", .number = &recipe->mean_m, .min = -WORLD_MAX_RELIEF_M, .max = WORLD_MAX_RELIEF_M},
        {"relief_m", .number = &recipe->relief_m, .min = 0, .max = WORLD_MAX_RELIEF_M},
        {"gravity_m_s2", .number = &recipe->gravity_m_s2, .min = GRAVITY_MIN, .max = GRAVITY_MAX},
        {"ground_colour", .parse = colour_parse_rgb, .target = &recipe->ground_colour},
        {"sky_colour", .parse = colour_parse_rgb, .target = &recipe->sky_colour},
        {0},
    };
    const bool ok = ini_fill(section, fields, error);
    recipe->seed = (uint64_t)seed;
    return ok;
}

/* The style is read first, because the other keys' defaults follow from it. */
bool sandbox_read(WorldRecipe *recipe, const IniSection *section, Error *error) {
    if (!fill(recipe, section, error)) return false;
    *recipe = worldgen_default(recipe->style);
    return fill(recipe, section, error) &&
           (fmax(recipe->relief_m, fabs(recipe->mean_m)) <= recipe->radius_m / 5 ||
            ini_refuse(section, "relief_m", error,
                       "the relief and the mean height may each be at most a fifth of the radius"));
}

char *sandbox_scenario_text(const WorldRecipe *recipe, const CaveRecipe *caves) {
    char style[16];
    words_at(WORLD_STYLE_WORDS, (int)recipe->style, style, sizeof style);
    return memory_format(
        "[scenario]\ntitle = Sandbox\nsandbox = yes\n"
        "briefing = Nothing here can hurt you. Fly straight for long enough and you will be back.\n"
        "[world]\nground = generated\n"
        "[generated]\nstyle = %s\nseed = %d\nradius_m = %.17g\nmean_m = %.17g\nrelief_m = %.17g\n"
        "gravity_m_s2 = %.17g\nground_colour = #%06x\nsky_colour = #%06x\n"
        "[caves]\ncount = %d\nmean_length_m = %.17g\nseed = %d\n"
        "[craft]\nhover = on\n[start]\nagl = 150\n[rules]\ncontact = bounce\n",
        style, (int)(recipe->seed & INT_MAX), recipe->radius_m, recipe->mean_m, recipe->relief_m,
        recipe->gravity_m_s2, recipe->ground_colour & 0xffffff, recipe->sky_colour & 0xffffff, caves->count,
        caves->mean_length_m, (int)(recipe->seed & INT_MAX));
}
