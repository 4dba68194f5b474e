#include "terrain/height/survey.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "os/paths.h"
#include "terrain/pack/installed.h"
#include "terrain/pack/sheet.h"

enum { RELIEF_BITS = 12, RELIEF_ONE = 1 << RELIEF_BITS, MAX_HEIGHT = PACK_MAX_HEIGHT_M * HEIGHT_STEPS_PER_M };

typedef struct {
    const Sheet *sheet;
    bool built_in;
    int order; /* of opening, which settles ties */
    int level; /* the finest that shows */
} Stacked;

/* One layer's sheets, from the bottom up. */
typedef struct {
    Stacked *items;
    int count;
} Stack;

struct Survey {
    Pack **packs;
    int pack_count;
    Stack stacks[LAYER_COUNT];
    PackCache *cache;
    double radius_m;
    int64_t relief; /* in units of RELIEF_ONE */
    uint64_t fingerprint;
    int first_installed, installed_count; /* among `packs` */
    int unopened_count;                   /* installed packs that were left out */
    Error unopened;                       /* why the first was */
};

static void add_pack(Survey *survey, Pack *pack, bool built_in) {
    survey->packs = memory_resize(survey->packs, (size_t)survey->pack_count + 1, sizeof(Pack *));
    survey->packs[survey->pack_count++] = pack;
    survey->fingerprint = random_mix(survey->fingerprint + pack_info(pack)->fingerprint);
    for (int i = 0; i < pack_info(pack)->sheet_count; i++) {
        const Sheet *sheet = pack_sheet(pack, i);
        Stack *stack = &survey->stacks[sheet->info->layer];
        stack->items = memory_resize(stack->items, (size_t)stack->count + 1, sizeof *stack->items);
        stack->items[stack->count] = (Stacked){sheet, built_in, stack->count, sheet->info->level};
        stack->count++;
    }
}

/* Only the Moon must have one. */
static bool add_built_in(Survey *survey, const Body *body, Error *error) {
    SCOPED char *path = installed_built_in_path(body->name);
    const bool wanted = !strcmp(body->name, "moon") || files_exist(path);
    Pack *pack = wanted ? pack_open(path, error) : NULL;
    if (pack) add_pack(survey, pack, true);
    return pack || !wanted || error_context(error, "the built-in ground");
}

static bool suggest_removing(const char *path, Error *error) {
    const Error cause = *error;
    return error_set(error, "%s. To remove it: moonhaul-terrain remove '%s'", cause.message,
                     paths_name(path));
}

/* A generated world is flown only when it is named: each is a body of its own. */
static bool add_installed(Survey *survey, const Body *body, Error *error) {
    SCOPED_LIST FileList list;
    if (!installed_list(&list, error)) return false;
    survey->first_installed = survey->pack_count;
    for (int i = 0; i < list.count; i++) {
        Error cause;
        Pack *pack = pack_open(list.paths[i], &cause);
        if (!pack && survey->unopened_count++ == 0) {
            suggest_removing(list.paths[i], &cause);
            survey->unopened = cause;
        }
        if (pack && !pack_info(pack)->world.generated && !strcmp(pack_info(pack)->world.name, body->name))
            add_pack(survey, pack, false);
        else
            pack_close(pack);
    }
    survey->installed_count = survey->pack_count - survey->first_installed;
    return true;
}

