/* A landform as the kernels see it. */
#pragma once

#include <stdint.h>

typedef enum { STAMP_CRATER, STAMP_BOULDER, STAMP_PROFILE, STAMP_EJECTA, STAMP_DUNES } StampKind;

enum { DUNE_CRESTS_PER_RADIUS = 5 };
enum { BLANKET_RADII = 4, SHORTEST_RAY_RADII = 6 }; /* of the crater: how far ejecta reaches */

/* A change in the logarithm of the albedo, in steps of 1 / TINT_STEPS. Being whole, tints add exactly. */
typedef int32_t LogAlbedo;
enum { TINT_STEPS = 1 << 14 };

/* A round feature placed on one level's grid. At sample offset (i, j) from (x, y), its own coordinates are
 * (a . (1, i, j), b . (1, i, j)) / (w . (1, i, j)): the rim is at distance 1, and nothing reaches 2. */
typedef struct {
    StampKind kind;
    int x, y; /* the sample nearest its centre, counted from the patch's first */
    int reach_x, reach_y;
    float a[3], b[3], w[3];
    float cell;                      /* the grid's nominal cell, in its own coordinates */
    float size;                      /* depth or height, in height steps */
    float tint;                      /* in tint steps */
    float sharpness;                 /* 0 is worn smooth, 1 is fresh; of ejecta, the crater's radius */
    float lobes[2];                  /* how far it is out of round */
    uint32_t seed;                   /* for whatever else sets it apart */
    const struct CraterShape *shape; /* of a STAMP_PROFILE */
} Stamp;
