/* The inner loops of the synthetic albedo. Exact: every instruction set gives the same bits. */
#pragma once

#include "math/isa.h"
#include "terrain/height/regolith/stamp.h"
#include "terrain/height/types.h"

typedef struct {
    void (*mottle)(Albedo *albedo, GridRect rect, float contrast);
    void (*stamp)(const Stamp *stamp, float brightening, Albedo *albedo, int side);
} AlbedoKernels;

extern const AlbedoKernels KERNEL_NAMES(albedo_kernels);
