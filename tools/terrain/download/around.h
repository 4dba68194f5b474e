/* Fetches the rows of the global surveys that lie around a place. */
#pragma once

#include "os/files.h"
#include "terrain/products.h"

typedef struct {
    const Products *products;
    const char *mirror; /* or empty */
    GeoCircle circle;
    bool read_through;
    const char *folder; /* where the files go, and where an earlier run left its own */
} AroundRequest;

/* Adds the rasters to import. A surround that the server lacks is reported, and left out. */
bool around_fetch(const AroundRequest *request, FileList *rasters, Error *error);
