/* The numbers here were chosen by eye. Flights do not depend on them. */
#include "terrain/height/regolith/albedo_kernel.h"

#include "math/simd.h"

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

INLINE F32 noise_at(CubeNoise keys, int x, int y) {
    return noise((I32)((U32)lane_i() * keys.per_x +
                       (keys.first + (uint32_t)x * keys.per_x + (uint32_t)y * keys.per_y)),
                 0, 0);
}

/* A few bright samples among many that are hardly changed. It averages 0. */
INLINE F32 speckle(F32 white) {
    const F32 bright = max_f(white * 8 - 7, splat(0));
    return bright * bright - 1.f / 48;
}

/* The parent's speckle stood for things that this level shows, so most of it is taken out again. */
static void weather(const Weathering *weathering, GridRect rect, StampTarget parent) {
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
            const F32 white = noise_at(keys, x, y);
            const F32 steep = clamp_f(slope2 * 5 - 0.15f, 0, 1) * (1 + white * 0.8f);
            const F32 tint = steep * figures.steep - speckle(white) * (0.7f * figures.speckle) + figures.bias;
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
            const F32 white = noise_at(keys, x, y), old = to_float(load_u16(patch->albedo + index));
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

const AlbedoKernels KERNEL(albedo_kernels) = {weather, tint};
