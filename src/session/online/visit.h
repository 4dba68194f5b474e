/* A career that is flown on a server. It is opened by itself, which waits for the network and may be done on
 * any thread, and is then given to a session as GameStart.visit. From then on it is that session's, and
 * screens only read it. */
#pragma once

#include "net/client/uplink.h"
#include "session/online/ticket.h"

typedef struct Visit Visit;

/* The server is remembered in the keyring. With REFUSAL_PASSWORD, put one in the ticket and try again. */
Visit *visit_open(const VisitTicket *ticket, const TerrainOptions *terrain, RefusalKind *refusal,
                  Error *error);
void visit_close(Visit *visit); /* for one that no session has taken; ignores NULL */

UplinkStatus visit_status(const Visit *visit);
const Community *visit_community(const Visit *visit);
const VisitTicket *visit_ticket_of(const Visit *visit);
