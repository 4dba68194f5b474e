/* Cross-sections of large craters, sharp and as coarse data shows them. Each is a table of heights over 0 to
 * 2 radii, in units of the depth from rim to floor. */
#pragma once

#include "terrain/height/patch_kernel.h"

typedef enum {
    CRATER_BOWL,
    CRATER_WORN,
    CRATER_FLAT_FLOORED, /* with terraced walls, like the next */
    CRATER_PEAKED,
    CRATER_FLOODED,
    CRATER_FORMS,
} CraterForm;

enum { CRATER_BLURS = 9 };

typedef struct {
    float sharp[CRATER_FORMS][PROFILE_STEPS + 2];
    float blurred[CRATER_FORMS][CRATER_BLURS][PROFILE_STEPS + 2];
    float steepest[CRATER_FORMS]; /* in depths per radius */
} CraterProfiles;

void crater_profiles_make(CraterProfiles *profiles);
/* The blur of a crater that is this many samples wide. It is 0 where the data shows nothing of it. */
int crater_profile_blur(double samples);
