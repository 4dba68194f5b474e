/* Automatic resolution: casts fewer pixels while frames take too long, and more again when there is time. */
#pragma once

#include <stdbool.h>

enum { RESOLUTION_SAMPLES = 31, RESOLUTION_MOST = 4 /* the largest divisor */ };

/* A zeroed one is at full size. */
typedef struct {
    int step;
    int count;
    double cast_s[RESOLUTION_SAMPLES], rest_s[RESOLUTION_SAMPLES];
} Resolution;

typedef struct {
    double budget_s;  /* for one frame */
    int width;        /* of the view, in pixels */
    bool whole_steps; /* smooth scaling is dear, as on software GL: only repeat pixels */
} ResolutionLimits;

/* How many pixels of the window one cast pixel spans: 1 or more. */
double resolution_divisor(const Resolution *resolution);
/* Notes one frame's work: the cast, and all the rest but waiting. */
void resolution_note(Resolution *resolution, double cast_s, double rest_s, ResolutionLimits limits);
