/* The player's best score in each scenario. A shipped one is known by its name, and one of the player's by
 * its whole text, so that an easier copy has a score of its own. */
#pragma once

#include "base/document.h"
#include "sim/scenario/scenario.h"

/* Empty if there are none yet; NULL if the file cannot be read. Release it with cJSON_Delete(). */
cJSON *scores_load(Error *error);
int scores_best(const cJSON *scores, const ScenarioSource *source,
                const char *title); /* 0 if there is none */
double scores_best_time_s(const cJSON *scores,
                          const ScenarioSource *source); /* of a timed run; 0 if there is none */
/* Keeps the score, and a time that is not 0, each if it is a new best. Several programs may do so at once. */
bool scores_enter(const ScenarioSource *source, const char *title, int score, double time_s, Error *error);
