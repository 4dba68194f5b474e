
#include "base/number.h"
#include "import.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "projection.h"
#include "region.h"
#include "source/unpacked.h"

/* A folder such as "." is named by where it really is. */
static char *name_of(const char *source) {
    SCOPED char *folder = files_is_folder(source) ? paths_real(source) : NULL;
    if (folder) return memory_format("%s", paths_name(folder));
    SCOPED char *plain = unpacked_path(source), *stem = paths_stem(plain);
    const bool twice = unpacked_is_archive(source) && *paths_extension(stem) &&
                       words_index(".tar|.tif|.img|.hgt|.asc", paths_extension(stem)) >= 0;
    return twice ? paths_stem(stem) : memory_format("%s", stem);
}

/* A projected --crs takes them in its own units. */
static bool parse_bounds(const char *text, SourceHints *hints, Error *error) {
    hints->has_bounds = true;
    const bool in_degrees = region_parse_bounds(text, &hints->bounds, error);
    if (!hints->system || !OSRIsProjected(hints->system)) return in_degrees;
    double edges[4];
    if (in_degrees || !number_parse_list(text, ',', edges, 4) || edges[0] >= edges[2] || edges[1] >= edges[3])
        return error_usage(error,
                           "with a projected --crs, --bounds takes LEFT,BOTTOM,RIGHT,TOP in the map's units, "
                           "not '%s'; for degrees, leave out --crs",
                           text);
    hints->bounds = (GeoBounds){edges[0], edges[1], edges[2], edges[3]};
    return true;
}

static bool import_to(Import *import, const char *first_source, Error *error) {
    SCOPED char *name = name_of(first_source), *path = destination_path(import->destination, name, error);
    import->path = path;
    return path && import_run(import, error);
}

static bool run(Arguments *arguments, Error *error) {
    PackDestination destination;
    destination_init(&destination);
    Import import = {.hints = NO_HINTS, .destination = &destination};
    SourceHints *hints = &import.hints;
    StringList albedo = {0};
    const char *bounds = NULL, *crs = NULL, *size = NULL;
    const Field options[] = {
        {"albedo", 0, "SOURCE", "Imagery for the ground's brightness; repeatable", .list = &albedo},
        {"bounds", 0, "W,S,E,N", "The outer edges, in degrees, of a file that does not say",
         .string = &bounds},
        {"crs", 0, "CRS",
         "The coordinate system, in place of the file's: a body's name, or any that GDAL knows",
         .string = &crs},
        {"scale", 0, "M", "Metres = value * scale + offset", .number = &hints->scale, .min = -1e6,
         .max = 1e6},
        {"offset", 0, "M", "See --scale", .number = &hints->offset, .min = -1e8, .max = 1e8},
        {"nodata", 0, "VALUE", "A stored value that marks gaps", .number = &hints->no_data, .min = -1e308,
         .max = 1e308},
        {"body", 0, "NAME", "The body of a file that does not say (default: moon)", .string = &hints->body},
        {"band", 0, "N", "The band or variable that holds the heights, by number or name",
         .string = &hints->band},
        {"size", 0, "WxH", "The size of a file of bare pixels (default: square)", .string = &size},
        {"type", 0, "TYPE", "Their type, such as uint16, float32 or int16be", .string = &hints->raw_type},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, destination.table, NULL}, error)) return false;
    if (arguments->count + albedo.count == 0) return error_usage(error, "import needs SOURCE...");
    if (hints->scale == 0) return error_usage(error, "--scale cannot be 0");
    if (size && !options_size(size, INT_MAX, &hints->raw_width, &hints->raw_height, error)) return false;
    import.names[LAYER_HEIGHTS] = (const char *const *)arguments->values;
    import.name_counts[LAYER_HEIGHTS] = arguments->count;
    import.names[LAYER_ALBEDO] = albedo.items;
    import.name_counts[LAYER_ALBEDO] = albedo.count;

    gdal_setup();
    if (crs && !(hints->system = projection_parse_crs(crs, error))) return false;
    const bool ok = (!bounds || parse_bounds(bounds, hints, error)) &&
                    import_to(&import, arguments->count ? arguments->values[0] : albedo.items[0], error);
    if (hints->system) OSRRelease(hints->system);
    return ok;
}

const Subcommand import_command = {
    "import",
    "SOURCE...",
    "Build a pack from rasters, or folders or archives of them, and install it.\n"
    "PDS3, PDS4, ISIS, GeoTIFF, JPEG 2000 and the CGI Moon Kit need no options. A plain picture needs\n"
    "--bounds and --scale.",
    0,
    INT_MAX,
    run};
