/* Fetches pieces of large files by byte range (RFC 9110, 14), on a few connections that stay open. */
#pragma once

#include "base/progress.h"
#include "http.h"
#include "pieces.h"

/* What the files of one download share. */
typedef struct {
    CURLSH *connections;
    int ranges_per_request; /* falls if the server does not take so many */
    bool read_through;      /* even a large file may be read from its start, if the server ignores ranges */
    Progress progress;
    int64_t done_bytes, all_bytes;
} RangeClient;

/* Sets ranges_per_request. It asks of a small file, since a server that does not take several ranges at once
 * sends the whole. */
void ranges_ask_server(RangeClient *client, const char *small_file_url);

/* Fetches the pieces that are not on the disk, and sees that all are of one version of the file, which must
 * have `file_bytes`. Those stored under another `seed` do not count. */
TryResult ranges_fetch(RangeClient *client, const char *url, int64_t file_bytes, uint64_t seed,
                       FilePieces *pieces, Error *error);
