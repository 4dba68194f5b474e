#include "http.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "os/clock.h"

enum { MAX_REDIRECTS = 10, STALL_S = 30, LONGEST_WAIT_S = 600 };
enum {
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_TIMEOUT = 408,
    HTTP_GONE = 410,
    HTTP_TOO_MANY = 429,
    HTTP_SERVER_ERROR = 500
};
static const double FIRST_PAUSE_S = 0.5;

static const char *const HEADER_NAMES[HEADER_COUNT] = {
    "Content-Type:", "Content-Range:", "ETag:", "Last-Modified:", "Date:", "Retry-After:"};

void http_take_header(Http *http, const char *line) {
    for (HttpHeader header = 0; header < HEADER_COUNT; header++) {
        if (!text_starts_with(line, HEADER_NAMES[header])) continue;
        const char *value = line + strlen(HEADER_NAMES[header]);
        value += strspn(value, " \t");
        snprintf(http->headers[header], HEADER_LIMIT, "%.*s", (int)strcspn(value, "\r\n"), value);
    }
}

static size_t receive_header(char *bytes, size_t one, size_t size, void *context) {
    Http *http = context;
    char line[HEADER_LIMIT];
    snprintf(line, sizeof line, "%.*s", (int)size, bytes);
    if (!strncmp(line, "HTTP/", 5)) memset(http->headers, 0, sizeof http->headers);
    http_take_header(http, line);
    return one * size;
}

CURLSH *http_connections(void) {
    CURLSH *connections = curl_share_init();
    curl_share_setopt(connections, CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
    return connections;
}

void http_open(Http *http, const char *url, CURLSH *connections, curl_write_callback receive, void *context) {
    CURL *curl = curl_easy_init();
    *http = (Http){url, curl};
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "moonhaul-terrain/" MOONHAUL_VERSION);
    /* A secure address never leads to an insecure one. */
    const bool secure = text_starts_with(url, "https:");
#if LIBCURL_VERSION_NUM >= 0x075500
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, secure ? "https" : "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTPS | (secure ? 0 : CURLPROTO_HTTP)));
#endif
    curl_easy_setopt(curl, CURLOPT_SHARE, connections);
    curl_easy_setopt(curl, CURLOPT_MAXCONNECTS, (long)MOST_CONNECTIONS);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)STALL_S);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_S);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, http);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, context);
}

void http_close(Http *http) { curl_easy_cleanup(http->curl); }

long http_status(const Http *http) {
    long status = 0;
    curl_easy_getinfo(http->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

/* When the server answered, by its own clock if it says. */
static time_t answer_time(const Http *http) {
    const time_t date = curl_getdate(http->headers[DATE_SENT], NULL);
    return date < 0 ? time(NULL) : date;
}

/* A strong validator (RFC 9110, 8.8): a file that was changed this very second may change again in it. */
const char *http_version(const Http *http) {
    if (*http->headers[ETAG] == '"') return http->headers[ETAG];
    const time_t modified = curl_getdate(http->headers[LAST_MODIFIED], NULL);
    return modified >= 0 && modified < answer_time(http) ? http->headers[LAST_MODIFIED] : "";
}

/* Retry-After holds seconds or a date. */
double http_wait_asked_s(const Http *http) {
    const char *text = http->headers[RETRY_AFTER];
    double wait_s;
    return number_parse(text, &wait_s) ? wait_s : difftime(curl_getdate(text, NULL), answer_time(http));
}

bool http_content_range(const Http *http, HttpRange *range) {
    const char *text = http->headers[CONTENT_RANGE];
    char *end;
    range->first = strtoll(text + strcspn(text, "0123456789"), &end, 10);
    if (*end != '-') return false;
    range->last = strtoll(end + 1, &end, 10);
    if (*end != '/') return false;
    range->total = end[1] == '*' ? -1 : strtoll(end + 1, NULL, 10);
    return range->first <= range->last && range->last < INT64_MAX;
}

TryResult http_refuse_web_page(const Http *http, const char *bytes, size_t size, Error *error) {
    char start[256] = "";
    memcpy(start, bytes, size < sizeof start ? size : sizeof start - 1);
    const char *text = start + strspn(start, " \t\r\n\xef\xbb\xbf");
    if (!text_starts_with(http->headers[CONTENT_TYPE], "text/html") &&
        !text_starts_with(text, "<!doctype html") && !text_starts_with(text, "<html"))
        return TRY_DONE;
    error_set(error, "%s: the server sent a web page, such as an error page, instead of the file", http->url);
    return TRY_MISSING;
}

TryResult http_judge_failure(const Http *http, CURLcode code, Error *error) {
    if (code == CURLE_HTTP_RETURNED_ERROR) {
        const long status = http_status(http);
        error_set(error, "%s: the server answered with HTTP status %ld", http->url, status);
        if (status == HTTP_FORBIDDEN || status == HTTP_NOT_FOUND || status == HTTP_GONE) return TRY_MISSING;
        return status >= HTTP_SERVER_ERROR || status == HTTP_TIMEOUT || status == HTTP_TOO_MANY ? TRY_LATER
                                                                                                : TRY_FAILED;
    }
    error_set(error, "%s: %s", http->url, curl_easy_strerror(code));
    const bool lasting = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_TOO_MANY_REDIRECTS ||
                         code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_URL_MALFORMAT;
    return lasting ? TRY_FAILED : TRY_LATER;
}

bool http_pause(const char *url, int fruitless, double asked_s, Error *error) {
    const double pause_s = fmax(FIRST_PAUSE_S * (1 << (fruitless - 1)), asked_s);
    if (pause_s > LONGEST_WAIT_S)
        return error_set(
            error, "%s: the server asks for a wait of %.0f minutes, and the limit is %d; try again then", url,
            ceil(pause_s / 60), LONGEST_WAIT_S / 60);
    fprintf(stderr, "%s; trying again in %g s\n", error->message, pause_s);
    clock_sleep_s(pause_s);
    return true;
}
