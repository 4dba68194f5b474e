#include "session/online/streaming.h"

#include <stdio.h>
#include <string.h>

#include "os/clock.h"
#include "os/interrupt.h"
#include "session/language/parse.h"
#include "session/online/visit.h"
#include "sim/founding/founding.h"
#include "sim/shared/update.h"

#define POLL_S 0.05
#define SCRIPT_PATIENCE_S 30.0 /* with a server that is away */
#define PLAYER_PATIENCE_S 3.0  /* with one that makes no progress */
/* Hours of flying by hand. Beyond it, time waits for the server. */
enum { UNSAVED_LIMIT = 16 << 20 };

static const char CORRECTED[] = "the flight differed from the server's, which has taken its place";

#define POST(visit, kind, ...) messages_post(&(visit)->vehicle->messages, kind, __VA_ARGS__)

void streaming_begin(Visit *visit, VisitHooks hooks, bool interactive) {
    visit->hooks = hooks;
    visit->interactive = interactive;
    visit->debriefs = visit->vehicle->cues[CUE_DEBRIEF];
}

bool streaming_check_link(const Visit *visit, bool up, Error *error) {
    const UplinkStatus status = visit_status(visit);
    if (status.link == LINK_LOST)
        return error_set(error, "%s: %s", visit->ticket.login.address.text, status.fault);
    return !up || status.link == LINK_UP || error_set(error, "that must wait until the server is back");
}

static uint64_t hash_board(const Career *career) {
    uint64_t hash = (uint64_t)career->pad + 2;
    for (const Lot *job = career->offers; job < career->offers + career->offer_count; job++)
        hash = random_mix_doubles(hash, (double[]){job->kg, job->pay, job->destination}, 3);
    return hash;
}

static bool hold(Visit *visit, Command command, Error *error) {
    if (command.action == ACTION_AIM) return true; /* another will come */
    if (visit->held_count == HELD_COMMAND_MAX) return error_set(error, "the server has yet to answer");
    visit->held[visit->held_count++] = command;
    return true;
}

static void take_answer(Visit *visit, const Answer *answer) {
    if (answer->update.number) visit->hooks.updated(visit->hooks.context, answer->update.text);
    visit->refused = answer->failed;
    error_set(&visit->refusal, "%s", answer->remark);
    if (answer->performed)
        visit->refused = !visit->hooks.carry_out(visit->hooks.context, visit->asked, &visit->refusal);
    if (visit->refused && visit->interactive) POST(visit, MESSAGE_ERROR, "%s", visit->refusal.message);
    visit->board_seen = hash_board(visit->vehicle->career);
}

static void take_state(Visit *visit, const UplinkEvent *event) {
    visit->hooks.replace(visit->hooks.context, visit->world = event->world, visit->vehicle = event->vehicle);
    visit->debriefs = visit->vehicle->cues[CUE_DEBRIEF];
    visit->corrected |= event->corrects;
    visit->refused = event->corrects;
    error_set(&visit->refusal, "%s", CORRECTED);
    if (visit->interactive && event->corrects) hold(visit, command_of(ACTION_RELEASE_ALL), &(Error){0});
    if (event->corrects) POST(visit, MESSAGE_ERROR, "%s", visit->refusal.message);
}

/* A launch that followed a refused job is dropped with it. */
static void run_held(Visit *visit) {
    while (visit->held_count && !visit_status(visit).asking) {
        const Command command = visit->held[0];
        Error error;
        memmove(visit->held, visit->held + 1, (size_t)--visit->held_count * sizeof command);
        if (visit->refused && ACTIONS[command.action].group == GROUP_CAREER) continue;
        if (!streaming_command(visit, command, &error)) POST(visit, MESSAGE_ERROR, "%s", error.message);
    }
}

