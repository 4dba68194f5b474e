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

static const double LEAST_SCORES[GRADE_COUNT] = {0, 48, 64, 80, 93};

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

double landing_touch(const Criteria *criteria, const Rules *rules) {
    const double free_share = 0.15; /* of each limit, which costs no points */
    double score = 0;
    for (Criterion c = CRITERION_SLOPE; c < CRITERION_COUNT; c++) {
        const double spare = 1 - criteria->values[c] / rules->limits[c];
        score += CRITERIA[c].score_weight * clamp(spare / (1 - free_share), 0, 1);
    }
    return score;
}

double landing_merit(const Touchdown *touchdown, const Rules *rules) {
    const double free_share = 0.1, rim_cost = 0.35;
    if (touchdown->outcome != OUTCOME_LANDED) return 0;
    const double miss = touchdown->pad_radius_m > 0 ? touchdown->offset_m / touchdown->pad_radius_m : 0;
    return landing_touch(&touchdown->criteria, rules) *
           (1 - rim_cost * clamp((miss - free_share) / (1 - free_share), 0, 1));
}

double landing_score(const Touchdown *touchdown, const Rules *rules) {
    const bool capped = landing_is_aided(touchdown) || touchdown->hop;
    return fmin(landing_merit(touchdown, rules), capped ? LEAST_SCORES[GRADE_SOFT] - 1 : 100);
}

bool landing_is_aided(const Touchdown *touchdown) {
    for (Aid aid = 0; aid < AID_COUNT; aid++)
        if (touchdown->aids[aid]) return true;
    return false;
}

void landing_name_aids(const Touchdown *touchdown, char *text, size_t size) {
    static const char *const NAMES[AID_COUNT] = {[AID_HOVER] = "hover",
                                                 [AID_SINK] = "sink",
                                                 [AID_KILL_DRIFT] = "kill drift",
                                                 [AID_AUTOPILOT] = "autopilot"};
    *text = '\0';
    for (Aid aid = 0; aid < AID_COUNT; aid++) {
        const size_t used = strlen(text);
        if (touchdown->aids[aid]) snprintf(text + used, size - used, "%s%s", used ? ", " : "", NAMES[aid]);
    }
}

Grade landing_grade(double score) {
    Grade grade = GRADE_PERFECT;
    while (grade > GRADE_HARD && score < LEAST_SCORES[grade]) grade--;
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

static void describe_landing(const Touchdown *touchdown, const Rules *rules, char *text, size_t size) {
    const double score = landing_score(touchdown, rules), *values = touchdown->criteria.values;
    char grade[48] = "A short hop", offset[48] = "", aids[64];
    if (!touchdown->hop)
        snprintf(grade, sizeof grade, "A %s landing, %.0f of 100", landing_grade_name(landing_grade(score)),
                 floor(score));
    if (touchdown->pad_radius_m > 0)
        snprintf(offset, sizeof offset, ", %.1f m off centre", touchdown->offset_m);
    landing_name_aids(touchdown, aids, sizeof aids);
    snprintf(text, size, "%s: descent %.1f m/s, drift %.1f m/s%s%s%s", grade, values[CRITERION_DESCENT],
             values[CRITERION_DRIFT], offset, *aids ? "; aided by " : "", aids);
}

void landing_describe(const Touchdown *touchdown, const Rules *rules, char *text, size_t size) {
    static const char *const CAUSES[OUTCOME_COUNT] = {
        [OUTCOME_NONE] = "In flight",
        [OUTCOME_TOO_FAST] = "Too fast",
        [OUTCOME_TOUCHED] = "Not a landing",
        [OUTCOME_HULL] = "The hull hit the ground",
        [OUTCOME_STRUCTURE] = "Hit a structure",
        [OUTCOME_EXPLODED] = "Blown up",
        [OUTCOME_ON_ROOF] = "Perched on a roof, which is no landing",
        [OUTCOME_ON_SLOPE] = "Stuck on ground too steep to land on",
        [OUTCOME_CRAFT] = "Flew into a freighter",
    };
    const Outcome outcome = touchdown->outcome;
    if (outcome == OUTCOME_LANDED) {
        describe_landing(touchdown, rules, text, size);
        return;
    }
    const double clear_of_floor_m = 5;
    const bool aloft =
        outcome == OUTCOME_HULL && touchdown->criteria.values[CRITERION_ALTITUDE] > clear_of_floor_m;
    snprintf(text, size, "%s", aloft ? "The hull hit a wall or a roof" : CAUSES[outcome]);
    if (outcome != OUTCOME_NONE && outcome != OUTCOME_EXPLODED && outcome != OUTCOME_CRAFT &&
        outcome != OUTCOME_ON_ROOF)
        describe_broken_limits(touchdown, rules, text, size);
}
