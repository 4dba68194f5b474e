/* A crater or boulder as the kernels see it. */
#pragma once

typedef enum { STAMP_CRATER, STAMP_BOULDER, STAMP_PROFILE } StampKind;

enum { PROFILE_STEPS = 128 };

/* A round feature placed on one level's grid. At sample offset (i, j) from (x, y), its own coordinates are
 * (a . (1, i, j), b . (1, i, j)) / (w . (1, i, j)): the rim is at distance 1, and nothing reaches 2. */
typedef struct {
    StampKind kind;
    int x, y; /* the sample nearest its centre, counted from the patch's first */
    int reach_x, reach_y;
    float a[3], b[3], w[3];
    float size;           /* depth or height, in height steps */
    float sharpness;      /* 0 is worn smooth, 1 is fresh; of a profile, how ragged */
    float lobes[2];       /* how far it is out of round */
    const float *profile; /* STAMP_PROFILE: PROFILE_STEPS + 2 heights over distance 0..2 */
} Stamp;