static void tell_news(Visit *visit) {
    const Community *community = visit_community(visit);
    for (; visit->chat_count < community->chat_count; visit->chat_count++) {
        const ChatLine *line = community_chat(community, visit->chat_count);
        if (line && !visit->interactive)
            snprintf(POST(visit, MESSAGE_REPLY, "%s", line->text)->sender, SENDER_SIZE, "%s", line->pilot);
    }
    const UplinkStatus status = visit_status(visit);
    if (status.link == visit->link) return;
    visit->link = status.link;
    if (status.link == LINK_UP) POST(visit, MESSAGE_NOTICE, "The server is back.");
    if (status.link == LINK_DOWN)
        POST(visit, MESSAGE_WARNING, "The server is out of reach. Fly on: it will catch up.");
    if (status.link == LINK_LOST && visit->interactive)
        POST(visit, MESSAGE_ERROR, "You are off the server: %s.", status.fault);
}

static void take_update(Visit *visit) {
    const ByteSpan text =
        visit->vehicle->career->pad == NONE ? (ByteSpan){0} : uplink_take_update(visit->uplink);
    if (text.size) visit->hooks.updated(visit->hooks.context, text);
}

static void exchange(Visit *visit, double wait_s) {
    uplink_poll(visit->uplink, wait_s);
    visit->polled_s = clock_now_s();
    for (UplinkEvent event; uplink_next(visit->uplink, &event);)
        event.vehicle ? take_state(visit, &event) : take_answer(visit, &event.answer);
    tell_news(visit);
}

/* One step of a wait that began, or last saw the link up, at `*up_s`. */
static bool wait_on(Visit *visit, double *up_s, Error *error) {
    if (!streaming_check_link(visit, false, error)) return false;
    const UplinkStatus status = visit_status(visit);
    if (status.link == LINK_UP) *up_s = clock_now_s();
    if (clock_now_s() > *up_s + SCRIPT_PATIENCE_S)
        return error_set(error, "%s: %s, for %.0f s now", visit->ticket.login.address.text, status.fault,
                         SCRIPT_PATIENCE_S);
    if (interrupt_came()) return error_set(error, "interrupted");
    exchange(visit, POLL_S);
    return true;
}

static bool await_answer(Visit *visit, Error *error) {
    for (double up_s = clock_now_s(); visit_status(visit).asking;)
        if (!wait_on(visit, &up_s, error)) return false;
    if (visit->refused) *error = visit->refusal;
    return !visit->refused && streaming_check_link(visit, false, error);
}

bool streaming_await(Visit *visit, const unsigned *count, Error *error) {
    const unsigned before = *count;
    for (double up_s = clock_now_s(); *count == before;)
        if (!streaming_check_link(visit, true, error) || !wait_on(visit, &up_s, error)) return false;
    return true;
}

/* A new world is a jolt, so another pilot's base waits until the craft is `resting`. */
static bool move_if_due(Visit *visit, bool resting, Error *error) {
    const UplinkStatus status = visit_status(visit);
    const bool own = founding_is_due(visit->vehicle) && visit->vehicle->flight.status == FLIGHT_LANDED;
    if (status.link != LINK_UP || status.asking || !(own || (resting && status.bases_changed))) return true;
    uplink_ask_to_move(visit->uplink);
    return visit->interactive || await_answer(visit, error);
}

static bool await_check(Visit *visit, Error *error) {
    const int64_t generation = visit_status(visit).generation,
                  sequence = uplink_check(visit->uplink, ENTRY_CHECK);
    double up_s = clock_now_s();
    for (UplinkStatus now;
         (now = visit_status(visit)).link == LINK_UP && now.generation == generation && now.flown < sequence;)
        if (!wait_on(visit, &up_s, error)) return false;
    return true;
}

bool streaming_catch_up(Visit *visit, Error *error) {
    if (visit->interactive) return true;
    uplink_report(visit->uplink, clock_now_s(), true);
    if (!await_check(visit, error)) return false;
    const Vehicle *before = visit->vehicle;
    if (!move_if_due(visit, before->career->pad != NONE, error) ||
        (visit->vehicle != before && !await_check(visit, error)))
        return false;
    take_update(visit);
    if (visit_status(visit).link == LINK_UP) visit->board_seen = hash_board(visit->vehicle->career);
    return streaming_check_link(visit, false, error);
}

