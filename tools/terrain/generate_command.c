#include <inttypes.h>

#include "base/image.h"
#include "destination.h"
#include "os/files.h"
#include "os/memory.h"
#include "terrain/build/worldgen.h"

enum { PREVIEW_SIZE = 640, DEFAULT_LEVEL = 2, MAX_LEVEL = 5 };

static bool read_colour(const char *option, const char *text, uint32_t *rgb, Error *error) {
    return !text || colour_parse_rgb(text, rgb, error) ||
           error_usage(error, "--%s takes RRGGBB, not '%s'", option, text);
}

static bool write_preview(const WorldRecipe *recipe, const char *path, Error *error) {
    SCOPED uint32_t *pixels = NEW(uint32_t, PREVIEW_SIZE * PREVIEW_SIZE);
    worldgen_preview(recipe, 0, pixels, PREVIEW_SIZE);
    for (int i = 0; i < PREVIEW_SIZE * PREVIEW_SIZE; i++)
        if (pixels[i] >> 24 < 128) pixels[i] = 0;
    return image_write_png(path, pixels, PREVIEW_SIZE, PREVIEW_SIZE, error);
}

static bool build(const WorldRecipe *recipe, const char *body_name, const PackDestination *destination,
                  Error *error) {
    char style[16];
    words_at(WORLD_STYLE_WORDS, (int)recipe->style, style, sizeof style);
    Body body;
    if (body_name && !body_load(&body, body_name, error)) return false;
    SCOPED char *name = memory_format("%s-%" PRIu64, style, recipe->seed);
    SCOPED char *path = destination_path(destination, name, error);
    Pool *pool = pool_create(destination->threads);
    Progress progress = progress_begin("Generating");
    bool ok = path && worldgen_build(path, recipe, body_name ? &body : NULL, pool, &progress, error);
    progress_end(&progress);
    ok = ok && destination_report(destination, path, NULL, error);
    pool_destroy(pool);
    return ok;
}

static bool run(Arguments *arguments, Error *error) {
    PackDestination destination;
    destination_init(&destination);
    WorldRecipe recipe = worldgen_default(WORLD_CRATERED);
    int seed = 1;
    const char *ground = NULL, *sky = NULL, *body_name = NULL, *preview = NULL;
    double relief_m = NAN;
    recipe.level = DEFAULT_LEVEL;
    const Field options[] = {
        {"style", .help = "(default: cratered)", FIELD_ENUM(&recipe.style, WORLD_STYLE_WORDS)},
        {"seed", 0, "N", "The same seed gives the same world (default: 1)", .integer = &seed,
         .max = INT32_MAX},
        {"radius", 0, "M", "The world's size (default: 60000)", .number = &recipe.radius_m,
         .min = WORLD_MIN_RADIUS_M, .max = WORLD_MAX_RADIUS_M},
        {"mean", 0, "M", "The ground's mean height (default: 0)", .number = &recipe.mean_m,
         .min = -WORLD_MAX_RELIEF_M, .max = WORLD_MAX_RELIEF_M},
        {"relief", 0, "M", "From the lowest ground to the highest (default: radius / 20)",
         .number = &relief_m, .max = WORLD_MAX_RELIEF_M},
        {"gravity", 0, "M/S2", "At the surface (default: 1.62)", .number = &recipe.gravity_m_s2, .min = 0.01,
         .max = 100},
        {"colour", 0, "RRGGBB", "The ground's colour", .string = &ground},
        {"sky", 0, "RRGGBB", "The sky's colour (default: black, a vacuum)", .string = &sky},
        {"level", 0, "N", "Each level doubles the resolution (default: 2)", .integer = &recipe.level,
         .min = 1, .max = MAX_LEVEL},
        {"body", 0, "NAME", "Make ground for this body instead of a new world", .string = &body_name},
        {"preview", 0, "F.png", "Draw the world; makes no pack unless -o or --name is given",
         .string = &preview},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, destination.table, NULL}, error)) return false;
    recipe.seed = (uint64_t)seed;
    recipe.relief_m = isnan(relief_m) ? fmin(recipe.radius_m / 20, WORLD_MAX_RELIEF_M / 2) : relief_m;
    recipe.ground_colour = worldgen_default(recipe.style).ground_colour;
    if (!read_colour("colour", ground, &recipe.ground_colour, error) ||
        !read_colour("sky", sky, &recipe.sky_colour, error))
        return false;
    const bool builds = !preview || destination.output || destination.name;
    if (builds && image_is_piped(preview))
        return error_usage(error, "--preview - fills standard output, so it takes no -o or --name");
    if (!files_check_distinct(preview, destination.output, error) ||
        (preview && !write_preview(&recipe, preview, error)))
        return false;
    return !builds || build(&recipe, body_name, &destination, error);
}

const Subcommand generate_command = {
    "generate", "", "Build a synthetic round world from a seed, and install it.", 0, 0, run};
