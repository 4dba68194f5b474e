#include "terrain/height/levelling.h"

#include "math/scalar.h"
#include "os/memory.h"

enum { INTERPOLATION_REACH = 3 }; /* in cells: this much more is levelled, so that no slope leaks inward */
enum { GRAIN_PEBBLE_LEVELS = 2 }; /* what first appears this far below the grain is small enough to stay */
static const double OUTER_RADII = 3.5; /* the bank's width, chosen by eye */
static const double GRAIN_SLOPE = 0.11;

void levelling_size(LevelledDisc *disc, double flat_m, double paved_m, double radius_m) {
    const double radius_rad = flat_m / radius_m;
    disc->flat_rad = radius_rad + INTERPOLATION_REACH * cube_cell_m(disc->level, 1);
    disc->paved_rad = paved_m > 0 ? (paved_m + INTERPOLATION_REACH * GRAIN_M) / radius_m : disc->flat_rad;
    disc->outer_rad = OUTER_RADII * radius_rad;
}

void levelling_share_heights(LevelledDisc *discs, int count) {
    SCOPED int *leader = NEW(int, count);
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
}

void levelling_wipe(const LevelledDiscs *discs, LandformList *landforms, GridRect area) {
    /* No landform that is being stamped reaches further than this many cells. */
    enum { REACH = 512 };
    if (discs->count == 0) return;
    const Cap cap = landform_cap_around(area);
    for (const LevelledDisc *disc = discs->items; disc < discs->items + discs->count; disc++) {
        if (vec3_distance(disc->centre, cap.centre) >
            disc->flat_rad + cap.chord + REACH * cube_cell_m(area.level, 1))
            continue;
        for (int i = 0; i < landforms->count; i++) {
            Landform *landform = &landforms->items[i];
            const bool is_grain = landform->first_level > disc->grain_level + GRAIN_PEBBLE_LEVELS;
            if (vec3_distance(disc->centre, landform->centre) < (is_grain ? disc->paved_rad : disc->flat_rad))
                landform->brightening = 0;
        }
    }
}

bool levelling_touches(const LevelledDisc *disc, int level, Cap cap) {
    const Vec3 offset = vec3_sub(disc->centre, cap.centre);
    const double reach = disc->outer_rad + cap.chord;
    return level >= disc->level && vec3_dot(offset, offset) < reach * reach;
}

static double sample_out_rad(const LevelledDisc *disc, GridRect rect, double x, int y) {
    return vec3_distance(
        cube_sample_direction(rect.face, rect.level, (double)rect.x + x, (double)(rect.y + y)), disc->centre);
}

/* Whether all samples within `spread_rad` of this distance are levelled alike. */
static bool is_uniform(const LevelledDisc *disc, double out_rad, double spread_rad) {
    return out_rad + spread_rad < disc->flat_rad && fabs(out_rad - disc->paved_rad) > spread_rad;
}

void levelling_apply(const LevelledDisc *disc, const HeightPatch *patch, const Height *smooth,
                     double radius_m) {
    enum { RUN = PATCH_ALIGN }; /* samples along a row that are judged together */
    const GridRect rect = patch->rect;
    /* Small craters and stones return soon after the flat ends; the lie of the land takes longer. */
    const double outer_rad = smooth ? 1.3 * disc->flat_rad : disc->outer_rad;
    const Cap cap = landform_cap_around(rect);
    if (vec3_distance(cap.centre, disc->centre) - cap.chord > outer_rad) return;
    const double spread_rad = RUN / 2.0 * cube_cell_m(rect.level, 1);
    const Height grain = smooth && rect.level >= disc->grain_level
                             ? (Height)(GRAIN_SLOPE * cube_cell_m(rect.level, radius_m) * HEIGHT_STEPS_PER_M)
                             : 0;
    for (int first = 0; first < rect.width * rect.height; first += RUN) {
        const int x = first % rect.width, y = first / rect.width;
        const double middle_rad = sample_out_rad(disc, rect, x + (RUN - 1) / 2.0, y);
        if (middle_rad - spread_rad > fmax(outer_rad, disc->flat_rad)) continue;
        const bool uniform = is_uniform(disc, middle_rad, spread_rad);
        for (int i = first; i < first + RUN; i++) {
            const double out_rad = uniform ? middle_rad : sample_out_rad(disc, rect, x + i - first, y);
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
}
