/* The five landing criteria, and the verdict on a touchdown. */
#pragma once

#include <stddef.h>

#include "flight/rules.h"

typedef struct {
    double values[CRITERION_COUNT]; /* in the units of their limits */
} Criteria;

typedef enum {
    OUTCOME_NONE, /* it has not come down yet */
    OUTCOME_LANDED,
    OUTCOME_TOO_FAST,  /* touched while descending or drifting too fast */
    OUTCOME_TOUCHED,   /* touched, where the rules allow only a landing */
    OUTCOME_HULL,      /* the hull met the ground */
    OUTCOME_STRUCTURE, /* hit an obstacle */
    OUTCOME_EXPLODED,
    OUTCOME_CRAFT,    /* flew into another */
    OUTCOME_ON_ROOF,  /* came to rest, unharmed, on a structure */
    OUTCOME_ON_SLOPE, /* came to rest, unharmed, on ground too steep to land on */
    OUTCOME_COUNT
} Outcome;

/* What flies for the pilot. AID_AUTOPILOT is any of its tasks, a cruise included. */
typedef enum { AID_HOVER, AID_SINK, AID_KILL_DRIFT, AID_AUTOPILOT, AID_COUNT } Aid;
/* An aid counts against a landing until the craft has flown this far without it. */
#define AID_COUNTS_M 100.0

/* The last landing, crash, or coming to rest. */
typedef struct {
    Outcome outcome;
    double time_s;
    Criteria criteria;
    Vec3 velocity;        /* body-fixed */
    bool by_autopilot;    /* it was flying then, or shortly before */
    bool aids[AID_COUNT]; /* those that count against it */
    bool hop;             /* it had barely left the ground */
    /* From the centre of a pad of that radius. The flight knows no pads, and leaves both 0. */
    double offset_m, pad_radius_m;
} Touchdown;

typedef enum { GRADE_HARD, GRADE_FIRM, GRADE_GOOD, GRADE_SOFT, GRADE_PERFECT, GRADE_COUNT } Grade;

const char *criterion_name(Criterion criterion); /* "altitude", "slope", "tilt", "drift", "descent" */
const char *criterion_unit(Criterion criterion); /* "m", "deg" or "m/s" */
double criterion_shown(Criterion criterion, double value); /* a value or a limit, in that unit */

/* Bit (1 << criterion) is set for each that is above its limit. */
unsigned landing_failing(const Criteria *criteria, const Rules *rules);

/* Each runs from 0 to 100. The touch is 0 at the limits, and 100 when feather-light and level. The merit is
 * that, less up to 35% for distance from a pad's centre. The score is the merit, held to "good" at best if
 * the landing was aided or ended a mere hop. */
double landing_touch(const Criteria *criteria, const Rules *rules);
double landing_merit(const Touchdown *touchdown, const Rules *rules);
double landing_score(const Touchdown *touchdown, const Rules *rules);
bool landing_is_aided(const Touchdown *touchdown);
/* Those that count against it, as "hover, sink"; "" if none does. */
void landing_name_aids(const Touchdown *touchdown, char *text, size_t size);
Grade landing_grade(double score);
const char *landing_grade_name(Grade grade); /* "hard", "firm", "good", "soft", "perfect" */

/* One line for the player: a landing's grade, or a crash's cause with each limit broken and by how much. */
void landing_describe(const Touchdown *touchdown, const Rules *rules, char *text, size_t size);
