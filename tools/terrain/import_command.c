#include <stdlib.h>

#include "import.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "region.h"

/* A folder such as "." is named by where it really is. */
static char *name_of(const char *source) {
    SCOPED char *folder = files_is_folder(source) ? paths_real(source) : NULL;
    return folder ? memory_format("%s", paths_name(folder)) : paths_stem(source);
}

static bool run(Arguments *arguments, Error *error) {
    PackDestination destination;
    destination_init(&destination);
    Import import = {.hints = NO_HINTS, .destination = &destination};
    SourceHints *hints = &import.hints;
    StringList albedo = {0};
    const char *bounds = NULL;
    const Field options[] = {
        {"albedo", 0, "SOURCE", "Imagery for the ground's brightness; repeatable", .list = &albedo},
        {"bounds", 0, "W,S,E,N", "The outer edges, in degrees, of a file that does not say",
         .string = &bounds},
        {"scale", 0, "M", "Metres = value * scale + offset", .number = &hints->scale, .min = -1e6,
         .max = 1e6},
        {"offset", 0, "M", "See --scale", .number = &hints->offset, .min = -1e8, .max = 1e8},
        {"nodata", 0, "VALUE", "A stored value that marks gaps", .number = &hints->no_data, .min = -1e308,
         .max = 1e308},
        {"body", 0, "NAME", "The body of a file that does not say (default: moon)", .string = &hints->body},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, destination.table, NULL}, error)) return false;
    if (arguments->count + albedo.count == 0) return error_usage(error, "import needs SOURCE...");
    if (hints->scale == 0) return error_usage(error, "--scale cannot be 0");
    hints->has_bounds = bounds;
    if (bounds && !region_parse_bounds(bounds, &hints->bounds, error)) return false;
    import.names[LAYER_HEIGHTS] = (const char *const *)arguments->values;
    import.name_counts[LAYER_HEIGHTS] = arguments->count;
    import.names[LAYER_ALBEDO] = albedo.items;
    import.name_counts[LAYER_ALBEDO] = albedo.count;

    SCOPED char *name = name_of(arguments->count ? arguments->values[0] : albedo.items[0]);
    char *path = destination_path(&destination, name, error);
    import.path = path;
    const bool ok = path && import_run(&import, error);
    free(path);
    return ok;
}

const Subcommand import_command = {
    "import",
    "SOURCE...",
    "Build a pack from rasters or folders of them, and install it.\n"
    "PDS3, PDS4, ISIS, GeoTIFF, JPEG 2000 and the CGI Moon Kit need no options. A plain picture needs\n"
    "--bounds and --scale.",
    0,
    INT_MAX,
    run};
