/* Every number here is part of the ground that recordings hold: to change one, raise BEND_VERSION. */
#include "terrain/height/anchors.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "terrain/height/stack.h"

enum {
    WINDOW_MARGIN = 16, /* gaps up to this wide are told from the outside */
    WINDOW_SIDE = BLOCK_CELLS + 1 + 2 * WINDOW_MARGIN,
    WINDOW_SAMPLES = WINDOW_SIDE * WINDOW_SIDE,
    /* Near an edge a coarse sample is the mean of data that lies to one side of it, which is wrong on a
     * slope. So the sheet is measured this many levels finer. */
    FINER_LEVELS = 2,
    GAP_MARGIN = 5, /* anchors this near a gap shape the ground in it */
    GAP_DEPTH = 3,  /* nearer the outside, missing data may be part of that */
    FINE_SIDE = ((BLOCK_CELLS + 2 * GAP_MARGIN) << FINER_LEVELS) + 1,
    DEEPEST = ANCHOR_REACH_CELLS + 1,
};

/* At an outer edge, a level leaves to the finer ones any difference under this share of its cell, and takes
 * all of one twice as large. What it leaves shows from afar as a step along the edge, so the share is small.
 */
static const double LEAST_LIFT_CELLS = 0.025;
static const double BANK_WIDTHS = 60; /* in its own heights, up to ANCHOR_REACH_CELLS */

typedef enum { SAMPLE_NONE, SAMPLE_EDGE, SAMPLE_FULL } SampleKind;

/* A level of the sheet in and around a block. */
typedef struct {
    GridRect rect;
    bool finest;
    uint8_t kinds[WINDOW_SAMPLES];  /* SampleKind */
    uint8_t depths[WINDOW_SAMPLES]; /* king's moves from the outside, up to DEEPEST; gaps are inside */
    bool gaps[WINDOW_SAMPLES];      /* whether the finer level has one in the cell */
    GridRect fine_rect;
    Height fine[FINE_SIDE * FINE_SIDE];
    uint8_t fine_kinds[FINE_SIDE * FINE_SIDE];
    Height ground[BLOCK_SIDE * BLOCK_SIDE];
} BlockWindow;

double anchors_cell_rad(int level, CubePoint point) {
    const double length = sqrt(1 + point.u * point.u + point.v * point.v);
    return cube_cell_m(level, 1) / (length * sqrt(length));
}

static CubePoint point_in(GridRect rect, int x, int y) {
    return (CubePoint){rect.face, cube_coordinate(rect.level, (double)(rect.x + x)),
                       cube_coordinate(rect.level, (double)(rect.y + y))};
}

static void read_kinds(Survey *survey, int sheet, GridRect rect, Height *heights, uint8_t *kinds) {
    const bool finest = rect.level == survey_heights(survey)->items[sheet].level;
    survey_gather_heights(survey, sheet, rect, heights, kinds);
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++, kinds++)
            *kinds = *kinds == COVER_FULL                                               ? SAMPLE_FULL
                     : *kinds && !finest && cover_is_edge(*kinds, point_in(rect, x, y)) ? SAMPLE_EDGE
                                                                                        : SAMPLE_NONE;
}

/* The finest level has no edge samples, so there the outermost full ones serve. */
static bool is_anchored(const BlockWindow *window, int index) {
    if (!window->finest) return window->kinds[index] == SAMPLE_EDGE;
    if (window->kinds[index] != SAMPLE_FULL) return false;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (window->kinds[index + y * WINDOW_SIDE + x] == SAMPLE_NONE) return true;
    return false;
}

/* Gives each neighbour of the samples in a queue its depth, and queues it in turn. With `outside`, only those
 * that have no data are reached, at no cost. Returns the queue's new length. */
static int flood(BlockWindow *window, int *queue, int length, bool outside) {
    for (int next = 0; next < length; next++) {
        const int x = queue[next] % WINDOW_SIDE, y = queue[next] / WINDOW_SIDE;
        const int depth = outside ? 0 : window->depths[queue[next]] + 1;
        for (int row = max_int(y - 1, 0); row <= min_int(y + 1, WINDOW_SIDE - 1); row++)
            for (int column = max_int(x - 1, 0); column <= min_int(x + 1, WINDOW_SIDE - 1); column++) {
                const int index = row * WINDOW_SIDE + column;
                if (window->depths[index] <= depth || (outside && window->kinds[index] != SAMPLE_NONE))
                    continue;
                window->depths[index] = (uint8_t)depth;
                queue[length++] = index;
            }
    }
    return length;
}

