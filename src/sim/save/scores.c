#include "sim/save/scores.h"

#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

static const DocumentFormat FORMAT = {"score table", 1};
static const char FILE_NAME[] = "best.scores";

cJSON *scores_load(Error *error) {
    SCOPED char *path = paths_user_data(FILE_NAME);
    return files_exist(path) ? document_read(path, FORMAT, error) : document_new(FORMAT);
}

int scores_best(const cJSON *scores, const char *title) {
    const cJSON *score = cJSON_GetObjectItem(cJSON_GetObjectItem(scores, "best"), title);
    return cJSON_IsNumber(score) ? score->valueint : 0;
}

bool scores_enter(const char *title, int score, int *best_before, Error *error) {
    cJSON *scores = scores_load(error);
    *best_before = scores_best(scores, title);
    if (!scores || score <= *best_before) {
        cJSON_Delete(scores);
        return scores;
    }
    cJSON *best = cJSON_GetObjectItem(scores, "best");
    if (!best) best = cJSON_AddObjectToObject(scores, "best");
    cJSON_DeleteItemFromObject(best, title);
    cJSON_AddNumberToObject(best, title, score);
    SCOPED char *path = paths_user_data(FILE_NAME);
    return document_write(path, scores, error);
}
