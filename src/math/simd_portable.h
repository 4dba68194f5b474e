/* The primitives of simd.h that neither SSE2 nor NEON has an instruction for. Include simd.h, not this. */
#pragma once

typedef int16_t I16x2 __attribute__((vector_size(4 * LANES)));

INLINE I32 load_u16(const uint16_t *from) { return (I32){from[0], from[1], from[2], from[3]}; }

INLINE void store_u16(uint16_t *to, I32 x) {
    for (int i = 0; i < LANES; i++) to[i] = (uint16_t)x[i];
}

INLINE void store_where(void *to, Mask where, I32 x) {
    for (int i = 0; i < LANES; i++)
        if (where[i]) memcpy((int32_t *)to + i, &(int32_t){x[i]}, sizeof(int32_t));
}

INLINE F32 reciprocal(F32 x) { return 1 / x; }
INLINE Mask less(F32 a, F32 b) { return a < b; }
INLINE Mask less_i(I32 a, I32 b) { return a < b; }
INLINE unsigned mask_bits(Mask where) {
    return (unsigned)((where[0] & 1) | (where[1] & 2) | (where[2] & 4) | (where[3] & 8));
}
INLINE F32 choose(Mask where, F32 yes, F32 no) { return (F32)(((I32)yes & where) | ((I32)no & ~where)); }
INLINE I32 min_i(I32 a, I32 b) { return (I32)choose(a < b, (F32)a, (F32)b); }
INLINE I32 max_i(I32 a, I32 b) { return (I32)choose(a < b, (F32)b, (F32)a); }

INLINE I32 look_up(const int32_t *window, I32 index) {
    return (I32){window[index[0]], window[index[1]], window[index[2]], window[index[3]]};
}

INLINE I32 look_up_near(const int32_t *window, I32 index) { return look_up(window, index); }

INLINE void load_eights(const char *base, const uint32_t offsets[LANES], I32 *first, I32 *last) {
    typedef int64_t Pair __attribute__((vector_size(16)));
    int64_t eights[LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) memcpy(&eights[lane], base + offsets[lane], sizeof *eights);
    const I32 a = (I32)(Pair){eights[0], eights[1]}, b = (I32)(Pair){eights[2], eights[3]};
    *first = SHUFFLE(a, b, LANE_EVEN);
    *last = SHUFFLE(a, b, LANE_ODD);
}

INLINE I32 join_halves(I32 low, I32 high) { return (low & 0xffff) | (high & ~0xffff); }

INLINE void gather_pairs(const int32_t *base, I32 index, I32 *first, I32 *second) {
    *first = look_up(base, index);
    *second = look_up(base + 1, index);
}

INLINE I32 dot_bytes(I32 weights, I32 values) {
    const U16x2 low = (U16x2)((I16x2)((U16x2)values << 8) >> 8), high = (U16x2)((I16x2)values >> 8);
    return (I32)(((U16x2)weights & 255) * low + ((U16x2)weights >> 8) * high);
}

INLINE I32 spread_low_half(I32 x) { return (I32)((U32)x << 16) | (x & 0xffff); }

INLINE I32 spread_first_byte(I32 x) {
    const U32 byte = (U32)x & 255;
    return (I32)(byte | byte << 16);
}

INLINE I32 spread_third_byte(I32 x) {
    const U32 twice = (U32)spread_first_byte(x >> 16);
    return (I32)(twice | twice << 8);
}
