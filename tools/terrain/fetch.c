#include "fetch.h"

#include <curl/curl.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

#include "base/number.h"
#include "base/progress.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { TRIES_WITHOUT_PROGRESS = 5, MAX_REDIRECTS = 10, STALL_S = 30, LONGEST_WAIT_S = 600 };
enum { HEADER_LIMIT = 256, MOST_ROUNDS = 4 };
enum {
    HTTP_PARTIAL = 206,
    HTTP_TIMEOUT = 408,
    HTTP_BAD_RANGE = 416,
    HTTP_TOO_MANY = 429,
    HTTP_SERVER_ERROR = 500
};
static const double FIRST_PAUSE_S = 0.5;

typedef enum { TRY_DONE, TRY_AGAIN, TRY_FAILED } TryResult;

/* The headers that matter, from the latest answer. */
typedef enum { CONTENT_TYPE, CONTENT_RANGE, ETAG, LAST_MODIFIED, DATE, RETRY_AFTER, HEADER_COUNT } HttpHeader;
static const char *const HEADER_NAMES[HEADER_COUNT] = {
    "Content-Type:", "Content-Range:", "ETag:", "Last-Modified:", "Date:", "Retry-After:"};

typedef struct {
    const char *url, *path;
    char *part_path;            /* what has arrived */
    char *version_path;         /* holds `version` and `total`, a line each */
    char version[HEADER_LIMIT]; /* the server's name for what has arrived; empty if it gives none */
    XXH3_state_t *digest;       /* of what has arrived, which stands in for an empty version */
    CURL *curl;
    char headers[HEADER_COUNT][HEADER_LIMIT];
    File *part;
    curl_off_t have, total; /* bytes; the total is -1 until it is known */
    curl_off_t from;        /* the first byte that this try asked for */
    bool receiving, announced;
    TryResult refusal; /* why receive() stopped the transfer; TRY_DONE if it did not */
    Progress progress;
    Error *error;
} Fetch;

static size_t receive_header(char *bytes, size_t one, size_t size, void *context) {
    Fetch *fetch = context;
    char line[HEADER_LIMIT];
    snprintf(line, sizeof line, "%.*s", (int)size, bytes);
    line[strcspn(line, "\r\n")] = '\0';
    if (!strncmp(line, "HTTP/", 5)) memset(fetch->headers, 0, sizeof fetch->headers);
    for (HttpHeader header = 0; header < HEADER_COUNT; header++) {
        const size_t length = strlen(HEADER_NAMES[header]);
        if (!strncasecmp(line, HEADER_NAMES[header], length))
            snprintf(fetch->headers[header], HEADER_LIMIT, "%s",
                     line + length + strspn(line + length, " \t"));
    }
    return one * size;
}

