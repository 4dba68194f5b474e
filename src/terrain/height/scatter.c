#include "terrain/height/scatter.h"

#include <limits.h>
#include <stdlib.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/internal.h"
#include "terrain/height/named_craters.h"
#include "terrain/height/regolith/forms.h"
#include "terrain/height/stack.h"

enum { FIRST_LEVEL = 2 };
/* The lattices' spacings, in cells of the level at which their landforms first appear. */
enum { CRATER_SPACING = 12, ROCK_SPACING = 6, DUNE_SPACING = 11 };

enum { THINNING_CELLS = 64 }; /* the width over which landforms thin out around a survey */

static const double LARGEST_BOULDER_M = 7, LARGEST_BLOCKY_M = 1000;
static const double SMALLEST_DATING_M = 500; /* smaller craters are as common on young ground as on old */

/* Figures by feature size, read between rows by size. Craters are k in N(diameter >= D) = k / D^2 per unit
 * area. Small ones are in equilibrium everywhere; the young maria have few over 300 m, and most over 10 km
 * are in the gazetteer. Steps are the roughness, as a share of the cell. */
typedef struct {
    double size_m;
    double mare_craters, highland_craters, mare_steps, highland_steps;
} Statistics;

static const Statistics BY_SIZE[] = {
    {0.02, 0.015, 0.015, 0.189, 0.189},  {0.1, 0.030, 0.030, 0.098, 0.105},
    {0.5, 0.034, 0.045, 0.052, 0.056},   {3, 0.034, 0.045, 0.032, 0.038},
    {30, 0.034, 0.050, 0.021, 0.028},    {200, 0.034, 0.055, 0.014, 0.028},
    {1000, 0.005, 0.055, 0.008, 0.028},  {4000, 0.002, 0.035, 0.006, 0.035},
    {10000, 0.000, 0.010, 0.003, 0.045}, {20000, 0.000, 0.000, 0.000, 0.000},
};

static Statistics statistics(const Terrain *terrain, int level) {
    const double size_m = CRATER_CELLS * cube_cell_m(level, terrain->body.radius_m);
    int row = 1;
    while (row + 1 < COUNT_OF(BY_SIZE) && BY_SIZE[row].size_m < size_m) row++;
    const Statistics *a = &BY_SIZE[row - 1], *b = &BY_SIZE[row];
    const double t = sqrt(clamp((size_m - a->size_m) / (b->size_m - a->size_m), 0, 1));
    const Body *body = &terrain->body;
    const double craters = 2 * size_m > body->smallest_crater_m ? body->craters : 0;
    return (Statistics){size_m, lerp(a->mare_craters, b->mare_craters, t) * craters,
                        lerp(a->highland_craters, b->highland_craters, t) * craters,
                        lerp(a->mare_steps, b->mare_steps, t) * body->roughness,
                        lerp(a->highland_steps, b->highland_steps, t) * body->roughness};
}

Roughness scatter_roughness(const Terrain *terrain, int level) {
    const Statistics figures = statistics(terrain, level);
    const double cell_m = figures.size_m / CRATER_CELLS * terrain->relief;
    return (Roughness){figures.mare_steps * cell_m, figures.highland_steps * cell_m};
}

double scatter_bound_m(const Terrain *terrain, int level) {
    if (!terrain->detail) return 0;
    const Body *body = &terrain->body;
    const double cell_m = cube_cell_m(level < FIRST_LEVEL ? FIRST_LEVEL - 1 : level, body->radius_m);
    /* Landforms of the levels before are still being sharpened, hence the multiples of this cell. */
    const double craters_m = body->craters > 0 ? 1.5 * cell_m : 0;
    const double boulders_m = body->boulders > 0 ? fmin(6 * cell_m, 0.7 * LARGEST_BOULDER_M) : 0;
    const double dunes_m = body->dunes > 0 ? fmin(2 * cell_m, 250) : 0;
    return (craters_m + boulders_m + dunes_m + 0.5 * body->roughness * cell_m) * terrain->relief +
           named_craters_bound_m(terrain, level) + sharpening_bound_m(terrain->sharpening, level);
}

/* The share of a lattice's points that hold a landform, for a given k. To a unit of area, diameters from D to
 * 2D number k / D^2 - k / 4D^2 = 0.75 k / D^2. Both lengths are in cells. */
static double occupancy(double k, int smallest, int spacing) {
    return 0.75 * k * (spacing * spacing) / (smallest * smallest);
}

static double rock_size_m(const Terrain *terrain, int level) {
    return ROCK_CELLS * cube_cell_m(level, terrain->body.radius_m);
}

/* The k of rocks away from fresh craters. It falls with size, so that large ones thin out faster than craters
 * do. The smallest include clods. */
