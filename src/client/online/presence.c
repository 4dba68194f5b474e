#include "client/online/presence.h"

#include "client/screens/screens.h"
#include "math/random.h"

#define LAG_S 3.0         /* a server that keeps up reports every second */
#define MOTION_SEEN_M 5e3 /* a craft farther off is a dot, which a still picture need only keep up with: */
#define FAR_REDRAW_S 2.0

void presence_join(Play *play, const JoinOrder *order) {
    play->online.failure.obstacle = OBSTACLE_NONE;
    joining_start(&play->online.joining, order);
    screens_push(&play->screens, SCREEN_JOINING);
}

void presence_rejoin(Play *play) {
    if (!*play->online.last.pilot) {
        notices_post(&play->notices, MESSAGE_ERROR, "You have not been on a server.");
    } else if (session_visit(play->session) && !presence_is_lost(play)) {
        notices_post(&play->notices, MESSAGE_ERROR, "You have not left the server.");
    } else {
        play_release_keys(play);
        presence_join(play, &play->online.last);
    }
}

void presence_stop_hosting(Play *play) {
    play->online.own.stopping = true;
    if (presence_is_at_home(play)) play_request(play, OPEN_TITLE, "");
}

int presence_guests(const Play *play) {
    ServerHost *host = play->online.own.host;
    const int pilots = host ? host_facts(host).server.pilots : 0;
    return pilots - (pilots && presence_is_at_home(play));
}

void presence_open_chat(Play *play) {
    play_release_keys(play);
    play->online.chat.open = true;
}

bool presence_say(Play *play, const char *text) { return play_run(play, command_named(ACTION_SAY, text)); }

static void begin_visit(Online *online, const VisitTicket *ticket) {
    const Login *login = &ticket->login;
    ServerHost *host = host_of_ticket(ticket);
    online->last = joining_order_of(&(JoinOptions){login->address.text, login->pilot, login->password,
                                                   login->key.text, ticket->moderate, ticket->context});
    online->visiting = true;
    online->chat = (ChatBox){0};
    online->awaited = 0;
    if (!host) return;
    const ServerFacts facts = host_facts(host).server;
    online->own = (OwnServer){host, online->own.owned, .order = online->last, host_addresses(&facts)};
}

static void arrive(Play *play, const JoinOutcome *outcome) {
    Online *online = &play->online;
    Error error;
    if (!session_start(play->session, &(GameStart){.visit = outcome->visit}, &error)) {
        host_stop(outcome->host, &(Error){0});
        screens_close(&play->screens, SCREEN_JOINING);
        play_report(play, &error);
        return;
    }
    online->own.owned |= outcome->host != NULL;
    begin_visit(online, visit_ticket_of(outcome->visit));
    online->invitation_due = outcome->host;
}

/* Goes back to the screen on which the order can be mended. */
static void turn_back(Play *play, const JoinOutcome *outcome) {
    Online *online = &play->online;
    const JoinOrder *order = &online->joining.order;
    const ScreenId screen = *order->listen || order->moderate ? SCREEN_HOST : SCREEN_SERVER;
    screens_close(&play->screens, SCREEN_JOINING);
    if (screen == SCREEN_SERVER) {
        line_edit_set(&online->form.address, order->address);
        line_edit_set(&online->form.pilot, order->pilot);
        line_edit_set(&online->form.password, outcome->obstacle == OBSTACLE_PASSWORD ? "" : order->password);
        online->form.asks_password = outcome->obstacle == OBSTACLE_PASSWORD || *order->password;
    }
    online->failure = *outcome;
    if (screen == SCREEN_SERVER || !screens_has(&play->screens, screen)) screens_open(play, screen);
    if (outcome->obstacle != OBSTACLE_PASSWORD || *order->password) play->sounds |= 1u << CLIP_REFUSE;
}

void presence_follow_joining(Play *play) {
    JoinOutcome outcome;
    if (!screens_has(&play->screens, SCREEN_JOINING)) joining_cancel(&play->online.joining);
    if (joining_poll(&play->online.joining, &outcome)) (outcome.visit ? arrive : turn_back)(play, &outcome);
}

