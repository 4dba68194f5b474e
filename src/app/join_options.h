/* The options by which `play` and `sim` join a server, or host one, and those that `serve` shares with them.
 */
#pragma once

#include "server/host.h"
#include "session/game.h"

typedef struct {
    const char *text, *file;
    char read[PASSWORD_SIZE + 1]; /* from that file, or the terminal */
    Field table[3];               /* for options_parse(); it points into this struct, so do not copy that */
} PasswordOptions;

void password_options_init(PasswordOptions *options);
/* Sets `text` from the file. For a server that is to listen beyond loopback, and has no password, it asks the
 * terminal. */
bool password_options_settle(PasswordOptions *options, const char *listen, Error *error);

typedef struct {
    JoinOptions join;
    ServerOptions server;
    PasswordOptions password;
    ServerHost *host; /* if it hosts */
    Field table[6];
} OnlineOptions;

/* Give options_parse() both `table` and `password.table`. */
void online_options_init(OnlineOptions *options);
/* If they ask for it, starts a server and joins, and sets `start->visit`. */
bool online_options_open(OnlineOptions *options, const GameOptions *game, GameStart *start, Error *error);
/* After the session has closed, whether or not that went well. Returns `ok` unless this fails. */
bool online_options_close(OnlineOptions *options, bool ok, Error *error);
