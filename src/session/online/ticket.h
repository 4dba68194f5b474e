/* Which server to join, and as whom. */
#pragma once

#include "net/client/login.h"

/* Carries out ACTION_REMOVE, ACTION_BAN or ACTION_UNBAN. */
typedef bool Moderator(void *context, ActionId action, const char *pilot, Error *error);

typedef struct {
    const char *address;
    const char *pilot;      /* NULL is the one that was last flown there */
    const char *password;   /* may be NULL */
    const char *server_key; /* NULL is the one that is remembered or, at a first join, any */
    Moderator *moderate;    /* NULL but for the host */
    void *context;
} JoinOptions;

/* All that is needed to join again. */
typedef struct {
    Login login;
    Moderator *moderate;
    void *context;
} VisitTicket;

/* It waits for the address to be looked up, and takes the rest from the keyring. */
bool ticket_make(VisitTicket *ticket, const JoinOptions *options, Error *error);
