#include "view/models/pattern.h"

#include <math.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"

/* Byte `index` of a hash, as -0.5..0.5. */
static float hashed(uint64_t hash, int index) { return (float)(hash >> 8 * index & 255) / 255 - 0.5f; }

/* The hash of the nearest of some scattered points, one to each cell: crumpled foil is a patchwork of facets.
 */
static uint64_t facet_at(int x, int y, int cell_width, int cell_height) {
    const int columns = PATTERN_SIDE / cell_width, rows = PATTERN_SIDE / cell_height;
    const int first_column = (x + cell_width / 2) / cell_width - 1,
              first_row = (y + cell_height / 2) / cell_height - 1;
    float least = 1e9f;
    uint64_t nearest = 0;
    for (int row = first_row; row <= first_row + 1; row++)
        for (int column = first_column; column <= first_column + 1; column++) {
            const uint64_t hash = random_mix(
                (uint64_t)(cell_width << 20 | (row & (rows - 1)) << 10 | (column & (columns - 1))));
            const float dx = (float)column + 0.5f + 0.9f * hashed(hash, 4) - (float)x / (float)cell_width;
            const float dy = (float)row + 0.5f + 0.9f * hashed(hash, 5) - (float)y / (float)cell_height;
            if (dx * dx + dy * dy < least) least = dx * dx + dy * dy, nearest = hash;
        }
    return nearest;
}

static float panel_shade(int x, int y) {
    enum { WIDTH = PATTERN_SIDE / 2, HEIGHT = PATTERN_SIDE / 4 };
    const int row = y / HEIGHT, staggered = (x + row % 2 * WIDTH / 2) % PATTERN_SIDE;
    if (staggered % WIDTH < 2 || y % HEIGHT < 2) return -0.42f;
    return 0.16f * hashed(random_mix((uint64_t)(row << 8 | staggered / WIDTH) + 1), 0);
}

uint8_t *pattern_make(void) {
    uint8_t *bytes = NEW(uint8_t, 4 * PATTERN_SIDE * PATTERN_SIDE), *out = bytes;
    for (int y = 0; y < PATTERN_SIDE; y++)
        for (int x = 0; x < PATTERN_SIDE; x++) {
            /* Each fold has finer wrinkles that run its own way. */
            const uint64_t fold = facet_at((x + y) % PATTERN_SIDE, y, 32, 32), way = fold >> 60;
            const int along = way & 1 ? x : y, across = way & 1 ? y : x, shear = (int)(way >> 1) % 3 - 1;
            const uint64_t wrinkle =
                facet_at(along, (across + shear * along + PATTERN_SIDE) % PATTERN_SIDE, 16, 8);
            const uint64_t grain =
                facet_at((along - shear * across + PATTERN_SIDE) % PATTERN_SIDE, across, 4, 4);
            for (int i = 0; i < 3; i++)
                *out++ =
                    (uint8_t)(128 + 70 * hashed(fold, i) + 115 * hashed(wrinkle, i) + 65 * hashed(grain, i));
            *out++ = (uint8_t)(128 + 255 * panel_shade(x, y));
        }
    return bytes;
}

/* Smooth noise, -0.5..0.5, with this many cells across and down. */
static double noise_at(int x, int y, int columns, int rows, int channel) {
    const double across = (double)x * columns / RAYS_WIDTH, down = (double)y * rows / RAYS_HEIGHT;
    double sum = 0;
    for (int column = (int)across; column <= (int)across + 1; column++)
        for (int row = (int)down; row <= (int)down + 1; row++)
            sum +=
                smoothstep(1, 0, fabs(across - column)) * smoothstep(1, 0, fabs(down - row)) *
                hashed(random_mix((uint64_t)(columns << 20 | row % rows << 10 | column % columns)), channel);
    return sum;
}

uint8_t *pattern_make_rays(void) {
    uint8_t *bytes = NEW(uint8_t, 4 * RAYS_WIDTH * RAYS_HEIGHT), *out = bytes;
    for (int y = 0; y < RAYS_HEIGHT; y++)
        for (int x = 0; x < RAYS_WIDTH; x++, out += 4) {
            const double broad = noise_at(x, y, 19, 3, 0), fine = noise_at(x, y, 71, 7, 0);
            out[0] = (uint8_t)(128 + 110 * broad + 90 * fine + 50 * noise_at(x, y, 230, 16, 0));
            out[1] = (uint8_t)(128 + 70 * broad + 80 * noise_at(x, y, 83, 9, 1) +
                               100 * noise_at(x, y, 256, 24, 1));
        }
    return bytes;
}
