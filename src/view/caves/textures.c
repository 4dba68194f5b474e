/* Each picture is modelled as heights, in texels. The numbers are chosen by eye. */
#include "view/caves/textures.h"

#include <math.h>
#include <string.h>

#include "math/random.h"
#include "math/scalar.h"
#include "math/vec3.h"
#include "os/memory.h"

enum { SIDE = ROCK_TEXTURE_SIDE, WRAP = SIDE - 1 };

typedef struct {
    float at[SIDE][SIDE];
} TexelPlane;

typedef struct {
    TexelPlane height, shade, flowed;
} RockRelief;

static float least(float a, float b) { return a < b ? a : b; }
static float held(float x, float low, float high) { return least(x > low ? x : low, high); }

/* Adds smooth noise, -size..size, with this many cells across and up. */
static void add_noise(TexelPlane *plane, int columns, int rows, double size, Random *random) {
    SCOPED float *lines = NEW(float, rows *SIDE);
    float eased[SIDE], knots[SIDE];
    for (int i = 0; i < SIDE; i++) eased[i] = (float)smoothstep(0, SIDE, i);
    const int shift = (int)(random_next(random) & WRAP);
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < columns; i++) knots[i] = (float)random_between(random, -size, size);
        knots[columns] = knots[0];
        for (int x = 0, along = 0; x < SIDE; x++, along += columns) {
            const float *knot = knots + along / SIDE;
            lines[row * SIDE + ((x + 3 * shift) & WRAP)] =
                knot[0] + (knot[1] - knot[0]) * eased[along & WRAP];
        }
    }
    for (int y = 0; y < SIDE; y++) {
        const int row = y * rows / SIDE;
        const float *restrict low = lines + row * SIDE, *restrict high = lines + (row + 1) % rows * SIDE;
        float *restrict out = plane->at[(y + shift) & WRAP], up = eased[y * rows & WRAP];
        for (int x = 0; x < SIDE; x++) out[x] += low[x] + (high[x] - low[x]) * up;
    }
}

/* Each octave is as steep as the last. */
static void roughen(TexelPlane *plane, int cells, double slope, Random *random) {
    for (; cells < SIDE / 2; cells = 2 * cells + 1)
        add_noise(plane, cells, cells, slope * SIDE / cells, random);
}

typedef struct {
    double radius, stretch; /* in texels, and how much longer it may be than wide */
    double rise, steepness; /* of its top, in radii; and of its sides */
    double tilt;
} BlockKind;

/* A flat, tilted top, with sides cut by a few planes. It shows where it stands above what is there. */
static void add_block(RockRelief *relief, const BlockKind *kind, int centre_x, int centre_y, Random *random) {
    enum { SIDES = 6, RUN = 16 };
    const double radius = kind->radius * random_between(random, 0.55, 1.3),
                 turn = random_between(random, 0, 2 * PI);
    const double top =
        kind->rise * radius * random_between(random, 0.5, 1) + 0.6 * relief->height.at[centre_y][centre_x];
    const float shade = (float)random_between(random, -0.1, 0.2);
    float planes[SIDES + 1][3] = {{(float)random_between(random, -kind->tilt, kind->tilt),
                                   (float)random_between(random, -kind->tilt, kind->tilt), (float)top}};
    for (int i = 1; i <= SIDES; i++) {
        const double angle = turn + 2 * PI * (i + random_between(random, -0.35, 0.35)) / SIDES;
        const double steepness = kind->steepness * random_between(random, 0.45, 1.4);
        const double out = radius * random_between(random, 0.3, 0.75) * (i % 3 ? 1 : kind->stretch);
        vec3_to_floats(planes[i],
                       (Vec3){steepness * cos(angle), steepness * sin(angle), top + steepness * out});
    }
    const int reach = (int)(radius * (kind->stretch + 0.5)) + 1;
    for (int y = -reach; y <= reach; y++)
        for (int left = -reach; left <= reach; left += RUN) {
            float run[RUN], *heights = relief->height.at[(centre_y + y) & WRAP];
            for (int x = 0; x < RUN; x++) run[x] = INFINITY;
            for (int i = 0; i <= SIDES; i++)
                for (int x = 0; x < RUN; x++)
                    run[x] = least(run[x],
                                   planes[i][2] - planes[i][1] * (float)y - planes[i][0] * (float)(left + x));
            for (int x = 0; x < RUN; x++) {
                const int column = (centre_x + left + x) & WRAP;
                if (run[x] > heights[column])
                    heights[column] = run[x], relief->shade.at[(centre_y + y) & WRAP][column] = shade;
            }
        }
}