static double rock_k(const Terrain *terrain, int level) {
    const double size = rock_size_m(terrain, level) / (0.07 * terrain->body.rock_size);
    return terrain->body.boulders * 0.034 / (1 + size * sqrt(size));
}

static bool has_rocks(const Terrain *terrain, int level) {
    return terrain->body.boulders > 0 && 2 * rock_size_m(terrain, level) <= LARGEST_BOULDER_M;
}

typedef struct {
    const Terrain *terrain;
    GridRect rect;
    LatticeArea area;
    bool tinted;
    LandformList *list;
    struct {
        BlockField *items;
        int count;
    } blocks;

    /* Of the lattice that is being visited. */
    int level; /* where its landforms first appear */
    Statistics figures;
    bool near_surveys;  /* measured data may resolve this size nearby */
    double per_k;       /* its occupancy for a k of 1 */
    double brightening; /* of dunes */
} Scatter;

enum { NO_ROOM = INT_MAX };

/* The first level at which measured data leaves room for a landform of the size that is being placed. A
 * blurred survey lacks some sizes that its grid could hold, and those are added just below its finest level.
 */
static int room_at(const Scatter *scatter, Vec3 direction) {
    Survey *survey = scatter->terrain->survey;
    const int sheet = survey_sheet_at(survey, direction);
    if (sheet < 0) return scatter->level;
    const Stacked *item = &survey_heights(survey)->items[sheet];
    if (item->level < scatter->level) return scatter->level;
    return scatter->level > item->level - survey_blur_levels(scatter->terrain->blur, sheet) ? item->level + 1
                                                                                            : NO_ROOM;
}

/* Measured data that resolves a landform's size leaves no room for it. Each landform keeps its own random
 * distance from such data, so they thin out toward a survey's edge, and that edge cuts none of them. */
static int room_for(const Scatter *scatter, const Landform *landform) {
    enum { PROBES = 6 };
    if (!scatter->near_surveys) return scatter->level;
    uint64_t bits = random_mix(landform->seed);
    const double rim_rad = 1.3 * landform->radius_rad,
                 apart_rad =
                     lerp(rim_rad, THINNING_CELLS * cube_cell_m(scatter->level, 1), lattice_take(&bits));
    const Vec3 first = vec3_unit(vec3_cross(landform->centre, landform->across)),
               second = vec3_cross(landform->centre, first);
    static const double HEXAGON[PROBES][2] = {{1, 0},  {0.5, 0.866},   {-0.5, 0.866},
                                              {-1, 0}, {-0.5, -0.866}, {0.5, -0.866}};
    int level = room_at(scatter, landform->centre);
    for (int i = 0; i < PROBES && level != NO_ROOM; i++) {
        const Vec3 out = vec3_add_scaled(vec3_scale(first, HEXAGON[i][0]), second, HEXAGON[i][1]);
        level = max_int(level, max_int(room_at(scatter, vec3_add_scaled(landform->centre, out, rim_rad)),
                                       room_at(scatter, vec3_add_scaled(landform->centre, out, apart_rad))));
    }
    return level;
}

static bool is_measured(const Scatter *scatter, const Landform *landform) {
    return room_for(scatter, landform) > scatter->level;
}

/* The longer a crater is put off, the more of it the survey would have shown, so the shallower it is. */
static Landform put_off(Landform crater, int level) {
    if (level == crater.first_level) return crater;
    crater.size_m *= level - crater.first_level > 1 ? 0.45 : 0.8;
    crater.first_level = level;
    crater.last_level = max_int(crater.last_level, level + 1);
    return crater;
}

/* Measured albedo already shows whatever is as large as its own samples. */
static void append(const Scatter *scatter, Landform landform) {
    if (landform.first_level > scatter->rect.level || landform.last_level < scatter->rect.level) return;
    if (!scatter->tinted ||
        (landform.first_level <= scatter->terrain->finest_albedo_level &&
         landform.first_level <=
             survey_albedo_level(scatter->terrain->survey,
                                 grid_rect_at(cube_point(landform.centre), landform.first_level, 1))))
        landform.brightening = 0;
    if (landform.size_m != 0 || landform.brightening != 0) landform_append(scatter->list, &landform);
}

static bool holds_crater(const Scatter *scatter, const LatticePoint *point) {
    const Statistics *figures = &scatter->figures;
    const double k = point->chance / scatter->per_k;
    if (k < fmin(figures->mare_craters, figures->highland_craters)) return true;
    const double highland = highlands_at(scatter->terrain->highlands, cube_point(point->centre));
    /* Young ground has only as many as the maria. */
    return k < lerp(figures->mare_craters, figures->highland_craters, highland) &&
           !(figures->size_m > SMALLEST_DATING_M && named_craters_cover(scatter->terrain, point->centre));
}

