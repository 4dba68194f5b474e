/* What all the craft of one game share: the ground, the sites, the sky and the rules of a scenario. Once it
 * is open only the list of vehicles changes, so each of them may be flown on a thread of its own. */
#pragma once

#include "sim/career/economy.h"
#include "sim/founding/bases.h"
#include "sim/jobs/catalogue.h"
#include "sim/landmarks/landmarks.h"
#include "sim/scenario/scenario.h"
#include "sim/sites/places.h"

typedef struct Vehicle Vehicle;
typedef int VehicleId;

/* All that is needed to build a world again. */
typedef struct {
    ScenarioSource source;
    const char *at_text; /* if not NULL, world_open() looks it up and fills in the next two */
    bool elsewhere;      /* it starts at `at`, and not where the scenario says */
    Place at;
    double relief;
    int seed;      /* added to the scenario's, for random hills; a career's jobs follow from it */
    bool isolated; /* the installed packs and the player's additions are left out */
    FoundedBases founded;
} WorldSetup;

typedef struct {
    WorldSetup setup;
    Scenario scenario;
    Terrain *terrain; /* with the pads levelled, unless it is BARE_AS_MEASURED */
    bool detail;
    Sites *sites;
    Obstacle *obstacles;  /* one for each structure */
    Landmarks *landmarks; /* none where the pads are not levelled */
    Modules *modules;     /* NULL where there are no bases */
    Craft freighter;      /* the craft of the timetable, where there are */
    Vec3 aprons[PAD_MAX];
    int apron_count;
    Economy *economy;        /* NULL until a career needs it */
    JobCatalogue *catalogue; /* the same */
    double epoch_s;          /* the date at which each vehicle's clock starts */

    Vehicle **vehicles; /* by VehicleId; NULL where one has been closed */
    int vehicle_count;
} World;

typedef enum {
    BARE_AS_MEASURED, /* with the installed packs, and no pad levelled or given its height */
    BARE_AS_SHIPPED,  /* the game's ground without the installed packs */
} BareGround;

/* Takes the setup's source over, even if it fails. The options' packs outlive the world. */
World *world_open(const WorldSetup *setup, const TerrainOptions *terrain, Error *error);
/* A new world with no vehicles, which is the same but for its founded bases. The player's additions are those
 * that the first has read. founding/move.h takes a vehicle there. */
World *world_reopen(const World *world, const FoundedBases *founded, const TerrainOptions *terrain,
                    Error *error);
/* For pictures: the Moon, or the body of the first --terrain pack, with its bases and no scenario. */
World *world_open_bare(const TerrainOptions *terrain, BareGround ground, Error *error);
void world_close(World *world); /* after its vehicles */

/* Resolves --at. A name that is not known is wrong usage. */
bool world_find(const World *world, const TerrainOptions *terrain, const char *at, Place *place,
                Error *error);
/* It remembers nothing, so for many points use a Ground. */
double world_ground_height_m(const World *world, Vec3 direction);
double world_distance_m(const World *world, int from_pad, int to_pad);
