/* Files from the web that belong together, such as a label and its image. */
#pragma once

#include "os/files.h"

/* Fetches each address to its path. It states the sizes, follows redirects, tries again after a passing
 * failure, and goes on from where an earlier try or run stopped if the server shows that the file is
 * unchanged. The files get their names only when all are whole, of one moment, and no web pages. */
bool fetch_files(const FileList *urls, const FileList *paths, Error *error);

/* Deletes fetched files, and the record of their versions. */
void fetch_discard(const FileList *paths);
