#include "app/join_options.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "os/console.h"

enum { PASSWORD_FILE_LIMIT = 4096 };

void password_options_init(PasswordOptions *options) {
    *options = (PasswordOptions){
        .table = {{"password", 0, "TEXT", "The server's password", .string = &options->text},
                  {"password-file", 0, "FILE", "The same, from the first line of a file",
                   .string = &options->file}}};
}

static bool read_password(PasswordOptions *options, Error *error) {
    size_t size = 0;
    SCOPED char *text = files_read(options->file, PASSWORD_FILE_LIMIT, &size, error);
    if (!text) return false;
    if (strlen(text) != size) return error_set(error, "%s: not plain text; save it as UTF-8", options->file);
    const char *line = text + text_mark_length(text, size);
    line += strspn(line, "\r\n");
    snprintf(options->read, sizeof options->read, "%.*s", (int)strcspn(line, "\r\n"), line);
    options->text = options->read;
    return *options->read || error_set(error, "%s: has no password in it", options->file);
}

bool password_options_settle(PasswordOptions *options, const char *listen, Error *error) {
    if (options->text && options->file)
        return error_usage(error, "give --password or --password-file, not both");
    if (options->file) return read_password(options, error);
    if (!options->text && server_needs_password(listen) &&
        console_ask_secret("A password for the server: ", options->read, sizeof options->read))
        options->text = options->read;
    return true;
}

void online_options_init(OnlineOptions *options) {
    *options =
        (OnlineOptions){.table = {{"join", 0, "HOST:PORT", "Fly a career on a server, made if new",
                                   .string = &options->join.address},
                                  {"pilot", 0, "NAME", "Whose (default: the last one flown there)",
                                   .string = &options->join.pilot},
                                  {"server-key", 0, "KEY", "The key that the server must have",
                                   .string = &options->join.server_key},
                                  {"host", 0, "FOLDER", "Run a server in this folder, and join it",
                                   .string = &options->server.folder},
                                  {"listen", 0, "HOST:PORT", "Where that listens (default 127.0.0.1:19690)",
                                   .string = &options->server.listen}}};
    password_options_init(&options->password);
}

static bool check_usage(const OnlineOptions *options, const GameOptions *game, const GameStart *start,
                        Error *error) {
    const JoinOptions *join = &options->join;
    const bool hosts = options->server.folder;
    if (hosts && (join->address || join->server_key))
        return error_usage(error, "give --join or --host, not both");
    if (hosts && !join->pilot) return error_usage(error, "--host needs --pilot");
    if (!hosts && options->server.listen) return error_usage(error, "--listen needs --host");
    if (!hosts && !join->address)
        return !(join->pilot || join->server_key || options->password.text || options->password.file) ||
               error_usage(error, "--pilot, --password and --server-key need --join");
    return !(start->scenario || start->career || start->at || game->tuning) ||
           error_usage(error,
                       "a server has its own career, so it takes no --scenario, --career, --at or --tuning");
}

static Visit *join_server(const JoinOptions *join, const TerrainOptions *terrain, Error *error) {
    VisitTicket ticket;
    RefusalKind refusal;
    if (!ticket_make(&ticket, join, error)) return NULL;
    Visit *visit = visit_open(&ticket, terrain, &refusal, error);
    if (visit || refusal != REFUSAL_PASSWORD || join->password) return visit;
    if (console_ask_secret("The server's password: ", ticket.login.password, sizeof ticket.login.password))
        return visit_open(&ticket, terrain, &refusal, error);
    error_set(error, "%s: the server needs a password: give --password or --password-file",
              ticket.login.address.text);
    return NULL;
}

bool online_options_open(OnlineOptions *options, const GameOptions *game, GameStart *start, Error *error) {
    if (!check_usage(options, game, start, error) ||
        !password_options_settle(&options->password, options->server.listen, error))
        return false;
    options->join.password = options->server.password = options->password.text;
    if (options->server.folder) {
        options->server.terrain = game->terrain;
        options->server.seed = start->seed;
        options->host = host_start(&options->server, error);
        if (!options->host) return false;
        options->join = host_join_options(options->host, options->join.pilot);
    }
    return !options->join.address || (start->visit = join_server(&options->join, game->terrain, error));
}

bool online_options_close(OnlineOptions *options, bool ok, Error *error) {
    return host_stop(options->host, error) && ok;
}