/* Fresh craters have a lattice of their own, which is coarse enough for their rays. */
static double fresh_share(int level) { return level - EJECTA_LEAD_LEVELS < FIRST_LEVEL ? 0 : FRESH_SHARE; }

static void place_crater(void *context, const LatticePoint *point) {
    const Scatter *scatter = context;
    if (!holds_crater(scatter, point)) return;
    const Landform crater =
        form_crater(scatter->terrain, scatter->level, point, fresh_share(scatter->level), 1);
    const int level = room_for(scatter, &crater);
    if (level != NO_ROOM) append(scatter, put_off(crater, level));
}

static void place_fresh_crater(void *context, const LatticePoint *point) {
    Scatter *scatter = context;
    if (!holds_crater(scatter, point)) return;
    const Landform crater = form_crater(scatter->terrain, scatter->level, point, 0, FRESH_SHARE);
    const int level = room_for(scatter, &crater);
    if (level == NO_ROOM) return;
    append(scatter, put_off(crater, level));
    append(scatter, form_ejecta(scatter->terrain, &crater, point));
    /* One more radius is room for any of its blocks. */
    const Cap cap = scatter->area.cap;
    if (!has_rocks(scatter->terrain, scatter->rect.level) ||
        vec3_distance(crater.centre, cap.centre) > cap.chord + (BLOCK_FIELD_RADII + 1) * crater.radius_rad)
        return;
    const BlockField field = form_block_field(scatter->terrain, &crater, point);
    if (field.largest_m <= rock_size_m(scatter->terrain, scatter->rect.level)) return;
    scatter->blocks.items =
        memory_resize(scatter->blocks.items, (size_t)scatter->blocks.count + 1, sizeof field);
    scatter->blocks.items[scatter->blocks.count++] = field;
}

/* Boulders lie in fields of two widths, and pebbles in small patches. */
static bool lies_in_fields(const Scatter *scatter) { return scatter->figures.size_m > 0.25; }

static bool holds_rock(const Scatter *scatter, const LatticePoint *point) {
    const Terrain *terrain = scatter->terrain;
    const double k = point->chance / scatter->per_k, per_m = 1 / terrain->body.radius_m;
    const double fields = lies_in_fields(scatter)
                              ? lattice_field(point, 37 * per_m) * lattice_field(point, 230 * per_m)
                              : lattice_field(point, 1.3 * per_m);
    if (k < rock_k(terrain, scatter->level) * fields) return true;
    const double size_m = rock_size_m(terrain, scatter->level);
    for (int i = 0; i < scatter->blocks.count; i++) {
        const BlockField *field = &scatter->blocks.items[i];
        const double most_k = block_field_k(field, size_m);
        if (k < most_k && k < most_k * block_field_share(field, point->centre)) return true;
    }
    return false;
}

static void place_rock(void *context, const LatticePoint *point) {
    const Scatter *scatter = context;
    if (!holds_rock(scatter, point)) return;
    const Landform rock = form_rock(scatter->terrain, scatter->level, point);
    if (!is_measured(scatter, &rock)) append(scatter, rock);
}

/* The occupancy for a lattice_field(), squared so that patches of sand run together. */
static double dune_occupancy(const Terrain *terrain, double field) {
    return 0.17 * terrain->body.dunes * field * field;
}

static void place_dunes(void *context, const LatticePoint *point) {
    const Scatter *scatter = context;
    const double region_rad = 4 * DUNE_SPACING * cube_cell_m(scatter->level, 1);
    if (point->chance >= dune_occupancy(scatter->terrain, lattice_field(point, region_rad))) return;
    const Landform dunes = form_dunes(scatter->terrain, scatter->level, point, scatter->brightening);
    if (!is_measured(scatter, &dunes)) append(scatter, dunes);
}

static void begin_level(Scatter *scatter, int level) {
    scatter->level = level;
    scatter->figures = statistics(scatter->terrain, level);
    scatter->near_surveys = level <= scatter->terrain->finest_height_level;
}

/* Lengths are in cells of the level that was begun. Lattices of one level differ in their spacing. */
static void visit(Scatter *scatter, int spacing, double reach, double occupancy, LatticeVisitor *place) {
    const double cell_rad = cube_cell_m(scatter->level, 1);
    const PointLattice lattice = {spacing * cell_rad, reach * cell_rad, occupancy,
                                  random_mix((uint64_t)(scatter->level << 8 | spacing))};
    lattice_visit(&lattice, &scatter->area, place, scatter);
}