/* They gather where `drifts` is high, if there is one. */
static void scatter(RockRelief *relief, BlockKind kind, double cover, const TexelPlane *drifts,
                    Random *random) {
    for (int i = (int)(cover * SIDE * SIDE / (2 * kind.radius * kind.radius)); i > 0; i--) {
        const int x = (int)(random_next(random) & WRAP), y = (int)(random_next(random) & WRAP);
        if (!drifts || drifts->at[y][x] > random_between(random, -0.6, 0.8))
            add_block(relief, &kind, x, y, random);
    }
}

static uint8_t to_byte(float value) { return (uint8_t)(128.5f + 127 * held(value, -1, 1)); }

/* What lies below its surroundings is in their shadow. */
static void print_row(uint8_t (*out)[4], const RockRelief *relief, int y) {
    static const int WAYS[][2] = {{3, 1}, {-1, 3}, {-3, -1}, {1, -3}, {9, -5}, {5, 9}, {-9, 5}, {-5, -9}};
    const float *row = relief->height.at[y];
    float shades[SIDE], twice[2 * SIDE];
    memcpy(shades, relief->shade.at[y], sizeof shades);
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        const float *other = twice + (WAYS[i][0] & WRAP), per_rise = i < 4 ? 1 / 3.f : 1 / 8.f;
        for (int half = 0; half < 2; half++)
            memcpy(twice + half * SIDE, relief->height.at[(y + WAYS[i][1]) & WRAP], sizeof shades);
        for (int x = 0; x < SIDE; x++) shades[x] -= 0.11f * held((other[x] - row[x]) * per_rise, -0.9f, 1.5f);
    }
    for (int x = 0; x < SIDE; x++) {
        const float across = row[(x - 1) & WRAP] - row[(x + 1) & WRAP],
                    up = relief->height.at[(y - 1) & WRAP][x] - relief->height.at[(y + 1) & WRAP][x];
        const float scale = 1 / sqrtf(across * across + up * up + 4);
        memcpy(out[x],
               (const uint8_t[]){to_byte(scale * across), to_byte(scale * up), to_byte(shades[x]),
                                 to_byte(relief->flowed.at[y][x])},
               4);
    }
}

/* A plain mean would leave far rock blank, so each mipmap gains a little contrast. */
static void print(uint8_t (*texels)[4], const RockRelief *relief) {
    const float gain = 1.07f;
    for (int y = 0; y < SIDE; y++) print_row(texels + y * SIDE, relief, y);
    for (int side = SIDE; side > 1; texels += side * side, side /= 2)
        for (int y = 0; y < side / 2; y++)
            for (int x = 0; x < side / 2; x++) {
                uint8_t(*from)[4] = texels + 2 * (y * side + x), *to = texels[side * side + y * side / 2 + x];
                for (int i = 0; i < 4; i++)
                    to[i] =
                        to_byte(gain / 508 *
                                (float)(from[0][i] + from[1][i] + from[side][i] + from[side + 1][i] - 512));
            }
}

static void make_basalt(RockRelief *relief, Random *random) {
    scatter(relief, (BlockKind){95, 1.7, 0.22, 1.1, 0.35}, 2, NULL, random);
    scatter(relief, (BlockKind){38, 1.7, 0.45, 1.3, 0.4}, 0.8, NULL, random);
    scatter(relief, (BlockKind){12, 1.6, 1, 1.3, 0.4}, 0.25, NULL, random);
    roughen(&relief->height, 17, 0.15, random);
    for (int cells = 9; cells < SIDE / 2; cells *= 3) add_noise(&relief->shade, cells, cells, 0.07, random);
    for (int rows = 21; rows < SIDE / 2; rows = 2 * rows + 1)
        add_noise(&relief->flowed, rows / 9 + 2, rows, 0.2, random);
    add_noise(&relief->flowed, 330, 70, 0.13, random); /* the lining has dripped */
    add_noise(&relief->flowed, 400, 400, 0.15, random);
}

typedef struct {
    float proud, seam, shade, ledge;
    int shift, joint; /* of its blocks, and their width */
} CliffRow;

