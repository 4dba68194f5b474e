/* The scenarios on offer: the shipped ones, and those in the player's own folder. */
#pragma once

#include "sim/scenario/scenario.h"

typedef struct {
    char name[PATH_SIZE]; /* what to open */
    char title[NAME_SIZE];
    char about[PARAGRAPH_SIZE]; /* or why it cannot be read */
    Category category;
    bool broken, has_demo;
    int best_score;     /* 0 if there is none */
    double best_time_s; /* of a timed run, the same */
} ScenarioEntry;

/* In the order for a menu. Free the array. */
ScenarioEntry *scenario_list(int *count);
const char *scenario_category_name(Category category);
