#include "terrain/height/bend.h"

#include <stdlib.h>

#include "os/memory.h"
#include "terrain/height/memo.h"
#include "terrain/height/patch_kernel.h"
#include "terrain/height/stack.h"

struct Bends {
    Survey *survey;
    const Stack *stack;
    GroundBeneath beneath;
    Memo *anchors;
    Height lowest, highest; /* of all measured ground: no bend goes beyond them */
};

Bends *bends_create(Survey *survey, GroundBeneath beneath) {
    double lowest_m, highest_m;
    survey_whole_range(survey, &lowest_m, &highest_m);
    Bends *bends = NEW(Bends, 1);
    *bends = (Bends){survey,
                     survey_heights(survey),
                     beneath,
                     memo_create(),
                     (Height)(lowest_m * HEIGHT_STEPS_PER_M),
                     (Height)(highest_m * HEIGHT_STEPS_PER_M)};
    return bends;
}

void bends_destroy(Bends *bends) {
    if (!bends) return;
    memo_destroy(bends->anchors);
    free(bends);
}

/* Samples of a rectangle, counted from its first. Both ends are included. */
typedef struct {
    int left, top, right, bottom;
} SampleBounds;

typedef struct {
    Vec3 direction;
    double cell_rad;
    Anchor anchor;
    SampleBounds bounds; /* what it may reach */
} PlacedAnchor;

/* The anchors that reach a rectangle, in an order that does not depend on it. */
typedef struct {
    GridRect rect;
    PlacedAnchor *items;
    int count, capacity;
    bool any_lift;
    SampleBounds bounds; /* of them all */
} AnchorList;

static void place(AnchorList *list, TileKey block, Anchor anchor) {
    static const double CURVATURE_ALLOWANCE = 1.15;
    const GridRect rect = list->rect;
    const CubePoint own = {block.face, cube_coordinate(block.level, (double)block.x * BLOCK_CELLS + anchor.x),
                           cube_coordinate(block.level, (double)block.y * BLOCK_CELLS + anchor.y)};
    const Vec3 direction = cube_direction(own);
    const double depth = vec3_dot(direction, CUBE_FACE[rect.face].normal);
    if (depth < 0.2) return;
    const CubePoint at = cube_point_on(rect.face, direction);
    const double cell_rad = anchors_cell_rad(block.level, own);
    const double reach =
        CURVATURE_ALLOWANCE * anchor.reach_cells * cell_rad / (depth * cube_cell_m(rect.level, 1));
    const double x = cube_sample(rect.level, at.u), reach_x = reach * sqrt(1 + at.u * at.u);
    const double y = cube_sample(rect.level, at.v), reach_y = reach * sqrt(1 + at.v * at.v);
    const SampleBounds bounds = {(int)fmax(ceil(x - reach_x) - (double)rect.x, 0),
                                 (int)fmax(ceil(y - reach_y) - (double)rect.y, 0),
                                 (int)fmin(floor(x + reach_x) - (double)rect.x, rect.width - 1),
                                 (int)fmin(floor(y + reach_y) - (double)rect.y, rect.height - 1)};
    if (bounds.left > bounds.right || bounds.top > bounds.bottom) return;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        list->items = memory_resize(list->items, (size_t)list->capacity, sizeof *list->items);
    }
    list->items[list->count++] = (PlacedAnchor){direction, cell_rad, anchor, bounds};
    list->any_lift |= anchor.lift != 0;
    list->bounds = (SampleBounds){
        min_int(list->bounds.left, bounds.left), min_int(list->bounds.top, bounds.top),
        max_int(list->bounds.right, bounds.right), max_int(list->bounds.bottom, bounds.bottom)};
}

static void list_block(Bends *bends, int sheet, TileKey block, AnchorList *list) {
    if (!anchors_possible(bends->survey, sheet, block)) return;
    SCOPED BlockAnchors *anchors = memory_resize(NULL, 1, sizeof *anchors);
    if (!memo_get(bends->anchors, sheet, block, anchors)) {
        anchors_find(bends->survey, sheet, block, bends->beneath, anchors);
        memo_put(bends->anchors, sheet, block, anchors,
                 offsetof(BlockAnchors, items) + (size_t)anchors->count * sizeof(Anchor));
    }
    for (int i = 0; i < anchors->count; i++) place(list, block, anchors->items[i]);
}

static int32_t block_holding(int level, int64_t sample) {
    return (int32_t)(clamp((double)sample, 0, (double)cube_cells(level) - 1) / BLOCK_CELLS);
}

static void list_face(Bends *bends, int sheet, int face, FaceBox wanted, AnchorList *list) {
    const int level = list->rect.level;
    const GridRect near = face_box_rect(wanted, face, level);
    const GridRect data = face_box_rect(bends->stack->items[sheet].extent.boxes[face], face, level);
    const int left = max_int(block_holding(level, near.x), block_holding(level, data.x));
    const int top = max_int(block_holding(level, near.y), block_holding(level, data.y));
    const int right =
        min_int(block_holding(level, near.x + near.width), block_holding(level, data.x + data.width));
    const int bottom =
        min_int(block_holding(level, near.y + near.height), block_holding(level, data.y + data.height));
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) list_block(bends, sheet, (TileKey){face, level, x, y}, list);
}

