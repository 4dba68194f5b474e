/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. Those
 * that are not derived in a comment were chosen by eye. */
#include "terrain/height/regolith/albedo_kernel.h"

#include "terrain/height/regolith/stamp_point.h"

INLINE void brighten(Albedo *at, F32 share) {
    const I32 old = load_u16(at);
    store_u16(at, min_i(max_i(old + to_int(to_float(old) * share), splat_i(0)), splat_i(UINT16_MAX)));
}

static void mottle(Albedo *albedo, GridRect rect, float contrast) {
    const uint32_t seed = (uint32_t)(rect.level * CUBE_FACES + rect.face) * 0x632be5abu;
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x += LANES)
            brighten(albedo + y * rect.width + x,
                     noise((I32)((U32)lane_i() + (uint32_t)(rect.x + x)), (uint32_t)(rect.y + y), seed) *
                         contrast);
}

static void stamp_albedo(const Stamp *stamp, float brightening, Albedo *albedo, int side) {
    const StampBounds box = stamp_box(stamp, side);
    const float edge = stamp->kind == STAMP_BOULDER ? 1 : 0.25f;
    for (int x = box.left; x <= box.right; x += LANES)
        for (int y = box.top; y <= box.bottom; y++) {
            const F32 inward = max_f(1 - locate(stamp, x, y).r2 * edge, splat(0));
            brighten(albedo + y * side + x, inward * inward * brightening);
        }
}

const AlbedoKernels KERNEL(albedo_kernels) = {mottle, stamp_albedo};
