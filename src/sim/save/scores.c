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

static bool enter(const char *path, const ScenarioSource *source, const char *title, int score,
                  Error *error) {
    cJSON *scores = scores_load(error);
    if (!scores || score <= scores_best(scores, source, title)) {
        cJSON_Delete(scores);
        return scores;
    }
    SCOPED char *key = key_of(source);
    cJSON *best = cJSON_GetObjectItem(scores, "scenarios");
    if (!best) best = cJSON_AddObjectToObject(scores, "scenarios");
    cJSON_DeleteItemFromObject(best, key);
    cJSON_AddNumberToObject(best, key, score);
    return document_write(path, scores, error);
}

bool scores_enter(const ScenarioSource *source, const char *title, int score, Error *error) {
    SCOPED char *path = paths_user_data(FILE_NAME);
    File *lock = file_lock_beside(path, error);
    const bool ok = lock && enter(path, source, title, score, error);
    file_close(lock);
    return ok;
}
