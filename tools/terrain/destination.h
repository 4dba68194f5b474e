/* Where a new pack goes, and what the user is told once it is there. */
#pragma once

#include "base/options.h"
#include "terrain/offset.h"

typedef struct {
    const char *output, *name;
    bool force, json;
    int threads;
    Field table[6]; /* for options_parse(); it points into this struct */
} PackDestination;

void destination_init(PackDestination *destination);

/* The pack's path, as a new string: --output, or else installed under --name or `name`. Without --force it
 * refuses a file that exists. */
char *destination_path(const PackDestination *destination, const char *name, Error *error);

/* Describes the finished pack and gives the command that flies there. `offset` may be NULL. */
bool destination_report(const PackDestination *destination, const char *path, const PackOffset *offset,
                        Error *error);
