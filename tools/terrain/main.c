#include <signal.h>
#include <stddef.h>
#include <unistd.h>

#include "base/options.h"

extern const Subcommand import_command, download_command, generate_command, info_command, probe_command,
    export_command, remove_command;

/* Unfinished files have no name, so there is nothing to clean up. */
static void report_interruption(int number) {
    static const char MESSAGE[] = "\nmoonhaul-terrain: interrupted; no unfinished pack is kept\n";
    if (write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1) < 0) _exit(ERROR_FAILED);
    signal(number, SIG_DFL);
    raise(number);
}

int main(int argc, char **argv) {
    signal(SIGINT, report_interruption);
    signal(SIGTERM, report_interruption);
    static const Subcommand *const subcommands[] = {
        &import_command, &download_command, &generate_command, &info_command,
        &probe_command,  &export_command,   &remove_command,   NULL};
    const Program program = {"moonhaul-terrain", "Imports, makes and inspects terrain for Moonhaul.",
                             subcommands, NULL};
    return options_main(&program, argc, argv);
}
