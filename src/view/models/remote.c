/* What stands at ledges, roofs and fields. Each fills its box as sites.h describes. */
#include "math/random.h"
#include "math/scalar.h"
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

#define ROCK ((Material){128, 126, 122, .crinkle = 150})

static const double FOOTING_M = -1, SLAB_M = 0.7;
static const double SLENDER = 1.6; /* a tower that is this many times as tall as wide is a lattice */

static void paint_bar(Mesh *mesh, Material paint, Vec3 low, Vec3 high) {
    const double z = low.z;
    FACE(mesh, paint, {low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z});
}

/* Nothing stands above the deck, so a craft may come in from any side. */
static void deck(Mesh *mesh, double r, double top_m) {
    const double paint_m = top_m + 0.015;
    solid_box(mesh, DECK_PLATES, XYZ(0, 0, top_m - SLAB_M / 2), XYZ(2 * r, 2 * r, SLAB_M));
    LATHE(mesh, WHITE_PAINT, ORIGIN, UP, {0.84 * r, paint_m}, {0.78 * r, paint_m});
    LATHE(mesh, YELLOW_PAINT, ORIGIN, UP, {0.4 * r, paint_m}, {0.35 * r, paint_m});
    for (int side = 0; side < 4; side++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 90 * side));
        paint_bar(mesh, WHITE_PAINT, XYZ(0.06 * r, -0.025 * r, paint_m), XYZ(0.27 * r, 0.025 * r, 0));
        for (int stripe = 0; stripe < 9; stripe++)
            paint_bar(mesh, stripe % 2 ? BLACK_PAINT : YELLOW_PAINT,
                      XYZ(0.92 * r, lerp(-r, 0.92 * r, stripe / 9.0), paint_m),
                      XYZ(r, lerp(-r, 0.92 * r, (stripe + 1) / 9.0), 0));
        solid_box(mesh, ORANGE_PAINT, XYZ(r, 0, top_m - 0.6 * SLAB_M), XYZ(0.2, 2 * r + 0.2, SLAB_M));
    }
    mesh_place(mesh, ORIGIN, ORIGIN);
}

/* A row of windows in each of the four walls. */
static void windows(Mesh *mesh, double r, double z_m, Random *random) {
    const int panes = clamp_int((int)(r / 1.8), 3, 6);
    for (int side = 0; side < 4; side++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 90 * side));
        for (int pane = 0; pane < panes; pane++) {
            const double x = r + 0.05 + mesh->tolerance_m / 4, width_m = 1.7 * r / panes,
                         y = -0.85 * r + (pane + 0.1) * width_m, end = y + 0.8 * width_m;
            FACE(mesh, random_unit(random) < 0.35 ? GLASS : LIT_WINDOW, {x, y, z_m}, {x, end, z_m},
                 {x, end, z_m + 1.3}, {x, y, z_m + 1.3});
        }
    }
    mesh_place(mesh, ORIGIN, ORIGIN);
}

static void storeys(Mesh *mesh, double r, double from_m, double to_m, Material band) {
    const int count = max_int(1, (int)((to_m - from_m) / 4.2));
    Random random = {(uint64_t)(to_m * 16)};
    solid_box(mesh, WHITE_PANELS, XYZ(0, 0, (from_m + to_m) / 2), XYZ(2 * r, 2 * r, to_m - from_m));
    for (int i = 0; i < count; i++) {
        const double floor_m = lerp(from_m, to_m, (double)i / count);
        solid_box(mesh, band, XYZ(0, 0, floor_m + 0.3), XYZ(2 * r + 0.3, 2 * r + 0.3, 0.7));
        windows(mesh, r, floor_m + 1.8, &random);
    }
}

/* Four braced legs round a lift shaft, painted in bands as a warning. */
static void lattice(Mesh *mesh, double r, double top_m) {
    const int bays = clamp_int((int)lround(top_m / (1.7 * r)), 2, 10);
    solid_rod(mesh, GREY_PANELS, XYZ(0, 0, FOOTING_M), XYZ(0, 0, top_m), 0.3 * r);
    for (int side = 0; side < 4; side++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 90 * side));
        solid_box(mesh, SINTERED_SOIL, XYZ(r, r, 0), XYZ(2.4, 2.4, 2));
        for (int bay = 0; bay < bays; bay++) {
            const double low_m = top_m * bay / bays, high_m = top_m * (bay + 1) / bays;
            const Material paint = (bays - bay) % 2 ? ORANGE_PAINT : WHITE_PAINT;
            solid_rod(mesh, paint, XYZ(r, r, low_m), XYZ(r, r, high_m), 0.075 * r);
            solid_rod(mesh, paint, XYZ(r, -r, high_m), XYZ(r, r, high_m), 0.04 * r);
            solid_rod(mesh, paint, XYZ(r, -r, low_m), XYZ(r, r, high_m), 0.03 * r);
            solid_rod(mesh, paint, XYZ(r, r, low_m), XYZ(r, -r, high_m), 0.03 * r);
        }
    }
    mesh_place(mesh, ORIGIN, ORIGIN);
}

