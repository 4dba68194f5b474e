/* Addresses as people write them: HOST:PORT, [IPV6]:PORT, or a host alone for the usual port. */
#pragma once

#include "os/error.h"

enum { USUAL_PORT = 19690, ADDRESS_SIZE = 272, IP_SIZE = 48, IPS_KEPT = 6 };

typedef struct {
    char text[ADDRESS_SIZE];     /* tidied: in lower case, and with the port */
    char ips[IPS_KEPT][IP_SIZE]; /* those of IPv4 first */
    int ip_count, port;
} Address;

/* It waits for a name to be looked up. With no host, it is every IPv4 address of this machine. */
bool address_find(Address *address, const char *text, Error *error);
bool address_is_loopback(const char *ip);
void address_format(char text[ADDRESS_SIZE], const char *host, int port);
/* This machine's IPv4 addresses but for loopback, which friends might join. */
void address_of_machine(Address *address, int port);
