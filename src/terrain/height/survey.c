#include "terrain/height/survey.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "os/paths.h"
#include "terrain/height/stack.h"
#include "terrain/pack/installed.h"

enum { RELIEF_BITS = 12, RELIEF_ONE = 1 << RELIEF_BITS, MAX_HEIGHT = PACK_MAX_HEIGHT_M * HEIGHT_STEPS_PER_M };

enum {
    MOST_OPEN_FILES = 32
}; /* of installed packs: there may be more of them than a process may hold open */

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
        stack_add(&survey->stacks[sheet->info->layer], sheet, built_in);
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
        if (pack && survey->pack_count >= MOST_OPEN_FILES) pack_release_file(pack);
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
    if (strcmp(world->name, body->name) != 0)
        return error_set(error, "%s: the pack belongs to the body '%s', not to '%s'", path, world->name,
                         body->name);
    return !world->generated || world->radius_m == body->radius_m ||
           error_set(error, "%s: the pack's world has a radius of %g m, and this one of %g m", path,
                     world->radius_m, body->radius_m);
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
    for (int layer = 0; layer < LAYER_COUNT; layer++) stack_arrange(&survey->stacks[layer]);
    stack_form_tiers(&survey->stacks[LAYER_HEIGHTS], body->radius_m);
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
    bool *replaced; /* optional, and laid out as the samples are */
    bool any_replaced;
} Overlay;

