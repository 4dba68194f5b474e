/* The terrain that a server and its pilots must have alike. */
#pragma once

#include "net/protocol/packet.h"
#include "os/files.h"

typedef struct {
    PackMark marks[STRING_LIST_MAX];
    int count;
} PackMarks;

/* It starts zeroed, and outlives the worlds that are opened with its options. */
typedef struct {
    TerrainOptions options;
    PackMarks packs;
    FileList paths; /* which the options point into */
} ChosenGround;

/* For a server: the packs that are named or, if none is and it is not `isolated`, the Moon's installed ones.
 */
bool ground_terms_offer(ChosenGround *ground, const TerrainOptions *given, bool isolated, Error *error);
/* For a client: the server's, from among its own. Installed packs that the server lacks are left unused. The
 * error says what to do. */
bool ground_terms_meet(ChosenGround *ground, const TerrainOptions *given, const WorldTerms *terms,
                       const PackMarks *wanted, Error *error);
void ground_terms_free(ChosenGround *ground);

/* Of a world with no base founded. */
bool ground_terms_of(World *world, WorldTerms *terms, Error *error);
bool ground_terms_check(const WorldTerms *servers, const WorldTerms *own, Error *error);
