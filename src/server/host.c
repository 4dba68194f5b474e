#include "server/host.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "os/clock.h"
#include "os/thread.h"
#include "server/moderation.h"

struct ServerHost {
    Server *server;
    Thread *thread;
    atomic_bool stopping;
    Mutex *lock; /* on the facts */
    HostFacts facts;
    Error failure;

    char *folder, *password;
    char own_address[ADDRESS_SIZE];
    KeyPrint key;
};

static bool is_everywhere(const char *ip) { return !strcmp(ip, "0.0.0.0") || !strcmp(ip, "::"); }

static void serve(void *context) {
    ServerHost *host = context;
    for (bool ok = true; ok && !host->stopping;) {
        ok = server_turn(host->server, &host->failure);
        const ServerFacts facts = server_facts(host->server);
        const double cpu_s = clock_thread_s();
        mutex_lock(host->lock);
        host->facts =
            (HostFacts){facts, cpu_s, fmax(host->facts.longest_turn_s, cpu_s - host->facts.cpu_s), !ok};
        mutex_unlock(host->lock);
    }
}

ServerHost *host_start(const ServerOptions *options, Error *error) {
    Server *server = server_open(options, error);
    if (!server) return NULL;
    ServerHost *host = NEW(ServerHost, 1);
    *host = (ServerHost){server,
                         .lock = mutex_create(),
                         {server_facts(server)},
                         .folder = memory_format("%s", options->folder),
                         memory_format("%s", options->password ? options->password : "")};
    const Address *address = &host->facts.server.address;
    const char *ip = address->ips[0];
    address_format(host->own_address,
                   !is_everywhere(ip) ? ip
                   : strchr(ip, ':')  ? "::1"
                                      : "127.0.0.1",
                   address->port);
    host->key = host->facts.server.key;
    host->thread = thread_start(serve, host);
    if (host->thread) return host;
    host_stop(host, error);
    error_set(error, "the system has no room for the server's thread");
    return NULL;
}

bool host_stop(ServerHost *host, Error *error) {
    if (!host) return true;
    host->stopping = true;
    thread_join(host->thread);
    const bool ok = server_close(host->server, error) && !host->facts.failed;
    if (host->facts.failed) *error = host->failure;
    mutex_destroy(host->lock);
    free(host->folder);
    free(host->password);
    free(host);
    return ok;
}

HostFacts host_facts(ServerHost *host) {
    mutex_lock(host->lock);
    const HostFacts facts = host->facts;
    host->facts.longest_turn_s = 0;
    mutex_unlock(host->lock);
    return facts;
}

static bool moderate(void *context, ActionId action, const char *pilot, Error *error) {
    const ModerationOrder order = action == ACTION_REMOVE ? MODERATION_REMOVE
                                  : action == ACTION_BAN  ? MODERATION_BAN
                                                          : MODERATION_UNBAN;
    return moderation_order(((ServerHost *)context)->folder, order, pilot, error);
}

JoinOptions host_join_options(ServerHost *host, const char *pilot) {
    return (JoinOptions){host->own_address, pilot, host->password, host->key.text, moderate, host};
}

ServerHost *host_of_ticket(const VisitTicket *ticket) {
    return ticket->moderate == moderate ? ticket->context : NULL;
}

Address host_addresses(const ServerFacts *facts) {
    Address address = facts->address;
    address.ip_count = !address_is_loopback(address.ips[0]);
    if (is_everywhere(address.ips[0])) address_of_machine(&address, address.port);
    return address;
}
