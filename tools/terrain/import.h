/* From raster files to a finished pack. */
#pragma once

#include "destination.h"
#include "source/source.h"

#define NO_HINTS ((SourceHints){.scale = NAN, .offset = NAN, .no_data = NAN})

typedef struct {
    /* Files and folders, as the user gave them. */
    const char *const *names[LAYER_COUNT];
    int name_counts[LAYER_COUNT];
    SourceHints hints;
    bool one_survey; /* the first two rasters become one sheet, if they are about as fine */
    const PackDestination *destination;
    const char *path;      /* from destination_path() */
    bool sources_at_fault; /* set when it failed because a file could not be opened or read */
} Import;

/* Says what it concluded of each source, builds the pack, and reports it. */
bool import_run(Import *import, Error *error);
