#include "ranges.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/text.h"
#include "os/clock.h"
#include "os/memory.h"
#include "os/paths.h"

/* Apache takes 200 ranges, and this many keep the header under a kilobyte. */
enum { MOST_RANGES = 32, FEWER_RANGES_BY = 8, REQUEST_BYTES = 2 << 20, POLL_MS = 1000 };
/* So much may be read through unasked. */
static const double SMALL_FILE_BYTES = 32e6;

typedef struct RangeFetch RangeFetch;

/* One request, and its answer: a stream of parts, each a run of the file's bytes. */
typedef struct {
    Http http;
    RangeFetch *fetch;
    bool busy;
    int first, end, range_count; /* the pieces that it asked for */
    bool begun, multipart;
    int64_t position, part_end; /* in the file; the two are equal between parts */
    int next;                   /* the piece that is arriving, or will */
    char *piece_bytes;
    char line[HEADER_LIMIT]; /* of a part's header */
    size_t line_length;
    bool stopped; /* by us, and so by no fault of the connection */
} RangeRequest;

struct RangeFetch {
    RangeClient *client;
    const char *url;
    int64_t file_bytes;
    uint64_t seed;
    FilePieces *pieces;
    CURLM *multi;
    RangeRequest requests[MOST_CONNECTIONS];
    Error *error;

    /* These start afresh if the file changes. */
    char validators[2 * HEADER_LIMIT];
    int answer_count;
    bool named,
        changed; /* the server has a trusted name for its version; two answers were of different ones */

    /* These start afresh with each pass over the pieces. */
    int cursor; /* the first that has not been asked for */
    bool reading_through;
    TryResult result; /* of the worst request */
    double wait_asked_s;
};

