#include "terrain/survey.h"

#include <stdlib.h>

#include "base/memory.h"

struct Survey {
    double relief;
};

Survey *survey_open(const Body *body, SurveyChoice choice, const char *const *paths, int path_count,
                    double relief, Error *error) {
    (void)body, (void)choice;
    if (path_count > 0) {
        error_set(error, "%s: not a terrain pack", paths[0]);
        return NULL;
    }
    Survey *survey = NEW(Survey, 1);
    survey->relief = relief;
    return survey;
}
#pragma GCC diagnostic ignored "-Wunused-parameter"
void survey_close(Survey *survey) { free(survey); }
void survey_overlay_heights(Survey *survey, GridRect rect, Height *heights, int pitch) {}
void survey_overlay_albedo(Survey *survey, GridRect rect, Albedo *albedo, int pitch) {}
bool survey_replaces_heights(Survey *survey, GridRect rect) { return false; }
int survey_height_level(const Survey *survey, GridRect rect) { return -1; }
int survey_albedo_level(const Survey *survey, GridRect rect) { return -1; }
double survey_resolution_m(Survey *survey, Vec3 direction) { return INFINITY; }
void survey_height_range(const Survey *survey, GridRect rect, double *lowest_m, double *highest_m) {
    *lowest_m = *highest_m = 0;
}
uint64_t survey_fingerprint(const Survey *survey) { return 0; }
bool survey_check(Survey *survey, Error *error) { return true; }
