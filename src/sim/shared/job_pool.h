/* The jobs that wait at one pad of a shared Moon. They are posted as on a solo board, for the licence of a
 * pilot who calls there, and every pilot sees those of them that they can fly. Times are on the server's
 * clock. */
#pragma once

#include "base/archive.h"
#include "sim/vehicle.h"

enum { POOLED_JOB_MAX = 48 };

typedef struct {
    Lot job;
    int rank; /* of the pilot that it was posted for */
    double capacity_kg;
    double posted_s;
} PooledJob;

/* It starts zeroed. */
typedef struct {
    PooledJob jobs[POOLED_JOB_MAX]; /* oldest first */
    int count;
    bool begun;               /* it has had jobs */
    double fruitless_until_s; /* none could be posted, and nothing is tried until then */
} JobPool;

/* Lessons, and jobs with a title of their own, are each pilot's alone. */
bool job_pool_is_personal(const Lot *job);
bool job_pool_same_job(const Lot *a, const Lot *b);

/* The vehicle is parked at the pool's pad in each of these. */

/* Withdraws old jobs, and posts more if few are left for this pilot. Returns whether it changed. */
bool job_pool_restock(JobPool *pool, const Vehicle *vehicle, Random *random, double clock_s);
/* Fills in what the pilot is offered, and returns the count. */
int job_pool_offers(const JobPool *pool, const Vehicle *vehicle, Lot offers[OFFER_MAX]);
void job_pool_add(JobPool *pool, const Vehicle *vehicle, const Lot *job, double clock_s);

int job_pool_find(const JobPool *pool, const Lot *job); /* NONE if it is gone */
void job_pool_remove(JobPool *pool, int index);
void job_pool_describe(Archive archive, JobPool *pool, const World *world);
