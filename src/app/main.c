#include <stddef.h>
#include <string.h>

#include "base/memory.h"
#include "base/options.h"

#define X(name) extern const Subcommand name;
SUBCOMMANDS
#undef X

int main(int argc, char **argv) {
#define X(name) &(name),
    static const Subcommand *const subcommands[] = {SUBCOMMANDS NULL};
    Program program = {"moonhaul", "A lunar lander game on the real Moon, at true scale.", subcommands,
                       COUNT_OF(subcommands) - 1, NULL};
    for (int i = 0; i < program.subcommand_count; i++)
        if (!strcmp(subcommands[i]->name, "play")) program.fallback = subcommands[i];
    return options_main(&program, argc, argv);
}
