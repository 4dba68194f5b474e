/* A level's samples in a rectangle: straight from the tiles within a face, and by direction beyond it. */
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "terrain/pack/sheet.h"

enum { FRACTION_BITS = 12, FRACTION_ONE = 1 << FRACTION_BITS };

static int64_t min64(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t max64(int64_t a, int64_t b) { return a > b ? a : b; }

/* Samples from (x0, y0) to (x1, y1), both included. */
typedef struct {
    int64_t x0, y0, x1, y1;
} SampleBox;

static SampleBox box_of(GridRect rect) {
    return (SampleBox){rect.x, rect.y, rect.x + rect.width - 1, rect.y + rect.height - 1};
}

static SampleBox box_common(SampleBox a, SampleBox b) {
    return (SampleBox){max64(a.x0, b.x0), max64(a.y0, b.y0), min64(a.x1, b.x1), min64(a.y1, b.y1)};
}

/* A face without `inset` samples at each edge. */
static SampleBox face_box(int level, int inset) {
    return (SampleBox){inset, inset, cube_cells(level) - inset, cube_cells(level) - inset};
}

static bool stays_inside_face(GridRect rect) {
    const SampleBox box = box_of(rect);
    return box.x0 > 0 && box.y0 > 0 && max64(box.x1, box.y1) < cube_cells(rect.level);
}

/* A sample that two tiles share is read from the second. */
static int32_t tile_holding(int level, int64_t sample) {
    return (int32_t)min64(sample / TILE_CELLS, (1 << level) - 1);
}

static void read_tile(const SheetLevel *tiles, PackCache *cache, TileKey key, GridRect rect, SampleBox wanted,
                      SampleSink *sink, void *context) {
    const PackEntry *entry = level_find(tiles, key);
    const PackTile *tile = entry ? pack_cache_take(cache, tiles->store, entry) : NULL;
    if (!tile) return;
    SampleBox own = box_of(pack_key_rect(key, 0));
    own.x1 -= own.x1 < cube_cells(key.level);
    own.y1 -= own.y1 < cube_cells(key.level);
    const SampleBox part = box_common(own, wanted);
    for (int64_t y = part.y0; y <= part.y1; y++) {
        const int64_t first = (y - own.y0) * PACK_TILE_SIDE + part.x0 - own.x0;
        sink(context, &(SampleRun){(int)(part.x0 - rect.x), (int)(y - rect.y), (int)(part.x1 - part.x0 + 1),
                                   tile->values + first, entry->whole ? NULL : tile->cover + first});
    }
    pack_cache_release(cache, tile);
}

static void read_within_face(const SheetLevel *tiles, PackCache *cache, GridRect rect, int inset,
                             SampleSink *sink, void *context) {
    const SampleBox box = box_common(box_of(rect), face_box(rect.level, inset));
    if (box.x0 > box.x1 || box.y0 > box.y1) return;
    for (int32_t y = tile_holding(rect.level, box.y0); y <= tile_holding(rect.level, box.y1); y++)
        for (int32_t x = tile_holding(rect.level, box.x0); x <= tile_holding(rect.level, box.x1); x++)
            read_tile(tiles, cache, (TileKey){rect.face, rect.level, x, y}, rect, box, sink, context);
}

typedef struct {
    int32_t *values;
    uint8_t *cover;
    int width;
} SampleArrays;

static void copy_run(void *context, const SampleRun *run) {
    const SampleArrays *to = context;
    const size_t first = (size_t)run->y * (size_t)to->width + (size_t)run->x, count = (size_t)run->count;
    memcpy(to->values + first, run->values, count * sizeof *run->values);
    if (run->cover)
        memcpy(to->cover + first, run->cover, count);
    else
        memset(to->cover + first, COVER_FULL, count);
}

/* Interpolates between the middle two of four samples: a cubic, unless an outer one is missing. The result
 * is missing if the nearer middle one is. */
static inline void interpolate(const int32_t *values, const uint8_t *cover, int64_t t, int32_t *value,
                               uint8_t *covered) {
    if (t == 0 || !cover[1] || !cover[2]) {
        const int nearer = t < FRACTION_ONE / 2 ? 1 : 2;
        *value = values[nearer];
        *covered = cover[nearer];
        return;
    }
    const int64_t b = values[1], c = values[2], s = FRACTION_ONE - t;
    const int64_t bend_b = cover[0] ? values[0] - 2 * b + c : 0,
                  bend_c = cover[3] ? b - 2 * c + values[3] : 0;
    const int64_t bend = ((FRACTION_ONE + s) * bend_b + (FRACTION_ONE + t) * bend_c) / (6 * FRACTION_ONE);
    const int64_t cubic =
        (b * s + c * t - (s * t * bend >> FRACTION_BITS) + FRACTION_ONE / 2) >> FRACTION_BITS;
    *value = (int32_t)max64(INT32_MIN, min64(INT32_MAX, cubic));
    *covered = (uint8_t)((cover[1] * s + cover[2] * t) >> FRACTION_BITS);
}

/* A sample of the rectangle, and where it lies on the face that owns it, in fractions of a cell. */
typedef struct {
    int x, y, face;
    int64_t there_x, there_y;
} Crossing;

static Crossing cross(GridRect rect, int x, int y) {
    /* The direction is not normalised, so a sample on the edge lands exactly on the other face's sample. */
    const CubeFace *axes = &CUBE_FACE[rect.face];
    const Vec3 along =
        vec3_add_scaled(axes->normal, axes->u_axis, cube_coordinate(rect.level, (double)(rect.x + x)));
    const CubePoint there =
        cube_point(vec3_add_scaled(along, axes->v_axis, cube_coordinate(rect.level, (double)(rect.y + y))));
    return (Crossing){x, y, there.face, (int64_t)(cube_sample(rect.level, there.u) * FRACTION_ONE + 0.5),
                      (int64_t)(cube_sample(rect.level, there.v) * FRACTION_ONE + 0.5)};
}

static void read_crossings_on(const SheetLevel *tiles, PackCache *cache, int face, int level,
                              const Crossing *crossings, int count, SampleSink *sink, void *context) {
    SampleBox box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (const Crossing *at = crossings; at < crossings + count; at++) {
        if (at->face != face) continue;
        const int64_t x = at->there_x >> FRACTION_BITS, y = at->there_y >> FRACTION_BITS;
        box = (SampleBox){min64(box.x0, x - 1), min64(box.y0, y - 1), max64(box.x1, x + 2),
                          max64(box.y1, y + 2)};
    }
    if (box.x0 > box.x1) return;
    const GridRect rect = {
        face, level, box.x0, box.y0, (int)(box.x1 - box.x0 + 1), (int)(box.y1 - box.y0 + 1)};
    SampleArrays near = {NEW(int32_t, rect.width * rect.height), NEW(uint8_t, rect.width * rect.height),
                         rect.width};
    read_within_face(tiles, cache, rect, 0, copy_run, &near);
    for (const Crossing *at = crossings; at < crossings + count; at++) {
        if (at->face != face) continue;
        int64_t first = ((at->there_y >> FRACTION_BITS) - 1 - box.y0) * rect.width +
                        (at->there_x >> FRACTION_BITS) - 1 - box.x0;
        int32_t column[4], value;
        uint8_t column_cover[4], cover;
        for (int row = 0; row < 4; row++, first += rect.width)
            interpolate(near.values + first, near.cover + first, at->there_x % FRACTION_ONE, &column[row],
                        &column_cover[row]);
        interpolate(column, column_cover, at->there_y % FRACTION_ONE, &value, &cover);
        if (cover) sink(context, &(SampleRun){at->x, at->y, 1, &value, cover == COVER_FULL ? NULL : &cover});
    }
    free(near.values);
    free(near.cover);
}

/* Reads the samples of `part`, which lies on or beyond one edge of the rectangle's face. */
static void read_beyond_edge(const SheetLevel *tiles, PackCache *cache, GridRect rect, SampleBox part,
                             SampleSink *sink, void *context) {
    part = box_common(part, box_of(rect));
    if (part.x0 > part.x1 || part.y0 > part.y1) return;
    SCOPED Crossing *crossings =
        memory_resize(NULL, (size_t)((part.x1 - part.x0 + 1) * (part.y1 - part.y0 + 1)), sizeof *crossings);
    int count = 0;
    for (int64_t y = part.y0; y <= part.y1; y++)
        for (int64_t x = part.x0; x <= part.x1; x++)
            crossings[count++] = cross(rect, (int)(x - rect.x), (int)(y - rect.y));
    for (int face = 0; face < CUBE_FACES; face++)
        read_crossings_on(tiles, cache, face, rect.level, crossings, count, sink, context);
}

void level_read(const SheetLevel *tiles, PackCache *cache, GridRect rect, SampleSink *sink, void *context) {
    read_within_face(tiles, cache, rect, 1, sink, context);
    if (stays_inside_face(rect)) return;
    TileTally near = NO_TILES;
    level_tally(tiles, rect.level, rect, &near);
    if (near.count == 0) return;
    const int64_t edge = cube_cells(rect.level);
    const SampleBox beyond[] = {{INT64_MIN, INT64_MIN, INT64_MAX, 0},
                                {INT64_MIN, edge, INT64_MAX, INT64_MAX},
                                {INT64_MIN, 1, 0, edge - 1},
                                {edge, 1, INT64_MAX, edge - 1}};
    for (int i = 0; i < COUNT_OF(beyond); i++) read_beyond_edge(tiles, cache, rect, beyond[i], sink, context);
}

void level_gather(const SheetLevel *tiles, PackCache *cache, GridRect rect, int32_t *values, uint8_t *cover) {
    const size_t count = (size_t)rect.width * (size_t)rect.height;
    memset(values, 0, count * sizeof *values);
    memset(cover, 0, count);
    level_read(tiles, cache, rect, copy_run, &(SampleArrays){values, cover, rect.width});
}

static void count_full(void *context, const SampleRun *run) {
    if (!run->cover) *(int64_t *)context += run->count;
}

bool level_fills(const SheetLevel *tiles, PackCache *cache, GridRect rect) {
    TileTally tally = NO_TILES;
    if (!level_tally(tiles, rect.level, rect, &tally)) return false;
    int64_t full = 0;
    level_read(tiles, cache, rect, count_full, &full);
    return full == (int64_t)rect.width * rect.height;
}
