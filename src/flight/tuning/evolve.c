#include "flight/tuning/evolve.h"

#include <stdlib.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"

enum { ELITE = 2, TOURNAMENT = 3 };

typedef struct {
    Tuning tuning;
    double cost;
    int serial; /* breaks ties, so that sorting has one result */
} Individual;

/* Flies some tunings from a set of starts. Start s is on mission s % mission_count. */
typedef struct {
    const EvolveSpec *spec;
    Pool *pool;
    Ground **grounds; /* for each worker and mission, made when first needed */
    uint64_t seed;
    int start_count;
    Flight *starts;
    const Individual *flown;
    TrialResult *results; /* for each of `flown`, for each start */
} TrialBatch;

static Ground *ground_for(TrialBatch *batch, int worker, int mission) {
    Ground **ground = &batch->grounds[worker * batch->spec->mission_count + mission];
    if (!*ground) *ground = ground_create(batch->spec->missions[mission].terrain);
    return *ground;
}

static void make_start(void *context, int start, int worker) {
    TrialBatch *batch = context;
    const int mission = start % batch->spec->mission_count;
    batch->starts[start] = trial_start(&batch->spec->missions[mission], ground_for(batch, worker, mission),
                                       random_mix(batch->seed + (uint64_t)start));
}

static void fly_trial(void *context, int index, int worker) {
    TrialBatch *batch = context;
    const int start = index % batch->start_count, mission = start % batch->spec->mission_count;
    batch->results[index] =
        trial_fly(&batch->spec->missions[mission], ground_for(batch, worker, mission), &batch->starts[start],
                  &batch->flown[index / batch->start_count].tuning);
}

static void set_starts(TrialBatch *batch, int per_mission, uint64_t seed) {
    batch->seed = seed;
    batch->start_count = per_mission * batch->spec->mission_count;
    batch->starts = memory_resize(batch->starts, (size_t)batch->start_count, sizeof(Flight));
    pool_for(batch->pool, batch->start_count, make_start, batch);
}

/* Returns new results. */
static TrialResult *fly_all(TrialBatch *batch, const Individual *individuals, int count) {
    batch->flown = individuals;
    batch->results = NEW(TrialResult, count * batch->start_count);
    pool_for(batch->pool, count * batch->start_count, fly_trial, batch);
    return batch->results;
}

/* Each start counts alike, by its ratio to the standard tuning's result. A near miss costs something too,
 * since on another start it would be a crash. */
static double cost_of(const TrialBatch *batch, const TrialResult *results, const TrialResult *standard) {
    const double crash = 10, safe_margin = 0.25;
    double cost = 0;
    for (int i = 0; i < batch->start_count; i++) {
        const double fuel = results[i].delta_v_m_s / fmax(standard[i].delta_v_m_s, 1);
        const double aim = batch->spec->aim == AIM_FUEL ? fuel : results[i].touchdown_m_s + 0.2 * fuel;
        cost += results[i].landed ? aim + 2 * fmax(safe_margin - results[i].margin, 0) : crash;
    }
    return cost / batch->start_count;
}

static int by_cost(const void *a, const void *b) {
    const Individual *first = a, *second = b;
    if (first->cost == second->cost) return first->serial - second->serial;
    return first->cost < second->cost ? -1 : 1;
}

/* Within the field's range, and to three decimals, so that the file is easy to read. */
static void set_parameter(const Field *field, double value) {
    *field->number = clamp(round(value * 1000) / 1000, field->min, field->max);
}

static Tuning any_tuning(Random *random) {
    Tuning tuning;
    for (TuningParameter p = 0; p < TUNING_COUNT; p++) {
        const Field field = tuning_field(&tuning, p);
        set_parameter(&field, random_between(random, field.min, field.max));
    }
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
    for (TuningParameter p = 0; p < TUNING_COUNT; p++) {
        const Field field = tuning_field(&child, p);
        double value = lerp(mother->values[p], father->values[p], random_between(random, -0.4, 1.4));
        if (random_unit(random) < 0.25) value += (field.max - field.min) * random_between(random, -0.2, 0.2);
        set_parameter(&field, value);
    }
    return child;
}

static Tuning search(TrialBatch *batch, Random *random, Progress *progress) {
    const EvolveSpec *spec = batch->spec;
    const int count = spec->population;
    SCOPED Individual *population = NEW(Individual, count), *offspring = NEW(Individual, count);
    population[0].tuning = tuning_default();
    SCOPED TrialResult *standard = fly_all(batch, population, 1);
    population[0].cost = cost_of(batch, standard, standard);
    for (int generation = 0; generation < spec->generations; generation++) {
        const int kept = generation == 0 ? 1 : ELITE, added = count - kept;
        for (int i = 0; i < added; i++) {
            offspring[i].tuning = generation == 0 ? any_tuning(random) : child_of(population, count, random);
            offspring[i].serial = generation * count + kept + i;
        }
        SCOPED TrialResult *results = fly_all(batch, offspring, added);
        for (int i = 0; i < added; i++) {
            population[kept + i] = offspring[i];
            population[kept + i].cost = cost_of(batch, &results[i * batch->start_count], standard);
        }
        qsort(population, (size_t)count, sizeof *population, by_cost);
        progress_update(progress, (generation + 1.0) / (spec->generations + 0.5));
    }
    return population[0].tuning;
}

static Evaluation evaluate(const TrialResult *results, const TrialResult *others, int count) {
    Evaluation evaluation = {.flown = count};
    int shared = 0;
    for (int i = 0; i < count; i++) {
        evaluation.landed += results[i].landed;
        if (!results[i].landed || !others[i].landed) continue;
        shared++;
        evaluation.delta_v_m_s += results[i].delta_v_m_s;
        evaluation.touchdown_m_s += results[i].touchdown_m_s;
    }
    evaluation.delta_v_m_s /= max_int(shared, 1);
    evaluation.touchdown_m_s /= max_int(shared, 1);
    return evaluation;
}

static bool is_better(const Evaluation *tuned, const Evaluation *standard, EvolveAim aim) {
    if (tuned->landed != standard->landed) return tuned->landed > standard->landed;
    return aim == AIM_FUEL ? tuned->delta_v_m_s < standard->delta_v_m_s
                           : tuned->touchdown_m_s < standard->touchdown_m_s;
}

Evolved evolve_tuning(const EvolveSpec *spec, Pool *pool, Progress *progress) {
    const int ground_count = pool_threads(pool) * spec->mission_count;
    TrialBatch batch = {.spec = spec, .pool = pool, .grounds = NEW(Ground *, ground_count)};
    Random random = {spec->seed};
    set_starts(&batch, spec->starts, random_next(&random));
    Evolved evolved = {.tuning = search(&batch, &random, progress)};

    set_starts(&batch, 2 * spec->starts, random_next(&random));
    SCOPED TrialResult *standard =
        fly_all(&batch, (const Individual[]){{tuning_default()}, {evolved.tuning}}, 2);
    const TrialResult *tuned = standard + batch.start_count;
    evolved.standard = evaluate(standard, tuned, batch.start_count);
    evolved.tuned = evaluate(tuned, standard, batch.start_count);
    evolved.better = is_better(&evolved.tuned, &evolved.standard, spec->aim);

    free(batch.starts);
    for (int i = 0; i < ground_count; i++) ground_destroy(batch.grounds[i]);
    free(batch.grounds);
    return evolved;
}
