#include "math/isa.h"

#include <strings.h>

#ifdef __x86_64__
static const char *const NAMES[ISA_COUNT] = {"sse2", "avx2", "avx512"};

Isa isa_best(void) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return ISA_BASE;
    const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl");
    return avx512 ? ISA_AVX512 : ISA_AVX2;
}
#else
static const char *const NAMES[ISA_COUNT] = {"neon", "avx2", "avx512"};

Isa isa_best(void) { return ISA_BASE; }
#endif

const char *isa_name(Isa isa) { return NAMES[isa]; }

bool isa_parse(const char *name, Isa *isa, Error *error) {
    *isa = isa_best();
    if (!strcasecmp(name, "auto")) return true;
    for (Isa named = ISA_BASE; named < ISA_COUNT; named++) {
        if (strcasecmp(name, NAMES[named]) != 0) continue;
        if (named > *isa) return error_set(error, "this processor does not run %s", NAMES[named]);
        *isa = named;
        return true;
    }
    return error_usage(error, "--isa takes auto, %s, avx2 or avx512, not '%s'", NAMES[ISA_BASE], name);
}