static bool add_listed(Survey *survey, const Body *body, const char *path, Error *error) {
    Pack *pack = installed_open(path, error);
    if (!pack) return false;
    add_pack(survey, pack, false);
    const PackWorld *world = &pack_info(pack)->world;
    return !strcmp(world->name, body->name) ||
           error_set(error, "%s: the pack belongs to the body '%s', not to '%s'", path, world->name,
                     body->name);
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
static void arrange(Stack *stack) {
    if (stack->count == 0) return;
    qsort(stack->items, (size_t)stack->count, sizeof *stack->items, compare_stacked);
    for (const Stacked *upper = stack->items + stack->count - 1; upper > stack->items; upper--) {
        const bool complete =
            upper->level >= 0 && level_is_complete(&upper->sheet->levels[upper->level], upper->level);
        for (Stacked *lower = stack->items; lower < upper; lower++)
            if (complete || shows_through(lower, upper)) lower->level = complete ? -1 : upper->level;
    }
}

Survey *survey_open(const Body *body, SurveyChoice choice, const char *const *paths, int path_count,
                    double relief, Error *error) {
    Survey *survey = NEW(Survey, 1);
    survey->cache = pack_cache_create();
    survey->radius_m = body->radius_m;
    survey->relief = (int64_t)round(relief * RELIEF_ONE);
    bool ok = choice == SURVEY_BARE || add_built_in(survey, body, error);
    if (choice == SURVEY_INSTALLED) ok = ok && add_installed(survey, body, error);
    for (int i = 0; ok && i < path_count; i++) ok = add_listed(survey, body, paths[i], error);
    if (!ok) {
        survey_close(survey);
        return NULL;
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++) arrange(&survey->stacks[layer]);
    return survey;
}

void survey_close(Survey *survey) {
    if (!survey) return;
    pack_cache_destroy(survey->cache);
    for (int i = 0; i < survey->pack_count; i++) pack_close(survey->packs[i]);
    for (int layer = 0; layer < LAYER_COUNT; layer++) free(survey->stacks[layer].items);
    free(survey->packs);
    free(survey);
}

static int64_t clamp64(int64_t x, int64_t low, int64_t high) { return x < low ? low : x > high ? high : x; }

static Height with_relief(const Survey *survey, int32_t height) {
    return (Height)clamp64(height * survey->relief >> RELIEF_BITS, -MAX_HEIGHT, MAX_HEIGHT);
}

typedef struct {
    const Survey *survey;
    void *samples;
    int pitch;
    int64_t cell; /* its width as a Height, with the relief */
} Overlay;

static void overlay_height_run(void *context, const SampleRun *run) {
    const Overlay *overlay = context;
    Height *heights = (Height *)overlay->samples + run->y * overlay->pitch + run->x;
    if (!run->cover && overlay->survey->relief == RELIEF_ONE) {
        memcpy(heights, run->values, (size_t)run->count * sizeof *heights);
        return;
    }
    for (int i = 0; i < run->count; i++) {
        const int cover = run->cover ? run->cover[i] : COVER_FULL;
        if (!cover) continue;
        const int64_t height = with_relief(overlay->survey, run->values[i]);
        const int64_t slack = cover == COVER_FULL ? 0 : cover_slack(cover, overlay->cell);
        heights[i] = (Height)clamp64(heights[i], height - slack, height + slack);
    }
}

static void overlay_albedo_run(void *context, const SampleRun *run) {
    const Overlay *overlay = context;
    Albedo *restrict albedo = (Albedo *)overlay->samples + run->y * overlay->pitch + run->x;
    const int32_t *values = run->values;
    const int count = run->count;
    if (!run->cover)
        for (int i = 0; i < count; i++) albedo[i] = (Albedo)clamp_int(values[i], 0, UINT16_MAX);
    else
        for (int i = 0; i < count; i++)
            albedo[i] = (Albedo)(albedo[i] + (clamp_int(values[i], 0, UINT16_MAX) - albedo[i]) *
                                                 run->cover[i] / COVER_FULL);
}

/* The topmost sheet whose tiles fill the rectangle, going by the catalogue alone; -1 if there is none. */
static int topmost_filling(const Stack *stack, GridRect rect) {
    for (int i = stack->count - 1; i >= 0; i--) {
        TileTally tally = NO_TILES;
        if (stack->items[i].level >= rect.level &&
            level_tally(&stack->items[i].sheet->levels[rect.level], rect.level, rect, &tally))
            return i;
    }
    return -1;
}

static void overlay_layer(Survey *survey, Layer layer, GridRect rect, SampleSink *sink, Overlay *overlay) {
    const Stack *stack = &survey->stacks[layer];
    for (int i = max_int(0, topmost_filling(stack, rect)); i < stack->count; i++)
        if (stack->items[i].level >= rect.level)
            level_read(&stack->items[i].sheet->levels[rect.level], survey->cache, rect, sink, overlay);
}

void survey_overlay_heights(Survey *survey, GridRect rect, Height *heights, int pitch) {
    const int64_t cell = (int64_t)(cube_cell_m(rect.level, survey->radius_m) * HEIGHT_STEPS_PER_M);
    overlay_layer(survey, LAYER_HEIGHTS, rect, overlay_height_run,
                  &(Overlay){survey, heights, pitch, cell * survey->relief >> RELIEF_BITS});
}

void survey_overlay_albedo(Survey *survey, GridRect rect, Albedo *albedo, int pitch) {
    overlay_layer(survey, LAYER_ALBEDO, rect, overlay_albedo_run, &(Overlay){survey, albedo, pitch, 0});
}

bool survey_replaces_heights(Survey *survey, GridRect rect) {
    const Stack *stack = &survey->stacks[LAYER_HEIGHTS];
    const int index = topmost_filling(stack, rect);
    return index >= 0 && level_fills(&stack->items[index].sheet->levels[rect.level], survey->cache, rect);
}

static int finest_level(const Stack *stack, GridRect rect) {
    int finest = -1;
    for (int i = stack->count - 1; i >= 0; i--) {
        const Stacked *item = &stack->items[i];
        for (int level = item->level; level > finest; level--) {
            const SheetLevel *tiles = &item->sheet->levels[level];
            TileTally tally = NO_TILES;
            if (!level_is_complete(tiles, level)) level_tally(tiles, level, rect, &tally);
            if (level_is_complete(tiles, level) || tally.count > 0) finest = level;
        }
    }
    return finest;
}

int survey_height_level(const Survey *survey, GridRect rect) {
    return finest_level(&survey->stacks[LAYER_HEIGHTS], rect);
}

int survey_albedo_level(const Survey *survey, GridRect rect) {
    return finest_level(&survey->stacks[LAYER_ALBEDO], rect);
}

double survey_resolution_m(Survey *survey, Vec3 direction) {
    const CubePoint point = cube_point(direction);
    const Stack *stack = &survey->stacks[LAYER_HEIGHTS];
    for (int i = stack->count - 1; i >= 0; i--) {
        const Sheet *sheet = stack->items[i].sheet;
        const int level = stack->items[i].level;
        if (level < 0) continue;
        const double x = cube_sample(level, point.u) + 0.5, y = cube_sample(level, point.v) + 0.5;
        const GridRect nearest = {point.face, level, (int64_t)x, (int64_t)y, 1, 1};
        TileTally tally = NO_TILES;
        int32_t value;
        uint8_t cover = COVER_FULL;
        if (!level_tally(&sheet->levels[level], level, nearest, &tally))
            level_gather(&sheet->levels[level], survey->cache, nearest, &value, &cover);
        if (cover == COVER_FULL) return sheet->info->resolution_m;
    }
    return INFINITY;
}

void survey_height_range(const Survey *survey, GridRect rect, double *lowest_m, double *highest_m) {
    const Stack *stack = &survey->stacks[LAYER_HEIGHTS];
    TileTally tally = NO_TILES;
    bool filled = false;
    /* A tile's range includes the finer tiles within it. Whole tiles hide all that is coarser or lower. */
    for (int i = stack->count - 1; i >= 0 && !filled; i--)
        for (int level = min_int(rect.level, stack->items[i].level); level >= 0 && !filled; level--)
            filled = level_tally(&stack->items[i].sheet->levels[level], level, rect, &tally);
    *lowest_m = (double)with_relief(survey, filled ? tally.low : min_int(tally.low, 0)) / HEIGHT_STEPS_PER_M;
    *highest_m =
        (double)with_relief(survey, filled ? tally.high : max_int(tally.high, 0)) / HEIGHT_STEPS_PER_M;
}

uint64_t survey_fingerprint(const Survey *survey) { return survey->fingerprint; }

bool survey_check(Survey *survey, Error *error) {
    if (survey->unopened_count > 1)
        return error_set(error, "%d installed packs were left out. The first is %s", survey->unopened_count,
                         survey->unopened.message);
    if (survey->unopened_count == 1) return error_set(error, "left out %s", survey->unopened.message);
    if (pack_cache_check(survey->cache, error)) return true;
    for (int i = 0; i < survey->installed_count; i++) {
        const Pack *pack = survey->packs[survey->first_installed + i];
        if (pack_sheet(pack, 0)->levels[0].store == pack_cache_failed_store(survey->cache))
            suggest_removing(pack_info(pack)->path, error);
    }
    return error_context(error, "left out part of the ground");
}
