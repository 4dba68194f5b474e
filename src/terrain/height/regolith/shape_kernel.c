/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. Those
 * that are not derived in a comment were chosen by eye. */
#include "terrain/height/regolith/shape_kernel.h"

#include "terrain/height/regolith/stamp_point.h"
#include "terrain/height/simplex.h"

/* The lesser of two, with the crease between them rounded over `width`, so that it does not alias. The
 * parabola meets both with their own slopes, where they are `width` apart. */
INLINE F32 soft_min(F32 a, F32 b, float width) {
    const F32 overlap = max_f(width - abs_f(a - b), splat(0));
    return min_f(a, b) - overlap * overlap * (0.25f / width);
}

/* Both shapes hold as much above the plain as below it, so they leave the mean height alone. `r2` is the
 * squared distance from the centre. With s = 1 - r2 / 4, which ends at two radii, area goes as ds. The
 * worn shape is s^6 (7 - 8 s), whose integral over 0..1 is zero; 0.85 makes it about one unit from floor
 * to rim. The fresh one is a parabolic bowl, 0.7 deep, that meets ejecta of 0.69 s^3 at the rim, where
 * both are near 0.3. */
INLINE F32 crater(F32 r2, float sharpness) {
    const F32 inward = max_f(1 - r2 * 0.25f, splat(0)), cubed = inward * inward * inward;
    const F32 worn = cubed * cubed * (r2 * 2 - 1) * 0.85f;
    const F32 fresh = soft_min(r2 - 0.7f, cubed * 0.69f, 0.36f);
    return worn + (fresh - worn) * sharpness;
}

/* The distance past the nearest whole number, in -0.5..0.5. Adding 1.5 * 2^23 rounds a float to one. */
INLINE F32 past_whole(F32 x) { return x - ((x + 0x1.8p23f) - 0x1.8p23f); }

/* Two parabolas that are close to sin(2 pi turns). */
INLINE F32 wave(F32 turns) {
    const F32 x = past_whole(turns);
    return x * (8 - 16 * abs_f(x));
}

/* Straight lines between -0.25 and 0.25, once in each turn. */
INLINE F32 zigzag(F32 turns) { return abs_f(past_whole(turns)) - 0.25f; }

enum { SIDES = 6, SHOULDERS = 4, PLANES = SIDES + SHOULDERS + 1, DRAWS = 48 };

/* What sets one stamp apart from others of its kind. */
typedef struct {
    float draws[DRAWS];      /* in -1..1 */
    float planes[PLANES][3]; /* of a rock: the height at its centre, and the slopes along a and b */
} StampTraits;

/* Blotches in about -1..1, some `per_unit` to a unit of length. Each wave bends the next, which hides that
 * they repeat. */
INLINE F32 blotches(F32 a, F32 b, float per_unit, const float draws[2]) {
    const F32 first = wave(a * (0.61f * per_unit) + b * (0.23f * per_unit) + draws[0]);
    const F32 second = wave(b * (0.83f * per_unit) + first * 0.21f + draws[1]);
    return (wave(a * per_unit - b * (0.47f * per_unit) + second * 0.24f) + second * first) * 0.6f;
}

