/* What a pack says of itself: its world, and its sheets' layers and bounds. */
#pragma once

#include <stdint.h>

#include "planet/body.h"
#include "planet/geo.h"

enum { PACK_FORMAT = 1, PACK_MAX_LEVEL = 18, PACK_MAX_SHEETS = 1024, PACK_MAX_TILES = 1 << 21 };
enum { PACK_MAX_HEIGHT_M = 100000 }; /* either way from the sphere */

typedef enum { LAYER_HEIGHTS, LAYER_ALBEDO, LAYER_COUNT } Layer;

/* Degrees. East is greater than west, by at most 360. */
typedef struct {
    double west, south, east, north;
} GeoBounds;

#define GEO_WHOLE ((GeoBounds){-180, -90, 180, 90})

typedef struct {
    Layer layer;
    int level;           /* the finest */
    double resolution_m; /* of the source */
    GeoBounds bounds;
    char source[128]; /* for people */
} SheetInfo;

/* Whose ground a pack is. A generated world has no file in data/bodies, so it brings its own figures. */
typedef struct {
    char name[32];
    double radius_m;
    bool generated;
    double gravity_m_s2; /* this and the rest: only if generated */
    double craters, roughness;
    uint32_t ground_colour, sky_colour; /* 0xRRGGBB; a black sky is a vacuum */
} PackWorld;

typedef struct {
    const char *path;
    PackWorld world;
    const SheetInfo *sheets;
    int sheet_count;
    int tile_count;
    int64_t bytes;
    double lowest_m, highest_m; /* both 0 without heights */
    uint64_t fingerprint;       /* of the samples alone */
} PackInfo;

bool pack_body(const PackWorld *world, Body *body, Error *error);
/* The finest sheet of heights or, with none, of albedo. */
const SheetInfo *pack_main_sheet(const PackInfo *info);

bool bounds_are_whole(GeoBounds bounds);
LatLon bounds_centre(GeoBounds bounds); /* the pole, for a cap around one */