static bool is_multipart(const Http *http) {
    return http_status(http) == HTTP_PARTIAL &&
           text_starts_with(http->headers[CONTENT_TYPE], "multipart/byteranges");
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libcurl's */
static size_t ignore(char *bytes, size_t one, size_t size, void *context) {
    (void)bytes, (void)context;
    return one * size;
}

void ranges_ask_server(RangeClient *client, const char *small_file_url) {
    Http http;
    http_open(&http, small_file_url, client->connections, ignore, NULL);
    curl_easy_setopt(http.curl, CURLOPT_RANGE, "0-0,300-300");
    client->ranges_per_request =
        curl_easy_perform(http.curl) == CURLE_OK && is_multipart(&http) ? MOST_RANGES : 1;
    http_close(&http);
}

/* Keeps the worst failure of the pass. Returns false. */
static bool fail(RangeFetch *fetch, TryResult result, const Error *error) {
    if (result > fetch->result) {
        fetch->result = result;
        *fetch->error = *error;
    }
    return false;
}

static bool fail_because(RangeFetch *fetch, TryResult result, const char *cause) {
    Error error;
    error_set(&error, "%s: %s", fetch->url, cause);
    return fail(fetch, result, &error);
}

static int64_t end_of(const FilePiece *piece) { return piece->offset + piece->size; }

/* The first answer says which of the pieces on the disk are good. With no trusted name, none is. */
static bool check_version(RangeFetch *fetch, const Http *http) {
    SCOPED char *validators = memory_format("%s\n%s", http->headers[ETAG], http->headers[LAST_MODIFIED]);
    if (fetch->answer_count++ > 0) {
        fetch->changed |= strcmp(validators, fetch->validators) != 0;
        return !fetch->changed;
    }
    snprintf(fetch->validators, sizeof fetch->validators, "%s", validators);
    fetch->named = *http_version(http);
    SCOPED char *version = memory_format("%s\n%a", validators, fetch->named ? 0 : clock_now_s());
    pieces_take_up(fetch->pieces, XXH3_64bits_withSeed(version, strlen(version), fetch->seed));
    if (fetch->pieces->held_count)
        fprintf(stderr, "%s: resuming, with %.2f MB here\n", paths_name(fetch->url),
                (double)fetch->pieces->held_bytes / 1e6);
    return true;
}

static bool begin_part(RangeRequest *request, HttpRange range) {
    RangeFetch *fetch = request->fetch;
    if (range.total >= 0 && range.total != fetch->file_bytes) {
        SCOPED char *cause = memory_format("the file has %lld bytes, but its label describes %lld",
                                           (long long)range.total, (long long)fetch->file_bytes);
        return fail_because(fetch, TRY_FAILED, cause);
    }
    request->position = range.first;
    request->part_end = range.last + 1;
    request->next = request->first;
    while (request->next < request->end && fetch->pieces->items[request->next].offset < range.first)
        request->next++;
    return true;
}

static bool begin_range(RangeRequest *request) {
    HttpRange range;
    if (!http_content_range(&request->http, &range) ||
        range.first < request->fetch->pieces->items[request->first].offset)
        return fail_because(request->fetch, TRY_LATER, "the server sent the wrong part of the file");
    *request->http.headers[CONTENT_RANGE] = '\0';
    return begin_part(request, range);
}

/* One answer then brings every piece. */
static bool begin_whole(RangeRequest *request) {
    RangeFetch *fetch = request->fetch;
    if (fetch->reading_through) return false;
    const double through_bytes = (double)end_of(&fetch->pieces->items[fetch->pieces->count - 1]);
    SCOPED char *cause =
        memory_format("the server ignores byte ranges, so %.1f MB of rows take %.0f MB to read",
                      (double)fetch->pieces->bytes / 1e6, through_bytes / 1e6);
    if (through_bytes > SMALL_FILE_BYTES && !fetch->client->read_through) {
        SCOPED char *refusal = memory_format("%s; give --read-through to accept that", cause);
        return fail_because(fetch, TRY_FAILED, refusal);
    }
    fprintf(stderr, "%s: %s\n", paths_name(fetch->url), cause);
    fetch->reading_through = true;
    request->first = 0;
    request->end = fetch->cursor = fetch->pieces->count;
    curl_off_t total;
    curl_easy_getinfo(request->http.curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &total);
    return begin_part(request, (HttpRange){0, fetch->file_bytes - 1, total});
}

static void ask_for_fewer(const RangeRequest *request) {
    int *most = &request->fetch->client->ranges_per_request;
    if (*most >= request->range_count) *most = (request->range_count + FEWER_RANGES_BY - 1) / FEWER_RANGES_BY;
}

static bool begin_answer(RangeRequest *request, const char *bytes, size_t size) {
    const Http *http = &request->http;
    const bool whole = http_status(http) != HTTP_PARTIAL;
    request->begun = true;
    request->multipart = is_multipart(http);
    Error error;
    const TryResult page = http_refuse_web_page(http, bytes, whole ? size : 0, &error);
    if (page != TRY_DONE) return fail(request->fetch, page, &error);
    if (request->range_count > 1 && !request->multipart) {
        ask_for_fewer(request);
        if (whole) return false;
    }
    return check_version(request->fetch, http) &&
           (request->multipart || (whole ? begin_whole(request) : begin_range(request)));
}

/* Between two parts lie a boundary, some headers and an empty line. */
static bool take_header_byte(RangeRequest *request, char byte) {
    if (byte != '\n') {
        if (byte != '\r' && request->line_length + 1 < sizeof request->line)
            request->line[request->line_length++] = byte;
        return true;
    }
    request->line[request->line_length] = '\0';
    request->line_length = 0;
    http_take_header(&request->http, request->line);
    return *request->line || !*request->http.headers[CONTENT_RANGE] || begin_range(request);
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

/* Takes bytes up to the next edge of a piece or of the part, and returns how many; 0 to stop. */
static int64_t take_file_bytes(RangeRequest *request, const char *bytes, int64_t size) {
    RangeFetch *fetch = request->fetch;
    if (request->next == request->end) return 0;
    const FilePiece *piece = &fetch->pieces->items[request->next];
    const int64_t from = request->position, edge = from < piece->offset ? piece->offset : end_of(piece);
    const int64_t count = least(size, least(edge, request->part_end) - from);
    if (from >= piece->offset) memcpy(request->piece_bytes + (from - piece->offset), bytes, (size_t)count);
    request->position += count;
    Error error;
    if (request->position < end_of(piece) ||
        pieces_store(fetch->pieces, request->next++, request->piece_bytes, &error))
        return count;
    return fail(fetch, TRY_FAILED, &error);
}

static size_t receive(char *bytes, size_t one, size_t size, void *context) {
    RangeRequest *request = context;
    int64_t count = request->begun || begin_answer(request, bytes, size);
    for (const char *at = bytes, *end = bytes + one * size; count && at < end; at += count)
        count = request->position < request->part_end ? take_file_bytes(request, at, end - at)
                                                      : request->multipart && take_header_byte(request, *at);
    request->stopped = !count;
    return request->stopped ? 0 : size;
}

/* Pieces with only a small gap between them make one range. The first request asks for one piece. */
static char *choose_ranges(RangeRequest *request) {
    const RangeFetch *fetch = request->fetch;
    const FilePiece *items = fetch->pieces->items;
    TextBuffer ranges = {0};
    int64_t range_end = 0, bytes = 0;
    for (; request->end < fetch->pieces->count && bytes < REQUEST_BYTES; request->end++) {
        const FilePiece *piece = &items[request->end];
        if (bytes && !fetch->answer_count) break;
        if (piece->held) continue;
        if (!bytes || piece->offset - range_end > piece->size / 4) {
            if (request->range_count == fetch->client->ranges_per_request) break;
            if (request->range_count++) text_add(&ranges, "%lld,", (long long)range_end - 1);
            text_add(&ranges, "%lld-", (long long)piece->offset);
        }
        range_end = end_of(piece);
        bytes += piece->size;
    }
    text_add(&ranges, "%lld", (long long)range_end - 1);
    return ranges.bytes;
}

/* False if there is nothing more to ask in this pass. */
static bool ask(RangeFetch *fetch, RangeRequest *request, const char *url) {
    while (fetch->cursor < fetch->pieces->count && fetch->pieces->items[fetch->cursor].held) fetch->cursor++;
    if (fetch->cursor == fetch->pieces->count || fetch->result != TRY_DONE || fetch->changed) return false;
    *request = (RangeRequest){{fetch->url, request->http.curl},   fetch, true, fetch->cursor, fetch->cursor,
                              .piece_bytes = request->piece_bytes};
    SCOPED char *ranges = choose_ranges(request);
    fetch->cursor = request->end;
    curl_easy_setopt(request->http.curl, CURLOPT_URL, url);
    curl_easy_setopt(request->http.curl, CURLOPT_RANGE, ranges);
    curl_multi_add_handle(fetch->multi, request->http.curl);
    return true;
}

static void end_request(RangeRequest *request, CURLcode code) {
    RangeFetch *fetch = request->fetch;
    curl_multi_remove_handle(fetch->multi, request->http.curl);
    request->busy = false;
    if (code == CURLE_OK || request->stopped) return;
    Error error;
    const TryResult result = http_judge_failure(&request->http, code, &error);
    if (request->range_count > 1 && code == CURLE_HTTP_RETURNED_ERROR && result == TRY_FAILED) {
        ask_for_fewer(request);
        return;
    }
    const double wait_s = http_wait_asked_s(&request->http);
    if (wait_s > fetch->wait_asked_s) fetch->wait_asked_s = wait_s;
    fail(fetch, result, &error);
}

/* Returns how many requests ended. */
static int advance(RangeFetch *fetch) {
    int count, ended = 0;
    curl_multi_perform(fetch->multi, &count);
    for (const CURLMsg *message; (message = curl_multi_info_read(fetch->multi, &count)); ended++) {
        RangeRequest *request = fetch->requests;
        while (request->http.curl != message->easy_handle) request++;
        end_request(request, message->data.result);
    }
    RangeClient *client = fetch->client;
    progress_update(&client->progress,
                    (double)(client->done_bytes + fetch->pieces->held_bytes) / (double)client->all_bytes);
    if (!ended) curl_multi_poll(fetch->multi, NULL, 0, POLL_MS, NULL);
    return ended;
}

/* Asks once for each piece that is not held, or until a request fails. The first request goes alone, and the
 * rest go straight to where it was redirected. */
static void make_pass(RangeFetch *fetch) {
    fetch->cursor = 0;
    fetch->reading_through = false;
    fetch->result = TRY_DONE;
    fetch->wait_asked_s = 0;
    for (bool busy = ask(fetch, fetch->requests, fetch->url); busy;) busy = !advance(fetch);
    const char *last_url = NULL;
    curl_easy_getinfo(fetch->requests->http.curl, CURLINFO_EFFECTIVE_URL, &last_url);
    SCOPED char *url = memory_format("%s", last_url ? last_url : fetch->url);
    for (;;) {
        bool busy = false;
        for (RangeRequest *request = fetch->requests; request < fetch->requests + MOST_CONNECTIONS; request++)
            busy |= request->busy || ask(fetch, request, url);
        if (!busy) return;
        advance(fetch);
    }
}

/* Also done if the file has changed. */
static TryResult fetch_missing(RangeFetch *fetch) {
    const FilePieces *pieces = fetch->pieces;
    for (int fruitless = 0;;) {
        const int held = pieces->held_count, ranges = fetch->client->ranges_per_request;
        make_pass(fetch);
        if (fetch->result > TRY_LATER) return fetch->result;
        if (fetch->changed || pieces->held_count == pieces->count) return TRY_DONE;
        const bool gained = pieces->held_count > held || fetch->client->ranges_per_request < ranges;
        fruitless = gained ? 1 : fruitless + 1;
        if (gained && fetch->result == TRY_DONE) continue;
        fail_because(fetch, TRY_LATER, "the server did not send the parts that were asked for");
        progress_end(&fetch->client->progress);
        if (fruitless == TRIES_WITHOUT_PROGRESS ||
            !http_pause(fetch->url, fruitless, fetch->wait_asked_s, fetch->error))
            return TRY_FAILED;
    }
}

/* Where the server has no name for a version, the piece that came first must come again unchanged. */
static TryResult fetch_one_version(RangeFetch *fetch) {
    FilePieces *pieces = fetch->pieces;
    fetch->answer_count = 0;
    fetch->changed = false;
    for (int i = 0; i < pieces->count; i++) pieces_drop(pieces, i);
    TryResult result = fetch_missing(fetch);
    if (result != TRY_DONE || fetch->changed || fetch->named || fetch->answer_count == 1) return result;
    const uint64_t checksum = pieces->items->checksum;
    pieces_drop(pieces, 0);
    result = fetch_missing(fetch);
    fetch->changed |= pieces->items->checksum != checksum;
    return result;
}

static TryResult fetch_until_settled(RangeFetch *fetch) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const TryResult result = fetch_one_version(fetch);
        if (result != TRY_DONE || !fetch->changed) return result;
        fprintf(stderr, "%s has changed on the server; starting again\n", paths_name(fetch->url));
    }
    error_set(fetch->error, "%s: the file keeps changing on the server; try again later", fetch->url);
    return TRY_FAILED;
}

TryResult ranges_fetch(RangeClient *client, const char *url, int64_t file_bytes, uint64_t seed,
                       FilePieces *pieces, Error *error) {
    RangeFetch fetch = {client, url, file_bytes, seed, pieces, curl_multi_init(), .error = error};
    curl_multi_setopt(fetch.multi, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)MOST_CONNECTIONS);
    curl_multi_setopt(fetch.multi, CURLMOPT_MAXCONNECTS, (long)MOST_CONNECTIONS);
    for (RangeRequest *request = fetch.requests; request < fetch.requests + MOST_CONNECTIONS; request++) {
        http_open(&request->http, url, client->connections, receive, request);
        request->piece_bytes = NEW(char, pieces->largest);
    }
    const TryResult result = fetch_until_settled(&fetch);
    for (RangeRequest *request = fetch.requests; request < fetch.requests + MOST_CONNECTIONS; request++) {
        http_close(&request->http);
        free(request->piece_bytes);
    }
    curl_multi_cleanup(fetch.multi);
    client->done_bytes += pieces->bytes;
    return result;
}
