/* `moonhaul admin`: the host's orders to a shared Moon. */
#include <stdio.h>
#include <string.h>

#include "app/subcommands.h"
#include "os/memory.h"
#include "server/moderation.h"

static bool list(const char *folder, Error *error) {
    int count = 0;
    SCOPED PilotListing *pilots = moderation_list(folder, &count, error);
    for (int i = 0; pilots && i < count; i++)
        printf("%-24s %-7s %s\n", pilots[i].name,
               pilots[i].banned    ? "banned"
               : pilots[i].present ? "here"
                                   : "away",
               pilots[i].summary);
    return pilots;
}

static bool run(Arguments *arguments, Error *error) {
    if (!options_parse(arguments, (const Field *[]){NULL}, error)) return false;
    char *const *words = arguments->values;
    if (arguments->count == 2 && !strcmp(words[1], "pilots")) return list(words[0], error);
    const int order = words_index("remove|ban|unban|release", words[1]); /* as ModerationOrder has them */
    if (order < 0 || arguments->count != 3)
        return error_usage(error,
                           "give pilots, or one of remove, ban, unban and release with a pilot's name");
    return moderation_order(words[0], (ModerationOrder)order, words[2], error);
}

const Subcommand admin_command = {
    "admin",
    "FOLDER ORDER [PILOT]",
    "List, remove or ban the pilots of a shared Moon, running or not\n"
    "Orders: pilots; remove, ban or unban PILOT; release PILOT, whose name and career then go to\n"
    "whoever next uses the name.",
    2,
    3,
    run};