static long status_of(const Fetch *fetch) {
    long status = 0;
    curl_easy_getinfo(fetch->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static bool is_web_page(const Fetch *fetch, const char *bytes, size_t size) {
    char start[256] = "";
    memcpy(start, bytes, size < sizeof start ? size : sizeof start - 1);
    const char *text = start + strspn(start, " \t\r\n\xef\xbb\xbf");
    return text_starts_with(fetch->headers[CONTENT_TYPE], "text/html") ||
           text_starts_with(text, "<!doctype html") || text_starts_with(text, "<html");
}

/* When the server answered, by its own clock if it says. */
static time_t answer_time(const Fetch *fetch) {
    const time_t date = curl_getdate(fetch->headers[DATE], NULL);
    return date < 0 ? time(NULL) : date;
}

/* A strong validator (RFC 9110, 8.8): a file that was changed this very second may change again in it. */
static const char *version_answered(const Fetch *fetch) {
    if (*fetch->headers[ETAG] == '"') return fetch->headers[ETAG];
    const time_t modified = curl_getdate(fetch->headers[LAST_MODIFIED], NULL);
    return modified >= 0 && modified < answer_time(fetch) ? fetch->headers[LAST_MODIFIED] : "";
}

/* Retry-After holds seconds or a date. 0 or less if it asks for no wait. */
static double wait_asked_s(const Fetch *fetch) {
    const char *text = fetch->headers[RETRY_AFTER];
    double wait_s;
    return number_parse(text, &wait_s) ? wait_s : difftime(curl_getdate(text, NULL), answer_time(fetch));
}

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
    error_set(fetch->error, "%s: %s", fetch->url, cause);
    return start_over(fetch) ? TRY_AGAIN : disk_failed(fetch);
}

/* A server may ignore If-Range, so its answer must show that the part is of the version held. */
static TryResult accept_part(Fetch *fetch) {
    const char *range = fetch->headers[CONTENT_RANGE], *slash = strchr(range, '/');
    if (!slash || strtoll(range + strcspn(range, "0123456789"), NULL, 10) != fetch->from)
        return again_from_start(fetch, "the server sent the wrong part of the file");
    const curl_off_t total = slash[1] == '*' ? fetch->total : strtoll(slash + 1, NULL, 10);
    if (!fetch->from || strcmp(version_answered(fetch), fetch->version) != 0 ||
        (fetch->total >= 0 && total != fetch->total))
        return again_from_start(fetch, "the file may have changed since its first part arrived");
    fetch->have = fetch->from;
    fetch->total = total;
    return TRY_DONE;
}

static TryResult accept_whole(Fetch *fetch) {
    if (!start_over(fetch)) return disk_failed(fetch);
    snprintf(fetch->version, sizeof fetch->version, "%s", version_answered(fetch));
    curl_easy_getinfo(fetch->curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &fetch->total);
    SCOPED char *record = memory_format("%s\n%lld", fetch->version, (long long)fetch->total);
    return files_replace(fetch->version_path, record, strlen(record), fetch->error) ? TRY_DONE : TRY_FAILED;
}

/* Judges the headers and the first bytes of an answer. */
static TryResult begin_receiving(Fetch *fetch, const char *bytes, size_t size) {
    const bool resumed = status_of(fetch) == HTTP_PARTIAL;
    if (is_web_page(fetch, bytes, resumed ? 0 : size)) {
        error_set(fetch->error, "%s: the server sent a web page, such as an error page, instead of the file",
                  fetch->url);
        return TRY_FAILED;
    }
    const TryResult result = resumed ? accept_part(fetch) : accept_whole(fetch);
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
    const long status = status_of(fetch);
    if (code == CURLE_HTTP_RETURNED_ERROR) {
        error_set(fetch->error, "%s: the server answered with HTTP status %ld", fetch->url, status);
        if (status == HTTP_BAD_RANGE) {
            if (fetch->from < fetch->have) return again_from_start(fetch, "the file has become shorter");
            fetch->total = fetch->have; /* it may be whole, which the next try tells */
            return TRY_AGAIN;
        }
        return status >= HTTP_SERVER_ERROR || status == HTTP_TIMEOUT || status == HTTP_TOO_MANY ? TRY_AGAIN
                                                                                                : TRY_FAILED;
    }
    if (code == CURLE_OK || code == CURLE_PARTIAL_FILE) {
        error_set(fetch->error, "%s: the file is short: only %lld bytes arrived", fetch->url,
                  (long long)fetch->have);
        return TRY_AGAIN;
    }
    error_set(fetch->error, "%s: %s", fetch->url, curl_easy_strerror(code));
    const bool lasting = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_TOO_MANY_REDIRECTS ||
                         code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_URL_MALFORMAT;
    return lasting ? TRY_FAILED : TRY_AGAIN;
}

/* Asks for the rest of the file, or for all of it if it has changed since or has no version. Of a whole
 * file it asks for the last byte, since only an answer with content need name its version. */
static TryResult try_once(Fetch *fetch) {
    fetch->from = *fetch->version && fetch->have ? fetch->have - (fetch->have == fetch->total) : 0;
    SCOPED char *range = memory_format("%lld-", (long long)fetch->from),
                *condition = memory_format("If-Range: %s", fetch->version);
    struct curl_slist *headers = fetch->from > 0 ? curl_slist_append(NULL, condition) : NULL;
    curl_easy_setopt(fetch->curl, CURLOPT_RANGE, fetch->from > 0 ? range : NULL);
    curl_easy_setopt(fetch->curl, CURLOPT_HTTPHEADER, headers);
    memset(fetch->headers, 0, sizeof fetch->headers);
    fetch->receiving = false;
    fetch->refusal = TRY_DONE;
    const CURLcode code = curl_easy_perform(fetch->curl);
    progress_end(&fetch->progress);
    curl_slist_free_all(headers);

    if (fetch->refusal != TRY_DONE) return fetch->refusal;
    return code == CURLE_OK && fetch->receiving && fetch->have >= fetch->total ? TRY_DONE
                                                                               : judge_failure(fetch, code);
}

static bool try_until_done(Fetch *fetch) {
    curl_off_t most = *fetch->version ? fetch->have : 0;
    for (int fruitless = 0;;) {
        const TryResult outcome = try_once(fetch);
        fruitless = fetch->have > most ? 1 : fruitless + 1;
        if (fetch->have > most) most = fetch->have;
        if (outcome != TRY_AGAIN || fruitless == TRIES_WITHOUT_PROGRESS) return outcome == TRY_DONE;
        const double pause_s = fmax(FIRST_PAUSE_S * (1 << (fruitless - 1)), wait_asked_s(fetch));
        if (pause_s > LONGEST_WAIT_S)
            return error_set(
                fetch->error,
                "%s: the server asks for a wait of %.0f minutes, and the limit is %d; try again then",
                fetch->url, ceil(pause_s / 60), LONGEST_WAIT_S / 60);
        fprintf(stderr, "%s; trying again in %g s\n", fetch->error->message, pause_s);
        clock_sleep_s(pause_s);
    }
}

static void configure(Fetch *fetch) {
    CURL *curl = fetch->curl;
    curl_easy_setopt(curl, CURLOPT_URL, fetch->url);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "moonhaul-terrain/" MOONHAUL_VERSION);
    /* A secure address never leads to an insecure one. */
    const bool secure = text_starts_with(fetch->url, "https:");
#if LIBCURL_VERSION_NUM >= 0x075500
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, secure ? "https" : "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTPS | (secure ? 0 : CURLPROTO_HTTP)));
#endif
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)STALL_S);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_S);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, fetch);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, fetch);
}