static void scatter_craters(Scatter *scatter, int level, bool fresh) {
    begin_level(scatter, level);
    const int spacing = fresh ? CRATER_SPACING << EJECTA_LEAD_LEVELS : CRATER_SPACING;
    const bool has_rays =
        scatter->tinted && scatter->rect.level <= level - EJECTA_LEAD_LEVELS + EJECTA_SHARPENED_LEVELS;
    const int reach_radii = !fresh ? 2 : has_rays ? LONGEST_RAY_RADII : BLOCK_FIELD_RADII + 1;
    scatter->per_k = occupancy(fresh ? fresh_share(level) : 1 - fresh_share(level), CRATER_CELLS, spacing);
    visit(scatter, spacing, CRATER_CELLS * reach_radii,
          scatter->per_k * fmax(scatter->figures.mare_craters, scatter->figures.highland_craters),
          fresh ? place_fresh_crater : place_crater);
}

static void scatter_rocks(Scatter *scatter, int level) {
    begin_level(scatter, level);
    scatter->per_k = occupancy(1, ROCK_CELLS, ROCK_SPACING);
    double most_k = rock_k(scatter->terrain, level) * LATTICE_DENSEST_FIELD *
                    (lies_in_fields(scatter) ? LATTICE_DENSEST_FIELD : 1);
    for (int i = 0; i < scatter->blocks.count; i++)
        most_k = fmax(most_k, block_field_k(&scatter->blocks.items[i], rock_size_m(scatter->terrain, level)));
    visit(scatter, ROCK_SPACING, 1.5 * ROCK_CELLS, scatter->per_k * most_k, place_rock);
}

/* As on Mars: dunes of dark sand, bright ridges some metres apart, and dark ripples. */
static void scatter_dunes(Scatter *scatter) {
    static const struct {
        double cell_m, brightening;
    } KINDS[] = {{450, -0.42}, {110, -0.32}, {14, 0.2}, {7, 0.2}, {0.9, -0.2}, {0.22, -0.15}};
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        const int level = level_for_cell(scatter->terrain, KINDS[i].cell_m),
                  age = scatter->rect.level - level;
        if (level < FIRST_LEVEL || age < 0 || age > DUNE_SHARPENED_LEVELS) continue;
        begin_level(scatter, level);
        scatter->brightening = KINDS[i].brightening;
        visit(scatter, DUNE_SPACING, 2 * DUNE_FIELD_CELLS,
              dune_occupancy(scatter->terrain, LATTICE_DENSEST_FIELD), place_dunes);
    }
}

void scatter_landforms(const Terrain *terrain, GridRect area, bool tinted, LandformList *list) {
    Scatter scatter = {terrain, area, lattice_area(area), tinted, .list = list};
    const int level = area.level;
    for (int i = max_int(level - CRATER_SHARPENED_LEVELS, FIRST_LEVEL); i <= level; i++)
        scatter_craters(&scatter, i, false);
    /* Far larger craters than are being stamped may have thrown blocks here. */
    int first_fresh = level - CRATER_SHARPENED_LEVELS;
    if (has_rocks(terrain, level))
        first_fresh = min_int(first_fresh, level_for_cell(terrain, LARGEST_BLOCKY_M / (2 * CRATER_CELLS)));
    for (int i = max_int(first_fresh, FIRST_LEVEL); i <= level + (tinted ? EJECTA_LEAD_LEVELS : 0); i++)
        scatter_craters(&scatter, i, true);
    for (int i = max_int(level - ROCK_SHARPENED_LEVELS, FIRST_LEVEL); i <= level; i++)
        if (has_rocks(terrain, i)) scatter_rocks(&scatter, i);
    scatter_dunes(&scatter);
    free(scatter.blocks.items);
}

/* Chosen by eye, but for the bias, which is fitted to keep the mean. */
Weathering scatter_weathering(const Terrain *terrain, int level) {
    const Statistics figures = statistics(terrain, level);
    const Body *body = &terrain->body;
    const double cell_m = cube_cell_m(level, body->radius_m);
    const double craters = (figures.mare_craters + figures.highland_craters) / 2 *
                           form_unweathered_share(2 * figures.size_m),
                 rocks = has_rocks(terrain, level) ? rock_k(terrain, level) : 0;
    return (Weathering){.mottling = (float)(0.018 * body->mottling),
                        .fraying = (float)(0.45 * fmin(body->mottling, 1)),
                        .speckle = (float)(0.2 * body->rock_brightness),
                        .steep = (float)(cell_m > 1 ? 0.035 * body->ejecta : 0),
                        .slope_per_step = (float)(1 / (2 * cell_m * HEIGHT_STEPS_PER_M * terrain->relief)),
                        .bias = (float)(-0.2 * (craters * body->ejecta + rocks * body->rock_brightness))};
}
