/* What the stages of the cast share. For kernel files only. */
#pragma once

#include "math/scalar.h"
#include "math/simd.h"
#include "render/cast/cast.h"

/* A packet is this many vectors. Its scalar work is done once, however narrow they are. */
enum { PARTS = PACKET / LANES };
#define FOR_PARTS(part) _Pragma("GCC unroll 4") for (int(part) = 0; (part) < PARTS; (part)++)

INLINE float larger(float a, float b) { return a > b ? a : b; }
INLINE float smaller(float a, float b) { return a < b ? a : b; }

/* floor(log2(x)) for x >= 0. */
INLINE int binary_exponent(float x) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (bits >> 23) - 127;
}

INLINE float power_of_two(int exponent) {
    const int32_t bits = (exponent + 127) << 23;
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

typedef struct {
    int first, end;
} RowRange;

typedef struct {
    const Cast *cast;
    const Band *band;
    CastScratch *scratch;
    int first_column, columns;
    int row_offset;         /* the band's row is the strip's plus this */
    int end_row;            /* the strip's rows are FIRST_ROW up to this */
    int marched;            /* strides */
    RowRange distance_rows; /* those that cross the frame's depth_rect; there may be none */
} ColumnStrip;

/* One PixelRun to a lane. */
typedef struct {
    I32 first, end;
} RunLanes;

INLINE RunLanes load_runs(const PixelRun *runs) {
    const I32 both = load_i(runs);
    return (RunLanes){both & 0xffff, both >> 16};
}

INLINE void store_runs(PixelRun *runs, RunLanes lanes) { store_i(runs, lanes.first | lanes.end << 16); }

/* For a plane of light, a strip's colours are floats. Under haze they are 0xAARRGGBB. Otherwise they differ
 * only in brightness, and are a grey in the low half and the ground's coverage in the high, both in 0..255
 * with these bits of fraction. */
enum { GREY_BITS = 6 };
INLINE bool is_hazy(const ShadeParams *params) { return params->visibility_m > 0; }

/* LANES columns. In a column's plane, the ray of row r is (out + r * out_per_row, up + r * up_per_row). */
typedef struct {
    F32 east, north; /* the unit vector outward */
    F32 out, up, out_per_row, up_per_row;
} ColumnRays;

/* `column` counts from the strip's first. */
INLINE ColumnRays strip_columns(const ColumnStrip *strip, F32 column) {
    const Band *band = strip->band;
    const Vec3 first_rise = vec3_add_scaled(band->rise, band->rise_per_column, strip->first_column);
    const Vec3 first_ray = vec3_add_scaled(band->ray, band->ray_per_column, strip->first_column);
    F32 rays[3][3]; /* the rise, the ray at the strip's row 0, and the ray farthest from the vertical */
    for (int i = 0; i < 3; i++) {
        const double row = i == 1 ? strip->row_offset : band->widest_row;
        const Vec3 first = i ? vec3_add_scaled(first_ray, first_rise, row) : first_rise;
        const Vec3 step =
            i ? vec3_add_scaled(band->ray_per_column, band->rise_per_column, row) : band->rise_per_column;
        rays[i][0] = column * (float)step.x + (float)first.x;
        rays[i][1] = column * (float)step.y + (float)first.y;
        rays[i][2] = column * (float)step.z + (float)first.z;
    }
    const F32 unit = 1 / sqrt_f(rays[2][0] * rays[2][0] + rays[2][1] * rays[2][1] + 1e-30f);
    const F32 east = rays[2][0] * unit, north = rays[2][1] * unit;
    return (ColumnRays){east,
                        north,
                        rays[1][0] * east + rays[1][1] * north,
                        rays[1][2],
                        rays[0][0] * east + rays[0][1] * north,
                        rays[0][2]};
}

/* A column that runs (east, north) meets a tile at sample (x / w, y / w), where each of the three is
 * start + reach * (east * per_east + north * per_north). */
typedef struct {
    float start, per_east, per_north;
} TileTerm;

typedef struct {
    TileTerm x, y, w;
} TileMap;

/* The point is p = (east * reach, north * reach, 1) in the local frame. On a face it has the coordinate
 * p.u / p.normal, and so the sample half * (1 + p.u / p.normal) - rect.x. */
INLINE TileMap tile_map(const Cast *cast, TileKey key) {
    const Vec3 u = cast->faces[key.face].u_axis, v = cast->faces[key.face].v_axis,
               w = cast->faces[key.face].normal;
    const GridRect rect = tile_rect(key);
    const double half = (double)cube_cells(key.level) / 2;
    const Vec3 x = vec3_add_scaled(vec3_scale(u, half), w, half - (double)rect.x);
    const Vec3 y = vec3_add_scaled(vec3_scale(v, half), w, half - (double)rect.y);
    return (TileMap){{(float)x.z, (float)x.x, (float)x.y},
                     {(float)y.z, (float)y.x, (float)y.y},
                     {(float)w.z, (float)w.x, (float)w.y}};
}

INLINE float highest_of_packet(const F32 values[PARTS]) {
    F32 highest = values[0];
    FOR_PARTS (part) highest = max_f(highest, values[part]);
    return highest_lane(highest);
}

INLINE float lowest_of_packet(const F32 values[PARTS]) {
    F32 lowest = values[0];
    FOR_PARTS (part) lowest = min_f(lowest, values[part]);
    return lowest_lane(lowest);
}

INLINE float term_rate(TileTerm term, float east, float north) {
    return east * term.per_east + north * term.per_north;
}

/* Nearly always, the point is on the face under the eye. */
INLINE CubePoint point_at(const Cast *cast, float east, float north, float reach) {
    const Vec3 at = {east * reach, north * reach, 1};
    const CubeFace *face = &cast->faces[cast->face_under];
    const double depth = vec3_dot(at, face->normal), u = vec3_dot(at, face->u_axis),
                 v = vec3_dot(at, face->v_axis);
    if (fabs(u) < depth && fabs(v) < depth) return (CubePoint){cast->face_under, u / depth, v / depth};
    return cube_point(geo_from_local(&cast->local, at));
}

/* Fills the scratch's strides and guides, and sets `marched`. */
void KERNEL(march)(ColumnStrip *strip);
/* Fills the scratch's reach, gain and brightness for the packet that starts at `column`, and gives the row of
 * each column's horizon. */
void KERNEL(trace)(const ColumnStrip *strip, int column, const ColumnRays columns[PARTS], F32 horizon[PARTS]);
/* Fills the colours of that packet up to `end_row`, and its distances if wanted. Adds to the
 * reading. */
void KERNEL(shade)(const ColumnStrip *strip, int column, const ColumnRays columns[PARTS],
                   const F32 horizon[PARTS], int end_row, Reading *reading);
/* Writes the strip's pixels. Rows from `sky_row` on are empty sky. */
void KERNEL(remap)(const ColumnStrip *strip, int sky_row);
