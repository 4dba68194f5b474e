#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "download/around.h"
#include "download/fetch.h"
#include "import.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "sim/sites/places.h"
#include "terrain/pack/installed.h"
#include "terrain/products.h"

enum { GREATEST_RADIUS_KM = 500 };

static void list_product(const Product *product, bool json) {
    SCOPED char *installed = installed_find(product->name);
    if (json) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "name", product->name);
        cJSON_AddStringToObject(object, "about", product->about);
        cJSON_AddStringToObject(object, "body", product->body);
        cJSON_AddNumberToObject(object, "size_mb", product->size_mb);
        cJSON_AddStringToObject(object, "url", product->urls[0]);
        cJSON_AddBoolToObject(object, "installed", installed != NULL);
        json_print_line(object, stdout);
    } else {
        printf("%-10s %5.0f MB  %s%s\n", product->name, product->size_mb, product->about,
               installed ? " [installed]" : "");
    }
}

/* One download: of a product, or else of the ground around a place. */
typedef struct {
    const char *name;
    const Product *product;
    AroundRequest around;
    const PackDestination *destination;
} Download;

static bool fetch_product(const Product *product, const char *mirror, const char *folder, FileList *files,
                          Error *error) {
    SCOPED_LIST FileList urls = {0};
    fprintf(stderr, "Downloading %s, about %.0f MB: %s\n", product->name, product->size_mb, product->about);
    for (int i = 0; i < product->url_count; i++) {
        SCOPED char *path = fetch_path_in(folder, product->urls[i]),
                    *url = fetch_address(product->urls[i], mirror);
        files_list_add(files, path);
        files_list_add(&urls, url);
    }
    return fetch_files(&urls, files, error);
}

static bool fetch_around(const Download *download, FileList *files, Error *error) {
    const GeoCircle circle = download->around.circle;
    fprintf(stderr,
            "Downloading %s, about %.0f MB: the ground within %.3g km of %.4f,%.4f, and its skyline\n",
            download->name, ceil(products_around_mb(download->around.products, circle)),
            circle.arc_rad * SURVEYED_RADIUS_M / 1000, circle.centre.lat_deg, circle.centre.lon_deg);
    return around_fetch(&download->around, files, error);
}

static void empty_folder(const char *folder) {
    SCOPED_LIST FileList files = {0};
    files_list(folder, "", &files, &(Error){0});
    for (int i = 0; i < files.count; i++) files_remove(files.paths[i]);
}

/* The files stay for another try, unless they are what was wrong. */
static bool import_files(const Download *download, const FileList *files, const char *path, Error *error) {
    const Product *product = download->product;
    Import import = {
        .hints = NO_HINTS, .one_survey = !product, .destination = download->destination, .path = path};
    const Layer layer = product && product->albedo ? LAYER_ALBEDO : LAYER_HEIGHTS;
    import.names[layer] = (const char *const *)files->paths;
    import.name_counts[layer] = product ? 1 : files->count;
    import.hints.body = product ? product->body : SURVEYED_BODY;
    const bool ok = import_run(&import, error);
    if (ok || import.sources_at_fault) empty_folder(download->around.folder);
    return ok;
}

static bool install(Download download, Error *error) {
    SCOPED char *relative = memory_format("downloads/%s/", download.name),
                *folder = paths_user_data(relative);
    SCOPED char *lock_path = memory_format("%s../.%s.lock", folder, download.name),
                *path = destination_path(download.destination, download.name, error);
    SCOPED_LIST FileList files = {0};
    bool held;
    File *lock = path && files_make_parents(folder, error) ? file_lock(lock_path, &held, error) : NULL;
    if (!lock) return false;
    download.around.folder = folder;
    const bool ok =
        (download.product ? fetch_product(download.product, download.around.mirror, folder, &files, error)
                          : fetch_around(&download, &files, error)) &&
        import_files(&download, &files, path, error);
    files_remove(folder); /* if it is empty */
    file_close(lock);
    return ok;
}

static bool install_around(Download download, const char *text, double radius_km, Error *error) {
    Body body;
    TerrainOptions terrain;
    terrain_options_init(&terrain, false);
    SCOPED Sites *sites = body_load(&body, SURVEYED_BODY, error) ? sites_load(&body, error) : NULL;
    Place place;
    if (!sites) return false;
    if (!places_find(text, &body, sites, &terrain, &place, error)) return error_context(error, "--around");
    download.around.circle = survey_circle(place.place, place.size_m);
    if (radius_km > 0) download.around.circle.arc_rad = 1000 * radius_km / SURVEYED_RADIUS_M;
    const bool point = geo_parse(text, &(LatLon){0}, &(Error){0});
    SCOPED char *name = survey_pack_name(point ? "" : place.name, place.place);
    download.name = name;
    return install(download, error);
}

static bool unknown_product(const Products *products, const char *name, Error *error) {
    Spelling spelling = {.word = name};
    for (int i = 0; i < products->count; i++) spelling_offer(&spelling, products->items[i].name);
    if (spelling_is_close(&spelling))
        return error_usage(error, "no product is named '%s'; did you mean '%s'?", name, spelling.nearest);
    return error_usage(error, "no product is named '%s'; --list shows them", name);
}

static bool install_product(Download download, const char *name, Error *error) {
    download.product = products_find(download.around.products, name);
    if (!download.product) return unknown_product(download.around.products, name, error);
    download.name = download.product->name;
    return install(download, error);
}

static bool run(Arguments *arguments, Error *error) {
    PackDestination destination;
    destination_init(&destination);
    Products products;
    Download download = {.around = {&products, products.mirror}, &destination};
    bool list = false;
    const char *around = NULL;
    double radius_km = 0;
    const Field options[] = {
        {"list", .help = "Show the products, without using the network", .flag = &list},
        {"around", 0, "PLACE",
         "Instead of NAME: the Moon's 59 m heights at LAT,LON, a pad or a named feature", .string = &around},
        {"radius", 0, "KM", "How far around (default: all of the place, from 30 to 100)",
         .number = &radius_km, .min = 0.1, .max = GREATEST_RADIUS_KM},
        {"mirror", 0, "URL", "Fetch the same files from this folder instead",
         .string = &download.around.mirror},
        {"read-through", .help = "If the server ignores byte ranges, read its files from the start",
         .flag = &download.around.read_through},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, destination.table, NULL}, error)) return false;
    if (list + arguments->count + (around != NULL) != 1)
        return error_usage(error, "download needs either NAME, --around PLACE or --list");
    if (radius_km > 0 && !around) return error_usage(error, "--radius needs --around PLACE");
    if (!products_load(&products, error)) return false;
    for (int i = 0; list && i < products.count; i++) list_product(&products.items[i], destination.json);
    const bool ok = list || (around ? install_around(download, around, radius_km, error)
                                    : install_product(download, arguments->values[0], error));
    free(products.items);
    return ok;
}

const Subcommand download_command = {"download",
                                     "NAME",
                                     "Fetch a NASA product, or the ground --around a place, and import it.\n"
                                     "An interrupted download goes on where it stopped.",
                                     0,
                                     1,
                                     run};