/* The outside is whatever has no data and is open to the window's border. */
static void find_depths(BlockWindow *window) {
    SCOPED int *queue = NEW(int, WINDOW_SAMPLES);
    int length = 0;
    for (int i = 0; i < WINDOW_SAMPLES; i++) {
        const bool border =
            i % WINDOW_SIDE % (WINDOW_SIDE - 1) == 0 || i / WINDOW_SIDE % (WINDOW_SIDE - 1) == 0;
        window->depths[i] = border && window->kinds[i] == SAMPLE_NONE ? 0 : DEEPEST;
        if (window->depths[i] == 0) queue[length++] = i;
    }
    flood(window, queue, flood(window, queue, length, true), false);
}

/* Whether the finer level has data near a sample on all four sides. */
static bool is_surrounded(const BlockWindow *window, int x, int y) {
    enum { REACH = 2 << FINER_LEVELS };
    const int side = window->fine_rect.width;
    if (min_int(x, y) < REACH || max_int(x, y) >= side - REACH) return false;
    const int steps[] = {1, -1, side, -side};
    for (int way = 0; way < COUNT_OF(steps); way++) {
        bool found = false;
        for (int i = 1; i <= REACH; i++)
            found |= window->fine_kinds[y * side + x + i * steps[way]] != SAMPLE_NONE;
        if (!found) return false;
    }
    return true;
}

static void find_gaps(BlockWindow *window, int finer) {
    const int side = window->fine_rect.width,
              origin = ((WINDOW_MARGIN - GAP_MARGIN) << finer) + (1 << finer) / 2;
    memset(window->gaps, false, sizeof window->gaps);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const int index = ((origin + y) >> finer) * WINDOW_SIDE + ((origin + x) >> finer);
            if (window->fine_kinds[y * side + x] != SAMPLE_NONE || window->depths[index] == 0) continue;
            if (window->depths[index] >= GAP_DEPTH || is_surrounded(window, x, y)) window->gaps[index] = true;
        }
}

static bool is_near_gap(const BlockWindow *window, int x, int y) {
    for (int row = y - GAP_MARGIN; row <= y + GAP_MARGIN; row++)
        if (memchr(window->gaps + row * WINDOW_SIDE + x - GAP_MARGIN, true, 2 * GAP_MARGIN + 1)) return true;
    return false;
}

static double ground_at(const BlockWindow *window, double x, double y) {
    const double column = floor(x), row = floor(y);
    const Height *at = window->ground + ((int)row + BLOCK_APRON) * BLOCK_SIDE + (int)column + BLOCK_APRON;
    return lerp(lerp(at[0], at[1], x - column), lerp(at[BLOCK_SIDE], at[BLOCK_SIDE + 1], x - column),
                y - row);
}

/* Places an anchor at the centroid of the data in the cell around a sample, and returns how far the data
 * lies above the ground there. Its weight is 0 if there is none. */
static double measure(const BlockWindow *window, int x, int y, Anchor *anchor) {
    const int scale = 1 << (window->fine_rect.level - window->rect.level), half = scale / 2;
    int64_t weight = 0, sum_x = 0, sum_y = 0, sum = 0;
    for (int j = -half; j <= half; j++)
        for (int i = -half; i <= half; i++) {
            const int index =
                ((y + GAP_MARGIN) * scale + j) * window->fine_rect.width + (x + GAP_MARGIN) * scale + i;
            if (window->fine_kinds[index] == SAMPLE_NONE) continue;
            /* Those on the cell's border are shared with the next. */
            const int64_t share = (int64_t)(2 * abs(i) == scale ? 1 : 2) * (2 * abs(j) == scale ? 1 : 2);
            weight += share;
            sum_x += share * i;
            sum_y += share * j;
            sum += share * window->fine[index];
        }
    *anchor = (Anchor){.weight = (uint8_t)((4 * weight + scale * scale - 1) / (scale * scale))};
    if (weight == 0) return 0;
    anchor->x = (float)(x + (double)sum_x / (double)(weight * scale));
    anchor->y = (float)(y + (double)sum_y / (double)(weight * scale));
    return (double)sum / (double)weight - ground_at(window, anchor->x, anchor->y);
}

