/* The vector instruction sets that kernels are built for. */
#pragma once

#include "os/error.h"

typedef enum { ISA_BASE, ISA_AVX2, ISA_AVX512, ISA_COUNT } Isa; /* the base is SSE2 or NEON */

const char *isa_name(Isa isa);
Isa isa_best(void); /* the widest that this processor runs */
/* Takes a name or "auto", and refuses a set that this processor lacks. */
bool isa_parse(const char *name, Isa *isa, Error *error);

/* A kernel is a function or table that a *_kernel.c file defines as KERNEL(name), once per instruction set.
 */
#ifdef __x86_64__
#define KERNEL_NAMES(name) name##_base, name##_avx2, name##_avx512
#define KERNEL_FOR(isa, name)                                                                                \
    ((isa) == ISA_AVX512 ? &name##_avx512 : (isa) == ISA_AVX2 ? &name##_avx2 : &name##_base)
#else
#define KERNEL_NAMES(name) name##_base
#define KERNEL_FOR(isa, name) ((void)(isa), &name##_base)
#endif
