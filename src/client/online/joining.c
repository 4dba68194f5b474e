#include "client/online/joining.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "base/text.h"
#include "math/random.h"
#include "os/paths.h"

JoinOrder joining_order_of(const JoinOptions *options) {
    JoinOrder order = {.moderate = options->moderate, options->context};
    snprintf(order.address, sizeof order.address, "%s", options->address);
    snprintf(order.pilot, sizeof order.pilot, "%s", options->pilot);
    snprintf(order.password, sizeof order.password, "%s", options->password);
    snprintf(order.key.text, sizeof order.key.text, "%s", options->server_key);
    return order;
}

static ServerHost *start_host(const Joining *joining, Error *error) {
    SCOPED char *folder = paths_user_data("hosted-moon");
    const int seed = (int)(random_mix((uint64_t)time(NULL)) % INT32_MAX);
    return host_start(&(ServerOptions){folder, joining->running.listen, joining->running.password, seed,
                                       joining->terrain, joining->isolated},
                      error);
}

static JoinObstacle obstacle_of(const Login *login, RefusalKind refusal) {
    const char *shown = login->watch->shown.text;
    if (!*shown) return OBSTACLE_UNREACHED;
    if (*login->key.text && strcasecmp(login->key.text, shown) != 0) return OBSTACLE_KEY;
    return refusal == REFUSAL_PASSWORD ? OBSTACLE_PASSWORD : OBSTACLE_OTHER;
}

/* The screen has the address already. */
static void drop_context(Error *error, const char *context) {
    SCOPED char *start = memory_format("%s: ", context);
    const char *rest = error->message + strlen(start);
    if (text_starts_with(error->message, start)) memmove(error->message, rest, strlen(rest) + 1);
}

static bool join(void *context, Error *error) {
    Joining *joining = context;
    const JoinOrder *order = &joining->running;
    JoinOutcome *outcome = &joining->outcome;
    JoinOptions options = {order->address,  order->pilot,
                           order->password, *order->key.text ? order->key.text : NULL,
                           order->moderate, order->context};
    *outcome = (JoinOutcome){.obstacle = OBSTACLE_OTHER};
    if (!plain_check_name(order->pilot, error)) return false;
    if (*order->listen) {
        outcome->host = start_host(joining, error);
        if (!outcome->host) return false;
        options = host_join_options(outcome->host, order->pilot);
    }
    VisitTicket ticket;
    RefusalKind refusal;
    if (!ticket_make(&ticket, &options, error)) return false;
    ticket.login.watch = &joining->watch;
    outcome->visit = visit_open(&ticket, joining->terrain, &refusal, error);
    outcome->obstacle = outcome->visit ? OBSTACLE_NONE : obstacle_of(&ticket.login, refusal);
    outcome->key = joining->watch.shown;
    if (!outcome->visit) drop_context(error, ticket.login.address.text);
    return outcome->visit;
}

void joining_cancel(Joining *joining) {
    joining->wanted = false;
    joining->watch.cancelled = true;
}

void joining_start(Joining *joining, const JoinOrder *order) {
    joining_cancel(joining);
    joining->order = *order;
    joining->wanted = true;
}

/* Returns whether its outcome is still wanted. */
static bool finish(Joining *joining) {
    JoinOutcome *outcome = &joining->outcome;
    const bool joined = task_finish(&joining->task, &outcome->reason), cancelled = joining->watch.cancelled;
    if (cancelled) visit_close(outcome->visit);
    if (cancelled || !joined) {
        host_stop(outcome->host, &(Error){0});
        outcome->host = NULL;
    }
    return !cancelled;
}

/* A new order waits for a cancelled one to end, or the old might enter last and send the new one off. */
bool joining_poll(Joining *joining, JoinOutcome *outcome) {
    if (task_is_done(&joining->task) && finish(joining)) {
        joining->wanted = false;
        *outcome = joining->outcome;
        return true;
    }
    if (joining->task.started || !joining->wanted) return false;
    joining->running = joining->order;
    joining->watch.cancelled = false;
    joining->watch.shown = (KeyPrint){""};
    task_start(&joining->task, join, joining);
    return false;
}

void joining_stop(Joining *joining) {
    joining_cancel(joining);
    if (joining->task.started) finish(joining);
}
