#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "fetch.h"
#include "import.h"
#include "os/memory.h"
#include "os/paths.h"
#include "terrain/pack/installed.h"
#include "terrain/products.h"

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

/* The last part of the address, without its query. */
static char *path_in(const char *folder, const char *url) {
    SCOPED char *plain = memory_format("%.*s", (int)strcspn(url, "?#"), url);
    const char *name = paths_name(plain);
    return memory_format("%s%s%s", folder, *name && *name != '.' ? "" : "file", name);
}

static bool fetch_product(const Product *product, const char *mirror, const char *folder, FileList *files,
                          Error *error) {
    SCOPED_LIST FileList urls = {0};
    for (int i = 0; i < product->url_count; i++) {
        SCOPED char *path = path_in(folder, product->urls[i]);
        SCOPED char *url =
            mirror ? memory_format("%s%s%s", mirror, *paths_name(mirror) ? "/" : "", paths_name(path))
                   : memory_format("%s", product->urls[i]);
        files_list_add(files, path);
        files_list_add(&urls, url);
    }
    return fetch_files(&urls, files, error);
}

/* The files stay for another try, unless they are what was wrong. */
static bool import_product(const Product *product, const FileList *files, const PackDestination *destination,
                           const char *path, Error *error) {
    Import import = {.hints = NO_HINTS, .destination = destination, .path = path};
    const Layer layer = product->albedo ? LAYER_ALBEDO : LAYER_HEIGHTS;
    import.names[layer] = (const char *const *)files->paths;
    import.name_counts[layer] = 1;
    import.hints.body = product->body;
    const bool ok = import_run(&import, error);
    if (ok || import.sources_at_fault) fetch_discard(files);
    return ok;
}

static bool download(const Product *product, const char *mirror, const PackDestination *destination,
                     Error *error) {
    SCOPED char *relative = memory_format("downloads/%s/", product->name),
                *folder = paths_user_data(relative);
    SCOPED char *lock_path = memory_format("%s../.%s.lock", folder, product->name),
                *path = destination_path(destination, product->name, error);
    SCOPED_LIST FileList files = {0};
    bool held;
    File *lock = path && files_make_parents(folder, error) ? file_lock(lock_path, &held, error) : NULL;
    if (lock)
        fprintf(stderr, "Downloading %s, about %.0f MB: %s\n", product->name, product->size_mb,
                product->about);
    const bool ok = lock && fetch_product(product, mirror, folder, &files, error) &&
                    import_product(product, &files, destination, path, error);
    if (lock) remove(folder); /* if it is empty */
    file_close(lock);
    return ok;
}

static bool unknown_product(const Products *products, const char *name, Error *error) {
    Spelling spelling = {.word = name};
    for (int i = 0; i < products->count; i++) spelling_offer(&spelling, products->items[i].name);
    if (spelling_is_close(&spelling))
        return error_usage(error, "no product is named '%s'; did you mean '%s'?", name, spelling.nearest);
    return error_usage(error, "no product is named '%s'; --list shows them", name);
}

static bool run(Arguments *arguments, Error *error) {
    PackDestination destination;
    destination_init(&destination);
    bool list = false;
    const char *mirror = NULL;
    const Field options[] = {
        {"list", .help = "Show the products, without using the network", .flag = &list},
        {"mirror", 0, "URL", "Fetch the same files from this folder instead", .string = &mirror},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, destination.table, NULL}, error)) return false;
    if (list == (arguments->count > 0)) return error_usage(error, "download needs either NAME or --list");
    Products products;
    if (!products_load(&products, error)) return false;
    for (int i = 0; list && i < products.count; i++) list_product(&products.items[i], destination.json);
    const Product *product = list ? NULL : products_find(&products, arguments->values[0]);
    const bool ok = list || (product ? download(product, mirror, &destination, error)
                                     : unknown_product(&products, arguments->values[0], error));
    free(products.items);
    return ok;
}

const Subcommand download_command = {
    "download",
    "NAME",
    "Fetch a NASA product and import it.\nAn interrupted download goes on where it stopped.",
    0,
    1,
    run};
