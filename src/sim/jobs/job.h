/* The kinds of job. A delivery is carried from pad to pad. A sortie has work to do in the field on the way,
 * and is paid at the next pad after that. */
#pragma once

#include "flight/state.h"
#include "sim/sites/sites.h"

typedef enum {
    JOB_FREIGHT,
    JOB_FRAGILE,
    JOB_URGENT,
    JOB_CAVE_SUPPLY,
    JOB_FIELD_DROP, /* the first of the sorties */
    JOB_SURVEY,
    JOB_RESCUE,
    JOB_SALVAGE,
    JOB_CONSTRUCTION,
    JOB_KINDS
} JobKind;

extern const char *const JOB_KIND_NAMES[JOB_KINDS]; /* as files and JSON have them: "field drop" */

static inline bool job_is_sortie(JobKind kind) { return kind >= JOB_FIELD_DROP; }
static inline bool job_is_slung(JobKind kind) { return kind == JOB_SALVAGE || kind == JOB_CONSTRUCTION; }

enum { GATE_MAX = 10 };

/* What a job has beyond its load. All zero is plain freight. */
typedef struct {
    JobKind kind;
    char title[NAME_SIZE]; /* of a fixed job or a contract; otherwise "" */
    bool lesson;           /* it is gentle, and the radio teaches it */
    FailureKind failure;   /* which will come on the way; the pilot is not told */
    bool failure_came;

    /* Toward the rank, before the bonus for distance. It is 0 for a delivery that goes by its mass. */
    double counts_kg;

    /* The rest is a sortie's. Places are body-fixed, and on the ground. */
    Vec3 marker; /* the drop's marker, the survey's run-in, the search's centre, the wreck or foundation */
    Vec3 spot;   /* level ground: near the drop's marker, at the beacon, or the marker itself */
    double radius_m;      /* around the marker; of a gate; for salvage, around the pad */
    Vec3 gates[GATE_MAX]; /* their centres, in the air */
    int gate_count;
    bool valley; /* the gates follow one, and not a wall */
} Job;

/* The level unit vector along which a gate is flown. */
Vec3 job_gate_axis(const Job *job, int gate);

/* How far a sortie has come. It never goes back. */
typedef enum {
    STAGE_NONE,
    STAGE_OUTBOUND,
    STAGE_NEAR,    /* the site or the search area is at hand */
    STAGE_WORKING, /* over the site, past the first gate, in sight of the beacon, or the wreck is hooked */
    STAGE_RETURN,  /* the work is done */
    SORTIE_STAGES
} SortieStage;

extern const char *const STAGE_NAMES[SORTIE_STAGES];

typedef struct {
    SortieStage stage;
    int gate, gates_missed; /* `gate` is the next */
    double past_gate_m;     /* along its axis, a tick ago; 0 if that is not known */
    bool hooked;            /* a tick ago */
    double merit;           /* 0..1: how well the work was done */
    double offset_m;        /* from the marker, when it was done */
    bool by_autopilot;
} SortieProgress;

/* What to make a job of. Start from job_order(): what is left as that has it is chosen as the board would. */
typedef struct {
    JobKind kind;
    int from, to; /* pads; a sortie may end where it began */
    Vec3 at;      /* the direction of a sortie's site */
    int good;     /* of a delivery */
    double kg, pay, allowed_s;
    FailureKind failure;
    bool lesson;
    char title[NAME_SIZE];
    bool contract; /* it pays and counts as a full load, and is made whichever craft the pilot is in */
    int gates;     /* this and the next two take the place of its kind's */
    double radius_m, out_m[2];
} JobOrder;

static inline JobOrder job_order(JobKind kind, int from, int to) {
    return (JobOrder){kind, from, to, .good = NONE};
}
