/* The primitives of simd.h for 64-bit Arm. Include simd.h, not this. */
#pragma once

#include <arm_neon.h>

#include "math/simd_portable.h"

INLINE F32 min_f(F32 a, F32 b) { return vminnmq_f32(a, b); }
INLINE F32 max_f(F32 a, F32 b) { return vmaxnmq_f32(a, b); }
INLINE I32 min_halves(I32 a, I32 b) { return (I32)vminq_u16((U16x2)a, (U16x2)b); }
INLINE I32 average_halves(I32 a, I32 b) { return (I32)vrhaddq_u16((U16x2)a, (U16x2)b); }
INLINE void store_streaming(void *to, I32 x) { store_i(to, x); }
INLINE void finish_streaming(void) {}
INLINE U16x2 product_high(U16x2 a, U16x2 b) { return (U16x2)(vqdmulhq_s16((I16x2)a, (I16x2)b) >> 1); }
INLINE F32 rough_reciprocal(F32 x) { return reciprocal(x); }
INLINE F32 sqrt_f(F32 x) { return vsqrtq_f32(x); }
INLINE F32 mad(F32 a, F32 b, F32 c) { return vfmaq_f32(c, a, b); }

INLINE F32 inverse_sqrt(F32 x) {
    const F32 rough = vrsqrteq_f32(x);
    return rough * vrsqrtsq_f32(x * rough, rough);
}

INLINE I32 dot_halves(I32 a, I32 b) {
    const int16x8_t x = (int16x8_t)a, y = (int16x8_t)b;
    return vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
}
