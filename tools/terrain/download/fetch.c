#include "fetch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/progress.h"
#include "base/text.h"
#include "os/memory.h"
#include "os/paths.h"

typedef struct {
    Http http;
    const char *path;
    char *part_path;            /* what has arrived */
    char *version_path;         /* holds `version` and `total`, a line each */
    char version[HEADER_LIMIT]; /* the server's name for what has arrived; empty if it gives none */
    XXH3_state_t *digest;       /* of what has arrived, which stands in for an empty version */
    File *part;
    curl_off_t have, total; /* bytes; the total is -1 until it is known */
    curl_off_t from;        /* the first byte that this try asked for */
    bool receiving, announced;
    TryResult refusal; /* why receive() stopped the transfer; TRY_DONE if it did not */
    Progress progress;
    Error *error;
} Fetch;

static bool start_over(Fetch *fetch) {
    fetch->have = 0;
    XXH3_64bits_reset(fetch->digest);
    /* On the disk before a new version is recorded, or a power cut could pair that with the old bytes. */
    return file_resize(fetch->part, 0) && file_flush(fetch->part);
}

static TryResult disk_failed(const Fetch *fetch) {
    error_set(fetch->error, "%s: %s", fetch->part_path, strerror(errno));
    return TRY_FAILED;
}

static TryResult again_from_start(Fetch *fetch, const char *cause) {
    error_set(fetch->error, "%s: %s", fetch->http.url, cause);
    return start_over(fetch) ? TRY_LATER : disk_failed(fetch);
}

/* A server may ignore If-Range, so its answer must show that the part is of the version held. */
static TryResult accept_part(Fetch *fetch) {
    HttpRange range;
    if (!http_content_range(&fetch->http, &range) || range.first != fetch->from)
        return again_from_start(fetch, "the server sent the wrong part of the file");
    const curl_off_t total = range.total < 0 ? fetch->total : range.total;
    if (!fetch->from || strcmp(http_version(&fetch->http), fetch->version) != 0 ||
        (fetch->total >= 0 && total != fetch->total))
        return again_from_start(fetch, "the file may have changed since its first part arrived");
    fetch->have = fetch->from;
    fetch->total = total;
    return TRY_DONE;
}

static TryResult accept_whole(Fetch *fetch) {
    if (!start_over(fetch)) return disk_failed(fetch);
    snprintf(fetch->version, sizeof fetch->version, "%s", http_version(&fetch->http));
    curl_easy_getinfo(fetch->http.curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &fetch->total);
    SCOPED char *record = memory_format("%s\n%lld", fetch->version, (long long)fetch->total);
    return files_replace(fetch->version_path, record, strlen(record), fetch->error) ? TRY_DONE : TRY_FAILED;
}

/* Judges the headers and the first bytes of an answer. */
static TryResult begin_receiving(Fetch *fetch, const char *bytes, size_t size) {
    const bool resumed = http_status(&fetch->http) == HTTP_PARTIAL;
    TryResult result = http_refuse_web_page(&fetch->http, bytes, resumed ? 0 : size, fetch->error);
    if (result == TRY_DONE) result = resumed ? accept_part(fetch) : accept_whole(fetch);
    if (result != TRY_DONE) return result;
    if (!fetch->announced && fetch->total >= 0)
        fprintf(stderr, "%s is %.2f MB%s\n", paths_name(fetch->path), (double)fetch->total / 1e6,
                resumed ? "; resuming" : "");
    fetch->announced = fetch->receiving = true;
    return TRY_DONE;
}

static size_t receive(char *bytes, size_t one, size_t size, void *context) {
    Fetch *fetch = context;
    if (!fetch->receiving) fetch->refusal = begin_receiving(fetch, bytes, size);
    if (fetch->refusal == TRY_DONE && !file_write_at(fetch->part, bytes, one * size, fetch->have))
        fetch->refusal = disk_failed(fetch);
    if (fetch->refusal != TRY_DONE) return 0;
    fetch->have += (curl_off_t)size;
    XXH3_64bits_update(fetch->digest, bytes, size);
    if (fetch->total > 0) progress_update(&fetch->progress, (double)fetch->have / (double)fetch->total);
    return size;
}

static TryResult judge_failure(Fetch *fetch, CURLcode code) {
    if (code == CURLE_OK || code == CURLE_PARTIAL_FILE) {
        error_set(fetch->error, "%s: the file is short: only %lld bytes arrived", fetch->http.url,
                  (long long)fetch->have);
        return TRY_LATER;
    }
    const TryResult result = http_judge_failure(&fetch->http, code, fetch->error);
    if (http_status(&fetch->http) != HTTP_BAD_RANGE) return result;
    if (fetch->from < fetch->have) return again_from_start(fetch, "the file has become shorter");
    fetch->total = fetch->have; /* it may be whole, which the next try tells */
    return TRY_LATER;
}

/* Asks for the rest of the file, or for all of it if it has changed since or has no version. Of a whole
 * file it asks for the last byte, since only an answer with content need name its version. */
