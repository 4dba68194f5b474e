/* How one named crater differs from the blurred one in the data, as the kernel reads it. */
#pragma once

enum { PROFILE_STEPS = 128, CRATER_HARMONICS = 6 };

/* A function of the bearing: 1 plus the terms of its Fourier series. */
typedef struct {
    float cosines[CRATER_HARMONICS], sines[CRATER_HARMONICS];
} Harmonics;

typedef struct CraterShape {
    /* Cross-sections in metres, over 0 to 2 radii, which end alike. One is added, and the other taken out. */
    float sharp[PROFILE_STEPS + 2], blurred[PROFILE_STEPS + 2];
    Harmonics outline;  /* multiplies the radius */
    Harmonics strength; /* multiplies the change, which is less where the wall is low or breached */
    float slumping;     /* how far noise moves the walls in and out, in radii */
    float seed;         /* its own slice of that noise, 0..100 */
} CraterShape;
