/* A pilot's career: rank, money, cargo, jobs, markets and logbook. Screens read the struct and the queries
 * here, and change it only through commands. Times named `_s` are on the game's clock, vehicle_time_s(). */
#pragma once

#include "math/random.h"
#include "sim/career/economy.h"
#include "sim/fleet/state.h"
#include "sim/founding/estate.h"
#include "sim/jobs/catalogue.h"

enum { OFFER_MAX = 12, HOLD_MAX = 12, CRATE_MAX = 24, ROUTE_MEMORY = 10 };
enum { LOGBOOK_MAX = 500, BEST_LANDINGS = 10, DEBRIEF_LINES = 24 };

typedef enum {
    LOT_FREIGHT,  /* general freight, which any other pad accepts */
    LOT_CONTRACT, /* for one pad */
    LOT_OWNED,    /* bought, to be sold wherever the pilot likes */
} LotKind;

/* A load: on offer, in the hold or lying on the ground. */
typedef struct {
    LotKind kind;
    int good; /* NONE for general freight */
    double kg;
    int origin, destination; /* pads; only a contract has a destination */
    double pay;              /* a contract's, before bonuses; for owned goods, what they cost */
    double allowed_s;        /* an emergency's time limit from acceptance; otherwise 0 */
    double due_s;            /* when that runs out, once accepted */
    double condition;        /* 1 is whole */
    bool flown;              /* it has left its origin */
    Job job;                 /* a contract's */
} Lot;

/* The sortie under way, and the record of jobs done. */
typedef struct {
    Lot sortie; /* see career_sortie(); it is no part of `hold` */
    SortieProgress progress;
    char failed[96]; /* why a sortie has failed since the last debrief, or "" */
    double forfeit;  /* for that */
    int done[JOB_KINDS];
    bool fixed_done[FIXED_JOB_MAX];
    bool fixed_posted;        /* the board has those that are open */
    double counted_kg;        /* of the last flight's cargo, so far; see Rank */
    int deliveries[BASE_MAX]; /* loads and sorties, at each base and its outposts */
    double delivered_kg[BASE_MAX];
} Work;

typedef struct {
    Lot lot;
    Vec3 position, velocity; /* body-fixed; at rest the position is on the ground */
    bool falling;
} Crate;

#define CRATE_REACH_M 40.0

typedef enum { ENDING_LANDED, ENDING_RESCUED, ENDING_CRASHED, ENDING_COUNT } Ending;

typedef struct {
    Ending ending;
    int from, to; /* pads; `to` is NONE unless it landed */
    double date_s, duration_s, distance_m;
    double hauled_kg, credits; /* gained, or lost if negative */
    double score;              /* of the landing, 0..100 */
    double descent_m_s, offset_m;
    bool by_autopilot;
} LogEntry;

typedef struct {
    char text[96];
    double credits, hauled_kg; /* 0 where the line is only a remark */
} DebriefLine;

/* The account of the last arrival, rescue or crash. */
typedef struct {
    LogEntry entry; /* the totals */
    DebriefLine lines[DEBRIEF_LINES];
    int line_count; /* 0 until there has been one */
    bool delivered, promoted;
    char finished[NAME_SIZE]; /* the title of a fixed job that ended with a word from the controller, or "" */
} Debrief;

/* The pad's lift. It never delays a flight: thrust or the autopilot brings it up at once. */
typedef enum { LIFT_UP, LIFT_LOWERING, LIFT_DOWN, LIFT_RAISING, LIFT_STATES } LiftState;
#define LIFT_DEPTH_M 12.0

typedef struct {
    int from, to;
} Route;

typedef struct {
    char name[NAME_SIZE];
    const Economy *economy;        /* the world's */
    const JobCatalogue *catalogue; /* the same */
    Random random;

    double hauled_kg, credits;
    double waived_kg;         /* of each rank's tonnage, for a career that began when the ranks asked less */
    int awaited_rank;         /* the tonnage is there, and its check ride is not yet passed; otherwise 0 */
    bool papers[UPGRADE_MAX]; /* the upgrades that are the pilot's; parts are in the fleet */
    Fleet fleet;
    bool visited[BASE_MAX];
    int built[BASE_MAX]; /* how many of its deliveries each base has grown by; see landmarks/growth.h */

    int pad;      /* where the craft is parked, or NONE */
    int last_pad; /* where it was last parked, and where a rescue takes it */
    double departed_s;
    Vec3 autopilot_left;   /* where the autopilot last flew since then, or zero */
    bool autopilot_landed; /* the last arrival was its work */
    int hailed;            /* the pad whose controller has called on this flight, or NONE */
    int stranded_ticks;
    LiftState lift;
    double lift_depth_m; /* how far below the pad to draw the craft; vehicle_pose() includes it */

    Lot offers[OFFER_MAX]; /* at `pad`; `accept 1` takes the first */
    Lot hold[HOLD_MAX];
    Crate crates[CRATE_MAX];
    double offers_s; /* when they were posted */
    int offer_count, hold_count, crate_count;

    Work work;
    Estate estate;

    double glut[BASE_MAX][GOOD_MAX]; /* what the pilot's trades have added to each stock, as of `market_s` */
    double market_s;
    Route routes[ROUTE_MEMORY]; /* the latest deliveries, oldest first */
    int route_count;

    Debrief debrief;
    LogEntry logbook[LOGBOOK_MAX]; /* the latest flights, oldest first */
    LogEntry best[BEST_LANDINGS];  /* hand landings, best first */
    int log_count, best_count, flight_count;
} Career;

int career_promotions(const Career *career); /* the index of its rank */
const Rank *career_rank(const Career *career);
const Rank *career_next_rank(const Career *career);           /* NULL at the top */
double career_kg_for(const Career *career, const Rank *rank); /* the `hauled_kg` that it takes */
const FixedJob *career_check_ride(const Career *career);      /* NULL unless one is due */
/* Whether a contract has granted the right to found a base. */
bool career_has_charter(const Career *career);
double career_cargo_kg(const Career *career);
/* What one of the economy's craft may carry: the less of its hold and the rank's licence. */
double career_capacity_in(const Career *career, int craft);
double career_capacity_kg(const Career *career); /* in the craft being flown */
double career_room_kg(const Career *career);
static inline const Lot *career_sortie(const Career *career) { /* NULL unless one is under way */
    return career->work.progress.stage == STAGE_NONE ? NULL : &career->work.sortie;
}
static inline bool career_has_load(const Career *career) {
    return career->hold_count || career_sortie(career);
}
bool career_check_no_sortie(const Career *career, Error *error); /* fails while one is under way */
static inline const JobTerms *career_job_terms(const Career *career, JobKind kind) {
    return &career->catalogue->kinds[kind];
}
/* Whether what was done at a position counts as the autopilot's: it let go less than 100 m away. */
bool career_autopilot_came_near(const Career *career, Vec3 position);
const char *career_lot_name(const Career *career, const Lot *lot); /* its good, or "General freight" */
bool career_lot_is_fragile(const Career *career, const Lot *lot);

bool career_has_upgrade(const Career *career, int craft, int upgrade); /* as a part of it, or as papers */
Upgrade career_fittings_of(const Career *career, int craft);           /* the factors of all those together */
Upgrade career_fittings(const Career *career);                         /* of the craft being flown */
double career_pay_factor(const Career *career, const Lot *lot);        /* of those, on its pay */
int career_runs_of(const Career *career, Route route);                 /* among those remembered */
/* The share of pay and tonnage that is left after so many earlier runs of a route. */
double career_repeat_share(const Career *career, int runs);
