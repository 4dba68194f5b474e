/* Who joins which server, and how that connection stands. */
#pragma once

#include <stdatomic.h>

#include "net/protocol/ground_terms.h"
#include "net/transport/address.h"

/* For one who has another thread join. Until that is over, they touch only `cancelled`. */
typedef struct {
    atomic_bool cancelled;
    KeyPrint shown; /* the server's key, once it has been reached */
} JoinWatch;

typedef struct {
    Address address;
    char pilot[PILOT_NAME_SIZE];
    char password[PASSWORD_SIZE]; /* may be "" */
    Digest secret;                /* the keyring's */
    KeyPrint key;                 /* that the server must have; "" takes whichever it first shows */
    JoinWatch *watch;             /* may be NULL; it is let go once the pilot has entered */
} Login;

static inline bool login_is_cancelled(const Login *login) { return login->watch && login->watch->cancelled; }

/* What the server has said of itself. */
typedef struct {
    KeyPrint key;
    WorldTerms terms;
    PackMarks packs;
} ServerOffer;

typedef enum {
    LINK_UP,
    LINK_DOWN, /* it is being made again; flying goes on */
    LINK_LOST, /* for good: nothing more will count */
} LinkState;
