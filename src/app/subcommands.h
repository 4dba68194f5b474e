/* The subcommands of `moonhaul`. Each is defined in the file of its name; the first two need the window. */
#pragma once

#include "base/options.h"

extern const Subcommand play_command, barcodes_command;
extern const Subcommand sim_command, replay_command, places_command, tune_command, render_command,
    bench_command;
extern const Subcommand serve_command, admin_command, bench_server_command;