void model_tower(Mesh *mesh, Vec3 size) {
    const Material bands[] = {RED_PAINT, BLUE_PAINT, TEAL_PAINT, DARK_PANELS};
    const Material band = bands[(int)size.z % COUNT_OF(bands)];
    const double r = size.x / 2, under_m = size.z - SLAB_M, cabin_m = 4.6;
    if (size.z > SLENDER * size.x) {
        lattice(mesh, 0.86 * r, under_m - cabin_m);
        storeys(mesh, 0.92 * r, under_m - cabin_m, under_m, band);
    } else {
        LOFT(mesh, SINTERED_SOIL, ORIGIN, {FOOTING_M, 1.15 * r, 1.15 * r}, {2.5, 0.96 * r, 0.96 * r});
        storeys(mesh, 0.94 * r, 2.5, under_m, band);
    }
    deck(mesh, r, size.z);
}

void model_wall(Mesh *mesh, Vec3 size) {
    const double x = size.x / 2, y = size.y / 2, coping_m = 0.6;
    LOFT(mesh, SINTERED_SOIL, ORIGIN, {4 * FOOTING_M, x, y},
         {size.z - coping_m, x, 0.6 * y, .y_m = -0.3 * y});
    for (int i = -1; i <= 1; i++)
        LOFT(mesh, GREY_PANELS, XYZ(0.6 * x * i, 0, 0), {FOOTING_M, 0.35, 1.2 * y, .y_m = 0.25 * y},
             {size.z - coping_m, 0.35, 0.75 * y, .y_m = -0.25 * y});
    for (int i = 0; i < 5; i++)
        solid_box(mesh, i % 2 ? WHITE_PAINT : ORANGE_PAINT,
                  XYZ(0.4 * x * (i - 2), -0.2 * y, size.z - coping_m / 2), XYZ(0.4 * x, 1.6 * y, coping_m));
    for (int side = -1; side <= 1; side += 2)
        solid_box(mesh, WHITE_LAMP, XYZ(0.3 * x * side, 0.5 * y, 0.75 * size.z), XYZ(1.2, 0.5, 0.25));
}

/* A ball whose corners are pushed in at random, with flat faces between. Its lower part is for sloping
 * ground.
 */
void model_boulder(Mesh *mesh, Vec3 size) {
    enum { ROWS = 5, COLUMNS = 8 };
    Random random = {random_mix((uint64_t)(size.x * 1e4))};
    Vec3 corners[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const double up_rad = lerp(-0.9, 1, row / (ROWS - 1.0)) + random_between(&random, -0.14, 0.14),
                         round_rad =
                             2 * PI * (column + 0.5 * row + random_between(&random, -0.2, 0.2)) / COLUMNS,
                         out_m = size.x / 2 * random_between(&random, 0.86, 1.12);
            corners[row][column] = vec3_scale(
                XYZ(cos(up_rad) * cos(round_rad), cos(up_rad) * sin(round_rad), sin(up_rad)), out_m);
        }
    for (int column = 0; column < COLUMNS; column++) {
        const int next = (column + 1) % COLUMNS;
        for (int row = 0; row + 1 < ROWS; row++) {
            FACE(mesh, ROCK, corners[row][column], corners[row][next], corners[row + 1][column]);
            FACE(mesh, ROCK, corners[row][next], corners[row + 1][next], corners[row + 1][column]);
        }
        FACE(mesh, ROCK, corners[ROWS - 1][column], corners[ROWS - 1][next], XYZ(0, 0, 0.97 * size.z));
    }
}

/* Crossed vanes, which show from every side. */
void model_marker(Mesh *mesh, Vec3 size) {
    const double side_m = size.x / 2;
    solid_rod(mesh, WHITE_PAINT, XYZ(0, 0, FOOTING_M), XYZ(0, 0, size.z), 0.014 * size.z);
    for (int vane = 0; vane < 4; vane++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 90 * vane));
        for (int row = 0; row < 2; row++)
            solid_box(mesh, (vane / 2 + row) % 2 ? WHITE_PAINT : ORANGE_PAINT,
                      XYZ(side_m / 2, 0, 0.95 * size.z - (row + 0.5) * 0.8 * side_m),
                      XYZ(side_m, 0.05, 0.8 * side_m));
    }
}