static char *version_path_of(const char *path) { return memory_format("%s.version", path); }

/* Takes up what an earlier run left, whole or not. */
static bool fetch_open(Fetch *fetch, const char *url, const char *path, Error *error) {
    *fetch = (Fetch){url,
                     path,
                     memory_format("%s.part", path),
                     version_path_of(path),
                     .digest = XXH3_createState(),
                     .curl = curl_easy_init(),
                     .total = -1,
                     .progress = progress_begin("Downloading"),
                     .error = error};
    configure(fetch);
    XXH3_64bits_reset(fetch->digest);
    Error none;
    SCOPED char *record = files_read(fetch->version_path, 2 * HEADER_LIMIT, NULL, &none);
    char *rest = record;
    if (record) snprintf(fetch->version, sizeof fetch->version, "%s", text_split(&rest, "\n"));
    if (rest) fetch->total = strtoll(rest, NULL, 10);
    if (files_exist(path) && rename(path, fetch->part_path) != 0) return disk_failed(fetch) == TRY_DONE;
    fetch->part = file_update(fetch->part_path, error);
    if (fetch->part) fetch->have = file_size(fetch->part);
    return fetch->part != NULL;
}

static void fetch_close(Fetch *fetch) {
    if (fetch->part && fetch->have == 0) {
        remove(fetch->part_path);
        remove(fetch->version_path);
    }
    file_close(fetch->part);
    curl_easy_cleanup(fetch->curl);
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
            return error_set(error, "%s: the files keep changing on the server; try again later", fetch->url);
        const uint64_t before = identity_of(fetch);
        if (!try_until_done(fetch)) return false;
        fetch->total = fetch->have;
        settled = turn >= count && identity_of(fetch) == before ? settled + 1 : 1;
    }
    return true;
}

bool fetch_files(const FileList *urls, const FileList *paths, Error *error) {
    SCOPED Fetch *fetches = NEW(Fetch, urls->count);
    bool ok = true;
    int opened = 0;
    for (; ok && opened < urls->count; opened++)
        ok = fetch_open(&fetches[opened], urls->paths[opened], paths->paths[opened], error);
    ok = ok && fetch_until_settled(fetches, opened, error);
    for (Fetch *fetch = fetches; fetch < fetches + opened; fetch++) {
        if (ok && (!file_flush(fetch->part) || rename(fetch->part_path, fetch->path) != 0))
            ok = disk_failed(fetch) == TRY_DONE;
        fetch_close(fetch);
    }
    return ok;
}

void fetch_discard(const FileList *paths) {
    for (int i = 0; i < paths->count; i++) {
        SCOPED char *version_path = version_path_of(paths->paths[i]);
        remove(paths->paths[i]);
        remove(version_path);
    }
}