/* `per_rad` turns an angle into a height. Around a gap the whole difference is taken at once, since no finer
 * level reaches its middle. So it is well inside an outer edge, but there it is kept from spreading out. */
static void decide_lift(const BlockWindow *window, int x, int y, double difference, double per_rad,
                        Anchor *anchor) {
    const int level = window->rect.level;
    double share = 1;
    anchor->reach_cells = ANCHOR_REACH_CELLS;
    if (!window->finest && !is_near_gap(window, x, y)) {
        const double cells =
            fabs(difference) / (per_rad * anchors_cell_rad(level, point_in(window->rect, x, y)));
        const int depth = window->depths[y * WINDOW_SIDE + x];
        const double outer = smoothstep(LEAST_LIFT_CELLS, 2 * LEAST_LIFT_CELLS, cells),
                     inner = clamp((depth - 2) / 3.0, 0, 1);
        share = fmax(outer, inner);
        const double bank_cells = clamp(BANK_WIDTHS * cells, 2, ANCHOR_REACH_CELLS);
        anchor->reach_cells = (uint8_t)fmax(bank_cells, inner > 0 ? depth - 1 : 0);
    }
    const double most = ANCHOR_MOST_LIFT_CELLS * per_rad * cube_cell_m(level, 1);
    anchor->lift = (Height)clamp(share * difference, -most, most);
}

static void read_window(BlockWindow *window, Survey *survey, int sheet, TileKey block,
                        GroundBeneath beneath) {
    const int finer = min_int(FINER_LEVELS, survey_heights(survey)->items[sheet].level - block.level);
    const int side = (BLOCK_CELLS << finer) + 1;
    window->fine_rect =
        grid_rect_grown((GridRect){block.face, block.level + finer, (int64_t)block.x * (side - 1),
                                   (int64_t)block.y * (side - 1), side, side},
                        GAP_MARGIN << finer);
    read_kinds(survey, sheet, window->fine_rect, window->fine, window->fine_kinds);
    if (!window->finest) {
        find_depths(window);
        find_gaps(window, finer);
    }
    beneath.make(beneath.context, survey_heights(survey)->items[sheet].tier, block, window->ground);
}

static GridRect own_samples(TileKey block) {
    GridRect rect = grid_rect_grown(block_rect(block), -BLOCK_APRON);
    rect.width += rect.x + rect.width == cube_cells(block.level);
    rect.height += rect.y + rect.height == cube_cells(block.level);
    return rect;
}

bool anchors_possible(const Survey *survey, int sheet, TileKey block) {
    const SheetLevel *tiles = &survey_heights(survey)->items[sheet].sheet->levels[block.level];
    TileTally tally = NO_TILES;
    return !level_tally(tiles, block.level, grid_rect_grown(own_samples(block), 1), &tally) &&
           tally.count > 0;
}

void anchors_find(Survey *survey, int sheet, TileKey block, GroundBeneath beneath, BlockAnchors *anchors) {
    const GridRect own = own_samples(block);
    SCOPED BlockWindow *window = memory_resize(NULL, 1, sizeof *window);
    window->rect = (GridRect){own.face,    own.level,  own.x - WINDOW_MARGIN, own.y - WINDOW_MARGIN,
                              WINDOW_SIDE, WINDOW_SIDE};
    window->finest = block.level == survey_heights(survey)->items[sheet].level;
    read_kinds(survey, sheet, window->rect, window->fine, window->kinds);
    bool read = false;
    anchors->count = 0;
    for (int y = WINDOW_MARGIN; y < WINDOW_MARGIN + own.height; y++)
        for (int x = WINDOW_MARGIN; x < WINDOW_MARGIN + own.width; x++) {
            if (!is_anchored(window, y * WINDOW_SIDE + x)) continue;
            if (!read) read_window(window, survey, sheet, block, beneath);
            read = true;
            Anchor *anchor = &anchors->items[anchors->count];
            const double difference = measure(window, x - WINDOW_MARGIN, y - WINDOW_MARGIN, anchor);
            decide_lift(window, x, y, difference, survey_height_per_rad(survey), anchor);
            anchors->count += anchor->weight > 0;
        }
}
