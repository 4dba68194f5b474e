/* Measured data: a stack of open packs, read on the cube-sphere grid. Any thread may call these at once. */
#pragma once

#include <stddef.h>

#include "os/error.h"
#include "planet/body.h"
#include "planet/cube.h"

typedef enum {
    SURVEY_INSTALLED, /* the built-in ground and the installed packs of the body */
    SURVEY_LISTED,    /* the built-in ground and the packs named */
    SURVEY_BARE,      /* only the packs named: with none, a smooth sphere */
} SurveyChoice;

typedef struct Survey Survey;

/* `relief` multiplies every height. */
Survey *survey_open(const Body *body, SurveyChoice choice, const char *const *paths, int path_count,
                    double relief, Error *error);
void survey_close(Survey *survey);

/* The grid of each level starts as the interpolated grid of the level before. These lay the packs'
 * samples of that level over `rect`, coarser packs first. Within its data a pack replaces the ground, and
 * elsewhere nothing changes. A sample's result is exact, and the same in any rectangle.
 * `pitch` is in samples. */
void survey_overlay_heights(Survey *survey, GridRect rect, Height *heights, int pitch);
void survey_overlay_albedo(Survey *survey, GridRect rect, Albedo *albedo, int pitch);

/* The sheets of heights (stack.h), for laying them one at a time. `sheet` is an index among them. */
const struct Stack *survey_heights(const Survey *survey);
int survey_global_sheet(const Survey *survey);       /* the one that shows and covers the globe, or -1 */
int survey_sheet_at(Survey *survey, Vec3 direction); /* the finest that covers a point, or -1 */
/* Returns whether it replaced any sample, and sets their flags in `replaced`, which may be NULL. */
bool survey_overlay_sheet(Survey *survey, int sheet, GridRect rect, Height *heights, bool *replaced);
/* A sheet's own samples and their cover, which is 0 where it has none. */
void survey_gather_heights(Survey *survey, int sheet, GridRect rect, Height *heights, uint8_t *cover);
/* The Height that a slope of 1 gains over a radian, with the relief. */
double survey_height_per_rad(const Survey *survey);
double survey_relief(const Survey *survey);
bool survey_has_edges(const Survey *survey); /* whether any heights that show cover only part of the globe */

/* True only if survey_overlay_heights() replaces every sample of `rect`, so that its parent is not needed. */
bool survey_replaces_heights(Survey *survey, GridRect rect);

/* The finest level at which a pack changes any heights (or albedo) within `rect`'s area, whatever the level
 * of `rect`; -1 if none does. It may err toward finer by up to a tile's width, and reads no tile. */
int survey_height_level(const Survey *survey, GridRect rect);
int survey_albedo_level(const Survey *survey, GridRect rect);

/* The spacing in metres of the finest source that covers a point; INFINITY if none does. */
double survey_resolution_m(Survey *survey, Vec3 direction);

/* Bounds on the measured ground within `rect`'s area, at its level and all finer ones. Reads no tile. */
void survey_height_range(const Survey *survey, GridRect rect, double *lowest_m, double *highest_m);
void survey_whole_range(const Survey *survey, double *lowest_m, double *highest_m); /* it includes 0 */

uint64_t survey_fingerprint(const Survey *survey); /* differs when the measured ground does */

/* An installed pack that cannot be opened is left out, and so is a tile that cannot be read or fails its
 * checksum. This reports the first. */
bool survey_check(Survey *survey, Error *error);
