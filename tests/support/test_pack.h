/* Packs made from functions, for tests. */
#pragma once

#include "terrain/pack/pack.h"

/* Metres or a grey value of 0..255 at a unit direction; NAN where there is no data. Any thread may call. */
typedef double TestField(Vec3 direction, const void *context);

typedef struct {
    TestField *height, *albedo; /* either may be NULL */
    const void *context;
    double resolution_m;
    Vec3 centre;      /* of any length */
    double radius_m;  /* of the disc around `centre` that has data; 0 is the whole globe */
    const Body *body; /* NULL is the Moon */
} TestPack;

/* Makes or replaces the file, or fails the test. Heights are exact within the disc; around it the ground
 * beneath bends to meet them. */
void test_pack_write(const char *path, const TestPack *spec);
