#include "flight/tuning/evolve.h"

#include <stdlib.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"

enum { ELITE = 2, TOURNAMENT = 3 };

typedef struct {
    Tuning tuning;
    double cost;
    int birth; /* breaks ties, so that sorting has one result */
} Individual;

/* Flies some tunings from a set of starts. Start s is on course s % course_count. */
typedef struct {
    const EvolveSpec *spec;
    Pool *pool;
    Ground **grounds; /* for each worker and course, made when first needed */
    uint64_t seed;
    int start_count;
    Flight *starts;
    const Individual *flown;
    TrialResult *results; /* for each of `flown`, for each start */
} Entrants;

static Ground *ground_for(Entrants *field, int worker, int course) {
    Ground **ground = &field->grounds[worker * field->spec->course_count + course];
    if (!*ground) *ground = ground_create(field->spec->courses[course].terrain);
    return *ground;
}

static void make_start(void *context, int start, int worker) {
    Entrants *field = context;
    const int course = start % field->spec->course_count;
    field->starts[start] = trial_start(&field->spec->courses[course], ground_for(field, worker, course),
                                       random_mix(field->seed + (uint64_t)start));
}

static void fly_trial(void *context, int index, int worker) {
    Entrants *field = context;
    const int start = index % field->start_count, course = start % field->spec->course_count;
    field->results[index] =
        trial_fly(&field->spec->courses[course], ground_for(field, worker, course), &field->starts[start],
                  &field->flown[index / field->start_count].tuning);
}

static void set_starts(Entrants *field, int per_course, uint64_t seed) {
    field->seed = seed;
    field->start_count = per_course * field->spec->course_count;
    field->starts = memory_resize(field->starts, (size_t)field->start_count, sizeof(Flight));
    pool_for(field->pool, field->start_count, make_start, field);
}

/* Returns new results. */
static TrialResult *fly_all(Entrants *field, const Individual *individuals, int count) {
    field->flown = individuals;
    field->results = NEW(TrialResult, count * field->start_count);
    pool_for(field->pool, count * field->start_count, fly_trial, field);
    return field->results;
}

/* Each start counts alike, by its ratio to the standard tuning's result. A near miss costs something too,
 * since on another start it would be a crash. */
static double cost_of(const Entrants *field, const TrialResult *results, const TrialResult *standard) {
    const double crash = 10, safe_margin = 0.25;
    double cost = 0;
    for (int i = 0; i < field->start_count; i++) {
        const double fuel = results[i].delta_v_m_s / fmax(standard[i].delta_v_m_s, 1);
        const double aim = field->spec->aim == AIM_FUEL ? fuel : results[i].touchdown_m_s + 0.2 * fuel;
        cost += results[i].landed ? aim + 2 * fmax(safe_margin - results[i].margin, 0) : crash;
    }
    return cost / field->start_count;
}

static int by_cost(const void *a, const void *b) {
    const Individual *first = a, *second = b;
    return first->cost != second->cost ? (first->cost < second->cost ? -1 : 1) : first->birth - second->birth;
}

/* To the precision that the file keeps. */
static double legal(int parameter, double value) {
    return clamp(round(value * 1000) / 1000, TUNING_RANGES[parameter].min, TUNING_RANGES[parameter].max);
}

static Tuning any_tuning(Random *random) {
    Tuning tuning;
    for (int p = 0; p < TUNING_COUNT; p++)
        tuning.values[p] = legal(p, random_between(random, TUNING_RANGES[p].min, TUNING_RANGES[p].max));
    return tuning;
}

static const Tuning *parent_from(const Individual *sorted, int count, Random *random) {
    int best = count;
    for (int i = 0; i < TOURNAMENT; i++) best = min_int(best, (int)(random_next(random) % (uint64_t)count));
    return &sorted[best].tuning;
}

