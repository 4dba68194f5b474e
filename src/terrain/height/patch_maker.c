#include "terrain/height/patch_maker.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"

#include "terrain/height/internal.h"
#include "terrain/height/named_craters.h"
#include "terrain/height/regolith/albedo_kernel.h"
#include "terrain/height/regolith/shape_kernel.h"
#include "terrain/height/scatter.h"
#include "terrain/height/stack.h"

enum { PARENT_MARGIN = 2 };

struct PatchMaker {
    const Terrain *terrain;
    Pool *pool; /* may be NULL */
    const PatchKernels *kernels;
    const AlbedoKernels *albedo_kernels;
    StampShape *stamp_shape;
    LandformList landforms;
    Weathering weathering;
    int source_side;
    Height *source; /* the part of the parent that is interpolated */
    Height *smooth;
    float *slope_sizes;
    Albedo *source_albedo;
    /* What this level adds to the albedo, laid out as `source` and as the patch. */
    LogAlbedo *source_tints, *tints;
};

PatchMaker *patch_maker_create(const Terrain *terrain, Isa isa, int side) {
    PatchMaker *maker = NEW(PatchMaker, 1);
    maker->terrain = terrain;
    /* Interpolation makes two vectors at a time, and not every side holds two of the widest. */
    maker->kernels = KERNEL_FOR(side % (2 * PATCH_ALIGN) && isa > ISA_AVX2 ? ISA_AVX2 : isa, patch_kernels);
    maker->albedo_kernels = KERNEL_FOR(isa, albedo_kernels);
    maker->stamp_shape = KERNEL_FOR(isa, stamp_shape);
    maker->source_side = (side / 2 + 2 * PARENT_MARGIN + PATCH_ALIGN - 1) / PATCH_ALIGN * PATCH_ALIGN;
    maker->source = NEW(Height, maker->source_side * maker->source_side);
    maker->smooth = NEW(Height, side * side);
    maker->source_albedo = NEW(Albedo, maker->source_side * maker->source_side);
    maker->source_tints = NEW(LogAlbedo, maker->source_side * maker->source_side);
    maker->tints = NEW(LogAlbedo, side * side);
    maker->slope_sizes = NEW(float, side *side);
    return maker;
}

void patch_maker_give_way_to(PatchMaker *maker, Pool *pool) { maker->pool = pool; }

void patch_maker_destroy(PatchMaker *maker) {
    if (!maker) return;
    free(maker->landforms.items);
    free(maker->source);
    free(maker->smooth);
    free(maker->source_albedo);
    free(maker->source_tints);
    free(maker->tints);
    free(maker->slope_sizes);
    free(maker);
}

/* The index in `parent` of the sample under the first of `rect`. */
static int index_under(const HeightPatch *parent, GridRect rect) {
    return (int)((rect.y / 2 - parent->rect.y) * parent->rect.width + rect.x / 2 - parent->rect.x);
}

static void interpolate(const PatchMaker *maker, const HeightPatch *parent, GridRect rect, Height *to) {
    maker->kernels->upsample_heights(parent->heights + index_under(parent, rect), parent->rect.width, to,
                                     rect.width);
}

static void apply_stamp(const PatchMaker *maker, const Stamp *stamp, int sign, StampTarget target) {
    pool_give_way(maker->pool);
    if (stamp->kind == STAMP_PROFILE)
        maker->kernels->stamp_profile(stamp, sign, target.heights, target.side);
    else
        maker->stamp_shape(stamp, sign, target);
}

