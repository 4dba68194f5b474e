/* Many surveys are gridded more finely than they resolve: stereo pictures give heights 100 m apart that hold
 * nothing under a kilometre. This measures by how much, when first asked. Any thread may call these at once.
 */
#pragma once

#include "terrain/height/survey.h"

enum { MOST_BLURRED_LEVELS = 2 };

typedef struct SurveyBlur SurveyBlur;

SurveyBlur *survey_blur_create(Survey *survey); /* release with free() */

/* How many of a sheet's finest levels hold next to no relief of their own, up to MOST_BLURRED_LEVELS. */
int survey_blur_levels(SurveyBlur *blur, int sheet);
