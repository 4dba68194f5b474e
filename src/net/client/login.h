/* Who joins which server, and how that connection stands. */
#pragma once

#include "net/protocol/ground_terms.h"
#include "net/transport/address.h"

typedef struct {
    Address address;
    char pilot[PILOT_NAME_SIZE];
    char password[PASSWORD_SIZE]; /* may be "" */
    Digest secret;                /* the keyring's */
    KeyPrint key;                 /* that the server must have; "" takes whichever it first shows */
} Login;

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