/* A script takes a job from the board as it last saw it, if it has. */
static bool ask(Visit *visit, Command command, Error *error) {
    for (double up_s = clock_now_s(); !visit->interactive && visit_status(visit).link != LINK_UP;)
        if (!wait_on(visit, &up_s, error)) return false;
    const bool unseen =
        command.action == ACTION_ACCEPT && visit->board_seen != hash_board(visit->vehicle->career);
    if (!streaming_check_link(visit, true, error) || (unseen && !streaming_catch_up(visit, error)))
        return false;
    visit->asked = command;
    uplink_ask(visit->uplink, command_format(&command).text);
    return visit->interactive || (await_answer(visit, error) &&
                                  (command.action != ACTION_SLEEP || streaming_catch_up(visit, error)));
}

bool streaming_command(Visit *visit, Command command, Error *error) {
    const ActionId action = command.action;
    const CommandLine line = command_format(&command);
    if (!update_allows(action)) return error_set(error, "%s does not work on a server", ACTIONS[action].name);
    if (!plain_text(line.text, strlen(line.text))) return error_set(error, "a server takes only plain text");
    if (visit_status(visit).asking) return hold(visit, command, error);
    if (update_precedes(action) && visit->vehicle->career->pad != NONE) return ask(visit, command, error);
    if ((action == ACTION_JOBS || action == ACTION_MARKET) && !streaming_catch_up(visit, error)) return false;
    if (action == ACTION_FOUND && !streaming_check_link(visit, true, error)) return false;
    if (!visit->hooks.carry_out(visit->hooks.context, command, error)) return false;
    uplink_commanded(visit->uplink, line.text);
    return move_if_due(visit, false, error);
}

static bool is_held(const Visit *visit) {
    const UplinkStatus status = visit_status(visit);
    return status.asking || (status.link != LINK_LOST && status.unsaved_bytes > UNSAVED_LIMIT);
}

bool streaming_may_tick(Visit *visit) {
    for (double up_s = clock_now_s();
         !visit->interactive && is_held(visit) && wait_on(visit, &up_s, &(Error){0});)
        continue;
    return !is_held(visit);
}

void streaming_ticked(Visit *visit) {
    uplink_ticked(visit->uplink);
    if (visit->debriefs != visit->vehicle->cues[CUE_DEBRIEF]) uplink_check(visit->uplink, ENTRY_CHECK);
    visit->debriefs = visit->vehicle->cues[CUE_DEBRIEF];
    move_if_due(visit, false, &(Error){0});
    if (!visit->interactive && visit->vehicle->ticks % ENTRY_TICKS_MAX == 0 &&
        clock_now_s() > visit->polled_s + POLL_S)
        streaming_poll(visit, 0);
}

void streaming_poll(Visit *visit, double behind_s) {
    uplink_report(visit->uplink, clock_now_s() - behind_s, !visit->interactive);
    exchange(visit, 0);
    community_advance(uplink_community(visit->uplink), clock_now_s());
    if (!visit->interactive) return;
    run_held(visit);
    take_update(visit);
    move_if_due(visit, visit->vehicle->career->lift == LIFT_DOWN, &(Error){0});
}

/* A player's wait is cut short, and so is an interrupted script's, once the server stops making progress. */
bool streaming_confirm(Visit *visit, Error *error) {
    int64_t sequence = 0, generation = 0, flown = 0;
    for (double moved_s = clock_now_s();; exchange(visit, POLL_S)) {
        const UplinkStatus status = visit_status(visit);
        const bool hurried = visit->interactive || interrupt_came();
        if (!status.asking && status.generation != generation) {
            generation = status.generation;
            sequence = uplink_check(visit->uplink, ENTRY_SAVE);
        }
        if (status.generation == generation && status.saved >= sequence) break;
        if (status.flown != flown || (!hurried && status.link == LINK_UP)) moved_s = clock_now_s();
        flown = status.flown;
        if (status.link == LINK_LOST ||
            clock_now_s() > moved_s + (hurried ? PLAYER_PATIENCE_S : SCRIPT_PATIENCE_S))
            return error_set(error, "%s has not confirmed all that was flown: %s",
                             visit->ticket.login.address.text,
                             status.link == LINK_UP ? "it does not answer" : status.fault);
    }
    return visit->interactive || !visit->corrected || error_set(error, "%s", CORRECTED);
}
