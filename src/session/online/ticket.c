#include "session/online/ticket.h"

#include <stdio.h>
#include <string.h>

#include "net/client/keyring.h"

bool ticket_make(VisitTicket *ticket, const JoinOptions *options, Error *error) {
    *ticket = (VisitTicket){.moderate = options->moderate, options->context};
    Login *login = &ticket->login;
    if (options->pilot && !plain_check_name(options->pilot, error)) return false;
    if (options->password && strlen(options->password) >= PASSWORD_SIZE)
        return error_usage(error, "a password may have at most %d bytes", PASSWORD_SIZE - 1);
    if (options->server_key && strlen(options->server_key) != sizeof login->key.text - 1)
        return error_usage(error,
                           "a server's key is eight groups of four characters, as the server prints it");
    SCOPED Keyring *keyring =
        address_find(&login->address, options->address, error) ? keyring_load(error) : NULL;
    if (!keyring) return false;
    const KnownServer *known = keyring_find(keyring, login->address.text);
    const char *pilot = options->pilot ? options->pilot : known ? known->pilot : NULL;
    if (!pilot) return error_usage(error, "a first visit to a server needs the pilot's name: give --pilot");
    snprintf(login->pilot, sizeof login->pilot, "%s", pilot);
    snprintf(login->password, sizeof login->password, "%s", options->password ? options->password : "");
    snprintf(login->key.text, sizeof login->key.text, "%s",
             options->server_key ? options->server_key
             : known             ? known->key.text
                                 : "");
    login->secret = keyring->secret;
    return true;
}