static void overlay_height_run(void *context, const SampleRun *run) {
    Overlay *overlay = context;
    const int first = run->y * overlay->pitch + run->x;
    Height *heights = (Height *)overlay->samples + first;
    if (!run->cover && overlay->survey->relief == RELIEF_ONE) {
        memcpy(heights, run->values, (size_t)run->count * sizeof *heights);
        if (overlay->replaced) memset(overlay->replaced + first, true, (size_t)run->count);
        overlay->any_replaced = true;
        return;
    }
    for (int i = 0; i < run->count; i++) {
        if (run->cover && run->cover[i] != COVER_FULL) continue;
        heights[i] = with_relief(overlay->survey, run->values[i]);
        if (overlay->replaced) overlay->replaced[first + i] = true;
        overlay->any_replaced = true;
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

static void overlay_layer(Survey *survey, Layer layer, GridRect rect, SampleSink *sink, Overlay *overlay) {
    const Stack *stack = &survey->stacks[layer];
    const CubeFootprint near = stack_surroundings(rect);
    for (int i = max_int(0, stack_topmost_filling(stack, stack->count, rect)); i < stack->count; i++)
        if (stacked_shows(&stack->items[i], rect.level, &near))
            level_read(&stack->items[i].sheet->levels[rect.level], survey->cache, rect, sink, overlay);
}

void survey_overlay_heights(Survey *survey, GridRect rect, Height *heights, int pitch) {
    overlay_layer(survey, LAYER_HEIGHTS, rect, overlay_height_run, &(Overlay){survey, heights, pitch});
}

void survey_overlay_albedo(Survey *survey, GridRect rect, Albedo *albedo, int pitch) {
    overlay_layer(survey, LAYER_ALBEDO, rect, overlay_albedo_run, &(Overlay){survey, albedo, pitch});
}

const Stack *survey_heights(const Survey *survey) { return &survey->stacks[LAYER_HEIGHTS]; }

int survey_global_sheet(const Survey *survey) {
    const Stack *stack = survey_heights(survey);
    int sheet = stack->count - 1;
    while (sheet >= 0 && !(stack->items[sheet].complete && stack->items[sheet].level >= 0)) sheet--;
    return sheet;
}

static const SheetLevel *height_tiles(const Survey *survey, int sheet, int level) {
    return &survey_heights(survey)->items[sheet].sheet->levels[level];
}

// NOLINTNEXTLINE(readability-non-const-parameter): both are written through the overlay
bool survey_overlay_sheet(Survey *survey, int sheet, GridRect rect, Height *heights, bool *replaced) {
    Overlay overlay = {survey, heights, rect.width, replaced};
    level_read(height_tiles(survey, sheet, rect.level), survey->cache, rect, overlay_height_run, &overlay);
    return overlay.any_replaced;
}

void survey_gather_heights(Survey *survey, int sheet, GridRect rect, Height *heights, uint8_t *cover) {
    level_gather(height_tiles(survey, sheet, rect.level), survey->cache, rect, heights, cover);
    for (int i = 0; i < rect.width * rect.height; i++) heights[i] = with_relief(survey, heights[i]);
}

double survey_relief(const Survey *survey) {
    return (double)clamp64(survey->relief, 1, INT64_MAX) / RELIEF_ONE;
}

double survey_height_per_rad(const Survey *survey) {
    return survey->radius_m * HEIGHT_STEPS_PER_M * survey_relief(survey);
}

bool survey_has_edges(const Survey *survey) {
    const Stack *stack = survey_heights(survey);
    for (int i = 0; i < stack->count; i++)
        if (stack->items[i].level >= 0 && !stack->items[i].complete) return true;
    return false;
}

bool survey_replaces_heights(Survey *survey, GridRect rect) {
    const Stack *stack = &survey->stacks[LAYER_HEIGHTS];
    const int index = stack_topmost_filling(stack, stack->count, rect);
    return index >= 0 && level_fills(&stack->items[index].sheet->levels[rect.level], survey->cache, rect);
}

int survey_height_level(const Survey *survey, GridRect rect) {
    return stack_finest_level(&survey->stacks[LAYER_HEIGHTS], rect);
}

int survey_albedo_level(const Survey *survey, GridRect rect) {
    return stack_finest_level(&survey->stacks[LAYER_ALBEDO], rect);
}

int survey_sheet_at(Survey *survey, Vec3 direction) {
    const CubePoint point = cube_point(direction);
    const Stack *stack = &survey->stacks[LAYER_HEIGHTS];
    for (int i = stack->count - 1; i >= 0; i--) {
        const Sheet *sheet = stack->items[i].sheet;
        const int level = stack->items[i].level;
        if (level < 0 || !footprint_has(&stack->items[i].extent, point.face) ||
            !face_boxes_meet(stack->items[i].extent.boxes[point.face],
                             (FaceBox){point.u, point.v, point.u, point.v}))
            continue;
        const double x = cube_sample(level, point.u) + 0.5, y = cube_sample(level, point.v) + 0.5;
        const GridRect nearest = {point.face, level, (int64_t)x, (int64_t)y, 1, 1};
        TileTally tally = NO_TILES;
        int32_t value;
        uint8_t cover = COVER_FULL;
        if (!level_tally(&sheet->levels[level], level, nearest, &tally))
            level_gather(&sheet->levels[level], survey->cache, nearest, &value, &cover);
        if (cover == COVER_FULL) return i;
    }
    return -1;
}

double survey_resolution_m(Survey *survey, Vec3 direction) {
    const int sheet = survey_sheet_at(survey, direction);
    return sheet < 0 ? INFINITY : survey_heights(survey)->items[sheet].sheet->info->resolution_m;
}

void survey_height_range(const Survey *survey, GridRect rect, double *lowest_m, double *highest_m) {
    const Stack *stack = &survey->stacks[LAYER_HEIGHTS];
    TileTally tally = NO_TILES;
    const CubeFootprint area = footprint_of(rect);
    bool filled = false;
    /* A tile's range includes the finer tiles within it. Whole tiles hide all that is coarser or lower. */
    for (int i = stack->count - 1; i >= 0 && !filled; i--) {
        if (!footprints_meet(&stack->items[i].reach, &area)) continue;
        for (int level = min_int(rect.level, stack->items[i].level); level >= 0 && !filled; level--)
            filled = level_tally(&stack->items[i].sheet->levels[level], level, rect, &tally);
    }
    *lowest_m = (double)with_relief(survey, filled ? tally.low : min_int(tally.low, 0)) / HEIGHT_STEPS_PER_M;
    *highest_m =
        (double)with_relief(survey, filled ? tally.high : max_int(tally.high, 0)) / HEIGHT_STEPS_PER_M;
}

void survey_whole_range(const Survey *survey, double *lowest_m, double *highest_m) {
    *lowest_m = *highest_m = 0;
    for (int face = 0; face < CUBE_FACES; face++) {
        double low_m, high_m;
        survey_height_range(survey, pack_key_rect((TileKey){face, 0, 0, 0}, 0), &low_m, &high_m);
        *lowest_m = fmin(*lowest_m, low_m);
        *highest_m = fmax(*highest_m, high_m);
    }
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
