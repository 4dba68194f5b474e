/* The figures of the career, read from data/economy.ini: goods, what each kind of base makes and needs,
 * ranks, craft, upgrades, paints, pay and penalties. Money is in credits. */
#pragma once

#include "base/colour.h"
#include "flight/craft.h"
#include "sim/additions.h"
#include "sim/sites/sites.h"

enum { GOOD_MAX = 16, ROLE_MAX = 12, RANK_MAX = 16, UPGRADE_MAX = 24, NOTE_MAX = 6, DISTANCE_BONUSES = 2 };
enum { CRAFT_MAX = 12, PAINT_MAX = 24 };

typedef struct {
    char name[NAME_SIZE];
    double price_per_kg;                 /* at ordinary stock */
    bool fragile;                        /* a firm landing damages it */
    bool urgent;                         /* emergencies call for it */
    bool propellant;                     /* fuel is made of it, and follows its price */
    char notes[NOTE_MAX][SENTENCE_SIZE]; /* what shippers say about a job */
    int note_count;
} Good;

typedef enum { TRADE_USES, TRADE_MAKES, TRADE_NEEDS } Trade;

typedef struct {
    char name[NAME_SIZE];
    Trade trades[GOOD_MAX];
} Role;

typedef struct {
    char name[NAME_SIZE];
    char citation[SENTENCE_SIZE]; /* what the Guild says on promotion */
    char title[NAME_SIZE];        /* as the player reads it; files and JSON have the name */
    double hauled_kg;
    double capacity_kg; /* the licence's limit; see career_capacity_kg() */
    double counted_kg;  /* the most of one flight's cargo that counts toward the next rank */
    double reserve_s;   /* of hovering, in the usual load of fuel */
    double reach_m;     /* jobs go no farther, unless nothing nearer will do */
    bool sunlit_only;   /* jobs go only to pads in daylight */
} Rank;

/* What an upgrade adds to the look of the craft. */
typedef enum {
    FITTING_NONE,
    FITTING_CRADLE,
    FITTING_INJECTORS,
    FITTING_LIVERY,
    FITTING_PUMPS,
    FITTING_CREST,
    FITTING_TANKS,
    FITTING_NOZZLE,
    FITTING_FLAG,
    FITTING_COUNT
} Fitting;

typedef struct {
    char name[NAME_SIZE];
    char about[SENTENCE_SIZE];
    Fitting part;
    double price; /* a part's is multiplied by its craft's `parts_share` */
    int rank;     /* the lowest that may buy it */
    bool papers;  /* it belongs to the pilot, not to one craft */
    /* Each multiplies its figure. */
    double fuel, exhaust, thrust, pay, damage, fuel_price;
} Upgrade;

/* A career starts with the first. */
typedef struct {
    char name[NAME_SIZE];
    char about[SENTENCE_SIZE];
    Craft craft; /* before any upgrades */
    double price;
    int rank;           /* the lowest that may buy it */
    double pay_share;   /* multiplies what jobs and freight pay */
    double parts_share; /* multiplies the price of its parts and repairs */
} CraftForSale;

/* The first leaves each craft in its own colours. */
typedef struct {
    char name[NAME_SIZE];
    char about[SENTENCE_SIZE];
    Colour body, trim;
    double price;
    int rank; /* the lowest that may buy it */
} Paint;

typedef struct {
    double starting_credits;
    double pay_per_kg, pay_per_kg_root_km; /* a job pays kg * (a + b sqrt(km)) */
    double freight_share, fragile_share, urgent_share, late_share, autopilot_share; /* of that pay */
    double repeat_share, repeat_floor;         /* for each recent run of the same route, and in all */
    double landing_bonus;                      /* of the pay, for a perfect landing */
    double aided_share, cruise_share;          /* of that bonus: with an aid at the end, and after a cruise */
    double first_visit_bonus;                  /* for the first delivery to each base */
    double bonus_distance_m[DISTANCE_BONUSES]; /* runs this long count double, and triple */
    double gentle_m_s;                         /* fragile goods survive this rate of descent whole */
    double fuel_per_kg;
    double fuel_margin;       /* the usual load is for this multiple of the autopilot's hop */
    double fuel_return_share; /* of its price, that is paid for unburnt fuel */
    double wear_from_m_s;     /* a faster descent wears the legs */
    double wear_at_limit;     /* what one at the landing limit adds; 1 is worn out */
    double worn_limit_share;  /* of the limit on descent, that worn-out legs keep */
    double repair_price;      /* of worn-out legs */
    double rescue_fee, rescue_share, crash_fee, crash_share; /* a fee, and a share of the credits left */
    double credits_at_risk,
        loads_at_risk; /* trouble takes its share of no more than these; see `counted_kg` */
    double market_depth_kg, market_recovery_s, market_spread;
} Terms;

typedef struct {
    Good goods[GOOD_MAX];
    Role roles[ROLE_MAX];
    Rank ranks[RANK_MAX];
    Upgrade upgrades[UPGRADE_MAX];
    CraftForSale craft[CRAFT_MAX];
    Paint paints[PAINT_MAX];
    int good_count, role_count, rank_count, upgrade_count, craft_count, paint_count;
    Terms terms;
    int base_roles[BASE_MAX];
} Economy;

/* `additions` is as for additions_read(). Release it with free(). */
Economy *economy_load(const Sites *sites, Additions *additions, Error *error);

Trade economy_trade(const Economy *economy, int base, int good);
int economy_rank(const Economy *economy, double hauled_kg);
/* 1, 2 or 3: how many times a run's tonnage counts. */
int economy_distance_factor(const Economy *economy, double distance_m);
