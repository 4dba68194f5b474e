/* The primitives of simd.h for SSE2, AVX2 and AVX-512. Include simd.h, not this. */
#pragma once

#include <immintrin.h>

#if LANES == 16
#define MM(operation) _mm512_##operation
typedef __m512i Native;
#elif LANES == 8
#define MM(operation) _mm256_##operation
typedef __m256i Native;
#else
#define MM(operation) _mm_##operation
typedef __m128i Native;
#endif

INLINE F32 min_f(F32 a, F32 b) { return MM(min_ps)(a, b); }
INLINE F32 max_f(F32 a, F32 b) { return MM(max_ps)(a, b); }
INLINE I32 average_halves(I32 a, I32 b) { return (I32)MM(avg_epu16)((Native)a, (Native)b); }
INLINE void store_streaming(void *to, I32 x) { MM(stream_ps)(to, (F32)x); }
INLINE void finish_streaming(void) { _mm_sfence(); }
INLINE U16x2 product_high(U16x2 a, U16x2 b) { return (U16x2)MM(mulhi_epi16)((Native)a, (Native)b); }
INLINE F32 sqrt_f(F32 x) { return MM(sqrt_ps)(x); }
INLINE I32 dot_halves(I32 a, I32 b) { return (I32)MM(madd_epi16)((Native)a, (Native)b); }

#if LANES > 4
#define LANE_THIRD_BYTE(i) (0x02020202 + (i) % 4 * 0x04040404)
#define LANE_FIRST_BYTE(i) (int32_t)(0x80008000u + (i) % 4 * 0x00040004u)
#define LANE_LOW_HALF(i) (0x01000100 + (i) % 4 * 0x04040404)
INLINE I32 spread_low_half(I32 x) {
    return (I32)MM(shuffle_epi8)((Native)x, (Native)(I32){EACH_LANE(LANE_LOW_HALF)});
}
INLINE I32 spread_third_byte(I32 x) {
    return (I32)MM(shuffle_epi8)((Native)x, (Native)(I32){EACH_LANE(LANE_THIRD_BYTE)});
}
INLINE I32 spread_first_byte(I32 x) {
    return (I32)MM(shuffle_epi8)((Native)x, (Native)(I32){EACH_LANE(LANE_FIRST_BYTE)});
}
INLINE I32 dot_bytes(I32 weights, I32 values) {
    return (I32)MM(maddubs_epi16)((Native)weights, (Native)values);
}
INLINE F32 mad(F32 a, F32 b, F32 c) { return MM(fmadd_ps)(a, b, c); }
INLINE I32 min_halves(I32 a, I32 b) { return (I32)MM(min_epu16)((Native)a, (Native)b); }
INLINE I32 min_i(I32 a, I32 b) { return (I32)MM(min_epi32)((Native)a, (Native)b); }
INLINE I32 max_i(I32 a, I32 b) { return (I32)MM(max_epi32)((Native)a, (Native)b); }

/* Loads are what limits this, so one fetches both offsets. */
INLINE __m128i load_two(const char *base, const uint32_t *offsets) {
    uint64_t both;
    int64_t first, second;
    memcpy(&both, offsets, sizeof both);
    memcpy(&first, base + (uint32_t)both, sizeof first);
    memcpy(&second, base + (both >> 32), sizeof second);
    return _mm_set_epi64x(second, first);
}
/* Eight bytes for each of lanes 0, 1, 4 and 5. */
INLINE __m256i load_four(const char *base, const uint32_t *offsets) {
    return _mm256_set_m128i(load_two(base, offsets + 4), load_two(base, offsets));
}
#endif

