/* `moonhaul serve`: runs a shared Moon. */
#include <stdio.h>

#include "app/join_options.h"
#include "app/subcommands.h"
#include "os/interrupt.h"

static void print_line(const char *line) {
    puts(line);
    fflush(stdout);
}

static void introduce(const ServerFacts *facts, const char *folder) {
    const Address friends = host_addresses(facts);
    printf("Serving %s, listening on %s\nIts key is %s\n", folder, facts->address.text, facts->key.text);
    for (int i = 0; i < friends.ip_count; i++) {
        char address[ADDRESS_SIZE];
        address_format(address, friends.ips[i], friends.port);
        printf("Friends join with: moonhaul --join %s --pilot NAME\n", address);
    }
    if (address_is_loopback(facts->address.ips[0]))
        printf("Only this machine can join. For friends, give --listen 0.0.0.0:%d and a password.\n",
               facts->address.port);
    fflush(stdout);
}

static bool run(Arguments *arguments, Error *error) {
    TerrainOptions terrain;
    terrain_options_init(&terrain, true);
    PasswordOptions password;
    password_options_init(&password);
    ServerOptions options = {.terrain = &terrain, .log = print_line};
    const Field table[] = {
        {"listen", 0, "HOST:PORT",
         "Where to listen (default 127.0.0.1:19690); beyond loopback, with a password",
         .string = &options.listen},
        {"seed", 0, "N", "Choose a new Moon's first jobs", .integer = &options.seed, .max = 1e9},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){table, password.table, terrain.table, NULL}, error) ||
        !password_options_settle(&password, options.listen, error))
        return false;
    options.folder = arguments->values[0];
    options.password = password.text;
    interrupt_watch();
    Server *server = server_open(&options, error);
    if (!server) return false;
    const ServerFacts facts = server_facts(server);
    introduce(&facts, options.folder);
    bool ok = true;
    while (ok && !interrupt_came()) ok = server_turn(server, error);
    return server_close(server, ok ? error : &(Error){0}) && ok;
}

const Subcommand serve_command = {
    "serve", "FOLDER", "Run a shared Moon, kept in that folder, which is made if new", 1, 1, run};
