#include "flight/landing.h"

#include <stdio.h>
#include <string.h>

#include "math/scalar.h"

static const struct {
    const char *name, *unit;
    double per_si_unit;
    double score_weight;
} CRITERIA[CRITERION_COUNT] = {
    [CRITERION_ALTITUDE] = {"altitude", "m", 1, 0},   [CRITERION_SLOPE] = {"slope", "deg", 180 / PI, 10},
    [CRITERION_TILT] = {"tilt", "deg", 180 / PI, 10}, [CRITERION_DRIFT] = {"drift", "m/s", 1, 25},
    [CRITERION_DESCENT] = {"descent", "m/s", 1, 55},
};

const char *criterion_name(Criterion criterion) { return CRITERIA[criterion].name; }
const char *criterion_unit(Criterion criterion) { return CRITERIA[criterion].unit; }
double criterion_shown(Criterion criterion, double value) { return value * CRITERIA[criterion].per_si_unit; }

unsigned landing_failing(const Criteria *criteria, const Rules *rules) {
    const double rounding = 1e-8; /* a craft placed exactly at a limit meets it */
    unsigned failing = 0;
    for (Criterion c = 0; c < CRITERION_COUNT; c++)
        if (criteria->values[c] > rules->limits[c] + rounding) failing |= 1u << c;
    return failing;
}

double landing_score(const Criteria *criteria, const Rules *rules) {
    const double free_share = 0.15; /* of each limit, which costs no points */
    double score = 0;
    for (Criterion c = CRITERION_SLOPE; c < CRITERION_COUNT; c++) {
        const double spare = 1 - criteria->values[c] / rules->limits[c];
        score += CRITERIA[c].score_weight * clamp(spare / (1 - free_share), 0, 1);
    }
    return score;
}

Grade landing_grade(double score) {
    static const double LEAST[GRADE_COUNT] = {0, 48, 64, 80, 93};
    Grade grade = GRADE_PERFECT;
    while (grade > GRADE_HARD && score < LEAST[grade]) grade--;
    return grade;
}

const char *landing_grade_name(Grade grade) {
    static const char *const NAMES[GRADE_COUNT] = {"hard", "firm", "good", "soft", "perfect"};
    return NAMES[grade];
}

static void describe_broken_limits(const Touchdown *touchdown, const Rules *rules, char *text, size_t size) {
    const unsigned failing = landing_failing(&touchdown->criteria, rules) & ~(1u << CRITERION_ALTITUDE);
    const char *separator = ":";
    for (int i = CRITERION_COUNT - 1; i >= 0; i--) {
        if (!(failing >> i & 1)) continue;
        const Criterion c = (Criterion)i;
        const double value = criterion_shown(c, touchdown->criteria.values[c]);
        const double limit = criterion_shown(c, rules->limits[c]);
        const int decimals = value - limit < 0.1 ? 3 : 1;
        const size_t used = strlen(text);
        snprintf(text + used, size - used, "%s %s %.*f %s is %.*f over the limit of %g", separator,
                 criterion_name(c), decimals, value, criterion_unit(c), decimals, value - limit, limit);
        separator = ";";
    }
}

void landing_describe(const Touchdown *touchdown, const Rules *rules, char *text, size_t size) {
    static const char *const CAUSES[OUTCOME_COUNT] = {
        [OUTCOME_NONE] = "In flight",
        [OUTCOME_TOO_FAST] = "Too fast",
        [OUTCOME_TOUCHED] = "Not a landing",
        [OUTCOME_HULL] = "The hull hit the ground",
        [OUTCOME_STRUCTURE] = "Hit a structure",
        [OUTCOME_EXPLODED] = "Blown up",
        [OUTCOME_CRAFT] = "Flew into a freighter",
    };
    const Outcome outcome = touchdown->outcome;
    if (outcome == OUTCOME_LANDED) {
        const double score = landing_score(&touchdown->criteria, rules);
        snprintf(text, size, "A %s landing, %.0f of 100: descent %.1f m/s, drift %.1f m/s",
                 landing_grade_name(landing_grade(score)), score,
                 touchdown->criteria.values[CRITERION_DESCENT], touchdown->criteria.values[CRITERION_DRIFT]);
        return;
    }
    snprintf(text, size, "%s", CAUSES[outcome]);
    if (outcome != OUTCOME_NONE && outcome != OUTCOME_EXPLODED && outcome != OUTCOME_CRAFT)
        describe_broken_limits(touchdown, rules, text, size);
}
