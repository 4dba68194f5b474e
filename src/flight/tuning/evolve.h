/* A genetic algorithm that evolves the autopilot's tuning. The result depends on the spec alone, never on the
 * number of threads. */
#pragma once

#include "base/pool.h"
#include "base/progress.h"
#include "flight/tuning/trial.h"

typedef enum { AIM_FUEL, AIM_SOFT } EvolveAim;

typedef struct {
    const Mission *missions;
    int mission_count;
    EvolveAim aim;
    uint64_t seed;
    int generations, population;
    int starts; /* on each mission, to tune on; twice as many others judge the result */
} EvolveSpec;

/* How a tuning did on the starts that it was not tuned on. */
typedef struct {
    int flown, landed;
    double delta_v_m_s, touchdown_m_s; /* means, over the starts that both tunings landed */
} Evaluation;

typedef struct {
    Tuning tuning;
    Evaluation standard, tuned;
    bool better; /* it landed as often as the standard tuning, and beat it at the aim */
} Evolved;

/* `progress` may be NULL. */
Evolved evolve_tuning(const EvolveSpec *spec, Pool *pool, Progress *progress);
