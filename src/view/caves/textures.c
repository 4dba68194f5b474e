/* Each picture is modelled as heights, in texels. The numbers are chosen by eye. */
#include "view/caves/textures.h"

#include <math.h>

#include "math/random.h"
#include "math/scalar.h"
#include "math/vec3.h"
#include "os/memory.h"

enum { SIDE = ROCK_TEXTURE_SIDE, WRAP = SIDE - 1 };

typedef struct {
    float height[SIDE][SIDE], shade[SIDE][SIDE];
} RockRelief;

/* Byte `index` of a hash, as -1..1. */
static double byte_of(uint64_t hash, int index) { return (double)(hash >> 8 * index & 255) / 127.5 - 1; }

/* Adds smooth noise, -size..size, with this many cells across and up. */
static void add_noise(float plane[SIDE][SIDE], int columns, int rows, double size, Random *random) {
    SCOPED float *lattice = NEW(float, columns *rows);
    for (int i = 0; i < columns * rows; i++) lattice[i] = (float)random_between(random, -size, size);
    const int shift = (int)(random_next(random) & WRAP);
    for (int y = 0; y < SIDE; y++) {
        const int row = y * rows / SIDE;
        const float *low = lattice + row * columns, *high = lattice + (row + 1) % rows * columns;
        const double up = smoothstep(0, SIDE, y * rows % SIDE);
        for (int x = 0; x < SIDE; x++) {
            const int column = x * columns / SIDE, next = column + 1 < columns ? column + 1 : 0;
            plane[(y + shift) & WRAP][(x + 3 * shift) & WRAP] +=
                (float)lerp(lerp(low[column], high[column], up), lerp(low[next], high[next], up),
                            smoothstep(0, SIDE, x * columns % SIDE));
        }
    }
}

/* Each octave is as steep as the last. */
static void roughen(float plane[SIDE][SIDE], int cells, double slope, Random *random) {
    for (; cells < SIDE; cells = 2 * cells + 1) add_noise(plane, cells, cells, slope * SIDE / cells, random);
}

typedef struct {
    double radius, stretch; /* in texels, and how much longer it may be than wide */
    double rise, steepness; /* of its top, in radii; and of its sides */
    double tilt;
} BlockKind;

/* A flat, tilted top, with sides cut by a few planes. It shows where it stands above what is there. */
static void add_block(RockRelief *relief, const BlockKind *kind, Random *random) {
    enum { SIDES = 6 };
    const int centre_x = (int)(random_next(random) & WRAP), centre_y = (int)(random_next(random) & WRAP);
    const double radius = kind->radius * random_between(random, 0.6, 1.3),
                 turn = random_between(random, 0, 2 * PI);
    const double top =
        kind->rise * radius * random_between(random, 0.5, 1) + 0.5 * relief->height[centre_y][centre_x];
    const uint64_t hash = random_next(random);
    const double tilt_x = kind->tilt * byte_of(hash, 0), tilt_y = kind->tilt * byte_of(hash, 1);
    Vec3 sides[SIDES];
    for (int i = 0; i < SIDES; i++) {
        const double angle = turn + 2 * PI * (i + random_between(random, -0.35, 0.35)) / SIDES;
        const double steepness = kind->steepness * random_between(random, 0.5, 1.4);
        const double out = radius * random_between(random, 0.4, 0.8) * (i % 3 ? 1 : kind->stretch);
        sides[i] = (Vec3){steepness * cos(angle), steepness * sin(angle), top + steepness * out};
    }
    const int reach = (int)(radius * (kind->stretch + 1));
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            double height = top + tilt_x * x + tilt_y * y;
            for (const Vec3 *side = sides; side < sides + SIDES; side++) {
                const double cut = side->z - side->x * x - side->y * y;
                height = cut < height ? cut : height;
            }
            const int row = (centre_y + y) & WRAP, column = (centre_x + x) & WRAP;
            if (height <= relief->height[row][column]) continue;
            relief->height[row][column] = (float)height;
            relief->shade[row][column] = (float)(0.08 + 0.2 * byte_of(hash, 2));
        }
}

static void scatter(RockRelief *relief, BlockKind kind, double cover, Random *random) {
    for (int i = (int)(cover * SIDE * SIDE / (2 * kind.radius * kind.radius)); i > 0; i--)
        add_block(relief, &kind, random);
}

/* What lies below its surroundings is in their shadow. */
static double hollowness(const RockRelief *relief, int x, int y) {
    static const int WAYS[][2] = {{2, 1}, {-1, 2}, {-2, -1}, {1, -2}, {5, -3}, {3, 5}, {-5, 3}, {-3, -5}};
    double sum = 0;
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        const double rise =
            relief->height[(y + WAYS[i][1]) & WRAP][(x + WAYS[i][0]) & WRAP] - relief->height[y][x];
        sum += clamp(rise / (i < 4 ? 2 : 5), -0.6, 1.5);
    }
    return sum / COUNT_OF(WAYS);
}

static uint8_t to_byte(double value) { return (uint8_t)lround(128 + 127 * clamp(value, -1, 1)); }

static Vec3 normal_at(const RockRelief *relief, int x, int y) {
    return vec3_unit((Vec3){relief->height[y][(x - 1) & WRAP] - relief->height[y][(x + 1) & WRAP],
                            relief->height[(y - 1) & WRAP][x] - relief->height[(y + 1) & WRAP][x], 2});
}

