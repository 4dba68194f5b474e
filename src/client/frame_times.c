#include "client/frame_times.h"

#include "os/clock.h"

const char *frame_stage_name(FrameStage stage) {
    static const char *const NAMES[STAGE_COUNT] = {"simulate", "cast", "present", "models",
                                                   "panel",    "hud",  "swap"};
    return NAMES[stage];
}

FrameClocks frame_clocks_now(void) { return (FrameClocks){clock_now_s(), clock_thread_s()}; }

void frame_times_lap(FrameTimes *times, FrameStage stage, FrameClocks now) {
    times->stages[stage] =
        (FrameClocks){now.wall_s - times->lap_start.wall_s, now.busy_s - times->lap_start.busy_s};
    times->lap_start = now;
}

/* A card's driver waits for the screen where it likes. Mesa's sleeps in whichever call next needs a free
 * buffer, and some spin in the swap. Software GL waits only for its own threads, which is work. */
double frame_times_rest_s(const FrameTimes *times, bool software) {
    double rest_s = 0;
    for (FrameStage stage = 0; stage < STAGE_COUNT; stage++) {
        if (stage == STAGE_CAST || (stage == STAGE_SWAP && !software)) continue;
        rest_s += software ? times->stages[stage].wall_s : times->stages[stage].busy_s;
    }
    return rest_s;
}