static TryResult try_once(Fetch *fetch) {
    fetch->from = *fetch->version && fetch->have ? fetch->have - (fetch->have == fetch->total) : 0;
    SCOPED char *range = memory_format("%lld-", (long long)fetch->from),
                *condition = memory_format("If-Range: %s", fetch->version);
    struct curl_slist *headers = fetch->from > 0 ? curl_slist_append(NULL, condition) : NULL;
    curl_easy_setopt(fetch->http.curl, CURLOPT_RANGE, fetch->from > 0 ? range : NULL);
    curl_easy_setopt(fetch->http.curl, CURLOPT_HTTPHEADER, headers);
    memset(fetch->http.headers, 0, sizeof fetch->http.headers);
    fetch->receiving = false;
    fetch->refusal = TRY_DONE;
    const CURLcode code = curl_easy_perform(fetch->http.curl);
    progress_end(&fetch->progress);
    curl_slist_free_all(headers);

    if (fetch->refusal != TRY_DONE) return fetch->refusal;
    return code == CURLE_OK && fetch->receiving && fetch->have >= fetch->total ? TRY_DONE
                                                                               : judge_failure(fetch, code);
}

static TryResult try_until_done(Fetch *fetch) {
    curl_off_t most = *fetch->version ? fetch->have : 0;
    for (int fruitless = 0;;) {
        const TryResult outcome = try_once(fetch);
        fruitless = fetch->have > most ? 1 : fruitless + 1;
        if (fetch->have > most) most = fetch->have;
        if (outcome != TRY_LATER) return outcome;
        if (fruitless == TRIES_WITHOUT_PROGRESS ||
            !http_pause(fetch->http.url, fruitless, http_wait_asked_s(&fetch->http), fetch->error))
            return TRY_FAILED;
    }
}

/* Takes up what an earlier run left, whole or not. */
static bool fetch_open(Fetch *fetch, const char *url, const char *path, CURLSH *connections, Error *error) {
    *fetch = (Fetch){.path = path,
                     memory_format("%s.part", path),
                     memory_format("%s.version", path),
                     .digest = XXH3_createState(),
                     .total = -1,
                     .progress = progress_begin("Downloading"),
                     .error = error};
    http_open(&fetch->http, url, connections, receive, fetch);
    XXH3_64bits_reset(fetch->digest);
    Error none;
    SCOPED char *record = files_read(fetch->version_path, 2 * HEADER_LIMIT, NULL, &none);
    char *rest = record;
    if (record) snprintf(fetch->version, sizeof fetch->version, "%s", text_split(&rest, "\n"));
    if (rest) fetch->total = strtoll(rest, NULL, 10);
    if (files_exist(path) && !files_rename(path, fetch->part_path)) return disk_failed(fetch) == TRY_DONE;
    fetch->part = file_update(fetch->part_path, error);
    if (fetch->part) fetch->have = file_size(fetch->part);
    return fetch->part != NULL;
}

static void fetch_close(Fetch *fetch) {
    if (fetch->part && fetch->have == 0) {
        files_remove(fetch->part_path);
        files_remove(fetch->version_path);
    }
    file_close(fetch->part);
    http_close(&fetch->http);
    XXH3_freeState(fetch->digest);
    free(fetch->version_path);
    free(fetch->part_path);
}

/* Differs between two versions of a whole file. */
static uint64_t identity_of(const Fetch *fetch) {
    return *fetch->version
               ? XXH3_64bits_withSeed(fetch->version, strlen(fetch->version), (uint64_t)fetch->have)
               : XXH3_64bits_digest(fetch->digest);
}

/* Goes round the files until all the others have been seen unchanged since the latest one to arrive. */
static bool fetch_until_settled(Fetch *fetches, int count, Error *error) {
    for (int turn = 0, settled = 0; settled < count; turn++) {
        Fetch *fetch = &fetches[turn % count];
        if (turn == MOST_ROUNDS * count)
            return error_set(error, "%s: the files keep changing on the server; try again later",
                             fetch->http.url);
        const uint64_t before = identity_of(fetch);
        if (try_until_done(fetch) != TRY_DONE) return false;
        fetch->total = fetch->have;
        settled = turn >= count && identity_of(fetch) == before ? settled + 1 : 1;
    }
    return true;
}

static TryResult give_name(const Fetch *fetch) {
    return file_flush(fetch->part) && files_rename(fetch->part_path, fetch->path) ? TRY_DONE
                                                                                  : disk_failed(fetch);
}

TryResult fetch_quietly(const char *url, const char *path, CURLSH *connections, Error *error) {
    Fetch fetch;
    const bool opened = fetch_open(&fetch, url, path, connections, error);
    fetch.announced = true;
    *fetch.version = '\0';
    TryResult result = opened ? try_until_done(&fetch) : TRY_FAILED;
    if (result == TRY_DONE) result = give_name(&fetch);
    fetch_close(&fetch);
    return result;
}

bool fetch_files(const FileList *urls, const FileList *paths, Error *error) {
    SCOPED Fetch *fetches = NEW(Fetch, urls->count);
    bool ok = true;
    int opened = 0;
    for (; ok && opened < urls->count; opened++)
        ok = fetch_open(&fetches[opened], urls->paths[opened], paths->paths[opened], NULL, error);
    ok = ok && fetch_until_settled(fetches, opened, error);
    for (Fetch *fetch = fetches; fetch < fetches + opened; fetch++) {
        ok = ok && give_name(fetch) == TRY_DONE;
        fetch_close(fetch);
    }
    return ok;
}

char *fetch_path_in(const char *folder, const char *url) {
    SCOPED char *plain = memory_format("%.*s", (int)strcspn(url, "?#"), url);
    const char *name = paths_name(plain);
    return memory_format("%s%s%s%s", folder, *paths_name(folder) ? "/" : "",
                         *name && *name != '.' ? "" : "file", name);
}

char *fetch_address(const char *url, const char *mirror) {
    return *mirror ? fetch_path_in(mirror, url) : memory_format("%s", url);
}
