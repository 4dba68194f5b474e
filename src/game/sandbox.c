#include "game/sandbox.h"

#include <limits.h>

#include "base/memory.h"
#include "base/number.h"

Sandbox sandbox_default(void) {
    return (Sandbox){.style = WORLD_ROLLING,
                     .seed = 1,
                     .radius_m = 60000,
                     .relief_m = 900,
                     .gravity_m_s2 = 1.62,
                     .ground_colour = {0.80f, 0.74f, 0.62f}};
}

bool sandbox_read(Sandbox *sandbox, const IniSection *section, Error *error) {
    int style = (int)sandbox->style;
    const IniField fields[] = {
        {"style", .choice = &style, .words = "rocky|rolling|cratered"},
        {"seed", .integer = &sandbox->seed, .min = 0, .max = INT_MAX},
        {"radius_m", .number = &sandbox->radius_m, .min = 1e4, .max = 7e6},
        {"mean_m", .number = &sandbox->mean_m, .min = -1e4, .max = 1e4},
        {"relief_m", .number = &sandbox->relief_m, .min = 0, .max = 2e4},
        {"gravity_m_s2", .number = &sandbox->gravity_m_s2, .min = GRAVITY_MIN, .max = GRAVITY_MAX},
        {"ground_colour", .parse = colour_parse, .target = &sandbox->ground_colour},
        {"sky_colour", .parse = colour_parse, .target = &sandbox->sky_colour},
        {0},
    };
    const bool ok = ini_fill(section, fields, error);
    sandbox->style = (WorldStyle)style;
    return ok;
}

static unsigned packed(Colour colour) {
    const float channels[] = {colour.r, colour.g, colour.b};
    unsigned bits = 0;
    for (int i = 0; i < COUNT_OF(channels); i++)
        bits = bits << 8 | (unsigned)lround(255 * clamp(channels[i], 0, 1));
    return bits;
}

char *sandbox_scenario_text(const Sandbox *sandbox) {
    static const char *const styles[] = {"rocky", "rolling", "cratered"};
    return memory_format(
        "[scenario]\ntitle = Sandbox\nsandbox = yes\n"
        "briefing = Nothing here can hurt you. Fly straight for long enough and you will be back.\n"
        "[world]\nground = generated\n"
        "[generated]\nstyle = %s\nseed = %d\nradius_m = %.0f\nmean_m = %.0f\nrelief_m = %.0f\n"
        "gravity_m_s2 = %.4g\nground_colour = #%06x\nsky_colour = #%06x\n"
        "[craft]\nhover = on\n[start]\nagl = 150\n[rules]\ncontact = bounce\n",
        styles[sandbox->style], sandbox->seed, sandbox->radius_m, sandbox->mean_m, sandbox->relief_m,
        sandbox->gravity_m_s2, packed(sandbox->ground_colour), packed(sandbox->sky_colour));
}
