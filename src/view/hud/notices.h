/* Short-lived lines at the top left: the game's notices, answers and errors, and the window's own. */
#pragma once

#include "sim/messages.h"
#include "view/ui/canvas.h"

enum { NOTICES_KEPT = 20 };

/* A zeroed one is empty. */
typedef struct {
    struct {
        Message message;
        double until_s;
        bool flash;
    } items[NOTICES_KEPT]; /* oldest first */
    int count;
    int64_t next; /* the game's first message not yet looked at */
    double now_s;
} Notices;

void notices_post(Notices *notices, MessageKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Confirms a key in a few words, in place of the last such line. */
void notices_flash(Notices *notices, const char *first, const char *second);
void notices_withdraw(Notices *notices, const char *text);
/* Takes the game's new messages, the radio too if nothing else shows it, and drops those that have had their
 * time. Returns true if anything changed. */
bool notices_update(Notices *notices, const Messages *messages, bool with_radio, double now_s);

typedef struct {
    double x, width;
    double column; /* the width of a letter */
} ListingLayout;

/* Answers to commands are not wrapped. They start at `x` if they fit there; else further left, and then
 * smaller. */
ListingLayout notices_listing_layout(const Notices *notices, double x, Rect bounds);
void notices_draw(const Notices *notices, Canvas *canvas, Rect area);
