#include "base/options.h"

#include "os/interrupt.h"

extern const Subcommand import_command, download_command, generate_command, info_command, probe_command,
    export_command, remove_command;

int main(int argc, char **argv) {
    /* Unfinished files have no name, so there is nothing to clean up. */
    interrupt_announce("\nmoonhaul-terrain: interrupted; no unfinished pack is kept\n");
    static const Subcommand *const subcommands[] = {
        &import_command, &download_command, &generate_command, &info_command,
        &probe_command,  &export_command,   &remove_command,   NULL};
    const Program program = {"moonhaul-terrain", "Imports, makes and inspects terrain for Moonhaul.",
                             subcommands, NULL};
    return options_main(&program, argc, argv);
}