static double shade_at(const RockRelief *relief, int x, int y) {
    return relief->shade[y][x] - 1.1 * hollowness(relief, x, y);
}

static void print(uint8_t bytes[SIDE][SIDE][4], const RockRelief *relief, Random *random) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const Vec3 normal = normal_at(relief, x, y);
            const double shade = shade_at(relief, x, y);
            bytes[y][x][0] = to_byte(normal.x), bytes[y][x][1] = to_byte(normal.y),
            bytes[y][x][2] = to_byte(shade);
            bytes[y][x][3] = to_byte(2 * shade + 4 * (normal.z - 0.85) + random_between(random, -0.5, 0.5));
        }
}

static void make_basalt(uint8_t bytes[SIDE][SIDE][4], Random *random) {
    SCOPED RockRelief *relief = NEW(RockRelief, 1);
    scatter(relief, (BlockKind){60, 1.7, 0.2, 1.3, 0.25}, 2.2, random);
    scatter(relief, (BlockKind){22, 1.7, 0.42, 1.3, 0.3}, 0.9, random);
    roughen(relief->height, 13, 0.13, random);
    for (int cells = 7; cells < SIDE; cells *= 4) add_noise(relief->shade, cells, cells, 0.1, random);
    print(bytes, relief, random);
}

static void make_rubble(uint8_t bytes[SIDE][SIDE][4], Random *random) {
    SCOPED RockRelief *relief = NEW(RockRelief, 1);
    add_noise(relief->shade, 9, 9, 0.1, random);
    scatter(relief, (BlockKind){2.5, 1.3, 0.8, 1.5, 0.5}, 0.3, random);
    scatter(relief, (BlockKind){6, 1.5, 0.7, 1.8, 0.5}, 0.35, random);
    scatter(relief, (BlockKind){13, 1.6, 0.7, 2, 0.5}, 0.25, random);
    scatter(relief, (BlockKind){28, 1.6, 0.6, 2, 0.4}, 0.16, random);
    roughen(relief->height, 23, 0.1, random);
    print(bytes, relief, random);
}

/* Each flow has a hard core, split by upright joints, between seams of clinker that have crumbled back. */
static void add_layer(RockRelief *relief, int foot, int thickness, const float wander[SIDE][SIDE],
                      Random *random) {
    const double proud = random_between(random, 2, 8), shade = random_between(random, -0.3, 0.35);
    for (int left = 0, width = 0; left < SIDE; left += width) {
        width = min_int((int)(random_between(random, 0.15, 1.1) * thickness) + 5, SIDE - left);
        const uint64_t hash = random_next(random);
        for (int y = 0; y < thickness; y++)
            for (int x = 0; x < width; x++) {
                const int column = (left + x + 7 * foot + (int)(0.12 * byte_of(hash, 2) * y)) & WRAP;
                const int row =
                    (foot + y + (int)floorf(wander[foot][column] + wander[foot + y][column])) & WRAP;
                const double core = smoothstep(0, 3, y) * smoothstep(thickness, 0.7 * thickness - 2, y);
                relief->height[row][column] =
                    (float)(core * (proud + 1.6 * byte_of(hash, 0)) * (x ? 1 : 0.7));
                relief->shade[row][column] = (float)(lerp(-0.45, shade + 0.14 * byte_of(hash, 1), core));
            }
    }
}

static void make_strata(uint8_t bytes[SIDE][SIDE][4], Random *random) {
    SCOPED RockRelief *layers = NEW(RockRelief, 1);
    SCOPED RockRelief *flows = NEW(RockRelief, 1);
    for (int cells = 5; cells < 100; cells *= 4) add_noise(flows->height, cells, 24, 1.2, random);
    for (int foot = 0, thickness = 0; foot < SIDE; foot += thickness) {
        const double share = random_unit(random);
        thickness = min_int(9 + (int)(62 * share * share), SIDE - foot);
        add_layer(layers, foot, thickness, (const float(*)[SIDE])flows->height, random);
    }
    roughen(layers->height, 61, 0.16, random);
    add_noise(layers->shade, 90, 5, 0.1, random); /* soil has run down the wall */

    *flows = (RockRelief){0};
    for (int rows = 25; rows < SIDE; rows = 2 * rows + 1) {
        add_noise(flows->height, rows / 12, rows, 0.36 * SIDE / rows, random);
        add_noise(flows->shade, rows / 16 + 1, rows, 0.11, random);
    }
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            bytes[y][x][0] = to_byte(normal_at(flows, x, y).y),
            bytes[y][x][3] = to_byte(shade_at(flows, x, y));
            bytes[y][x][1] = to_byte(normal_at(layers, x, y).y),
            bytes[y][x][2] = to_byte(shade_at(layers, x, y));
        }
}

RockTextures *rock_textures_create(void) {
    RockTextures *textures = NEW(RockTextures, 1);
    Random random = {1};
    make_basalt(textures->bytes[TEXTURE_BASALT], &random);
    make_rubble(textures->bytes[TEXTURE_RUBBLE], &random);
    make_strata(textures->bytes[TEXTURE_STRATA], &random);
    return textures;
}
