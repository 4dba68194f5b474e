#include "net/transport/address.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { HOST_SIZE = 256, PORT_MAX = 65535 };

static bool split(const char *text, char host[HOST_SIZE], int *port) {
    const bool bracketed = *text == '[', bare_ipv6 = !bracketed && strchr(text, ':') != strrchr(text, ':');
    const size_t length = strcspn(text + bracketed, bracketed ? "]" : bare_ipv6 ? "" : ":");
    const char *rest = text + bracketed + length;
    if (!*text || length >= HOST_SIZE || (bracketed && *rest++ != ']')) return false;
    snprintf(host, HOST_SIZE, "%.*s", (int)length, text + bracketed);
    for (char *c = host; *c; c++) *c = (char)tolower((unsigned char)*c);
    *port = USUAL_PORT;
    if (!*rest) return true;
    char *end = NULL;
    const long number = *rest == ':' && isdigit((unsigned char)rest[1]) ? strtol(rest + 1, &end, 10) : -1;
    *port = (int)number;
    return end && !*end && number <= PORT_MAX;
}

void address_format(char text[ADDRESS_SIZE], const char *host, int port) {
    snprintf(text, ADDRESS_SIZE, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, port);
}

static void keep(Address *address, const struct sockaddr *found, int family) {
    if (found->sa_family == family && address->ip_count < IPS_KEPT)
        address->ip_count += uv_ip_name(found, address->ips[address->ip_count], IP_SIZE) == 0;
}

bool address_find(Address *address, const char *text, Error *error) {
    char host[HOST_SIZE];
    *address = (Address){0};
    if (!split(text, host, &address->port))
        return error_usage(error, "'%.80s' is no address: give HOST:PORT, with a port up to %d", text,
                           PORT_MAX);
    if (!*host) snprintf(host, sizeof host, "0.0.0.0");
    address_format(address->text, host, address->port);
    uv_loop_t loop;
    uv_getaddrinfo_t request;
    int status = uv_loop_init(&loop);
    if (!status) {
        status =
            uv_getaddrinfo(&loop, &request, NULL, host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM});
        uv_loop_close(&loop);
    }
    if (status) return error_set(error, "%s: %s", host, uv_strerror(status));
    for (const struct addrinfo *found = request.addrinfo; found; found = found->ai_next)
        keep(address, found->ai_addr, AF_INET);
    for (const struct addrinfo *found = request.addrinfo; found; found = found->ai_next)
        keep(address, found->ai_addr, AF_INET6);
    uv_freeaddrinfo(request.addrinfo);
    return address->ip_count || error_set(error, "%s: has no address", host);
}

bool address_is_loopback(const char *ip) {
    return !strncmp(ip, "127.", strlen("127.")) || !strncmp(ip, "::ffff:127.", strlen("::ffff:127.")) ||
           !strcmp(ip, "::1");
}

void address_of_machine(Address *address, int port) {
    uv_interface_address_t *interfaces;
    int count;
    *address = (Address){.port = port};
    if (uv_interface_addresses(&interfaces, &count)) return;
    for (int i = 0; i < count; i++)
        if (!interfaces[i].is_internal)
            keep(address, (const struct sockaddr *)&interfaces[i].address, AF_INET);
    uv_free_interface_addresses(interfaces, count);
}