static void lay_flows(CliffRow rows[SIDE], Random *random) {
    for (int foot = 0, thickness = 0; foot < SIDE; foot += thickness) {
        const double share = random_unit(random), proud = random_between(random, 0, 16),
                     shade = random_between(random, -0.28, 0.2);
        const int shift = (int)(random_next(random) & WRAP);
        thickness = min_int(16 + (int)(120 * share * share * share), SIDE - foot);
        for (int y = 0; y < thickness; y++) {
            const double core = smoothstep(2, 9, y) * smoothstep(thickness, 0.72 * thickness, y);
            const double ledge =
                0.22 * smoothstep(0.55 * thickness, 0.85 * thickness, y) - 0.55 * smoothstep(13, 2, y);
            rows[foot + y] =
                (CliffRow){(float)(proud * core), (float)(1 - core), (float)shade, (float)ledge, shift,
                           8 + thickness / 6};
        }
    }
}

/* Each flow has a hard core of jointed basalt, over a seam of clinker that has crumbled back. The seams
 * wander and pinch out, and soil lies on the ledges. */
static void make_cliff(RockRelief *cliff, const RockRelief *basalt, Random *random) {
    SCOPED TexelPlane *wander = NEW(TexelPlane, 1);
    SCOPED TexelPlane *seams = NEW(TexelPlane, 1);
    for (int cells = 5; cells < 150; cells *= 3)
        add_noise(wander, cells, 9 + cells / 2, 44 / (cells + 4.0) + 2.6, random);
    for (int cells = 7; cells < 50; cells *= 4) add_noise(seams, cells, 31, 0.42, random);
    CliffRow rows[SIDE];
    lay_flows(rows, random);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const CliffRow *row = &rows[(int)((float)(y + SIDE) + wander->at[y][x]) & WRAP];
            const int column = (x + row->shift) & WRAP,
                      along = column + SIDE +
                              (int)(0.8f * basalt->height.at[y][column] + 3 * wander->at[row->shift][column]);
            const uint64_t block = random_mix((uint64_t)(along / row->joint) + (uint64_t)row->shift * SIDE);
            const float own = (float)(block & 255) / 255 - 0.5f,
                        lean = (float)(block >> 8 & 255) / 255 - 0.5f;
            const float open = held(0.55f + seams->at[y][x], 0.05f, 1.2f), core = 1 - row->seam;
            cliff->height.at[y][x] = (0.85f + 0.5f * row->seam) * basalt->height.at[y][column] +
                                     open * (row->proud - 10 * row->seam) +
                                     open * core * (4 * own + 0.8f * lean * (float)(along % row->joint));
            cliff->shade.at[y][x] =
                basalt->shade.at[y][column] + row->shade + open * row->ledge + 0.2f * own * core;
            cliff->flowed.at[y][x] = basalt->flowed.at[2 * y & WRAP][2 * x & WRAP];
        }
    add_noise(&cliff->shade, 70, 5, 0.07, random); /* soil has run down the wall */
    add_noise(&cliff->height, 300, 300, 0.7, random);
}

static void make_rubble(RockRelief *relief, Random *random) {
    SCOPED TexelPlane *drifts = NEW(TexelPlane, 1);
    memset(relief, 0, sizeof *relief);
    for (int cells = 5; cells < 50; cells *= 3) add_noise(drifts, cells, cells, 4.0 / cells, random);
    scatter(relief, (BlockKind){3.5, 1.3, 0.8, 1.5, 0.5}, 0.3, drifts, random);
    scatter(relief, (BlockKind){8, 1.5, 0.8, 1.6, 0.6}, 0.45, drifts, random);
    scatter(relief, (BlockKind){18, 1.6, 0.8, 1.7, 0.6}, 0.4, drifts, random);
    scatter(relief, (BlockKind){40, 1.6, 0.7, 1.8, 0.5}, 0.25, drifts, random);
    roughen(&relief->height, 41, 0.13, random);
    /* Ropes follow the contours of the same noise. */
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const float turns = 100 + 13 * drifts->at[y][x] + (float)y * 30 / SIDE;
            relief->flowed.at[y][x] = 0.7f * (fabsf(turns - (float)(int)turns - 0.5f) - 0.25f);
        }
    for (int cells = 23; cells < SIDE / 2; cells *= 4) add_noise(&relief->flowed, cells, cells, 0.16, random);
}

RockTextures *rock_textures_create(void) {
    RockTextures *textures = NEW(RockTextures, 1);
    SCOPED RockRelief *relief = NEW(RockRelief, 1);
    SCOPED RockRelief *cliff = NEW(RockRelief, 1);
    Random random = {1};
    make_basalt(relief, &random);
    print(textures->bytes[TEXTURE_BASALT], relief);
    make_cliff(cliff, relief, &random);
    print(textures->bytes[TEXTURE_CLIFF], cliff);
    make_rubble(relief, &random);
    print(textures->bytes[TEXTURE_RUBBLE], relief);
    return textures;
}