/* What the anchors give a row of samples. */
typedef struct {
    double x[PATCH_MAX_SIDE], y[PATCH_MAX_SIDE], z[PATCH_MAX_SIDE]; /* their directions */
    double weight[PATCH_MAX_SIDE], lift[PATCH_MAX_SIDE];            /* sums */
    double closeness[PATCH_MAX_SIDE]; /* the greatest 1 - (distance / reach)^2 */
} SpreadRow;

/* Shepard's weights, by the inverse fourth power of distance, tapered to nothing at the anchor's reach. */
static void spread_anchor(const PlacedAnchor *placed, SpreadRow *restrict row) {
    static const double CORE_CELLS2 = 0.1;
    const Vec3 from = placed->direction;
    const double per_cell2 = 1 / (placed->cell_rad * placed->cell_rad),
                 per_reach2 = 1.0 / (placed->anchor.reach_cells * placed->anchor.reach_cells);
    const double share = placed->anchor.weight, lift = placed->anchor.lift;
    for (int i = placed->bounds.left, last = placed->bounds.right; i <= last; i++) {
        const double x = row->x[i] - from.x, y = row->y[i] - from.y, z = row->z[i] - from.z;
        const double cells2 = (x * x + y * y + z * z) * per_cell2, within = 1 - cells2 * per_reach2;
        const double closeness = (within + fabs(within)) / 2, root = closeness / (cells2 + CORE_CELLS2);
        row->weight[i] += share * root * root;
        row->lift[i] += share * root * root * lift;
        row->closeness[i] = closeness > row->closeness[i] ? closeness : row->closeness[i];
    }
}

static Height bent(const Bends *bends, Height height, Height lift) {
    return (Height)clamp((double)height + lift, min_int(height, bends->lowest),
                         max_int(height, bends->highest));
}

/* The weighted mean of the lifts, which fades with the distance from the nearest anchor. */
static Height spread_lift(const SpreadRow *row, int x) {
    static const double FULL_WITHIN = 0.22; /* of the reach */
    if (row->weight[x] == 0) return 0;
    return (Height)(row->lift[x] / row->weight[x] * smoothstep(1, FULL_WITHIN, sqrt(1 - row->closeness[x])));
}

typedef enum { LIFT_GROUND, LIFT_SUM } LiftTarget; /* heights, or a sum of lifts */

static void spread(const Bends *bends, const AnchorList *list, LiftTarget target, Height *heights) {
    const GridRect rect = list->rect;
    const SampleBounds bounds = list->bounds;
    SCOPED SpreadRow *row = memory_resize(NULL, 1, sizeof *row);
    for (int y = bounds.top; y <= bounds.bottom; y++) {
        for (int x = bounds.left; x <= bounds.right; x++) {
            const Vec3 at =
                cube_sample_direction(rect.face, rect.level, (double)(rect.x + x), (double)(rect.y + y));
            row->x[x] = at.x;
            row->y[x] = at.y;
            row->z[x] = at.z;
            row->weight[x] = row->lift[x] = row->closeness[x] = 0;
        }
        for (const PlacedAnchor *placed = list->items; placed < list->items + list->count; placed++)
            if (y >= placed->bounds.top && y <= placed->bounds.bottom) spread_anchor(placed, row);
        for (int x = bounds.left; x <= bounds.right; x++) {
            Height *at = &heights[y * rect.width + x];
            *at = target == LIFT_GROUND ? bent(bends, *at, spread_lift(row, x)) : *at + spread_lift(row, x);
        }
    }
}

/* Adds what the rectangle's own level of a tier lifts. */
static void add_level(Bends *bends, const Tier *tier, GridRect rect, LiftTarget target, Height *heights) {
    const CubeFootprint near = stack_surroundings(rect);
    AnchorList list = {rect, .bounds = {rect.width, rect.height, -1, -1}};
    for (int sheet = tier->first; sheet < tier->end; sheet++) {
        const Stacked *item = &bends->stack->items[sheet];
        if (item->complete || !stacked_shows(item, rect.level, &near)) continue;
        for (int face = 0; face < CUBE_FACES; face++)
            if (footprint_has(&near, face) && footprint_has(&item->extent, face))
                list_face(bends, sheet, face, near.boxes[face], &list);
    }
    if (list.any_lift) spread(bends, &list, target, heights);
    free(list.items);
}

