/* The terms of each kind of job, and the fixed jobs, read from data/story.ini and data/jobs.ini, each
 * followed by the player's file of that name. docs/jobs.md and docs/story.md explain the keys. */
#pragma once

#include "sim/career/economy.h"
#include "sim/jobs/job.h"

enum { FIXED_JOB_MAX = 96, JOB_NOTES = 12 };

typedef struct {
    char title[NAME_SIZE], load[NAME_SIZE]; /* `load` names what a sortie carries */
    char about[SENTENCE_SIZE];
    int rank, after_flights; /* from which it is offered */
    double chance;           /* that a board has one */
    double pay, counts;      /* as shares of a full load's, over the same distance */
    double bonus;            /* of the pay, for perfect work in the field */
    double kg[2];            /* the least and the most */
    double reach_m;          /* to the pad that it ends at */
    double out_m[2];         /* from that pad to the site */
    double radius_m;         /* see Job */
    double land_within_m;    /* of a beacon */
    double work_s;           /* of flying at the site, that fuel and time must allow for */
    double slack, grace_s;   /* its time limit is the planned time, times one and plus the other; 0 is none */
    bool needs_sun;
    int gates;
    double gate_spacing_m;
    double size_m[3]; /* of a slung load */
    char notes[JOB_NOTES][SENTENCE_SIZE];
    int note_count;
    /* What the controller says as each stage begins; "" is nothing. */
    char lines[SORTIE_STAGES][SENTENCE_SIZE], lesson_lines[SORTIE_STAGES][SENTENCE_SIZE];
} JobTerms;

typedef struct {
    int sorties;          /* at most, on a board */
    double lesson_ease;   /* a first job's gates, tolerance and time are larger by this, its search smaller */
    double forfeit_share; /* of its pay, for a sortie that fails or is abandoned */
    double contract_pay;  /* as a multiple of an ordinary job's */
    int failure_rank;
    double failure_chance, failure_pay;
} BoardTerms;

typedef enum {
    FIXED_JOB,
    FIXED_CONTRACT,   /* a part of a story */
    FIXED_CHECK_RIDE, /* it has no pads of its own, and `rank` is the one that it leads to */
} FixedRole;

/* It is offered at its own pad until it has been done. */
typedef struct {
    JobOrder order;
    FixedRole role;
    int rank;
    int after;          /* the fixed job that must be done first, or NONE */
    int lends;          /* the craft that it is flown in, or NONE */
    bool charter;       /* doing it allows the pilot to found a base */
    bool founding;      /* a contract with no load, which is done by founding a base */
    double least_score; /* of a check ride's landing */
    char note[SENTENCE_SIZE];
    char lines[SORTIE_STAGES][SENTENCE_SIZE]; /* as in JobTerms */
    char paid[SENTENCE_SIZE];                 /* what the controller says once it is done */
} FixedJob;

typedef struct {
    BoardTerms board;
    JobTerms kinds[JOB_KINDS];
    FixedJob fixed[FIXED_JOB_MAX];
    int fixed_count;
} JobCatalogue;

/* `additions` is as for additions_read(). Release it with free(). */
JobCatalogue *catalogue_load(const Sites *sites, const Economy *economy, Additions *additions, Error *error);
/* The fixed job of that title, or NONE. */
int catalogue_find(const JobCatalogue *catalogue, const char *title);
/* The check ride that leads to a rank, or NONE. */
int catalogue_check_ride(const JobCatalogue *catalogue, int rank);
