/* Bases, their pads and their structures, read from data/bases/BODY.ini. A base is a main pad of the same
 * name and a few outposts. Everything refers to everything else by index, and NONE is no index. */
#pragma once

#include "flight/craft.h"
#include "flight/obstacle.h"
#include "planet/geo.h"
#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"

enum { NONE = -1, NAME_SIZE = 48, SENTENCE_SIZE = 256 };
enum { FOUNDED_MAX = 64, BASE_MAX = 48 + FOUNDED_MAX, PAD_MAX = 192 + FOUNDED_MAX, STRUCTURE_MAX = 3072 };
enum { SPARE_PADS = 8 + FOUNDED_MAX }; /* that the data leaves for a scenario, and for founded bases */

/* How each kind fills its box. */
typedef enum {
    STRUCTURE_DOME,    /* a hemisphere as wide as the box */
    STRUCTURE_TANK,    /* a sphere as wide as the box, on legs, touching the top */
    STRUCTURE_MAST,    /* a lattice tower with a beacon */
    STRUCTURE_HALL,    /* a vaulted building that runs along y */
    STRUCTURE_SOLAR,   /* a row of tilted panels that runs along y */
    STRUCTURE_RAIL,    /* a launch track that climbs from the ground at -y to the top at +y */
    STRUCTURE_TOWER,   /* a lattice or a building, with a roof's deck on top */
    STRUCTURE_WALL,    /* a buttressed wall that runs along x and faces +y */
    STRUCTURE_BOULDER, /* as a dome */
    STRUCTURE_MARKER,  /* vanes and a lamp on a pole that gives way: only its foot is solid */
    STRUCTURE_KINDS
} StructureKind;

typedef struct {
    StructureKind kind;
    Vec3 position; /* the middle of its footprint, on the ground */
    Quat attitude; /* z is up */
    Vec3 size_m;   /* the whole box: width (x), length (y) and height (z) */
} Structure;

typedef enum {
    PAD_PAVED, /* levelled, painted and lit */
    PAD_FIELD, /* a place on the ground as it is */
    PAD_LEDGE, /* a small terrace cut into a slope, and open on one side */
    PAD_ROOF,  /* the deck of a tower or a building */
    PAD_PIT,   /* the middle of a pit's floor */
    PAD_CAVE,  /* in a hall of a lava tube */
    PAD_KINDS
} PadKind;

typedef struct {
    char name[NAME_SIZE];
    PadKind kind;
    int base;           /* NONE for a scenario's own pad */
    Vec3 direction;     /* unit vector */
    Vec3 position;      /* its centre, on the ground or the deck */
    Vec3 clearing;      /* the direction to land in: its centre, or the one part of a field that is sure to be
                           level. Under a roof it is the position, once that is settled. */
    double radius_m;    /* of the marked pad */
    double levelled_m;  /* the radius of the level ground around it; of a field, its own */
    double heading_rad; /* of the lane, both ways, that structures leave clear */
    bool has_apron;     /* a small second pad, where other craft park */
    bool lacks_lift;    /* as a founded base does at first */
    Vec3 apron;         /* its centre, on the ground */
    int first_structure, structure_count;
    /* A base's ledges, roofs, fields, pits and caves have these. They follow all the bases' own pads. */
    char about[SENTENCE_SIZE];
    int least_rank; /* promotions before it is on the boards */
    double wall_m;  /* the height of the wall round a ledge */
    double premium; /* the share by which a job to it pays more */
} Pad;

#define PAD_RADIUS_M 20.0
#define APRON_RADIUS_M 11.0
#define CLEARING_RADIUS_M 10.0 /* it takes the largest craft */

typedef struct {
    char name[NAME_SIZE];
    char role[NAME_SIZE];       /* its trade, as economy.h names them */
    char controller[NAME_SIZE]; /* who speaks on the radio */
    char about[SENTENCE_SIZE];
    char welcome[SENTENCE_SIZE]; /* said on a pilot's first visit */
    int pad;                     /* the main pad; the outposts follow it */
    int pad_count;
    /* Only a founded base has the rest; see founding/bases.h. */
    bool founded;
    char founder[NAME_SIZE];
    uint32_t modules;   /* a bit for each that stands */
    bool lacks_board;   /* it posts no jobs */
    bool served;        /* by a freighter */
    double fuel_markup; /* the share by which fuel costs more */
    double spread_cut;  /* the share by which its buying and selling prices are closer */
    double income;      /* the founder's, for each flight that delivers something anywhere */
} Base;

/* A name that a pad had in an earlier release. */
typedef struct {
    char name[NAME_SIZE];
    int pad;
} FormerName;

typedef struct {
    FormerName former[PAD_MAX];
    int former_count;
    Base bases[BASE_MAX];
    Pad pads[PAD_MAX];
    Structure structures[STRUCTURE_MAX];
    Deck decks[PAD_MAX]; /* of the roofs, once they are settled */
    int base_count, pad_count, structure_count, deck_count;
} Sites;

/* A body with no file has no sites. Release it with free(). Until sites_settle(), positions lie on the
 * sphere. */
Sites *sites_load(const Body *body, Error *error);
/* Reads LAT,LON into a LatLon, as a Field's `parse`. */
bool sites_parse_place(const char *value, void *place, Error *error);

/* Adds a paved pad of no base and returns its index. There is always room for SPARE_PADS. */
int sites_add_pad(Sites *sites, const char *name, Vec3 direction, double radius_m);

/* Fills one levelling for each pad but pits, caves and a scenario's fields, and returns their number. */
int sites_levellings(const Sites *sites, Levelling levellings[PAD_MAX]);
void sites_remove_structures(Sites *sites); /* and aprons: for ground that is not levelled */

const char *sites_kind_name(PadKind kind); /* "pad", "field", "ledge", "roof", "pit" or "cave" */
/* Whether the craft has room to land there. A full-size pad or a field takes any. */
bool sites_pad_fits(const Pad *pad, const Craft *craft);
bool sites_check_fit(const Pad *pad, const Craft *craft, Error *error);
/* Whether a board may send a pilot of this rank there in this craft. */
bool sites_pad_suits(const Pad *pad, int rank, const Craft *craft);
static inline bool sites_pad_is_underground(const Pad *pad) {
    return pad->kind == PAD_PIT || pad->kind == PAD_CAVE;
}
/* Only there is a lift, with a hangar under it. */
static inline bool sites_pad_has_lift(const Pad *pad) { return pad->kind == PAD_PAVED && !pad->lacks_lift; }

/* What a pad that has been renamed is called now; NULL for any other name, and for NULL. */
const char *sites_new_name(const Sites *sites, const char *name);
/* Ignores letter case, and knows former names. Returns NONE with an error that gives the nearest name. */
int sites_find_pad(const Sites *sites, const char *name, Error *error);
/* NONE if there are no pads. */
int sites_nearest_pad(const Sites *sites, Vec3 position);
/* The pad that lies under a position, or NONE. */
int sites_pad_under(const Sites *sites, Vec3 position);
bool sites_apron_under(const Sites *sites, Vec3 position);
/* Whether the nearest pad is a field, so that nothing nearby is paved or lit. */
bool sites_by_field(const Sites *sites, Vec3 position);
