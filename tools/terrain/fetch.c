#include "fetch.h"

#include <curl/curl.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/progress.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { TRIES_WITHOUT_PROGRESS = 5, MAX_REDIRECTS = 10, STALL_S = 30, HEADER_LIMIT = 256 };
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
typedef enum { CONTENT_TYPE, CONTENT_RANGE, ETAG, LAST_MODIFIED, HEADER_COUNT } HttpHeader;
static const char *const HEADER_NAMES[HEADER_COUNT] = {
    "Content-Type:", "Content-Range:", "ETag:", "Last-Modified:"};

typedef struct {
    const char *url, *name;
    char *part_path;    /* what has arrived */
    char *version_path; /* the server's name for that version of the file */
    CURL *curl;
    char headers[HEADER_COUNT][HEADER_LIMIT];
    File *part;
    curl_off_t have, total; /* bytes; the total is -1 until it is known */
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
           (fetch->have == 0 &&
            (text_starts_with(text, "<!doctype html") || text_starts_with(text, "<html")));
}

static bool start_over(Fetch *fetch) {
    fetch->have = 0;
    return file_resize(fetch->part, 0);
}

static TryResult disk_failed(const Fetch *fetch) {
    error_set(fetch->error, "%s: %s", fetch->part_path, strerror(errno));
    return TRY_FAILED;
}

/* Judges the headers and the first bytes of an answer. */
static TryResult begin_receiving(Fetch *fetch, const char *bytes, size_t size) {
    const bool resumed = status_of(fetch) == HTTP_PARTIAL;
    const curl_off_t had = fetch->have;
    if (!resumed) fetch->have = 0;
    if (is_web_page(fetch, bytes, size)) {
        fetch->have = had;
        error_set(fetch->error, "%s: the server sent a web page, such as an error page, instead of the file",
                  fetch->url);
        return TRY_FAILED;
    }
    if (resumed) {
        const char *range = fetch->headers[CONTENT_RANGE], *slash = strchr(range, '/');
        if (!slash || strtoll(range + strcspn(range, "0123456789"), NULL, 10) != fetch->have) {
            error_set(fetch->error, "%s: the server sent the wrong part of the file", fetch->url);
            return start_over(fetch) ? TRY_AGAIN : disk_failed(fetch);
        }
        fetch->total = slash[1] == '*' ? -1 : strtoll(slash + 1, NULL, 10);
    } else {
        const char *tag = fetch->headers[ETAG], *version = *tag == '"' ? tag : fetch->headers[LAST_MODIFIED];
        if (!start_over(fetch)) return disk_failed(fetch);
        if (!files_replace(fetch->version_path, version, strlen(version), fetch->error)) return TRY_FAILED;
        curl_easy_getinfo(fetch->curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &fetch->total);
    }
    if (!fetch->announced && fetch->total >= 0)
        fprintf(stderr, "%s is %.2f MB%s\n", fetch->name, (double)fetch->total / 1e6,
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
    if (fetch->total > 0) progress_update(&fetch->progress, (double)fetch->have / (double)fetch->total);
    return size;
}

static TryResult judge_failure(Fetch *fetch, CURLcode code) {
    const long status = status_of(fetch);
    if (code == CURLE_HTTP_RETURNED_ERROR) {
        error_set(fetch->error, "%s: the server answered with HTTP status %ld", fetch->url, status);
        if (status == HTTP_BAD_RANGE) return start_over(fetch) ? TRY_AGAIN : disk_failed(fetch);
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

/* Asks for the rest of the file, or for all of it if it has changed since. */
static TryResult try_once(Fetch *fetch) {
    Error unknown;
    SCOPED char *version = files_read(fetch->version_path, HEADER_LIMIT, NULL, &unknown);
    SCOPED char *range = memory_format("%lld-", (long long)fetch->have),
                *condition = memory_format("If-Range: %s", version ? version : "");
    struct curl_slist *headers = fetch->have > 0 ? curl_slist_append(NULL, condition) : NULL;
    curl_easy_setopt(fetch->curl, CURLOPT_RANGE, fetch->have > 0 ? range : NULL);
    curl_easy_setopt(fetch->curl, CURLOPT_HTTPHEADER, headers);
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
    curl_off_t most = fetch->have;
    for (int fruitless = 0;;) {
        const TryResult outcome = try_once(fetch);
        fruitless = fetch->have > most ? 1 : fruitless + 1;
        if (fetch->have > most) most = fetch->have;
        if (outcome != TRY_AGAIN || fruitless == TRIES_WITHOUT_PROGRESS) return outcome == TRY_DONE;
        const double pause_s = FIRST_PAUSE_S * (1 << (fruitless - 1));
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

bool fetch_file(const char *url, const char *path, Error *error) {
    if (files_exist(path)) return true;
    Fetch fetch = {url,
                   paths_name(path),
                   memory_format("%s.part", path),
                   memory_format("%s.version", path),
                   curl_easy_init(),
                   .total = -1,
                   .progress = progress_begin("Downloading"),
                   .error = error};
    fetch.part = file_update(fetch.part_path, error);
    if (fetch.part) fetch.have = file_size(fetch.part);
    configure(&fetch);
    bool ok = fetch.part && try_until_done(&fetch);
    if (ok && (!file_flush(fetch.part) || rename(fetch.part_path, path) != 0))
        ok = disk_failed(&fetch) == TRY_DONE;
    file_close(fetch.part);
    if (ok || fetch.have == 0) {
        remove(fetch.part_path);
        remove(fetch.version_path);
    }
    curl_easy_cleanup(fetch.curl);
    free(fetch.version_path);
    free(fetch.part_path);
    return ok;
}