#if LANES == 16
INLINE void load_eights(const char *base, const uint32_t offsets[LANES], I32 *first, I32 *last) {
    const F32 a = (F32)_mm512_inserti64x4(_mm512_castsi256_si512(load_four(base, offsets)),
                                          load_four(base, offsets + 8), 1),
              b = (F32)_mm512_inserti64x4(_mm512_castsi256_si512(load_four(base, offsets + 2)),
                                          load_four(base, offsets + 10), 1);
    *first = (I32)_mm512_shuffle_ps(a, b, 0x88);
    *last = (I32)_mm512_shuffle_ps(a, b, 0xdd);
}
INLINE I32 join_halves(I32 low, I32 high) {
    return (I32)_mm512_mask_blend_epi16(0xaaaaaaaa, (Native)low, (Native)high);
}
INLINE I32 load_u16(const uint16_t *from) {
    return (I32)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from));
}
INLINE void store_u16(uint16_t *to, I32 x) {
    _mm256_storeu_si256((void *)to, _mm512_cvtepi32_epi16((Native)x));
}
INLINE void store_where(void *to, Mask where, I32 x) { _mm512_mask_storeu_epi32(to, where, (Native)x); }
INLINE F32 reciprocal(F32 x) { return _mm512_rcp14_ps(x); }
INLINE F32 rough_reciprocal(F32 x) { return reciprocal(x); }
INLINE F32 inverse_sqrt(F32 x) { return _mm512_rsqrt14_ps(x); }
INLINE Mask less(F32 a, F32 b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
INLINE Mask less_i(I32 a, I32 b) { return _mm512_cmplt_epi32_mask((Native)a, (Native)b); }
INLINE unsigned mask_bits(Mask where) { return where; }
INLINE F32 choose(Mask where, F32 yes, F32 no) { return _mm512_mask_blend_ps(where, no, yes); }

INLINE void gather_pairs(const int32_t *base, I32 index, I32 *first, I32 *second) {
    const I32 low = (I32)_mm512_i32gather_epi64(_mm512_castsi512_si256((Native)index), base, 4);
    const I32 high = (I32)_mm512_i32gather_epi64(_mm512_extracti64x4_epi64((Native)index, 1), base, 4);
    *first = SHUFFLE(low, high, LANE_EVEN);
    *second = SHUFFLE(low, high, LANE_ODD);
}

INLINE I32 look_up_near(const int32_t *window, I32 index) {
    return (I32)_mm512_permutexvar_epi32((Native)index, (Native)load_i(window));
}

INLINE I32 look_up(const int32_t *window, I32 index) {
    return (I32)_mm512_permutex2var_epi32((Native)load_i(window), (Native)index,
                                          (Native)load_i(window + LANES));
}

#elif LANES == 8
INLINE void load_eights(const char *base, const uint32_t offsets[LANES], I32 *first, I32 *last) {
    const F32 a = (F32)load_four(base, offsets), b = (F32)load_four(base, offsets + 2);
    *first = (I32)_mm256_shuffle_ps(a, b, 0x88);
    *last = (I32)_mm256_shuffle_ps(a, b, 0xdd);
}
INLINE I32 join_halves(I32 low, I32 high) { return (I32)_mm256_blend_epi16((Native)low, (Native)high, 0xaa); }
INLINE I32 load_u16(const uint16_t *from) {
    return (I32)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from));
}
INLINE void store_u16(uint16_t *to, I32 x) {
    _mm_storeu_si128((void *)to, _mm_packus_epi32(_mm256_castsi256_si128((Native)x),
                                                  _mm256_extracti128_si256((Native)x, 1)));
}
INLINE void store_where(void *to, Mask where, I32 x) { _mm256_maskstore_epi32(to, (Native)where, (Native)x); }
INLINE F32 reciprocal(F32 x) { return 1 / x; }
INLINE F32 rough_reciprocal(F32 x) { return _mm256_rcp_ps(x); }
INLINE F32 inverse_sqrt(F32 x) { return _mm256_rsqrt_ps(x); }
INLINE Mask less(F32 a, F32 b) { return a < b; }
INLINE Mask less_i(I32 a, I32 b) { return a < b; }
INLINE unsigned mask_bits(Mask where) { return (unsigned)_mm256_movemask_ps((F32)where); }
INLINE F32 choose(Mask where, F32 yes, F32 no) { return _mm256_blendv_ps(no, yes, (F32)where); }

INLINE void gather_pairs(const int32_t *base, I32 index, I32 *first, I32 *second) {
    const I32 low = (I32)_mm256_i32gather_epi64((const void *)base, _mm256_castsi256_si128((Native)index), 4);
    const I32 high =
        (I32)_mm256_i32gather_epi64((const void *)base, _mm256_extracti128_si256((Native)index, 1), 4);
    *first = SHUFFLE(low, high, LANE_EVEN);
    *second = SHUFFLE(low, high, LANE_ODD);
}

INLINE I32 look_up_near(const int32_t *window, I32 index) {
    return (I32)_mm256_permutevar8x32_epi32((Native)load_i(window), (Native)index);
}

INLINE I32 look_up(const int32_t *window, I32 index) {
    return (I32)choose(index > LANES - 1, (F32)look_up_near(window + LANES, index),
                       (F32)look_up_near(window, index));
}

#else
#include "math/simd_portable.h"

INLINE F32 mad(F32 a, F32 b, F32 c) { return a * b + c; }
INLINE I32 min_halves(I32 a, I32 b) { return (I32)((U16x2)a - (U16x2)_mm_subs_epu16((Native)a, (Native)b)); }
INLINE F32 rough_reciprocal(F32 x) { return _mm_rcp_ps(x); }
INLINE F32 inverse_sqrt(F32 x) { return _mm_rsqrt_ps(x); }
#endif
