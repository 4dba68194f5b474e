/* What the host can do to pilots. Orders go through the ledger, so any thread or program can give them,
 * whether or not the server is running; if it is, it obeys within a second. */
#pragma once

#include "net/protocol/plain.h"

typedef enum {
    MODERATION_REMOVE, /* the pilot may join again */
    MODERATION_BAN,    /* nor can their keyring take a new name */
    MODERATION_UNBAN,
    MODERATION_RELEASE, /* the name and its career go to whoever next uses it */
} ModerationOrder;

bool moderation_order(const char *folder, ModerationOrder order, const char *pilot, Error *error);

typedef struct {
    char name[PILOT_NAME_SIZE];
    char summary[128];
    bool present, banned;
} PilotListing;

/* Every career there, by name. Free the array. */
PilotListing *moderation_list(const char *folder, int *count, Error *error);
