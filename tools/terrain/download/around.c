#include "around.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "crop.h"
#include "fetch.h"
#include "gdal_setup.h"
#include "os/memory.h"
#include "os/paths.h"
#include "ranges.h"
#include "source/unpacked.h"

enum { LABEL_LIMIT = 1 << 20 };

/* One label and its image. */
typedef struct {
    const GlobalSurvey *survey;
    char *label_url, *label_path;
    uint64_t label_hash;
    Crop crop;
} SurveyFile;

typedef struct {
    const AroundRequest *request;
    SurveyFile *files;
    int count;
    RangeClient client;
} AroundFetch;

/* A new string. The extension takes the letter case of the one that it replaces. */
static char *with_extension(const char *path, const char *extension) {
    const char *old = paths_extension(path);
    char *result = memory_format("%.*s%s", (int)(old - path), path, extension);
    for (char *at = result + (old - path); *old && isupper((unsigned char)old[1]) && *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return result;
}

static void list_files(AroundFetch *fetch) {
    const AroundRequest *request = fetch->request;
    for (int i = 0; i < request->products->survey_count; i++) {
        const GlobalSurvey *survey = &request->products->surveys[i];
        SCOPED_LIST FileList urls = {0};
        survey_list_labels(survey, request->circle, &urls);
        fetch->files =
            memory_resize(fetch->files, (size_t)fetch->count + (size_t)urls.count + 1, sizeof *fetch->files);
        for (int j = 0; j < urls.count; j++)
            fetch->files[fetch->count++] = (SurveyFile){survey, fetch_address(urls.paths[j], request->mirror),
                                                        fetch_path_in(request->folder, urls.paths[j])};
    }
}

static TryResult fetch_label(const AroundFetch *fetch, SurveyFile *file, Error *error) {
    const TryResult result =
        fetch_quietly(file->label_url, file->label_path, fetch->client.connections, error);
    if (result != TRY_DONE) return result;
    size_t size;
    SCOPED char *text = files_read(file->label_path, LABEL_LIMIT, &size, error);
    if (text) file->label_hash = XXH3_64bits(text, size);
    return text ? TRY_DONE : TRY_FAILED;
}

/* Whether the download can go on. A file that it does without has no rows. */
static bool can_go_on(SurveyFile *file, TryResult result, const Error *error) {
    if (result != TRY_MISSING || !file->survey->surround) return result == TRY_DONE;
    fprintf(stderr, "%s; going on without the coarser surround\n", error->message);
    crop_free(&file->crop);
    return true;
}

static TryResult plan_file(AroundFetch *fetch, SurveyFile *file, Error *error) {
    crop_free(&file->crop);
    const TryResult result = fetch_label(fetch, file, error);
    if (result != TRY_DONE) return result;
    SCOPED char *image = with_extension(file->label_path, ".img"), *rows = with_extension(image, ".rows");
    if (!files_replace(image, "", 0, error) ||
        !crop_plan(&file->crop, file->label_path, file->survey, fetch->request->circle, paths_name(rows),
                   error) ||
        !pieces_open(&file->crop.rows, rows, error))
        return TRY_FAILED;
    fetch->client.all_bytes += file->crop.rows.bytes;
    return TRY_DONE;
}

static TryResult fetch_rows(AroundFetch *fetch, SurveyFile *file, Error *error) {
    Crop *crop = &file->crop;
    if (!crop->rows.count) return TRY_DONE;
    SCOPED char *url = with_extension(file->label_url, ".img");
    const TryResult result =
        ranges_fetch(&fetch->client, url, crop->image_bytes, file->label_hash, &crop->rows, error);
    progress_end(&fetch->client.progress);
    return result;
}

/* TRY_LATER if a label has changed by the time that the rows are here. */
static TryResult fetch_once(AroundFetch *fetch, Error *error) {
    SurveyFile *const end = fetch->files + fetch->count;
    RangeClient *client = &fetch->client;
    client->all_bytes = client->done_bytes = 0;
    for (SurveyFile *file = fetch->files; file < end; file++)
        if (!can_go_on(file, plan_file(fetch, file, error), error)) return TRY_FAILED;
    for (const SurveyFile *file = fetch->files; file < end; file++) {
        SCOPED char *name = paths_stem(file->label_path);
        if (file->crop.rows.count)
            fprintf(stderr, "%s: %.2f MB of its %.0f MB\n", name, (double)file->crop.rows.bytes / 1e6,
                    (double)file->crop.image_bytes / 1e6);
    }
    if (fetch->count && !client->ranges_per_request) ranges_ask_server(client, fetch->files->label_url);
    client->progress = progress_begin("Downloading");
    for (SurveyFile *file = fetch->files; file < end; file++)
        if (!can_go_on(file, fetch_rows(fetch, file, error), error)) return TRY_FAILED;
    for (SurveyFile *file = fetch->files; file < end; file++) {
        const uint64_t before = file->label_hash;
        if (file->crop.rows.count && fetch_label(fetch, file, error) != TRY_DONE) return TRY_FAILED;
        if (file->label_hash == before) continue;
        error_set(error, "%s: the files keep changing on the server; try again later", file->label_url);
        return TRY_LATER;
    }
    return TRY_DONE;
}

static bool write_rasters(const AroundFetch *fetch, FileList *rasters, Error *error) {
    bool fine = false;
    for (const SurveyFile *file = fetch->files; file < fetch->files + fetch->count; file++) {
        if (!file->crop.rows.count) continue;
        SCOPED char *path = with_extension(file->label_path, ".vrt");
        if (!files_replace(path, file->crop.vrt, strlen(file->crop.vrt), error)) return false;
        files_list_add(rasters, path);
        fine |= !file->survey->surround;
    }
    return fine || error_set(error, "by their labels, no survey of downloads.ini covers that place");
}

bool around_fetch(const AroundRequest *request, FileList *rasters, Error *error) {
    gdal_setup();
    unpacked_install();
    AroundFetch fetch = {request, .client = {http_connections(), .read_through = request->read_through}};
    list_files(&fetch);
    TryResult result = TRY_LATER;
    for (int round = 0; result == TRY_LATER && round < MOST_ROUNDS; round++)
        result = fetch_once(&fetch, error);
    const bool ok = result == TRY_DONE && write_rasters(&fetch, rasters, error);
    for (SurveyFile *file = fetch.files; file < fetch.files + fetch.count; file++) {
        crop_free(&file->crop);
        free(file->label_url);
        free(file->label_path);
    }
    free(fetch.files);
    curl_share_cleanup(fetch.client.connections);
    return ok;
}
