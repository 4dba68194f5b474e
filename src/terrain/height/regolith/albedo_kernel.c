/* The numbers here were chosen by eye. Flights do not depend on them. */
#include "terrain/height/regolith/albedo_kernel.h"

#include "terrain/height/simplex.h"

/* White noise that depends on where a sample lies on the cube, so that faces agree along their edges. */
typedef struct {
    uint32_t first, per_x, per_y;
} CubeNoise;

static uint32_t key_along(Vec3 axis) {
    return (uint32_t)(int)axis.x * 0x2545f491u + (uint32_t)(int)axis.y * 0x6c8e9cf5u +
           (uint32_t)(int)axis.z * 0x4f1bbcddu;
}

static CubeNoise cube_noise(GridRect rect) {
    const CubeFace *face = &CUBE_FACE[rect.face];
    const int64_t half = cube_cells(rect.level) / 2;
    const uint32_t per_x = key_along(face->u_axis), per_y = key_along(face->v_axis);
    return (CubeNoise){(uint32_t)(rect.x - half) * per_x + (uint32_t)(rect.y - half) * per_y +
                           (uint32_t)half * key_along(face->normal) + (uint32_t)rect.level * 0x632be5abu,
                       per_x, per_y};
}

INLINE F32 noise_at(CubeNoise keys, int x, int y, uint32_t seed) {
    return noise((I32)((U32)lane_i() * keys.per_x +
                       (keys.first + (uint32_t)x * keys.per_x + (uint32_t)y * keys.per_y)),
                 0, seed);
}

/* A few bright samples among many that are hardly changed. It averages 0. */
INLINE F32 speckle(F32 white) {
    const F32 bright = max_f(white * 8 - 7, splat(0));
    return bright * bright - 1.f / 48;
}

static void weather(const Weathering *weathering, GridRect rect, const Albedo *albedo, StampTarget parent) {
    const Weathering figures = *weathering;
    const CubeNoise keys = cube_noise(rect);
    const int side = parent.side;
    for (int y = 1; y < rect.height; y++)
        for (int x = 0; x < rect.width; x += LANES) {
            /* The slope is taken from the samples before, as the parent may hold no more after it. The
             * first row and column are not interpolated from. */
            const Height *at = parent.heights + y * side + x;
            const F32 across = to_float(load_i(at) - load_i(at - 1)),
                      down = to_float(load_i(at) - load_i(at - side));
            const F32 slope2 =
                (across * across + down * down) * (figures.slope_per_step * figures.slope_per_step);
            const F32 white = noise_at(keys, x, y, 1);
            const F32 steep = clamp_f(slope2 * 5 - 0.15f, 0, 1) * (1 + white * 0.8f);
            /* Noise in proportion to the albedo's own gradient moves every edge to and fro. */
            const Albedo *grey = albedo + y * side + x;
            const I32 here = load_u16(grey);
            const F32 edge =
                (abs_f(to_float(here - load_u16(grey - 1))) + abs_f(to_float(here - load_u16(grey - side)))) /
                to_float(here + 256);
            const F32 frayed = clamp_f(edge - 0.04f, 0, 0.12f) * white * figures.fraying;
            /* The parent's speckle stood for things that this level shows, so most of it is taken out again.
             */
            const F32 outgrown = speckle(noise_at(keys, x, y, 0)) * (0.7f * figures.speckle);
            const F32 tint = steep * figures.steep + frayed - outgrown + figures.bias;
            store_i(parent.tints + y * side + x, to_int(tint * (float)TINT_STEPS));
        }
}

static void tint(const Weathering *weathering, const LogAlbedo *tints, const HeightPatch *patch) {
    const Weathering figures = *weathering;
    const GridRect rect = patch->rect;
    const CubeNoise keys = cube_noise(rect);
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x += LANES) {
            const int index = y * rect.width + x;
            const F32 white = noise_at(keys, x, y, 0), old = to_float(load_u16(patch->albedo + index));
            const F32 t = clamp_f(to_float(load_i(tints + index)) * (1.f / TINT_STEPS) +
                                      white * figures.mottling + speckle(white) * figures.speckle,
                                  -1, 1);
            /* e^t - 1 is close to t / (1 - t / 2). The last term makes white a limit that is never reached.
             */
            const F32 change = old * t, room = (float)UINT16_MAX + 1 - old;
            const F32 changed =
                old + change * room / ((1 - t * 0.5f) * room + max_f(change, splat(0)) * 0.6f);
            store_u16(patch->albedo + index, min_i(to_int(changed + 0.5f), splat_i(UINT16_MAX)));
        }
}

static void darken_regions(const HeightPatch *patch, float share) {
    enum { OCTAVES = 6 };
    const GridRect rect = patch->rect;
    const CubeFace *face = &CUBE_FACE[rect.face];
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x += LANES) {
            const F32 u = to_float(lane_i() + (int)(rect.x + x)) * (2.f / TILE_CELLS) - 1;
            const float v = (float)cube_coordinate(0, (double)(rect.y + y));
            const Vec3 row = vec3_add_scaled(face->normal, face->v_axis, v);
            F32 scale = 1.3f / sqrt_f(u * u + (v * v + 1)), sum = splat(0);
            float weight = 1;
            for (uint32_t octave = 0; octave < OCTAVES; octave++) {
                /* Winds draw the regions out along the parallels. */
                sum +=
                    weight * simplex_near((u * (float)face->u_axis.x + (float)row.x) * scale,
                                          (u * (float)face->u_axis.y + (float)row.y) * scale,
                                          (u * (float)face->u_axis.z + (float)row.z) * scale * 1.5f, octave);
                scale *= 2.1f;
                weight *= 0.62f;
            }
            Albedo *at = patch->albedo + y * rect.width + x;
            const F32 dark = clamp_f(sum * 2.5f + (share * 5 - 2), 0, 1);
            store_u16(at, to_int(to_float(load_u16(at)) * (1.15f - dark * 0.33f - sum * 0.1f)));
        }
}

const AlbedoKernels KERNEL(albedo_kernels) = {weather, tint, darken_regions};
