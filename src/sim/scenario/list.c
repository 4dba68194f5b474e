#include "sim/scenario/list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "sim/save/scores.h"

const char *scenario_category_name(Category category) {
    static const char *const names[CATEGORY_COUNT] = {"Lessons", "Flights",  "Apollo", "Challenges",
                                                      "Mars",    "Your own", "Hidden"};
    return names[category];
}

static ScenarioEntry read_entry(const char *path, bool shipped, const cJSON *scores) {
    Scenario scenario = {0};
    Error error;
    ScenarioSource source;
    SCOPED char *stem = paths_stem(path);
    ScenarioEntry entry = {.category = CATEGORY_OWN,
                           .broken = !scenario_source_read(&source, path, &error) ||
                                     !scenario_parse(&scenario, &source, &error)};
    snprintf(entry.name, sizeof entry.name, "%s", shipped ? stem : path);
    snprintf(entry.title, sizeof entry.title, "%s", entry.broken ? stem : scenario.title);
    snprintf(entry.about, sizeof entry.about, "%s", entry.broken ? error.message : scenario.about);
    if (!entry.broken) {
        entry.category = scenario.category;
        entry.has_demo = scenario.coached;
        entry.best_score = scores_best(scores, &source, scenario.title);
        entry.best_time_s = scores_best_time_s(scores, &source);
    }
    scenario_source_free(&source);
    return entry;
}

static int menu_order(const void *a, const void *b) {
    const ScenarioEntry *first = a, *second = b;
    return first->category != second->category ? (int)first->category - (int)second->category
                                               : strcmp(first->name, second->name);
}

ScenarioEntry *scenario_list(int *count) {
    Error unlisted;
    SCOPED_JSON cJSON *scores = scores_load(&unlisted);
    ScenarioEntry *entries = NEW(ScenarioEntry, 1);
    *count = 0;
    for (int shipped = 0; shipped < 2; shipped++) {
        SCOPED char *folder = shipped ? paths_shipped(SCENARIO_FOLDER) : paths_user_data(SCENARIO_FOLDER);
        SCOPED_LIST FileList files = {0};
        files_list(folder, ".ini", &files, &unlisted);
        entries = memory_resize(entries, (size_t)*count + (size_t)files.count + 1, sizeof *entries);
        for (int i = 0; i < files.count; i++) {
            entries[*count] = read_entry(files.paths[i], shipped, scores);
            *count += entries[*count].category != CATEGORY_HIDDEN;
        }
    }
    qsort(entries, (size_t)*count, sizeof *entries, menu_order);
    return entries;
}
