/* The window's dealings with servers: joining, hosting, leaving, speaking, and keeping a still picture fresh.
 * Nothing here touches the network until the player asks. */
#pragma once

#include "client/play.h"

/* Both at each turn of the loop, with play_sync() between them, because the first may change the game. */
void presence_follow_joining(Play *play);
void presence_follow(Play *play);

/* Opens the screen that shows it, and closing that cancels it. */
void presence_join(Play *play, const JoinOrder *order);
void presence_rejoin(Play *play);
void presence_stop_hosting(Play *play);

void presence_open_chat(Play *play);
bool presence_say(Play *play, const char *text);

static inline bool presence_is_watching(const Play *play) {
    return play->online.visiting && session_replay(play->session);
}
static inline bool presence_is_lost(const Play *play) {
    return session_visit(play->session) && visit_status(session_visit(play->session)).link == LINK_LOST;
}
static inline bool presence_is_at_home(const Play *play) { /* on the player's own server */
    return session_visit(play->session) && host_of_ticket(visit_ticket_of(session_visit(play->session)));
}
/* The pilots on the player's own server, but for the player. */
int presence_guests(const Play *play);
