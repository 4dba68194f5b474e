/* An update: all that a server tells a pilot's career about the Moon that it shares. It travels as one line
 * of JSON, which the client and the server each apply at the same tick, so that they stay alike bit for bit.
 * A later one makes every earlier one needless. */
#pragma once

#include "sim/command.h"
#include "sim/shared/stocks.h"

typedef struct {
    Stocks stocks;  /* with the server's clock */
    double awarded; /* see SharedState */
    int pad;        /* whose board the offers are, or NONE */
    Lot offers[OFFER_MAX];
    int offer_count;
} Update;

/* Whether a vehicle on a pad needs it. Its clock may be out by an hour, in which the Sun moves by its own
 * width. */
bool update_is_news(const Update *update, const Vehicle *vehicle);
char *update_text(Update *update, const World *world); /* a new string */
/* It changes nothing if the text is no update. The pilot's personal offers stay. */
bool update_apply(Vehicle *vehicle, const char *text, size_t length, Error *error);

/* Whether a server takes this from a pilot at all. */
bool update_allows(ActionId action);
/* Whether it touches what pilots share, and so waits for the server's word. */
bool update_precedes(ActionId action);
