#include <errno.h>
#include <string.h>

#include "app/join_options.h"
#include "app/subcommands.h"
#include "base/json.h"
#include "flight/readout.h"
#include "os/console.h"
#include "os/interrupt.h"
#include "session/session.h"

enum { TELEMETRY_TICKS = FLIGHT_TICKS_PER_S / 10, SCRIPT_LINE_LIMIT = 1 << 16, ATTEND_MS = 20 };

typedef struct {
    Session *session;
    const char *telemetry_path;
    File *staged; /* takes that name at the end; NULL for a pipe or a device */
    FILE *telemetry;
    FlightStatus status; /* in the telemetry's last row */
    bool chatty, quit;
    int64_t printed; /* of the game's messages */
} Sim;

static void print_status(void *context, const Vehicle *vehicle) {
    (void)vehicle;
    json_print_line(session_status(((Sim *)context)->session), stdout);
    fflush(stdout); /* a program at the other end of a pipe may be waiting for it */
}

static void print_messages(Sim *sim, const Vehicle *vehicle) {
    for (; sim->printed < vehicle->messages.count; sim->printed++) {
        const Message *message = messages_get(&vehicle->messages, sim->printed);
        if (message && (sim->chatty || message->kind == MESSAGE_REPLY || message->kind == MESSAGE_ERROR))
            fprintf(stderr, "%s%s%s\n", message->sender, *message->sender ? ": " : "", message->text);
    }
}

static void forget_messages(void *context) { ((Sim *)context)->printed = 0; }

static void print_commands(FILE *stream) {
    for (const Action *action = &ACTIONS[ACTION_ACCELERATE];
         action < ACTIONS + ACTION_COUNT && action->group != GROUP_VIEW; action++) {
        if (action->group != action[-1].group) fprintf(stream, "\n%s:\n", action_group_name(action->group));
        const int width = fprintf(stream, "  %s %s", action->name, action->usage ? action->usage : "");
        fprintf(stream, "%*s%s\n", 32 - width, "", action->help);
    }
}

static void act_without_window(void *context, ActionId action) {
    if (action == ACTION_QUIT) ((Sim *)context)->quit = true;
    if (action == ACTION_HELP) print_commands(stderr);
}

static void write_row(Sim *sim, const Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    const Readout now = readout_glance(&vehicle->physics, flight);
    sim->status = flight->status;
    fprintf(sim->telemetry, "%.2f,%s,%.8f,%.8f,%.3f,%.3f,%.4f,%.4f,%.4f,%.4f,%.3f,%.2f,%.3f,%.3f,%.3f,%.3f\n",
            flight_time_s(flight), vehicle_state_name(vehicle_state(vehicle)), now.place.lat_deg,
            now.place.lon_deg, now.altitude_m, now.criteria.values[CRITERION_ALTITUDE], now.velocity.y,
            now.velocity.x, now.velocity.z, vec3_length(now.velocity), degrees(now.angles.heading_rad),
            degrees(now.criteria.values[CRITERION_TILT]), flight->thrust.main, flight->fuel_kg,
            degrees(now.angles.pitch_rad), degrees(now.angles.roll_rad));
}

static void follow_tick(void *context, const Vehicle *vehicle) {
    Sim *sim = context;
    if (vehicle->flight.tick % TELEMETRY_TICKS == 0 || vehicle->flight.status != sim->status)
        write_row(sim, vehicle);
}

static bool open_telemetry(Sim *sim, Error *error) {
    if (!sim->telemetry_path) return true;
    if (!session_check_output(sim->session, sim->telemetry_path, error)) return false;
    if (!files_is_special(sim->telemetry_path) && !(sim->staged = file_stage(sim->telemetry_path, error)))
        return false;
    sim->telemetry =
        files_open_stream(sim->staged ? file_staged_path(sim->staged) : sim->telemetry_path, STREAM_WRITE);
    if (!sim->telemetry) return error_set(error, "%s: %s", sim->telemetry_path, strerror(errno));
    fputs("t,state,lat,lon,alt_m,agl_m,v_north,v_east,v_up,speed,heading,tilt_deg,throttle,fuel_kg,pitch,"
          "roll\n",
          sim->telemetry);
    sim->status = FLIGHT_CRASHED;
    return true;
}

static bool close_telemetry(Sim *sim, Error *error) {
    if (!sim->telemetry) return true;
    const bool faulty = ferror(sim->telemetry);
    if (fclose(sim->telemetry) != 0 || faulty)
        return error_set(error, "%s: %s", sim->telemetry_path, strerror(errno));
    return !sim->staged || file_publish(sim->staged, error);
}

