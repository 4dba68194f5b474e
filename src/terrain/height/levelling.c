#include "terrain/height/levelling.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "planet/geo.h"
#include "terrain/height/ground.h"

enum {
    CELLS_PER_RADIUS = 12,
    INTERPOLATION_REACH = 3, /* in cells: this much more is levelled, so that no slope leaks inward */
    HEIGHT_PROBES = 6,
};
static const double OUTER_RADII = 3.5;
/* Around the paving, levels with cells up to this size keep their relief, but none of it over this slope. */
static const double GRAIN_M = 0.45, GRAIN_SLOPE = 0.11;

static double natural_height_m(Ground *ground, const Levelling *levelling, double radius_rad) {
    double sum_m = 0;
    for (int i = 0; i < HEIGHT_PROBES; i++) {
        const Vec3 at = geo_offset(levelling->direction, 2 * PI * i / HEIGHT_PROBES, 0.7 * radius_rad);
        sum_m += ground_smooth_height_m(ground, at, levelling->radius_m);
    }
    return sum_m / HEIGHT_PROBES;
}

/* Where one disc's bank would reach another's flat, both take the earlier one's height. */
static void share_heights(LevelledDisc *discs, int count) {
    int *leader = NEW(int, count);
    for (int i = 0; i < count; i++) {
        leader[i] = i;
        for (int j = 0; j < i; j++) {
            const double reach =
                fmax(discs[i].outer_rad + discs[j].flat_rad, discs[j].outer_rad + discs[i].flat_rad);
            if (vec3_distance(discs[i].centre, discs[j].centre) > reach) continue;
            const int kept = min_int(leader[i], leader[j]), merged = max_int(leader[i], leader[j]);
            for (int k = 0; k <= i; k++)
                if (leader[k] == merged) leader[k] = kept;
        }
    }
    for (int i = 0; i < count; i++) discs[i].height = discs[leader[i]].height;
    free(leader);
}

LevelledDiscs levelling_plan(const Terrain *terrain, const Levelling *levellings, int count) {
    const LevelledDiscs discs = {NEW(LevelledDisc, count), count};
    Ground *ground = ground_create(terrain);
    for (int i = 0; i < count; i++) {
        const double radius_rad = levellings[i].radius_m / terrain_body(terrain)->radius_m;
        const int level = terrain_level_for(terrain, levellings[i].radius_m / CELLS_PER_RADIUS);
        const double height_m = natural_height_m(ground, &levellings[i], radius_rad);
        const double flat_rad = radius_rad + INTERPOLATION_REACH * cube_cell_m(level, 1);
        const double paved_rad =
            levellings[i].paved_m > 0
                ? (levellings[i].paved_m + INTERPOLATION_REACH * GRAIN_M) / terrain_body(terrain)->radius_m
                : flat_rad;
        discs.items[i] = (LevelledDisc){levellings[i].direction,
                                        paved_rad,
                                        flat_rad,
                                        OUTER_RADII * radius_rad,
                                        level,
                                        terrain_level_for(terrain, GRAIN_M),
                                        (Height)(height_m * HEIGHT_STEPS_PER_M)};
    }
    ground_destroy(ground);
    share_heights(discs.items, count);
    return discs;
}

bool levelling_flattens(const LevelledDiscs *discs, Vec3 direction) {
    for (int i = 0; i < discs->count; i++) {
        const Vec3 offset = vec3_sub(discs->items[i].centre, direction);
        if (vec3_dot(offset, offset) < discs->items[i].flat_rad * discs->items[i].flat_rad) return true;
    }
    return false;
}

bool levelling_touches(const LevelledDisc *disc, int level, Cap cap) {
    const Vec3 offset = vec3_sub(disc->centre, cap.centre);
    const double reach = disc->outer_rad + cap.chord;
    return level >= disc->level && vec3_dot(offset, offset) < reach * reach;
}

void levelling_apply(const LevelledDisc *disc, const Patch *patch, const Height *smooth, double radius_m) {
    const GridRect rect = patch->rect;
    /* Small craters and stones return soon after the flat ends; the lie of the land takes longer. */
    const double outer_rad = smooth ? 1.3 * disc->flat_rad : disc->outer_rad;
    const Cap cap = landform_cap_around(rect);
    const double apart = vec3_distance(cap.centre, disc->centre), nearest = apart - cap.chord,
                 farthest = apart + cap.chord;
    if (nearest > outer_rad) return;
    const bool uniform =
        farthest < disc->paved_rad || (nearest > disc->paved_rad && farthest < disc->flat_rad);
    const Height grain = smooth && rect.level >= disc->grain_level
                             ? (Height)(GRAIN_SLOPE * cube_cell_m(rect.level, radius_m) * HEIGHT_STEPS_PER_M)
                             : 0;
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            const int i = y * rect.width + x;
            const double out_rad =
                uniform ? apart
                        : vec3_distance(cube_sample_direction(rect.face, rect.level, (double)(rect.x + x),
                                                              (double)(rect.y + y)),
                                        disc->centre);
            const Height allowed = out_rad > disc->paved_rad ? grain : 0;
            const Height excess =
                patch->heights[i] -
                (smooth ? clamp_int(patch->heights[i], smooth[i] - allowed, smooth[i] + allowed)
                        : disc->height);
            patch->heights[i] -= out_rad < disc->flat_rad
                                     ? excess
                                     : (Height)(excess * smoothstep(outer_rad, disc->flat_rad, out_rad));
        }
}
