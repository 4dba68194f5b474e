#include <stddef.h>

#include "app/subcommands.h"

int main(int argc, char **argv) {
    static const Subcommand *const subcommands[] = {
#if MOONHAUL_WINDOW
        &play_command,
        &barcodes_command,
#endif
        &sim_command,
        &replay_command,
        &serve_command,
        &admin_command,
        &places_command,
        &tune_command,
        &render_command,
        &bench_command,
        &bench_server_command,
        NULL,
    };
    const Program program = {"moonhaul", "A lunar lander game on the real Moon, at true scale.", subcommands,
                             MOONHAUL_WINDOW ? subcommands[0] : NULL};
    return options_main(&program, argc, argv);
}
