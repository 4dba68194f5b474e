/* How far a pack's heights lie from the built-in ground, without its synthetic detail. */
#pragma once

#include "os/error.h"

/* Positive where the pack is the higher. */
typedef struct {
    int sample_count; /* 0 if the pack has no heights; the rest is then 0 too */
    double median_m, lowest_m, highest_m;
} PackOffset;

/* Judges by some thousands of samples, spread over the pack's finest levels. */
bool pack_offset_measure(const char *path, PackOffset *offset, Error *error);