/* Interpolates the parent without the landforms that this level stamps afresh. */
static void interpolate_unstamped(const PatchMaker *maker, const HeightPatch *parent,
                                  const HeightPatch *patch) {
    const GridRect rect = patch->rect;
    const int used = rect.width / 2 + 2 * PARENT_MARGIN, pitch = maker->source_side;
    const GridRect source = {
        rect.face, rect.level - 1, rect.x / 2 - PARENT_MARGIN, rect.y / 2 - PARENT_MARGIN, used, used};
    const int first = index_under(parent, rect) - PARENT_MARGIN * (parent->rect.width + 1);
    memset(maker->source, 0, sizeof(Height) * (size_t)(pitch * pitch));
    for (int y = 0; y < used; y++)
        memcpy(maker->source + y * pitch, parent->heights + first + y * parent->rect.width,
               sizeof(Height) * (size_t)used);
    const StampTarget target = {maker->source, patch->albedo ? maker->source_tints : NULL, pitch};
    if (target.tints) {
        for (int y = 0; y < used; y++)
            memcpy(maker->source_albedo + y * pitch, parent->albedo + first + y * parent->rect.width,
                   sizeof(Albedo) * (size_t)used);
        maker->albedo_kernels->weather(&maker->weathering, source, maker->source_albedo, target);
    }
    for (int i = 0; i < maker->landforms.count; i++) {
        const Landform *landform = &maker->landforms.items[i];
        Stamp stamp;
        if (landform->first_level < rect.level && landform_place(landform, source, &stamp))
            apply_stamp(maker, &stamp, -1, target);
    }
    maker->kernels->upsample_heights(maker->source + PARENT_MARGIN * (pitch + 1), pitch, patch->heights,
                                     rect.width);
    if (target.tints)
        maker->kernels->upsample_heights(target.tints + PARENT_MARGIN * (pitch + 1), pitch, maker->tints,
                                         rect.width);
}

static void stamp_landforms(const PatchMaker *maker, const HeightPatch *patch) {
    const StampTarget target = {patch->heights, patch->albedo ? maker->tints : NULL, patch->rect.width};
    for (int i = 0; i < maker->landforms.count; i++) {
        Stamp stamp;
        if (landform_place(&maker->landforms.items[i], patch->rect, &stamp))
            apply_stamp(maker, &stamp, 1, target);
    }
}

/* Slopes are rougher than the plains beside them, down to cells on which the regolith smooths them over. */
static void roughen(const PatchMaker *maker, const HeightPatch *patch) {
    static const double SMOOTH_CELL_M = 20, RUGGED_CELL_M = 800, SMOOTH_SHARE = 0.1, RUGGED_SHARE = 0.42;
    const Terrain *terrain = maker->terrain;
    const GridRect rect = patch->rect;
    const double cell_m = cube_cell_m(rect.level, terrain->body.radius_m);
    const bool follows = cell_m > SMOOTH_CELL_M;
    if (follows) {
        const double share = lerp(SMOOTH_SHARE, RUGGED_SHARE, sqrt(fmin(cell_m / RUGGED_CELL_M, 1)));
        maker->kernels->weigh_slopes(
            maker->source + PARENT_MARGIN * (maker->source_side + 1), maker->source_side, rect,
            (SlopeRoughness){cell_m * terrain->relief, share * terrain->body.roughness}, maker->slope_sizes);
    }
    maker->kernels->roughen(patch, terrain->highlands, scatter_roughness(terrain, rect.level),
                            follows ? maker->slope_sizes : NULL, maker->pool);
}

static void add_detail(PatchMaker *maker, const HeightPatch *parent, const HeightPatch *patch) {
    const GridRect rect = patch->rect, area = grid_rect_grown(rect, 2 * PARENT_MARGIN);
    maker->landforms.count = 0;
    scatter_landforms(maker->terrain, area, patch->albedo, &maker->landforms);
    pool_give_way(maker->pool);
    if (patch->albedo) {
        levelling_wipe(&maker->terrain->discs, &maker->landforms, area);
        maker->weathering = scatter_weathering(maker->terrain, rect.level);
    }
    named_craters_landforms(maker->terrain, area, &maker->landforms);
    pool_give_way(maker->pool);
    interpolate_unstamped(maker, parent, patch);
    stamp_landforms(maker, patch);
    sharpening_add(maker->terrain->sharpening, rect, patch->heights);
    roughen(maker, patch);
    if (patch->albedo) maker->albedo_kernels->tint(&maker->weathering, maker->tints, patch);
}

static void level_pads(const PatchMaker *maker, const HeightPatch *parent, const HeightPatch *patch) {
    const LevelledDiscs *discs = &maker->terrain->discs;
    if (discs->count == 0) return;
    const Cap cap = landform_cap_around(patch->rect);
    bool interpolated = false;
    for (const LevelledDisc *disc = discs->items; disc < discs->items + discs->count; disc++) {
        if (!levelling_touches(disc, patch->rect.level - 1, cap)) continue;
        if (!interpolated) interpolate(maker, parent, patch->rect, maker->smooth);
        interpolated = true;
        levelling_apply(disc, patch, maker->smooth, maker->terrain->body.radius_m);
    }
    /* Discs that this level shapes come last, so that no neighbour undoes them. */
    for (const LevelledDisc *disc = discs->items; disc < discs->items + discs->count; disc++)
        if (disc->level == patch->rect.level && levelling_touches(disc, disc->level, cap))
            levelling_apply(disc, patch, NULL, maker->terrain->body.radius_m);
}

