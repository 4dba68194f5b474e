#include "terrain/height/stack.h"

#include <limits.h>
#include <stdlib.h>

#include "math/exact.h"
#include "os/memory.h"

/* Heights show from the level at which they are this many cells wide, so that small sheets cost nothing from
 * afar. They start no later than a level whose cells are wide enough to bend the ground by kilometres. */
enum { FIRST_WIDTH_CELLS = 16, LATEST_FIRST_LEVEL = 3 };

/* The coarsest level at which heights are so many cells wide, or else their finest. */
static int level_of_width(const SheetInfo *info, int cells) {
    const GeoBounds bounds = info->bounds;
    const double widest = exact_cos(radians(clamp(0, bounds.south, bounds.north)));
    const double width_rad = radians(fmax(bounds.north - bounds.south, (bounds.east - bounds.west) * widest));
    int level = 0;
    while (level < info->level && width_rad < cells * cube_cell_m(level, 1)) level++;
    return level;
}

void stack_add(Stack *stack, const Sheet *sheet, bool built_in) {
    const int level = sheet->info->level;
    const SheetLevel *finest = &sheet->levels[level];
    Stacked item = {sheet, built_in, level_is_complete(finest, level), stack->count, .level = level};
    if (!item.complete && sheet->info->layer == LAYER_HEIGHTS) {
        item.first_level = min_int(level_of_width(sheet->info, FIRST_WIDTH_CELLS), LATEST_FIRST_LEVEL);
        item.solid_level = level_of_width(sheet->info, 1);
    }
    for (int i = 0; i < finest->all.count; i++)
        footprint_add(&item.extent, pack_key_rect(pack_key_of(finest->entries[i].key, level), 0));
    for (int face = 0; face < CUBE_FACES; face++)
        if (footprint_has(&item.extent, face))
            footprint_add(&item.reach,
                          grid_rect_grown(face_box_rect(item.extent.boxes[face], face, item.first_level),
                                          SHEET_REACH_CELLS));
    stack->items = memory_resize(stack->items, (size_t)stack->count + 1, sizeof *stack->items);
    stack->items[stack->count++] = item;
}

static int compare_stacked(const void *a, const void *b) {
    const Stacked *first = a, *second = b;
    const double first_m = first->sheet->info->resolution_m, second_m = second->sheet->info->resolution_m;
    if (first->built_in != second->built_in) return second->built_in - first->built_in;
    return first_m != second_m ? (first_m < second_m) - (first_m > second_m) : first->order - second->order;
}

/* Whether `lower` has tiles finer than those of `upper` where that has data. */
static bool shows_through(const Stacked *lower, const Stacked *upper) {
    if (upper->level < 0 || lower->level <= upper->level) return false;
    const SheetLevel *finer = &lower->sheet->levels[upper->level + 1];
    for (int i = 0; i < finer->all.count; i++) {
        const TileKey key = pack_key_of(finer->entries[i].key, upper->level + 1);
        if (level_find(&upper->sheet->levels[upper->level], pack_key_parent(key))) return true;
    }
    return false;
}

/* A sheet may not show at a finer level than one that lies over it, nor at all under a complete one. */
void stack_arrange(Stack *stack) {
    if (stack->count == 0) return;
    qsort(stack->items, (size_t)stack->count, sizeof *stack->items, compare_stacked);
    for (const Stacked *upper = stack->items + stack->count - 1; upper > stack->items; upper--) {
        const bool complete =
            upper->level >= 0 && level_is_complete(&upper->sheet->levels[upper->level], upper->level);
        for (Stacked *lower = stack->items; lower < upper; lower++) {
            if (!complete && !shows_through(lower, upper)) continue;
            lower->level = complete ? -1 : upper->level;
            lower->first_level = clamp_int(lower->level, 0, lower->first_level);
        }
    }
}

/* Neighbours that share only their outermost pixels do not count. */
static bool overlap(const SheetInfo *lower, const SheetInfo *upper, double radius_m) {
    const GeoBounds a = lower->bounds, b = upper->bounds;
    const double shared_deg = degrees(2 * upper->resolution_m / radius_m);
    if (a.north - b.south < shared_deg || b.north - a.south < shared_deg) return false;
    const double apart_deg = fabs(remainder((a.west + a.east - b.west - b.east) / 2, 360));
    return apart_deg < (a.east - a.west + b.east - b.west) / 2 - shared_deg;
}

