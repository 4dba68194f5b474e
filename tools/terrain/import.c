#include "import.h"

#include <stdlib.h>

#include "join.h"
#include "math/scalar.h"
#include "mosaic.h"
#include "os/memory.h"
#include "source/files.h"
#include "source/unpacked.h"

typedef struct {
    FileList files[LAYER_COUNT];
    bool *in_folder; /* for each of the heights */
} SourceFiles;

static bool find_files(const Import *import, SourceFiles *found, Error *error) {
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        for (int i = 0; i < import->name_counts[layer]; i++) {
            const char *name = import->names[layer][i];
            FileList *files = &found->files[layer];
            const int first = files->count;
            if (!files_check_distinct(import->path, name, error))
                return error_set(error, "%s: the pack would overwrite its own source", import->path);
            if (!source_files_add(files, name, error)) return false;
            if (layer != LAYER_HEIGHTS) continue;
            found->in_folder = memory_resize(found->in_folder, (size_t)files->count, sizeof(bool));
            for (int file = first; file < files->count; file++)
                found->in_folder[file] = unpacked_is_folder(name);
        }
    return true;
}

static bool open_sources(const Import *import, SourceSet *sources, Error *error) {
    SourceFiles found = {0};
    bool ok = find_files(import, &found, error);
    source_set_init(sources, found.files[LAYER_HEIGHTS].count + found.files[LAYER_ALBEDO].count);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (int i = 0; ok && i < found.files[layer].count; i++) {
            RasterSource *source =
                source_open(sources, found.files[layer].paths[i], layer, &import->hints, import->path, error);
            ok = source;
            if (ok && layer == LAYER_HEIGHTS) source->in_folder = found.in_folder[i];
        }
        files_list_free(&found.files[layer]);
    }
    free(found.in_folder);
    return ok;
}

/* --bounds is for the files that do not say where they lie or, if all do, for all. Imagery that names no
 * body belongs to that of the heights. */
static bool place_and_measure(SourceHints hints, SourceSet *sources, Error *error) {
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
    return source_set_check(sources, error);
}

/* Each thread holds about 10 MB of pixels, and they read the sources one at a time. */
enum { MOST_USEFUL_THREADS = 16 };

static bool build(const Import *import, const SourceSet *sources, FILE *stream, Error *error) {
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
    SheetPair pair;
    const bool joined = ok && import->one_survey && count > 1 && join_suits(&sheets[0], &sheets[1]);
    if (joined) {
        pair = (SheetPair){sheets[0], sheets[1]};
        sheets[1] = join_sheets(&pair);
    }
    const PackWorld world = pack_world_of(&sources->items[0].body);
    Progress progress = progress_begin("Importing");
    ok = ok && pack_build(import->path, &world, sheets + joined, count - joined, pool, &progress, error);
    progress_end(&progress);
    for (int i = 0; i < count; i++) mosaic_destroy(mosaics[i]);
    free(taken);
    free(mosaics);
    pool_destroy(pool);
    return ok;
}

static void print_height_range(const SourceSet *sources, FILE *stream) {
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
    unpacked_install();
    FILE *stream = import->destination->json ? stderr : stdout;
    SourceSet sources;
    const bool opened = open_sources(import, &sources, error);
    const bool ok =
        opened && place_and_measure(import->hints, &sources, error) && build(import, &sources, stream, error);
    if (ok) print_height_range(&sources, stream);
    import->sources_at_fault = !opened;
    for (int i = 0; i < sources.count; i++) import->sources_at_fault |= sources.items[i].unreadable;
    source_set_close(&sources);
    PackOffset offset;
    return ok && pack_offset_measure(import->path, &offset, error) &&
           destination_report(import->destination, import->path, &offset, error);
}
