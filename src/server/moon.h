/* All that the pilots of one server share, in memory and in the ledger: the ground, the clock, the markets,
 * the job boards, the large contracts and the founded bases. */
#pragma once

#include "net/protocol/ground_terms.h"
#include "server/database.h"
#include "sim/shared/job_pool.h"
#include "sim/shared/large_contracts.h"
#include "sim/shared/update.h"

typedef struct {
    Database *database;
    ByteQueue key;         /* for TLS */
    Digest secret;         /* that tags updates */
    int64_t update_number; /* the latest */

    ChosenGround ground;
    WorldTerms terms;
    /* The first has the latest founded bases. Each of the others lasts while a pilot is in it. Bases are only
     * ever added, so an index means the same pad in all that have it. */
    World *worlds[PILOT_MAX + 2];
    int world_count;

    Stocks stocks; /* with the clock */
    JobPool pools[PAD_MAX];
    bool pool_changed[PAD_MAX];
    LargeContracts contracts;
    int contracts_version; /* it rises as they change */
    Random random;

    ByteQueue announcements; /* packets for every pilot, to be sent after the next commit */
} SharedMoon;

/* The seed is for a new one. */
SharedMoon *moon_open(const char *folder, int seed, const TerrainOptions *terrain, bool isolated,
                      Error *error);
void moon_close(SharedMoon *moon); /* after its pilots; ignores NULL */
/* Writes what has changed, and commits it with all else that has been written. */
bool moon_commit(SharedMoon *moon, Error *error);

static inline World *moon_latest(const SharedMoon *moon) { return moon->worlds[0]; }
static inline double moon_clock_s(const SharedMoon *moon) { return moon->stocks.clock_s; }
void moon_set_clock(SharedMoon *moon, double clock_s);
/* The world that has those bases, opened if need be. */
World *moon_world_with(SharedMoon *moon, const FoundedBases *founded, Error *error);
/* Makes that the latest. */
bool moon_set_bases(SharedMoon *moon, const FoundedBases *founded, Error *error);
void moon_close_empty_worlds(SharedMoon *moon);

/* For a vehicle on a pad, whose board it restocks. */
void moon_make_update(SharedMoon *moon, const Vehicle *vehicle, double awarded, Update *update);
/* Counts a pilot's delivery toward the large contracts, and shares out the pay of any that it fills. */
void moon_deliver(SharedMoon *moon, const char *pilot, int base, double kg);
void moon_announce(SharedMoon *moon, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A line of chat from the server. */
Packet moon_notice(const char *text);