static int compare_tiers(const void *a, const void *b) {
    const Stacked *first = a, *second = b;
    return first->tier != second->tier ? first->tier - second->tier : compare_stacked(a, b);
}

/* Each sheet goes as high as those over it allow, so one that nothing overlaps is never bent. */
void stack_form_tiers(Stack *stack, double radius_m) {
    if (stack->count == 0) return;
    for (int i = stack->count - 1; i >= 0; i--) {
        Stacked *lower = &stack->items[i];
        lower->tier = lower->complete || lower->built_in || lower->level < 0 ? 0 : MOST_TIERS - 1;
        for (const Stacked *upper = lower + 1; upper < stack->items + stack->count && lower->tier > 1;
             upper++)
            if (upper->tier <= lower->tier && overlap(lower->sheet->info, upper->sheet->info, radius_m))
                lower->tier = max_int(upper->tier - 1, 1);
    }
    qsort(stack->items, (size_t)stack->count, sizeof *stack->items, compare_tiers);
    for (int index = 0, end = 0; index < MOST_TIERS; index++) {
        Tier *tier = &stack->tiers[index];
        *tier = (Tier){.first = end, .first_level = INT_MAX};
        for (; end < stack->count && stack->items[end].tier == index; end++)
            tier->first_level = min_int(tier->first_level, stack->items[end].first_level);
        tier->end = end;
    }
}

CubeFootprint stack_surroundings(GridRect rect) {
    /* Beyond its face, a plane's cells are narrower than any on the face, where 1 + u^2 + v^2 is at most 3.
     */
    const double u = fabs(cube_coordinate(rect.level, (double)rect.x + rect.width / 2.0)) +
                     rect.width * cube_cell_m(rect.level, 0.5);
    const double v = fabs(cube_coordinate(rect.level, (double)rect.y + rect.height / 2.0)) +
                     rect.height * cube_cell_m(rect.level, 0.5);
    return footprint_of(grid_rect_grown(rect, (int)(SHEET_REACH_CELLS * fmax(1, (1 + u * u + v * v) / 3))));
}

int stack_topmost_filling(const Stack *stack, int count, GridRect rect) {
    const CubeFootprint area = footprint_of(rect);
    for (int i = count - 1; i >= 0; i--) {
        TileTally tally = NO_TILES;
        if (stacked_shows(&stack->items[i], rect.level, &area) &&
            level_tally(&stack->items[i].sheet->levels[rect.level], rect.level, rect, &tally))
            return i;
    }
    return -1;
}

/* The area of a rectangle, and the reach of a level around it. */
static GridRect grown_by_reach(GridRect rect, int level) {
    if (level >= rect.level) return grid_rect_grown(rect, (SHEET_REACH_CELLS >> (level - rect.level)) + 1);
    const int shift = rect.level - level;
    return grid_rect_grown((GridRect){rect.face, level, rect.x >> shift, rect.y >> shift,
                                      (rect.width >> shift) + 2, (rect.height >> shift) + 2},
                           SHEET_REACH_CELLS);
}

int stacked_finest_level(const Stacked *item, GridRect rect, int coarsest) {
    if (item->complete) return item->level >= coarsest ? item->level : -1;
    for (int level = item->level; level >= max_int(coarsest, item->first_level); level--) {
        TileTally tally = NO_TILES;
        level_tally(&item->sheet->levels[level], level, grown_by_reach(rect, level), &tally);
        if (tally.count > 0) return level;
    }
    return -1;
}

int stack_finest_level(const Stack *stack, GridRect rect) {
    const CubeFootprint area = footprint_of(rect);
    int finest = -1;
    for (int i = stack->count - 1; i >= 0; i--)
        if (footprints_meet(&stack->items[i].reach, &area))
            finest = max_int(finest, stacked_finest_level(&stack->items[i], rect, finest + 1));
    return finest;
}
