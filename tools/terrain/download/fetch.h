/* Files from the web that belong together, such as a label and its image. */
#pragma once

#include "http.h"
#include "os/files.h"

/* Fetches each address to its path. It states the sizes, follows redirects, tries again after a passing
 * failure, and goes on from where an earlier try or run stopped if the server shows that the file is
 * unchanged. The files get their names only when all are whole, of one moment, and no web pages. */
bool fetch_files(const FileList *urls, const FileList *paths, Error *error);

/* The same for one small file, which is fetched whole each time, and not announced. */
TryResult fetch_quietly(const char *url, const char *path, CURLSH *connections, Error *error);

/* These return new strings. The file of an address, without its query, in another folder. */
char *fetch_path_in(const char *folder, const char *url);
char *fetch_address(const char *url, const char *mirror); /* in the mirror, unless that is empty */
