/* The vector instruction sets that kernels are built for. */
#pragma once

#include "base/error.h"

typedef enum { ISA_BASE, ISA_AVX2, ISA_AVX512, ISA_COUNT } Isa; /* the base is SSE2 or NEON */

const char *isa_name(Isa isa);
Isa isa_best(void); /* the widest that this processor runs */
/* Takes a name or "auto", and refuses a set that this processor lacks. */
bool isa_parse(const char *name, Isa *isa, Error *error);