/* Reads up to a line feed, a carriage return or both. Sets `*ended` at the end of the script. */
static bool read_line(FILE *script, char *line, int *previous, bool *ended, Error *error) {
    size_t length = 0;
    int c = getc(script);
    if (c == '\n' && *previous == '\r') c = getc(script);
    for (; c != EOF && c != '\n' && c != '\r'; c = getc(script)) {
        if (c == '\0') return error_set(error, "not plain text; save it as UTF-8");
        if (length + 1 == SCRIPT_LINE_LIMIT)
            return error_set(error, "longer than %d bytes", SCRIPT_LINE_LIMIT - 1);
        line[length++] = (char)c;
    }
    line[length] = '\0';
    *previous = c;
    *ended = c == EOF;
    return !ferror(script) || error_set(error, "%s", strerror(errno));
}

/* A server's connection is looked after while the next line is awaited. Standard input is then unbuffered. */
static void await_input(Sim *sim, const FILE *script) {
    while (script == stdin && session_visit(sim->session) && !interrupt_came() &&
           !console_input_arrives(ATTEND_MS)) {
        session_attend(sim->session);
        print_messages(sim, session_vehicle(sim->session));
    }
}

static bool run_script(Sim *sim, FILE *script, const char *name, Error *error) {
    char line[SCRIPT_LINE_LIMIT];
    int previous = 0;
    print_messages(sim, session_vehicle(sim->session));
    for (long number = 1; !sim->quit && !interrupt_came(); number++) {
        await_input(sim, script);
        if (interrupt_came()) break;
        const bool ok = read_line(script, line, &previous, &sim->quit, error) &&
                        session_run_line(sim->session, line, error);
        print_messages(sim, session_vehicle(sim->session));
        if (ok || interrupt_came()) continue;
        error->kind = ERROR_FAILED;
        return error_context(error, "%s: line %ld", name, number);
    }
    return true;
}

static bool fly(Sim *sim, SessionOptions options, const GameStart *start, FILE *script, const char *name,
                Error *error) {
    options.hooks = (SessionHooks){sim, act_without_window, forget_messages, print_status,
                                   sim->telemetry_path ? follow_tick : NULL};
    interrupt_watch();
    sim->session = session_open(&options, start, error);
    if (!sim->session) return false;
    Error later;
    bool ok = open_telemetry(sim, error) && run_script(sim, script, name, error);
    ok &= close_telemetry(sim, ok ? error : &later);
    file_close(sim->staged);
    if (session_close(sim->session, ok ? error : &later)) return ok;
    if (!ok) error_context(error, "%s; before that", later.message);
    return false;
}

static bool run(Arguments *arguments, Error *error) {
    Sim sim = {0};
    TerrainOptions terrain;
    terrain_options_init(&terrain, true);
    SessionOptions session = {{&terrain}};
    GameStart start = {0};
    const Field options[] = {
        {"scenario", .value = "NAME|FILE", .help = "Fly a scenario; the default is free flight",
         .string = &start.scenario},
        {"career", .value = "NAME", .help = "Play a career, made if new, and save it",
         .string = &start.career},
        {"at", .value = "PLACE", .help = "Start at LAT,LON, a pad, a named feature or a pack",
         .string = &start.at},
        {"seed", .value = "N", .help = "Choose the hills of classic, or a new career's jobs",
         .integer = &start.seed, .max = 1e9},
        {"tuning", .value = "FILE", .help = "Use an autopilot file from 'moonhaul tune'",
         .string = &session.game.tuning},
        {"record", .value = "FILE", .help = "Write a recording for 'moonhaul replay'",
         .string = &session.record},
        {"telemetry", .value = "FILE.csv", .help = "Write the craft's state ten times a second",
         .string = &sim.telemetry_path},
        {"messages", .help = "Print the game's messages on standard error", .flag = &sim.chatty},
        {0},
    };
    OnlineOptions online;
    online_options_init(&online);
    if (!options_parse(arguments,
                       (const Field *[]){options, online.table, online.password.table, terrain.table, NULL},
                       error)) {
        if (arguments->helped) print_commands(stdout);
        return false;
    }
    const char *path =
        arguments->count && strcmp(arguments->values[0], "-") != 0 ? arguments->values[0] : NULL;
    const char *input = path ? path : "/dev/stdin";
    if (!files_check_distinct(sim.telemetry_path, input, error) ||
        !files_check_distinct(session.record, input, error) ||
        !files_check_distinct(sim.telemetry_path, session.record, error))
        return false;
    FILE *script = path ? files_open_stream(path, STREAM_READ) : stdin;
    if (!script) return error_set(error, "%s: %s", path, strerror(errno));
    bool ok = online_options_open(&online, &session.game, &start, error);
    if (start.visit) setvbuf(stdin, NULL, _IONBF, 0);
    ok = online_options_close(
        &online, ok && fly(&sim, session, &start, script, path ? path : "standard input", error), error);
    if (path) fclose(script);
    if (ok) interrupt_obey();
    return ok;
}

const Subcommand sim_command = {"sim",
                                "[FILE]",
                                "Fly headless, as fast as possible, on commands from FILE or standard input\n"
                                "Each 'status' prints one line of JSON.",
                                0,
                                1,
                                run};
