#include "session/online/visit.h"

#include <stdlib.h>
#include <string.h>

#include "net/client/keyring.h"
#include "net/protocol/state_transfer.h"
#include "session/online/visit_state.h"
#include "sim/spawn.h"

static bool remember(const Login *login, Error *error) {
    KnownServer server = {.key = login->key};
    memcpy(server.address, login->address.text, sizeof server.address);
    memcpy(server.pilot, login->pilot, sizeof server.pilot);
    return keyring_remember(&server, error);
}

static bool enter(Visit *visit, const TerrainOptions *terrain, Error *error) {
    const ServerOffer *offer = uplink_offer(visit->uplink);
    visit->ticket.login.key = offer->key;
    if (!ground_terms_meet(&visit->ground, terrain, &offer->terms, &offer->packs, error)) return false;
    visit->world = transfer_open_world(offer->terms.seed, &visit->ground.options, error);
    WorldTerms own;
    UplinkEvent event;
    if (!visit->world || !ground_terms_of(visit->world, &own, error) ||
        !ground_terms_check(&offer->terms, &own, error) || !remember(&visit->ticket.login, error) ||
        !uplink_enter(visit->uplink, visit->world, &visit->ground.options, &event, error))
        return false;
    if (event.world != visit->world) spawn_close_world(visit->world);
    visit->world = event.world;
    visit->vehicle = event.vehicle;
    return true;
}

Visit *visit_open(const VisitTicket *ticket, const TerrainOptions *terrain, RefusalKind *refusal,
                  Error *error) {
    Visit *visit = NEW(Visit, 1);
    *refusal = REFUSAL_FINAL;
    visit->ticket = *ticket;
    visit->uplink = uplink_connect(&ticket->login, refusal, error);
    if (visit->uplink && enter(visit, terrain, error)) return visit;
    error_context(error, "%s", ticket->login.address.text);
    visit_close(visit);
    return NULL;
}

void visit_close(Visit *visit) {
    if (!visit) return;
    uplink_close(visit->uplink);
    if (!visit->hooks.context) spawn_close_world(visit->world);
    ground_terms_free(&visit->ground);
    free(visit);
}

UplinkStatus visit_status(const Visit *visit) { return uplink_status(visit->uplink); }
const Community *visit_community(const Visit *visit) { return uplink_community(visit->uplink); }
const VisitTicket *visit_ticket_of(const Visit *visit) { return &visit->ticket; }
