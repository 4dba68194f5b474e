/* What every request shares: its settings, the headers of its answer, and which failures will pass. */
#pragma once

#include <curl/curl.h>
#include <stdint.h>

#include "os/error.h"

enum { HEADER_LIMIT = 256, MOST_CONNECTIONS = 4, TRIES_WITHOUT_PROGRESS = 5, MOST_ROUNDS = 4 };
enum { HTTP_PARTIAL = 206, HTTP_BAD_RANGE = 416 };

/* After all but the first, the Error says why. */
typedef enum { TRY_DONE, TRY_LATER, TRY_MISSING, TRY_FAILED } TryResult;

typedef enum {
    CONTENT_TYPE,
    CONTENT_RANGE,
    ETAG,
    LAST_MODIFIED,
    DATE_SENT,
    RETRY_AFTER,
    HEADER_COUNT
} HttpHeader;

typedef struct {
    const char *url;
    CURL *curl;
    char headers[HEADER_COUNT][HEADER_LIMIT]; /* of the latest answer */
} Http;

/* Open connections, which requests on one thread take in turn. Release them with curl_share_cleanup(). */
CURLSH *http_connections(void);

/* It may not move afterwards, and `url` outlives it. With NULL `connections` it has its own. */
void http_open(Http *http, const char *url, CURLSH *connections, curl_write_callback receive, void *context);
void http_close(Http *http);

/* Keeps a line of the answer's header, if it is one of those that matter. */
void http_take_header(Http *http, const char *line);
long http_status(const Http *http);
/* The server's name for this version of the file; empty if it gives none that can be trusted. */
const char *http_version(const Http *http);
double http_wait_asked_s(const Http *http); /* 0 or less if it asks for none */

typedef struct {
    int64_t first, last, total; /* the total is -1 if the server does not say */
} HttpRange;

bool http_content_range(const Http *http, HttpRange *range);

/* Judges by the headers and the file's first bytes, of which there may be none. */
TryResult http_refuse_web_page(const Http *http, const char *bytes, size_t size, Error *error);
TryResult http_judge_failure(const Http *http, CURLcode code, Error *error);
/* Says what went wrong and waits, for longer after each fruitless try. Fails if that would be too long. */
bool http_pause(const char *url, int fruitless, double asked_s, Error *error);
