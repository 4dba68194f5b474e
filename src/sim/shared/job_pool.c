#include "sim/shared/job_pool.h"

#include <string.h>

#include "sim/career/fleet.h"
#include "sim/career/jobs.h"
#include "sim/jobs/make.h"
#include "sim/save/career_state.h"
#include "sim/sites/daylight.h"

#define JOB_LASTS_S 1800.0
#define TRY_AGAIN_S 30.0
enum { FEWEST_JOBS = 3 };

bool job_pool_is_personal(const Lot *job) { return job->job.lesson || *job->job.title; }

bool job_pool_same_job(const Lot *a, const Lot *b) {
    return a->job.kind == b->job.kind && a->good == b->good && a->kg == b->kg && a->pay == b->pay &&
           a->destination == b->destination && vec3_distance(a->job.marker, b->job.marker) == 0;
}

int job_pool_find(const JobPool *pool, const Lot *job) {
    for (int i = 0; i < pool->count; i++)
        if (job_pool_same_job(&pool->jobs[i].job, job)) return i;
    return NONE;
}

void job_pool_remove(JobPool *pool, int index) {
    memmove(&pool->jobs[index], &pool->jobs[index + 1], (size_t)(--pool->count - index) * sizeof *pool->jobs);
}

void job_pool_add(JobPool *pool, const Vehicle *vehicle, const Lot *job, double clock_s) {
    if (job_pool_is_personal(job)) return;
    if (pool->count == POOLED_JOB_MAX) job_pool_remove(pool, 0);
    pool->jobs[pool->count++] =
        (PooledJob){*job, career_promotions(vehicle->career), career_capacity_kg(vehicle->career), clock_s};
    pool->begun = true;
}

static bool is_for(const PooledJob *pooled, const Career *career) {
    return pooled->rank == career_promotions(career) && pooled->capacity_kg == career_capacity_kg(career);
}

/* A kind of job is first met as a lesson. */
static bool can_fly(const PooledJob *pooled, const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    const Lot *job = &pooled->job;
    if (job->destination >= vehicle->world->sites->pad_count) return false; /* it has just been founded */
    const int craft = job_craft(career, job->job.kind);
    return pooled->rank <= career_promotions(career) && craft != NONE &&
           (job->job.kind == JOB_FREIGHT || career->work.done[job->job.kind]) &&
           (is_for(pooled, career) ||
            (fleet_has(career, craft) && job->kg <= career_capacity_in(career, craft))) &&
           sites_pad_suits(&vehicle->world->sites->pads[job->destination], career_promotions(career),
                           &vehicle->physics.craft) &&
           job_plan(vehicle, job).fuel_kg <=
               fleet_physics(vehicle, craft).craft.fuel_kg * (1 - JOB_FUEL_RESERVE);
}

int job_pool_offers(const JobPool *pool, const Vehicle *vehicle, Lot offers[OFFER_MAX]) {
    const Career *career = vehicle->career;
    int room = OFFER_MAX, count = 0;
    for (int i = 0; i < career->offer_count; i++) room -= job_pool_is_personal(&career->offers[i]);
    for (int own = 1; own >= 0; own--)
        for (const PooledJob *pooled = pool->jobs; pooled < pool->jobs + pool->count && count < room;
             pooled++)
            if (is_for(pooled, career) == own && can_fly(pooled, vehicle)) offers[count++] = pooled->job;
    return count;
}

static int add_board(JobPool *pool, const Vehicle *vehicle, double clock_s) {
    int added = 0;
    for (int i = 0; i < vehicle->career->offer_count; i++) {
        job_pool_add(pool, vehicle, &vehicle->career->offers[i], clock_s);
        added += !job_pool_is_personal(&vehicle->career->offers[i]);
    }
    return added;
}

/* Nobody can sleep through a shared night alone. So a rank that is sent only to sunlit pads, and has none in
 * reach, gets the board of the next morning. */
static bool post(JobPool *pool, const Vehicle *vehicle, Random *random, double clock_s) {
    Vehicle copy = *vehicle;
    Career career = *vehicle->career;
    copy.career = &career;
    career.random.state = random_next(random);
    copy.shared.clock_offset_s = clock_s - vehicle_time_s(&copy);
    jobs_post(&copy);
    if (add_board(pool, &copy, clock_s)) return true;
    const double date_s = vehicle_date_s(&copy);
    copy.shared.clock_offset_s +=
        daylight_next_morning_s(date_s, vehicle->world->sites->pads[career.pad].direction) - date_s;
    jobs_post(&copy);
    return add_board(pool, &copy, clock_s);
}

bool job_pool_restock(JobPool *pool, const Vehicle *vehicle, Random *random, double clock_s) {
    const Sites *sites = vehicle->world->sites;
    if (sites->bases[sites->pads[vehicle->career->pad].base].lacks_board) return false;
    /* The first caller's own board will do, and needs no update. */
    if (!pool->begun && add_board(pool, vehicle, clock_s)) return true;
    const int before = pool->count;
    while (pool->count && pool->jobs[0].posted_s + JOB_LASTS_S < clock_s) job_pool_remove(pool, 0);
    int own = 0;
    for (int i = 0; i < pool->count; i++)
        own += is_for(&pool->jobs[i], vehicle->career) && can_fly(&pool->jobs[i], vehicle);
    if (own >= FEWEST_JOBS || clock_s < pool->fruitless_until_s) return pool->count != before;
    if (!post(pool, vehicle, random, clock_s)) pool->fruitless_until_s = clock_s + TRY_AGAIN_S;
    return true;
}

void job_pool_describe(Archive archive, JobPool *pool, const World *world) {
    archive_bool(archive, "begun", &pool->begun);
    Archive list = archive_list(archive, "jobs", &pool->count, POOLED_JOB_MAX);
    for (PooledJob *pooled = pool->jobs; pooled < pool->jobs + pool->count; pooled++) {
        const Archive item = archive_item(&list);
        career_describe_offer(item, &pooled->job, world);
        archive_int(item, "rank", &pooled->rank, 0, RANK_MAX);
        archive_number(item, "capacity_kg", &pooled->capacity_kg, 0, 1e9);
        archive_number(item, "posted_s", &pooled->posted_s, 0, ARCHIVE_NUMBER_LIMIT);
    }
}