/* Blend crossover: each value falls between the parents' or a little beyond, and now and then mutates. */
static Tuning child_of(const Individual *sorted, int count, Random *random) {
    const Tuning *mother = parent_from(sorted, count, random), *father = parent_from(sorted, count, random);
    Tuning child;
    for (int p = 0; p < TUNING_COUNT; p++) {
        double value = lerp(mother->values[p], father->values[p], random_between(random, -0.4, 1.4));
        if (random_unit(random) < 0.25)
            value += (TUNING_RANGES[p].max - TUNING_RANGES[p].min) * random_between(random, -0.2, 0.2);
        child.values[p] = legal(p, value);
    }
    return child;
}

static Tuning breed(Entrants *field, Random *random, Progress *progress) {
    const EvolveSpec *spec = field->spec;
    const int count = spec->population;
    Individual *adults = NEW(Individual, count), *young = NEW(Individual, count);
    adults[0].tuning = tuning_default();
    TrialResult *standard = fly_all(field, adults, 1);
    adults[0].cost = cost_of(field, standard, standard);
    for (int generation = 0; generation < spec->generations; generation++) {
        const int kept = generation == 0 ? 1 : ELITE, born = count - kept;
        for (int i = 0; i < born; i++)
            young[i] = (Individual){generation == 0 ? any_tuning(random) : child_of(adults, count, random), 0,
                                    generation * count + kept + i};
        TrialResult *results = fly_all(field, young, born);
        for (int i = 0; i < born; i++) {
            adults[kept + i] = young[i];
            adults[kept + i].cost = cost_of(field, &results[i * field->start_count], standard);
        }
        free(results);
        qsort(adults, (size_t)count, sizeof *adults, by_cost);
        progress_update(progress, (generation + 1.0) / (spec->generations + 0.5));
    }
    const Tuning best = adults[0].tuning;
    free(standard);
    free(young);
    free(adults);
    return best;
}

static Judgement judge(const TrialResult *results, const TrialResult *others, int count) {
    Judgement judgement = {.flown = count};
    int shared = 0;
    for (int i = 0; i < count; i++) {
        judgement.landed += results[i].landed;
        if (!results[i].landed || !others[i].landed) continue;
        shared++;
        judgement.delta_v_m_s += results[i].delta_v_m_s;
        judgement.touchdown_m_s += results[i].touchdown_m_s;
    }
    judgement.delta_v_m_s /= max_int(shared, 1);
    judgement.touchdown_m_s /= max_int(shared, 1);
    return judgement;
}

static bool is_better(const Judgement *tuned, const Judgement *standard, EvolveAim aim) {
    if (tuned->landed != standard->landed) return tuned->landed > standard->landed;
    return aim == AIM_FUEL ? tuned->delta_v_m_s < standard->delta_v_m_s
                           : tuned->touchdown_m_s < standard->touchdown_m_s;
}

Evolved evolve_tuning(const EvolveSpec *spec, Pool *pool, Progress *progress) {
    const int ground_count = pool_threads(pool) * spec->course_count;
    Entrants field = {.spec = spec, .pool = pool, .grounds = NEW(Ground *, ground_count)};
    Random random = {spec->seed};
    set_starts(&field, spec->starts, random_next(&random));
    Evolved evolved = {.tuning = breed(&field, &random, progress)};

    set_starts(&field, 2 * spec->starts, random_next(&random));
    TrialResult *standard = fly_all(&field, (const Individual[]){{tuning_default()}, {evolved.tuning}}, 2);
    const TrialResult *tuned = standard + field.start_count;
    evolved.standard = judge(standard, tuned, field.start_count);
    evolved.tuned = judge(tuned, standard, field.start_count);
    evolved.better = is_better(&evolved.tuned, &evolved.standard, spec->aim);

    free(standard);
    free(field.starts);
    for (int i = 0; i < ground_count; i++) ground_destroy(field.grounds[i]);
    free(field.grounds);
    return evolved;
}