bool patch_needs_parent(const Terrain *terrain, GridRect rect) {
    if (rect.level == 0) return false;
    if (!survey_replaces_heights(terrain->survey, rect)) return true;
    const Cap cap = landform_cap_around(rect);
    for (int i = 0; i < terrain->discs.count; i++)
        if (levelling_touches(&terrain->discs.items[i], rect.level, cap)) return true;
    return false;
}

/* All but the measured albedo and the pads. */
static void make_natural(PatchMaker *maker, const HeightPatch *parent, const HeightPatch *patch,
                         TiersLaid laid) {
    const Terrain *terrain = maker->terrain;
    const GridRect rect = patch->rect;
    const int samples = rect.width * rect.height;
    if (!parent) {
        memset(patch->heights, 0, sizeof(Height) * (size_t)samples);
        for (int i = 0; patch->albedo && i < samples; i++) patch->albedo[i] = DEFAULT_ALBEDO;
        if (patch->albedo && terrain->synthetic_albedo && terrain->body.dark_regions > 0)
            maker->albedo_kernels->darken_regions(patch, (float)terrain->body.dark_regions);
    } else {
        if (patch->albedo)
            maker->kernels->upsample_albedo(parent->albedo + index_under(parent, rect), parent->rect.width,
                                            patch->albedo, rect.width);
        if (terrain->detail)
            add_detail(maker, parent,
                       terrain->synthetic_albedo ? patch : &(HeightPatch){rect, patch->heights});
        else
            interpolate(maker, parent, rect, patch->heights);
    }
    bends_lay(terrain->bends, laid, patch);
}

static void make_undug(PatchMaker *maker, const HeightPatch *parent, const HeightPatch *patch) {
    Survey *survey = maker->terrain->survey;
    make_natural(maker, parent, patch, (TiersLaid){MOST_TIERS});
    pool_give_way(maker->pool);
    if (patch->albedo) survey_overlay_albedo(survey, patch->rect, patch->albedo, patch->rect.width);
    if (parent) level_pads(maker, parent, patch);
}

void patch_make(PatchMaker *maker, const HeightPatch *parent, const HeightPatch *patch) {
    const Dig *digs[PITS_MAX];
    const int count = dig_find(&maker->terrain->digs, grid_rect_grown(patch->rect, 4 * PARENT_MARGIN), digs);
    if (count > 0 && parent) {
        const size_t samples = (size_t)parent->rect.width * (size_t)parent->rect.height;
        SCOPED Height *heights = memory_resize(NULL, samples, sizeof *heights);
        const HeightPatch filled = {parent->rect, memcpy(heights, parent->heights, samples * sizeof *heights),
                                    parent->albedo};
        for (int i = 0; i < count; i++) dig_fill_in(digs[i], &filled);
        make_undug(maker, &filled, patch);
    } else {
        make_undug(maker, parent, patch);
    }
    for (int i = 0; i < count; i++) dig_out(digs[i], patch);
}

static void make_block(const Terrain *terrain, TiersLaid laid, TileKey block, Height *heights) {
    enum { BLOCK_BYTES = sizeof(Height[BLOCK_SIDE][BLOCK_SIDE]) };
    const int stage = 2 * laid.count - laid.before_last;
    if (memo_get(terrain->blocks, stage, block, heights)) return;
    const TileKey above = pack_key_parent(block);
    SCOPED Height *coarser = block.level > 0 ? memory_resize(NULL, 1, BLOCK_BYTES) : NULL;
    if (coarser) make_block(terrain, (TiersLaid){laid.count}, above, coarser);
    PatchMaker *maker = patch_maker_create(terrain, isa_best(), BLOCK_SIDE);
    make_natural(maker, coarser ? &(HeightPatch){block_rect(above), coarser} : NULL,
                 &(HeightPatch){block_rect(block), heights}, laid);
    patch_maker_destroy(maker);
    memo_put(terrain->blocks, stage, block, heights, BLOCK_BYTES);
}

void patch_make_beneath(const void *terrain, int tier, TileKey block, Height *heights) {
    make_block(terrain, (TiersLaid){tier + 1, .before_last = true}, block, heights);
}
