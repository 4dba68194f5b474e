#include "import.h"

#include <cpl_string.h>
#include <stdlib.h>
#include <string.h>

#include "math/scalar.h"
#include "mosaic.h"
#include "os/memory.h"
#include "os/paths.h"
#include "source_files.h"

typedef struct {
    RasterSource *items;
    int count;
} Sources;

static bool is_same_file(const char *a, const char *b) {
    SCOPED char *first = paths_real(a), *second = paths_real(b);
    return !strcmp(first, second);
}

/* Even --force must not destroy what is being imported. */
static bool spares_source(const RasterSource *source, const char *output, Error *error) {
    char **files = GDALGetFileList(source->dataset);
    bool spared = true;
    for (int i = 0; files && files[i]; i++) spared &= !is_same_file(files[i], output);
    CSLDestroy(files);
    return spared || error_set(error, "%s: the pack would overwrite its own source", output);
}

static bool open_sources(const Import *import, Sources *sources, Error *error) {
    FileList files[LAYER_COUNT] = {0};
    bool ok = true;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        for (int i = 0; ok && i < import->name_counts[layer]; i++)
            ok = source_files_add(&files[layer], import->names[layer][i], error);
    sources->items = NEW(RasterSource, files[LAYER_HEIGHTS].count + files[LAYER_ALBEDO].count);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (int i = 0; ok && i < files[layer].count; i++) {
            RasterSource *source = &sources->items[sources->count++];
            ok = source_open(source, files[layer].paths[i], layer, error) &&
                 spares_source(source, import->path, error);
        }
        files_list_free(&files[layer]);
    }
    return ok;
}

/* --bounds is for the files that do not say where they lie or, if all do, for all. Imagery that names no
 * body belongs to that of the heights. */
static bool place_and_measure(SourceHints hints, const Sources *sources, Error *error) {
    bool all_placed = true;
    for (int i = 0; i < sources->count; i++) all_placed &= source_is_georeferenced(&sources->items[i]);
    for (int i = 0; i < sources->count; i++) {
        RasterSource *source = &sources->items[i];
        const bool use_bounds = hints.has_bounds && (all_placed || !source_is_georeferenced(source)) &&
                                !(source->moon_kit && sources->count > 1);
        if (!source_place(source, &hints, use_bounds, error) || !source_measure(source, &hints, error))
            return false;
        hints.body = sources->items[0].body.name;
    }
    return true;
}

/* Each thread holds about 10 MB of pixels, and they read the sources one at a time. */
enum { MOST_USEFUL_THREADS = 16 };

static bool build(const Import *import, const Sources *sources, FILE *stream, Error *error) {
    const int threads = import->destination->threads;
    Pool *pool = pool_create(threads ? threads : min_int(pool_threads_for(0), MOST_USEFUL_THREADS));
    Mosaic **mosaics = NEW(Mosaic *, sources->count);
    SCOPED SheetSpec *sheets = NEW(SheetSpec, sources->count);
    bool *taken = NEW(bool, sources->count), ok = true;
    int count = 0;
    for (int i = 0; ok && i < sources->count; i++) {
        if (taken[i]) continue;
        Mosaic *mosaic = mosaics[count] =
            mosaic_create(sources->items, taken, sources->count, pool_threads(pool), error);
        ok = mosaic;
        if (ok) sheets[count++] = mosaic_sheet(mosaic);
        if (ok) mosaic_describe(mosaic, stream);
    }
    fflush(stream);
    const PackWorld world = pack_world_of(&sources->items[0].body);
    Progress progress = progress_begin("Importing");
    ok = ok && pack_build(import->path, &world, sheets, count, pool, &progress, error);
    progress_end(&progress);
    for (int i = 0; i < count; i++) mosaic_destroy(mosaics[i]);
    free(taken);
    free(mosaics);
    pool_destroy(pool);
    return ok;
}

static void print_height_range(const Sources *sources, FILE *stream) {
    double lowest_m = INFINITY, highest_m = -INFINITY;
    for (const RasterSource *source = sources->items; source < sources->items + sources->count; source++) {
        if (source->layer != LAYER_HEIGHTS) continue;
        lowest_m = fmin(lowest_m, source->lowest);
        highest_m = fmax(highest_m, source->highest);
    }
    if (lowest_m <= highest_m) fprintf(stream, "Heights range from %.1f to %.1f m\n", lowest_m, highest_m);
}

bool import_run(Import *import, Error *error) {
    gdal_setup();
    FILE *stream = import->destination->json ? stderr : stdout;
    Sources sources = {0};
    const bool opened = open_sources(import, &sources, error);
    const bool ok =
        opened && place_and_measure(import->hints, &sources, error) && build(import, &sources, stream, error);
    if (ok) print_height_range(&sources, stream);
    import->sources_at_fault = !opened;
    for (int i = 0; i < sources.count; i++) {
        import->sources_at_fault |= sources.items[i].unreadable;
        source_close(&sources.items[i]);
    }
    free(sources.items);
    return ok && destination_report(import->destination, import->path, error);
}