/* The sum of what the earlier levels of a tier lift in a patch, as a new block. */
static Height *inherited_lift(Bends *bends, const Tier *tier, GridRect rect) {
    Height *lift = NEW(Height, rect.width * rect.height);
    if (rect.level <= tier->first_level) return lift;
    const int side = (rect.width / 2 + 4 + PATCH_ALIGN - 1) / PATCH_ALIGN * PATCH_ALIGN;
    const GridRect parent = {rect.face, rect.level - 1, (rect.x / 2 - 1) & -2, (rect.y / 2 - 1) & -2, side,
                             side};
    SCOPED Height *coarser = inherited_lift(bends, tier, parent);
    add_level(bends, tier, parent, LIFT_SUM, coarser);
    KERNEL_FOR(ISA_BASE, patch_kernels)
        ->upsample_heights(coarser + (rect.y / 2 - parent.y) * side + rect.x / 2 - parent.x, side, lift,
                           rect.width);
    return lift;
}

/* A sheet that replaces the ground wipes out the bends that it had inherited from the tiers above. */
static void restore_bend(Bends *bends, const Tier *tier, const HeightPatch *patch, const bool *replaced) {
    SCOPED Height *lift = inherited_lift(bends, tier, patch->rect);
    for (int i = 0; i < patch->rect.width * patch->rect.height; i++)
        if (replaced[i]) patch->heights[i] = bent(bends, patch->heights[i], lift[i]);
}

static bool tier_reaches(const Stack *stack, const Tier *tier, const CubeFootprint *area) {
    for (int sheet = tier->first; sheet < tier->end; sheet++)
        if (footprints_meet(&stack->items[sheet].reach, area)) return true;
    return false;
}

/* Lays those of its sheets that are not under `filling`. Returns whether any sample was replaced. */
static bool overlay_tier(Bends *bends, const Tier *tier, int filling, const HeightPatch *patch,
                         bool *replaced) {
    const GridRect rect = patch->rect;
    const CubeFootprint area = footprint_of(rect);
    bool any_replaced = false;
    for (int sheet = max_int(tier->first, filling); sheet < tier->end; sheet++) {
        const Stacked *item = &bends->stack->items[sheet];
        if (rect.level >= item->solid_level && stacked_shows(item, rect.level, &area))
            any_replaced |= survey_overlay_sheet(bends->survey, sheet, rect, patch->heights, replaced);
    }
    return any_replaced;
}

void bends_lay(Bends *bends, TiersLaid laid, const HeightPatch *patch) {
    const Stack *stack = bends->stack;
    const GridRect rect = patch->rect;
    const CubeFootprint area = footprint_of(rect);
    const Tier *last = &stack->tiers[laid.count - 1], *unlaid = laid.before_last ? last : NULL;
    const int filling = stack_topmost_filling(stack, laid.before_last ? last->first : last->end, rect);
    while (last > stack->tiers && !tier_reaches(stack, last, &area)) last--;
    SCOPED bool *replaced = NULL;
    bool any_replaced = false;
    for (const Tier *tier = stack->tiers; tier <= last; tier++) {
        if (tier->end <= filling || rect.level < tier->first_level || !tier_reaches(stack, tier, &area))
            continue;
        if (any_replaced) restore_bend(bends, tier, patch, replaced);
        if (tier == unlaid) break;
        if (tier->first > filling) add_level(bends, tier, rect, LIFT_GROUND, patch->heights);
        if (tier < last && !replaced) replaced = NEW(bool, rect.width *rect.height);
        any_replaced |= overlay_tier(bends, tier, filling, patch, replaced);
    }
}

/* Whether any of its sheets changes a rectangle's area at a finer level. */
static bool tier_goes_on(const Stack *stack, const Tier *tier, GridRect rect, const CubeFootprint *area) {
    for (const Stacked *item = stack->items + tier->first; item < stack->items + tier->end; item++)
        if (footprints_meet(&item->reach, area) && stacked_finest_level(item, rect, rect.level + 1) >= 0)
            return true;
    return false;
}

double bends_bound_m(const Bends *bends, GridRect rect) {
    /* The four-point rule makes no value more than 1.6 times the greatest that it started from, and the
     * levels' limits halve, so they sum to twice the first. */
    static const double GAIN = 1.6 * 2;
    const Stack *stack = bends->stack;
    const CubeFootprint area = footprint_of(rect);
    const int filling = stack_topmost_filling(stack, stack->count, rect);
    bool finer_beneath = false, restored = false;
    double bound_m = 0;
    for (const Tier *tier = stack->tiers; tier < stack->tiers + MOST_TIERS; tier++) {
        if (tier->end <= filling || !tier_reaches(stack, tier, &area)) continue;
        restored |= finer_beneath;
        if (!tier_goes_on(stack, tier, rect, &area)) continue;
        finer_beneath = true;
        if (tier->first > filling)
            bound_m += GAIN * ANCHOR_MOST_LIFT_CELLS * survey_height_per_rad(bends->survey) /
                       HEIGHT_STEPS_PER_M * cube_cell_m(max_int(rect.level + 1, tier->first_level), 1);
    }
    if (!restored) return bound_m;
    /* The bend that is here already will lie on finer data, which may be higher by that data's range. */
    double lowest_m, highest_m;
    survey_height_range(bends->survey, rect, &lowest_m, &highest_m);
    return bound_m + highest_m - lowest_m;
}
