/* One file from the web. */
#pragma once

#include "os/error.h"

/* Fetches `url` to `path`, unless that is there already. It states the size, follows redirects, tries again
 * after a passing failure, and goes on from where an earlier try or run stopped. Only a whole file that is no
 * web page gets the name `path`. */
bool fetch_file(const char *url, const char *path, Error *error);
