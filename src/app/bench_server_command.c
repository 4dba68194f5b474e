/* `moonhaul bench-server`: times a server with scripted pilots, on loopback and in a temporary folder. */
#include <stdio.h>
#include <stdlib.h>

#include "app/bench/scripted_pilot.h"
#include "app/subcommands.h"
#include "base/json.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/machine.h"
#include "os/temporary.h"
#include "server/host.h"
#include "sim/spawn.h"

#define FRAME_S 0.02
enum { PERIODS = 6 };

typedef struct {
    int pilot_count;
    double seconds, warp;
    bool json;
    TerrainOptions terrain;
    ServerHost *host;
    World *world;
    ScriptedPilot pilots[PILOT_MAX];
} ServerBench;

static bool join_all(ServerBench *bench, Error *error) {
    const JoinOptions join = host_join_options(bench->host, NULL);
    Login login = {0};
    bool ok = address_find(&login.address, join.address, error) && digest_random(&login.secret, error);
    for (int i = 0; ok && i < bench->pilot_count; i++)
        ok = scripted_pilot_join(&bench->pilots[i], i + 1, &login, &bench->world, &bench->terrain, error);
    return ok;
}

static void report(const ServerBench *bench, double at_s, double period_s, const HostFacts *before,
                   const HostFacts *now) {
    int deliveries = 0, corrections = 0;
    int64_t behind = 0;
    for (const ScriptedPilot *pilot = bench->pilots; pilot < bench->pilots + bench->pilot_count; pilot++) {
        const UplinkStatus status = uplink_status(pilot->uplink);
        deliveries += pilot->deliveries;
        corrections += pilot->corrections;
        if (status.written - status.flown > behind) behind = status.written - status.flown;
    }
    const double core_percent = 100 * (now->cpu_s - before->cpu_s) / period_s,
                 kb_s = (double)(now->server.most_bytes - before->server.most_bytes) / 1000 / period_s;
    if (!bench->json) {
        printf("%6.0f %7d %8.1f%% %11.1f %9.1f %10.0f %11d %12d %7lld\n", at_s, now->server.pilots,
               core_percent, 1000 * now->longest_turn_s, kb_s, machine_peak_memory_mb(), deliveries,
               corrections, (long long)behind);
        fflush(stdout);
        return;
    }
    cJSON *line = cJSON_CreateObject();
    json_add_rounded(line, "t", at_s, 1);
    json_add_rounded(line, "pilots", now->server.pilots, 0);
    json_add_rounded(line, "core_percent", core_percent, 1);
    json_add_rounded(line, "longest_turn_ms", 1000 * now->longest_turn_s, 1);
    json_add_rounded(line, "kb_s", kb_s, 2);
    json_add_rounded(line, "memory_mb", machine_peak_memory_mb(), 1);
    json_add_rounded(line, "deliveries", deliveries, 0);
    json_add_rounded(line, "corrections", corrections, 0);
    json_add_rounded(line, "behind", (double)behind, 0);
    json_print_line(line, stdout);
}

static bool fly_all(ServerBench *bench, Error *error) {
    if (!bench->json)
        puts("     s  pilots  of a core  longest ms  kB/s each  memory MB  deliveries  corrections  behind");
    const double began_s = clock_now_s();
    HostFacts before = host_facts(bench->host);
    for (int period = 1; period <= PERIODS; period++) {
        const double from_s = clock_now_s();
        while (clock_now_s() < began_s + bench->seconds * period / PERIODS) {
            const double now_s = clock_now_s();
            for (int i = 0; i < bench->pilot_count; i++)
                if (!scripted_pilot_fly(&bench->pilots[i], bench->warp, error)) return false;
            if (interrupt_came()) return error_set(error, "interrupted");
            clock_sleep_s(fmax(0, now_s + FRAME_S - clock_now_s()));
        }
        const HostFacts now = host_facts(bench->host);
        report(bench, clock_now_s() - began_s, clock_now_s() - from_s, &before, &now);
        before = now;
    }
    return true;
}

static void remove_folder(const char *folder) {
    SCOPED_LIST FileList files = {0};
    files_list(folder, "", &files, &(Error){0});
    for (int i = 0; i < files.count; i++) files_remove(files.paths[i]);
    files_remove(folder);
}

static bool run(Arguments *arguments, Error *error) {
    SCOPED ServerBench *bench = NEW(ServerBench, 1);
    *bench = (ServerBench){100, 120, 1, .terrain = {.detail = true}};
    const Field table[] = {
        {"pilots", 0, "N", "How many fly (default 100)", .integer = &bench->pilot_count, .min = 1,
         .max = PILOT_MAX},
        {"seconds", 0, "S", "For how long (default 120)", .number = &bench->seconds, .min = 1, .max = 1e6},
        {"warp", 0, "FACTOR", "Their rate of time (default 1)", .number = &bench->warp, .min = WARP_MIN,
         .max = WARP_MAX},
        {"json", .help = "Print one JSON object for each period", .flag = &bench->json},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){table, NULL}, error)) return false;
    interrupt_watch();
    SCOPED char *folder = temporary_folder(error);
    if (!folder) return false;
    bench->host = host_start(
        &(ServerOptions){folder, "127.0.0.1:0", .terrain = &bench->terrain, .isolated = true}, error);
    bool ok = bench->host && join_all(bench, error) && fly_all(bench, error);
    for (int i = 0; i < bench->pilot_count; i++) uplink_close(bench->pilots[i].uplink);
    spawn_close_world(bench->world);
    ok &= host_stop(bench->host, error);
    remove_folder(folder);
    return ok;
}

const Subcommand bench_server_command = {
    "bench-server",
    "",
    "Time a server with scripted pilots\n"
    "The share of a core is the server's one thread. The memory is that of the server and the pilots.",
    0,
    0,
    run};
