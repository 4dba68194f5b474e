#include <string.h>

#include "app/join_options.h"
#include "app/subcommands.h"
#include "base/image.h"
#include "client/loop.h"
#include "platform/alert.h"

static bool run(Arguments *arguments, Error *error) {
    GameStart start = {.first_job = true, .seed = play_fresh_seed()};
    SessionOptions session = {.interactive = true};
    const char *size = NULL, *screenshot = NULL, *isa = "auto";
    const Field table[] = {
        {"scenario", 0, "NAME|FILE", "Fly a scenario", .string = &start.scenario},
        {"career", 0, "NAME", "Go on with a career, made if new", .string = &start.career},
        {"at", 0, "PLACE", "Start over LAT,LON, a pad, a named feature or a pack", .string = &start.at},
        {"record", 0, "FILE", "Write a recording of the flight", .string = &session.record},
        {"tuning", 0, "FILE", "Use an autopilot from `moonhaul tune`", .string = &session.game.tuning},
        {"size", 0, "WxH", "The window's size (default 1280x720)", .string = &size},
        {"screenshot", 0, "F.png", "Save one finished frame and exit", .string = &screenshot},
        {"isa", 0, "NAME", "Force an instruction set, as for bench", .string = &isa},
        {0},
    };
    TerrainOptions terrain;
    terrain_options_init(&terrain, true);
    DisplayOptions display;
    OnlineOptions online;
    online_options_init(&online);
    if (!options_parse(
            arguments,
            (const Field *const[]){table, online.table, online.password.table, terrain.table, NULL}, error) ||
        !loop_options(&display, size, terrain.threads, error) || !isa_parse(isa, &display.isa, error))
        return false;
    if (start.career && (start.scenario || start.at))
        return error_usage(
            error, "a career goes on from where it was left, so --career takes no --scenario or --at");
    if (!screenshot) arguments->show_error = alert_show;
    if (screenshot && !(image_check_name(screenshot, ".png", error) &&
                        terrain_options_check_output(&terrain, screenshot, error)))
        return false;
    session.game.terrain = &terrain;
    Body body;
    if (!terrain_options_body(&terrain, "moon", &body, error)) return false;
    if (!online_options_open(&online, &session.game, &start, error))
        return online_options_close(&online, false, error);
    /* Careers are on the Moon, so the ground of another world means free flight. */
    const bool chosen =
        start.visit || start.scenario || start.career || start.at || strcmp(body.name, "moon") != 0;
    if (!chosen && screenshot) start.scenario = FIRST_SCENARIO;
    return online_options_close(
        &online, loop_run(&session, chosen || screenshot ? &start : NULL, display, screenshot, error), error);
}

const Subcommand play_command = {"play", "", "Open the window and play", 0, 0, run};
