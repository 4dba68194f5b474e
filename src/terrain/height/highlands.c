#include "terrain/height/highlands.h"

#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/relief/seam.h"

static const double MARE_GREY = 92, HIGHLAND_GREY = 150;
/* The range of heights among nine samples, over the width of a cell. */
static const double PLAIN_RANGE = 0.015, RUGGED_RANGE = 0.17;
/* The shares of bright plains, and of rugged ground that is dark. */
static const double BRIGHT_PLAIN = 0.35, DARK_RUGGED = 0.7;

enum { SIDE = HIGHLANDS_SIDE, GROWN_SIDE = SIDE + 2 };

static double ruggedness(const Height *at, double cell) {
    Height lowest = *at, highest = *at;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            lowest = min_int(lowest, at[y * GROWN_SIDE + x]);
            highest = max_int(highest, at[y * GROWN_SIDE + x]);
        }
    return clamp((((double)highest - lowest) / cell - PLAIN_RANGE) / (RUGGED_RANGE - PLAIN_RANGE), 0, 1);
}

static void judge_face(Survey *survey, int face, Highlands *highlands) {
    const GridRect rect = {face, 0, 0, 0, SIDE, SIDE};
    SCOPED Albedo *albedo = NEW(Albedo, SIDE * SIDE);
    SCOPED Height *heights = NEW(Height, GROWN_SIDE * GROWN_SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) albedo[i] = DEFAULT_ALBEDO;
    survey_overlay_albedo(survey, rect, albedo, SIDE);
    const int sheet = survey_global_sheet(survey);
    SCOPED uint8_t *cover = NEW(uint8_t, GROWN_SIDE * GROWN_SIDE);
    if (sheet >= 0) survey_gather_heights(survey, sheet, grid_rect_grown(rect, 1), heights, cover);
    const double widest_cell = cube_cell_m(0, survey_height_per_rad(survey));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const double u = cube_coordinate(0, x), v = cube_coordinate(0, y);
            const double cell = widest_cell / (1 + CELL_SHRINKING * (u * u + v * v));
            const double bright = smoothstep(MARE_GREY, HIGHLAND_GREY, albedo[y * SIDE + x] >> 8);
            const double rugged = sheet < 0 ? 1 : ruggedness(heights + (y + 1) * GROWN_SIDE + x + 1, cell);
            highlands->share[face][y][x] =
                (float)lerp(BRIGHT_PLAIN * bright, lerp(DARK_RUGGED, 1, bright), rugged);
        }
}

Highlands *highlands_create(Survey *survey) {
    Highlands *highlands = NEW(Highlands, 1);
    for (int face = 0; face < CUBE_FACES; face++) judge_face(survey, face, highlands);
    for (int face = 0; face < CUBE_FACES; face++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x += y % TILE_CELLS ? TILE_CELLS : 1) {
                const FaceSample owner = seam_owner(0, (FaceSample){face, x, y});
                highlands->share[face][y][x] = highlands->share[owner.face][owner.y][owner.x];
            }
    return highlands;
}

double highlands_at(const Highlands *highlands, CubePoint point) {
    return highlands
        ->share[point.face][(int)(cube_sample(0, point.v) + 0.5)][(int)(cube_sample(0, point.u) + 0.5)];
}