static void follow_stopping(Play *play) {
    Online *online = &play->online;
    if (!online->own.stopping || play->request.kind != OPEN_NOTHING) return;
    online->own.stopping = false;
    if (presence_is_at_home(play)) return; /* leaving failed, and has said why */
    Error error;
    if (host_stop(online->own.host, &error))
        notices_post(&play->notices, MESSAGE_NOTICE, "Your server has stopped. Its Moon is kept.");
    else
        play_report(play, &error);
    if (online->last.moderate) {
        online->last = (JoinOrder){0};
        online->visiting = false;
    }
    online->own = (OwnServer){0};
    screens_close(&play->screens, SCREEN_HOST);
}

static void follow_lag(Online *online, const UplinkStatus *status, double now_s) {
    if (status->flown >= online->awaited || status->written < online->awaited) {
        online->awaited = status->written;
        online->awaited_s = now_s;
    }
    online->lagging = status->link == LINK_UP && now_s > online->awaited_s + LAG_S;
}

/* Whatever the server changes in a career is an entry of the stream. */
static uint64_t hash_news(const Play *play, const UplinkStatus *status, const Community *community) {
    double delivered_kg = 0;
    for (int i = 0; i < community->contract_count; i++) delivered_kg += community->contracts[i].delivered_kg;
    const double figures[] = {status->link,
                              status->asking,
                              (double)status->written,
                              play->online.lagging,
                              community->boards_received,
                              delivered_kg,
                              play->snapshot->pilots.count};
    return random_mix_doubles(0, figures, COUNT_OF(figures));
}

static void follow_pilots(Play *play) {
    Online *online = &play->online;
    const PilotMarks *pilots = &play->snapshot->pilots;
    uint64_t places = 0;
    bool near = false;
    for (const PilotMark *pilot = pilots->marks; pilot < pilots->marks + pilots->count; pilot++) {
        const Vec3 cm = vec3_scale(pilot->position, 100);
        const double figures[] = {round(cm.x), round(cm.y), round(cm.z), round(100 * pilot->heading_rad),
                                  pilot->status};
        places = random_mix_doubles(places, figures, COUNT_OF(figures));
        near |= vec3_distance(pilot->position, play->snapshot->pose.position) < MOTION_SEEN_M;
    }
    if (places == online->places || (!near && play->clock_s < online->places_s + FAR_REDRAW_S)) return;
    online->places = places;
    online->places_s = play->clock_s;
    play->changed = true;
}

/* Or the next job would take its row unnoticed. */
static void follow_board(Play *play, bool asking) {
    const Vehicle *vehicle = play_vehicle(play);
    const BoardSeen before = play->online.board,
                    now = {vehicle->career->offer_count, vehicle->cues[CUE_CARGO], asking};
    play->online.board = now;
    if (screens_has(&play->screens, SCREEN_JOBS) && now.offers < before.offers && now.loads == before.loads &&
        !before.asking)
        notices_post(&play->notices, MESSAGE_WARNING, "A job has just gone from the board.");
}

static void follow_visit(Play *play, const Visit *visit) {
    Online *online = &play->online;
    const Community *community = visit_community(visit);
    const UplinkStatus status = visit_status(visit);
    if (!online->visiting) begin_visit(online, visit_ticket_of(visit)); /* from the command line */
    const ChatLine *latest = community_chat(community, community->chat_count - 1);
    if (online->chat.count < community->chat_count && *latest->pilot) play->sounds |= 1u << CLIP_RADIO;
    play->changed |= chat_follow(&online->chat, community, play->clock_s);
    follow_lag(online, &status, play->clock_s);
    const uint64_t news = hash_news(play, &status, community);
    play->changed |= news != online->news;
    online->news = news;
    follow_pilots(play);
    follow_board(play, status.asking);
}

void presence_follow(Play *play) {
    if (play->online.invitation_due) screens_open(play, SCREEN_HOST);
    play->online.invitation_due = false;
    follow_stopping(play);
    const Visit *visit = session_visit(play->session);
    if (visit) {
        follow_visit(play, visit);
        return;
    }
    play->online.visiting &= session_replay(play->session) != NULL;
    chat_close(&play->online.chat);
}
