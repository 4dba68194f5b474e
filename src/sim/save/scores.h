/* The player's best score in each scenario, by its title. */
#pragma once

#include "base/document.h"

/* Empty if there are none yet; NULL if the file cannot be read. Release it with cJSON_Delete(). */
cJSON *scores_load(Error *error);
int scores_best(const cJSON *scores, const char *title); /* 0 if there is none */
/* Keeps the score if it is a new best. */
bool scores_enter(const char *title, int score, int *best_before, Error *error);
