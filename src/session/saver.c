#include "session/saver.h"

#include <stdlib.h>

#include "os/memory.h"
#include "os/thread.h"
#include "session/recording_file.h"
#include "sim/save/saves.h"
#include "sim/save/scores.h"

typedef enum { JOB_SAVE, JOB_RECORDING, JOB_SCORE } SaverJobKind;

typedef struct SaverJob {
    SaverJobKind kind;
    Snapshot *snapshot;
    Recording *recording;
    const World *scored;
    int score;
    double time_s;
    char *path;
    bool announce;

    bool done, ok;
    Error error;
    struct SaverJob *next;
} SaverJob;

struct Saver {
    Thread *thread; /* NULL if work is done as it is given */
    Mutex *lock;
    Condition *changed;
    SaverJob *jobs; /* oldest first, until they are reported */
    bool closing;
};

static bool write_job(const SaverJob *job, Error *error) {
    const World *world = job->scored;
    if (job->kind == JOB_SCORE)
        return scores_enter(&world->setup.source, world->scenario.title, job->score, job->time_s, error) ||
               error_context(error, "the score was not kept");
    if (job->kind == JOB_RECORDING)
        return recording_write(job->recording, job->path, error) ||
               error_context(error, "the last flight was not kept");
    const Vehicle *vehicle = &job->snapshot->vehicle;
    return saves_write(vehicle, job->path, error) ||
           error_context(error, "the %s was not saved", vehicle->career ? "career" : "flight");
}

static void run_job(SaverJob *job) {
    job->ok = write_job(job, &job->error);
    snapshot_destroy(job->snapshot);
    recording_free(job->recording);
    free(job->path);
}

static SaverJob *next_job(const Saver *saver) {
    SaverJob *job = saver->jobs;
    while (job && job->done) job = job->next;
    return job;
}

static void work(void *context) {
    Saver *saver = context;
    thread_lower_priority();
    mutex_lock(saver->lock);
    for (SaverJob *job; (job = next_job(saver)) || !saver->closing;) {
        if (!job) {
            condition_wait(saver->changed, saver->lock);
            continue;
        }
        mutex_unlock(saver->lock);
        run_job(job);
        mutex_lock(saver->lock);
        job->done = true;
        condition_wake_all(saver->changed);
    }
    mutex_unlock(saver->lock);
}

Saver *saver_create(bool background) {
    Saver *saver = NEW(Saver, 1);
    *saver = (Saver){.lock = mutex_create(), .changed = condition_create()};
    if (background) saver->thread = thread_start(work, saver);
    return saver;
}

void saver_destroy(Saver *saver) {
    mutex_lock(saver->lock);
    saver->closing = true;
    condition_wake_all(saver->changed);
    mutex_unlock(saver->lock);
    thread_join(saver->thread);
    for (SaverJob *job; (job = saver->jobs); free(job)) saver->jobs = job->next;
    condition_destroy(saver->changed);
    mutex_destroy(saver->lock);
    free(saver);
}

static void add(Saver *saver, SaverJob given) {
    SaverJob *job = NEW(SaverJob, 1), **end = &saver->jobs;
    *job = given;
    job->done = !saver->thread;
    if (job->done) run_job(job);
    mutex_lock(saver->lock);
    while (*end) end = &(*end)->next;
    *end = job;
    condition_wake_all(saver->changed);
    mutex_unlock(saver->lock);
}

void saver_add_save(Saver *saver, const Vehicle *vehicle, const char *path, bool announce) {
    add(saver,
        (SaverJob){JOB_SAVE, snapshot_of(vehicle), .path = memory_format("%s", path), .announce = announce});
}

void saver_add_last_flight(Saver *saver, Recording *recording) {
    add(saver, (SaverJob){JOB_RECORDING, .recording = recording, .path = recording_last_path()});
}

void saver_add_score(Saver *saver, const World *world, int score, double time_s) {
    add(saver, (SaverJob){JOB_SCORE, .scored = world, .score = score, .time_s = time_s});
}

void saver_finish(Saver *saver) {
    mutex_lock(saver->lock);
    while (next_job(saver)) condition_wait(saver->changed, saver->lock);
    mutex_unlock(saver->lock);
}

bool saver_confirm(Saver *saver, Error *error) {
    saver_finish(saver);
    for (const SaverJob *job = saver->jobs; job; job = job->next)
        if (job->announce && !job->ok) return error_set(error, "%s", job->error.message);
    return true;
}

void saver_report(Saver *saver, Messages *messages) {
    mutex_lock(saver->lock);
    for (SaverJob *job; (job = saver->jobs) && job->done; free(job)) {
        saver->jobs = job->next;
        if (!job->ok) messages_post(messages, MESSAGE_ERROR, "%s", job->error.message);
        if (job->ok && job->announce) messages_post(messages, MESSAGE_NOTICE, "Saved.");
    }
    mutex_unlock(saver->lock);
}
