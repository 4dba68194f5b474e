#include "sim/save/scores.h"

#include <inttypes.h>

#include "math/random.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

static const DocumentFormat FORMAT = {"score table", 1};
static const char FILE_NAME[] = "best.scores";

cJSON *scores_load(Error *error) {
    SCOPED char *path = paths_user_data(FILE_NAME);
    return files_exist(path) ? document_read(path, FORMAT, error) : document_new(FORMAT);
}

static char *key_of(const ScenarioSource *source) {
    if (!ini_is_path(source->file)) return memory_format("%s", source->file);
    const char *const texts[] = {source->text, source->craft_text, source->body_text};
    uint64_t hash = 0;
    for (int i = 0; i < COUNT_OF(texts); i++)
        for (const char *c = texts[i]; c && *c; c++) hash = random_mix(hash + (unsigned char)*c);
    return memory_format("%016" PRIx64, hash);
}

/* Scores under `best` are from 1.0.0, which knew scenarios by their titles. */
int scores_best(const cJSON *scores, const ScenarioSource *source, const char *title) {
    SCOPED char *key = key_of(source);
    const cJSON *score = cJSON_GetObjectItem(cJSON_GetObjectItem(scores, "scenarios"), key);
    if (!score) score = cJSON_GetObjectItem(cJSON_GetObjectItem(scores, "best"), title);
    return cJSON_IsNumber(score) ? score->valueint : 0;
}

double scores_best_time_s(const cJSON *scores, const ScenarioSource *source) {
    SCOPED char *key = key_of(source);
    const cJSON *time = cJSON_GetObjectItem(cJSON_GetObjectItem(scores, "times"), key);
    return cJSON_IsNumber(time) && time->valuedouble > 0 ? time->valuedouble : 0;
}

static void set_best(cJSON *scores, const char *table, const ScenarioSource *source, double value) {
    SCOPED char *key = key_of(source);
    cJSON *best = cJSON_GetObjectItem(scores, table);
    if (!best) best = cJSON_AddObjectToObject(scores, table);
    cJSON_DeleteItemFromObject(best, key);
    cJSON_AddNumberToObject(best, key, value);
}

static bool enter(const char *path, const ScenarioSource *source, const char *title, int score, double time_s,
                  Error *error) {
    cJSON *scores = scores_load(error);
    if (!scores) return false;
    const double best_s = scores_best_time_s(scores, source);
    const bool higher = score > scores_best(scores, source, title),
               quicker = time_s > 0 && (best_s == 0 || time_s < best_s);
    if (!higher && !quicker) {
        cJSON_Delete(scores);
        return true;
    }
    if (higher) set_best(scores, "scenarios", source, score);
    if (quicker) set_best(scores, "times", source, time_s);
    return document_write(path, scores, error);
}

bool scores_enter(const ScenarioSource *source, const char *title, int score, double time_s, Error *error) {
    SCOPED char *path = paths_user_data(FILE_NAME);
    File *lock = file_lock_beside(path, error);
    const bool ok = lock && enter(path, source, title, score, time_s, error);
    file_close(lock);
    return ok;
}
