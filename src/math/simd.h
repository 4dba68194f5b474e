/* Wide types for the *_kernel.c files, which are compiled once per instruction set. Arithmetic uses the
 * compiler's vector operators. The few primitives that they lack are declared here, and defined in one file
 * for each instruction set.
 *
 * The operators and everything here give the same bits on every set, except those marked "inexact". */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 16
#define KERNEL(name) name##_avx512
#define EACH_LANE(f) EACH_LANE_OF_8(f, 0), EACH_LANE_OF_8(f, 8)
#elif defined(__AVX2__)
#define LANES 8
#define KERNEL(name) name##_avx2
#define EACH_LANE(f) EACH_LANE_OF_8(f, 0)
#else
#define LANES 4
#define KERNEL(name) name##_base
#define EACH_LANE(f) EACH_LANE_OF_4(f, 0)
#endif
#define EACH_LANE_OF_4(f, i) f((i)), f((i) + 1), f((i) + 2), f((i) + 3)
#define EACH_LANE_OF_8(f, i) EACH_LANE_OF_4(f, i), EACH_LANE_OF_4(f, (i) + 4)

#define INLINE static inline __attribute__((always_inline))

typedef float F32 __attribute__((vector_size(4 * LANES)));
typedef int32_t I32 __attribute__((vector_size(4 * LANES)));
typedef uint32_t U32 __attribute__((vector_size(4 * LANES)));
typedef uint16_t U16x2 __attribute__((vector_size(4 * LANES))); /* each lane as two halves */
#if LANES == 16
typedef uint16_t Mask;
#else
typedef I32 Mask;
#endif

/* Picks lanes from `a` (indices below LANES) and `b`; `index` is a macro from lane to index. */
#ifdef __clang__
#define SHUFFLE(a, b, index) __builtin_shufflevector(a, b, EACH_LANE(index))
#else
#define SHUFFLE(a, b, index) __builtin_shuffle(a, b, (I32){EACH_LANE(index)})
#endif
#define LANE_SAME(i) (i)
#define LANE_ZIP_LOW(i) ((i) / 2 + (i) % 2 * LANES)
#define LANE_ZIP_HIGH(i) (LANE_ZIP_LOW(i) + LANES / 2)
#define LANE_BEFORE(i) ((i) + LANES - 1) /* `b` moved up a lane, after the last of `a` */
#define LANE_LAST(i) (LANES - 1)
#define LANE_EVEN(i) (2 * (i))
#define LANE_ODD(i) (2 * (i) + 1)

INLINE F32 splat(float x) { return x - (F32){0}; }
INLINE I32 splat_i(int32_t x) { return x + (I32){0}; }
INLINE I32 lane_i(void) { return (I32){EACH_LANE(LANE_SAME)}; }
INLINE F32 to_float(I32 x) { return __builtin_convertvector(x, F32); }
INLINE I32 to_int(F32 x) { return __builtin_convertvector(x, I32); } /* toward zero */
INLINE F32 lane_f(void) { return to_float(lane_i()); }
INLINE F32 abs_f(F32 x) { return (F32)((I32)x & INT32_MAX); }

/* None of the loads and stores needs alignment. */
INLINE I32 load_i(const void *from) {
    I32 x;
    memcpy(&x, from, sizeof x);
    return x;
}
INLINE F32 load(const float *from) { return (F32)load_i(from); }
INLINE void store_i(void *to, I32 x) { memcpy(to, &x, sizeof x); }
INLINE void store(float *to, F32 x) { store_i(to, (I32)x); }

INLINE I32 load_u16(const uint16_t *from);
INLINE void store_u16(uint16_t *to, I32 x);   /* x in 0..65535 */
INLINE void store_streaming(void *to, I32 x); /* aligned, and past the caches; see finish_streaming() */
INLINE void finish_streaming(void);
INLINE void store_where(void *to, Mask where, I32 x); /* never touches the other lanes' memory */

INLINE F32 min_f(F32 a, F32 b);
INLINE F32 max_f(F32 a, F32 b);
INLINE I32 min_i(I32 a, I32 b);
INLINE I32 max_i(I32 a, I32 b);
INLINE F32 sqrt_f(F32 x);
INLINE F32 mad(F32 a, F32 b, F32 c); /* a b + c; inexact */
INLINE F32 reciprocal(F32 x);        /* inexact: 14 bits */
INLINE F32 rough_reciprocal(F32 x);  /* inexact: 11 bits, like the next */
INLINE F32 inverse_sqrt(F32 x);

INLINE Mask less(F32 a, F32 b);
INLINE Mask less_i(I32 a, I32 b);
INLINE unsigned mask_bits(Mask where); /* lane 0 is the lowest */
INLINE F32 choose(Mask where, F32 yes, F32 no);