/* 1 for detail of this frequency where the grid holds it well, falling to 0 where it would alias. */
INLINE float resolved(const Stamp *stamp, float per_unit) {
    const float share = 2 - 4 * per_unit * stamp->cell;
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

/* Both as shares of the stamp's own figure. */
typedef struct {
    F32 height, tint;
} StampSample;

/* Soil slides off the walls, so they are brightest, and the halo beyond them is lopsided. */
INLINE F32 crater_tint(StampPoint at, const Stamp *stamp) {
    const F32 lean = clamp_f(at.a * (at.b * (stamp->lobes[1] * 14) + stamp->lobes[0] * 9), -1, 1);
    const F32 halo = max_f(1 - at.r2 * (0.41f + 0.13f * lean), splat(0));
    const F32 wall = max_f(1 - abs_f(at.r2 - 0.6f) * 1.7f, splat(0));
    return halo * halo * (0.2f + at.r2 * 0.45f) + wall * (0.6f + 0.35f * lean);
}

/* Steep sides, shoulders that cut their upper edges off, and a tilted top. */
INLINE void cut_planes(StampTraits *traits) {
    static const float OUTWARD[PLANES][2] = {{1, 0},          {0.5f, 0.87f},  {-0.5f, 0.87f}, {-1, 0},
                                             {-0.5f, -0.87f}, {0.5f, -0.87f}, {0.87f, 0.5f},  {-0.5f, 0.87f},
                                             {-0.87f, -0.5f}, {0.5f, -0.87f}, {1, 0}};

#pragma GCC unroll 11
    for (int i = 0; i < PLANES; i++) {
        const float *draws = traits->draws + 3 * i, *out = OUTWARD[i];
        const bool is_side = i < SIDES, is_top = i == PLANES - 1;
        const float slope = is_side ? 3.3f + 1.3f * draws[0] : is_top ? 0.3f : 0.95f + 0.5f * draws[0];
        const float turn = draws[1] * (is_side ? 0.4f : 0.8f);
        traits->planes[i][0] =
            is_side ? slope * (0.95f + 0.22f * draws[2]) : 0.85f + slope * (0.45f + 0.3f * draws[2]);
        traits->planes[i][1] = -slope * (out[0] - turn * out[1]);
        traits->planes[i][2] = -slope * (out[1] + turn * out[0]);
    }
}

/* A block is what lies under all of its planes. Zigzags break those into smaller faces, and noise chips them.
 * Both run through the height too, or the sides would be fluted. */
INLINE StampSample rock(StampPoint at, const Stamp *stamp, const StampTraits *traits) {
    const F32 a = at.a, b = at.b;
    F32 height = splat(2), chips = splat(0);
#pragma GCC unroll 11
    for (int i = 0; i < PLANES; i++)
        height = min_f(height, a * traits->planes[i][1] + b * traits->planes[i][2] + traits->planes[i][0]);
    if (resolved(stamp, 2) > 0) {
        const float *draws = traits->draws + 3 * PLANES;
        const F32 first = zigzag(a * 0.3f + b * 0.6f + height * 0.3f + draws[0]),
                  second = zigzag(a * 0.8f - b * 0.4f + height * (0.5f * draws[1]) + first);
        height += (first * 0.36f + second * 0.26f) * resolved(stamp, 2);
    }
    /* Where every lane is well below the ground, the noise would change nothing. */
    if (resolved(stamp, 5) > 0 && highest_lane(height) > -0.2f) {
        chips = simplex_near(a * 2.2f, b * 2.2f, max_f(height, splat(0)) * 1.5f, stamp->seed) *
                resolved(stamp, 5);
        height -= abs_f(chips) * 0.13f;
    }
    height = min_f(height, (2 - at.r2) * 4);
    /* The outline is about one cell wide. */
    const F32 bare = clamp_f(height * (0.4f / stamp->cell) + 0.3f, 0, 1);
    return (StampSample){max_f(height, splat(0)), bare * (1 + chips * 0.8f)};
}

/* The strength of the rays at a bearing, in 0..1. `patchy` bends them and breaks them up. */
INLINE F32 ray_strength(StampPoint at, const Stamp *stamp, const float *draws, F32 patchy) {
    /* The way round a diamond stands in for the angle. Whole frequencies meet where it wraps. */
    const F32 quarter = 0.25f - at.a * 0.25f / (abs_f(at.a) + abs_f(at.b) + 1e-6f);
    const F32 turns = choose(less(at.b, splat(0)), -quarter, quarter);
    const F32 broad = wave(turns * draws[2] + draws[3]),
              middle = wave(turns * draws[4] + draws[5] + broad * 0.3f);
    const F32 narrow = wave(turns * draws[6] + draws[7] + middle * 0.35f + patchy * 0.1f),
              finest = wave(turns * draws[8] + draws[9] + narrow * 0.3f + broad) * resolved(stamp, 3);
    /* A slanting impact throws most to one side. */
    const F32 side = zigzag(turns + draws[10]) * 0.75f;
    return clamp_f(0.3f + side + broad * 0.14f + (middle + narrow) * 0.17f + finest * 0.15f + patchy * 0.16f,
                   0, 1);
}

/* A blanket with a ragged edge, and around the freshest, rays of uneven length. */
INLINE F32 ejecta_tint(StampPoint at, const Stamp *stamp, const StampTraits *traits) {
    const F32 r = sqrt_f(at.r2), patchy = blotches(at.a, at.b, 0.3f / stamp->sharpness, traits->draws);
    F32 reach = 2.9f + patchy * 0.6f, rays = splat(0);
    if (stamp->sharpness < 2.f / SHORTEST_RAY_RADII) {
        const F32 ray = ray_strength(at, stamp, traits->draws, patchy);
        rays = max_f(1 - r / (0.8f + 1.2f * ray), splat(0)) * ray * (1.6f - 3 * stamp->sharpness);
        reach = 2.5f + patchy * 0.4f + ray * 1.4f;
    }
    const F32 blanket = max_f(1 - r / (reach * stamp->sharpness), splat(0));
    return rays + blanket * blanket * (2.1f - 1.4f * blanket);
}

/* Crests wind and fork. Each has a long slope into the wind and a short slip face. */
INLINE StampSample dunes(StampPoint at, const Stamp *stamp, const StampTraits *traits) {
    const F32 broad = blotches(at.a, at.b, 0.5f, traits->draws),
              fine = blotches(at.b, at.a * 1.6f, 1.3f, traits->draws + 2);
    const float shown = resolved(stamp, DUNE_CRESTS_PER_RADIUS);
    const F32 along = past_whole(at.a * (float)DUNE_CRESTS_PER_RADIUS + broad * 0.5f + fine * 0.22f) + 0.5f;
    const F32 rise = along * (1 / 0.75f), crest = min_f(rise * rise * (2 - rise), (1 - along) * 4);
    const F32 ridge = (crest * (0.8f + 0.3f * fine) - 0.37f) * shown + 0.37f;
    const F32 inward = max_f(1 - at.r2 * 0.25f, splat(0));
    const F32 sand = clamp_f(inward * (1.3f + broad * 0.75f + fine * 0.15f) - 0.35f, 0, 1);
    /* Where the sand thins out, bare ground shows between the crests. */
    return (StampSample){sand * (2 - sand) * ridge, min_f(sand * (0.5f + ridge * 2.6f), 0.8f + ridge * 0.4f)};
}

INLINE void draw_traits(const Stamp *stamp, StampKind kind, StampTraits *traits) {
    const int count = kind == STAMP_BOULDER  ? 3 * PLANES + 2
                      : kind == STAMP_EJECTA ? 12
                      : kind == STAMP_DUNES  ? 4
                                             : 0;
    for (int i = 0; i < count; i += LANES) store(traits->draws + i, noise(lane_i() + i, 0, stamp->seed));
    if (kind == STAMP_BOULDER) cut_planes(traits);
    /* The numbers of rays to a turn: about 3, 8, 19 and 44. */
    static const float RAYS[] = {3.5f, 8.5f, 19.5f, 44.5f};
    for (int i = 0; kind == STAMP_EJECTA && i < 4; i++)
        traits->draws[2 + 2 * i] = (float)(int)(RAYS[i] * (1 + 0.3f * traits->draws[2 + 2 * i]));
}

INLINE StampSample sample_stamp(const Stamp *stamp, StampKind kind, const StampTraits *traits, int x, int y) {
    if (kind == STAMP_BOULDER) return rock(locate_round(stamp, x, y), stamp, traits);
    if (kind == STAMP_EJECTA)
        return (StampSample){.tint = ejecta_tint(locate_round(stamp, x, y), stamp, traits)};
    const StampPoint at = locate(stamp, x, y);
    if (kind == STAMP_DUNES) return dunes(at, stamp, traits);
    return (StampSample){crater(at.r2, stamp->sharpness), crater_tint(at, stamp)};
}

INLINE void add_to(int32_t *to, F32 x) { store_i(to, load_i(to) + to_int(x)); }

/* Narrows the box to the rows in which LANES columns come within `radius` of the centre. Down a column, the
 * squared distance is a quadratic in the row. */
INLINE StampBounds rows_within(const Stamp *stamp, StampBounds box, int x, float radius) {
    const float limit = radius * (stamp->w[0] + fabsf(stamp->w[1]) * (float)stamp->reach_x +
                                  fabsf(stamp->w[2]) * (float)stamp->reach_y);
    const F32 i = to_float(lane_i() + (x - stamp->x)), a = i * stamp->a[1] + stamp->a[0],
              b = i * stamp->b[1] + stamp->b[0];
    const float per_row2 = 1 / (stamp->a[2] * stamp->a[2] + stamp->b[2] * stamp->b[2]);
    const F32 nearest = (a * stamp->a[2] + b * stamp->b[2]) * -per_row2;
    const F32 half =
        sqrt_f(max_f(nearest * nearest + (limit * limit - a * a - b * b) * per_row2, splat(0))) + 0.01f;
    box.top = max_int(box.top, stamp->y + (int)lowest_lane(nearest - half));
    box.bottom = min_int(box.bottom, stamp->y + (int)highest_lane(nearest + half));
    return box;
}

INLINE void stamp_kind(Stamp stamp, StampKind kind, int sign, StampTarget target, bool tinted) {
    StampTraits traits;
    draw_traits(&stamp, kind, &traits);
    const StampBounds box = stamp_box(&stamp, target.side);
    const float size = stamp.size * (float)sign, tint = stamp.tint * (float)sign;
    for (int x = box.left; x <= box.right; x += LANES) {
        const StampBounds rows =
            stamp.reach_y > LANES ? rows_within(&stamp, box, x, kind == STAMP_BOULDER ? 1.5f : 2) : box;
        for (int y = rows.top; y <= rows.bottom; y++) {
            const StampSample sample = sample_stamp(&stamp, kind, &traits, x, y);
            if (kind != STAMP_EJECTA) add_to(target.heights + y * target.side + x, sample.height * size);
            if (tinted) add_to(target.tints + y * target.side + x, sample.tint * tint);
        }
    }
}

void KERNEL(stamp_shape)(const Stamp *stamp, int sign, StampTarget target) {
    const bool tinted = target.tints && stamp->tint != 0;
    if (stamp->kind == STAMP_BOULDER)
        stamp_kind(*stamp, STAMP_BOULDER, sign, target, tinted);
    else if (stamp->kind == STAMP_DUNES)
        stamp_kind(*stamp, STAMP_DUNES, sign, target, tinted);
    else if (stamp->kind == STAMP_CRATER && tinted)
        stamp_kind(*stamp, STAMP_CRATER, sign, target, true);
    else if (stamp->kind == STAMP_CRATER)
        stamp_kind(*stamp, STAMP_CRATER, sign, target, false);
    else if (tinted)
        stamp_kind(*stamp, STAMP_EJECTA, sign, target, true);
}