/* In each lane: the first four and the last four of the eight bytes at its own offset. They are read by plain
 * loads, as the gather instructions are slower. */
INLINE void load_eights(const char *base, const uint32_t offsets[LANES], I32 *first, I32 *last);
/* base[index] and base[index + 1]. */
INLINE void gather_pairs(const int32_t *base, I32 index, I32 *first, I32 *second);
/* window[index], for indices below 2 * LANES; the whole window must be readable. */
INLINE I32 look_up(const int32_t *window, I32 index);
INLINE I32 look_up_near(const int32_t *window, I32 index); /* for indices below LANES */

INLINE I32 min_halves(I32 a, I32 b); /* unsigned, like the next */
INLINE I32 average_halves(I32 a, I32 b);
/* In each half lane: the upper 16 bits of the signed product. */
INLINE U16x2 product_high(U16x2 a, U16x2 b);
INLINE I32 join_halves(I32 low, I32 high); /* each keeps its own place */
INLINE I32 spread_low_half(I32 x);         /* into both halves */
/* In each lane: the signed halves of `a` times those of `b`, summed. */
INLINE I32 dot_halves(I32 a, I32 b);
/* In each half lane: its two unsigned bytes in `weights` times its two signed bytes in `values`, summed. */
INLINE I32 dot_bytes(I32 weights, I32 values);
/* Bytes a b c d of each lane, lowest first, become c c c c, and a 0 a 0. */
INLINE I32 spread_third_byte(I32 x);
INLINE I32 spread_first_byte(I32 x);

#ifdef __x86_64__
#include "math/simd_x86.h"
#else
#include "math/simd_neon.h"
#endif

INLINE F32 clamp_f(F32 x, float low, float high) { return min_f(max_f(x, splat(low)), splat(high)); }
INLINE F32 lerp_f(F32 a, F32 b, F32 t) { return mad(b - a, t, a); } /* inexact */

/* As store_where(), for memory that is all the caller's own. */
INLINE void blend_into(float *to, Mask where, F32 x) {
    if (LANES == 16)
        store_where(to, where, (I32)x);
    else
        store(to, choose(where, x, load(to)));
}

#define LANE_BACK_1(i) ((i) < 1 ? (i) : (i)-1)
#define LANE_BACK_2(i) ((i) < 2 ? (i) : (i)-2)
#define LANE_BACK_4(i) ((i) < 4 ? (i) : (i)-4)
#define LANE_BACK_8(i) ((i) < 8 ? (i) : (i)-8)
/* In each lane: the highest of it and those before it. */
INLINE F32 running_highest(F32 x) {
    if (LANES > 8) x = max_f(x, SHUFFLE(x, x, LANE_BACK_8));
    if (LANES > 4) x = max_f(x, SHUFFLE(x, x, LANE_BACK_4));
    x = max_f(x, SHUFFLE(x, x, LANE_BACK_2));
    return max_f(x, SHUFFLE(x, x, LANE_BACK_1));
}

#define LANE_NEXT_1(i) (((i) + 1) % LANES)
#define LANE_NEXT_2(i) (((i) + 2) % LANES)
#define LANE_NEXT_4(i) (((i) + 4) % LANES)
#define LANE_NEXT_8(i) (((i) + 8) % LANES)
INLINE float highest_lane(F32 x) {
    if (LANES > 8) x = max_f(x, SHUFFLE(x, x, LANE_NEXT_8));
    if (LANES > 4) x = max_f(x, SHUFFLE(x, x, LANE_NEXT_4));
    x = max_f(x, SHUFFLE(x, x, LANE_NEXT_2));
    return max_f(x, SHUFFLE(x, x, LANE_NEXT_1))[0];
}
INLINE float lowest_lane(F32 x) { return -highest_lane(-x); }

/* Swaps the rows and columns of a square. */
INLINE void transpose(I32 rows[LANES]) {
#pragma GCC unroll 4
    for (int round = 1; round < LANES; round *= 2) {
        I32 zipped[LANES];
#pragma GCC unroll 8
        for (int i = 0; i < LANES / 2; i++) {
            zipped[2 * i] = SHUFFLE(rows[i], rows[i + LANES / 2], LANE_ZIP_LOW);
            zipped[2 * i + 1] = SHUFFLE(rows[i], rows[i + LANES / 2], LANE_ZIP_HIGH);
        }
#pragma GCC unroll 16
        for (int i = 0; i < LANES; i++) rows[i] = zipped[i];
    }
}

/* White noise in -1..1, from two coordinates and a seed. */
INLINE F32 noise(I32 x, uint32_t y, uint32_t seed) {
    U32 hash = (U32)x * 0x9e3779b1u + (y * 0x85ebca77u ^ seed);
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash = (hash ^ hash >> 13) * 0x297a2d39u;
    return to_float((I32)hash) * 0x1p-31f;
}
