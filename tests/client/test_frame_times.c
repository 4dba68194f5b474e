/* Automatic resolution on a model of a graphics card's swap chain. */
#include <math.h>

#include "client/frame_times.h"
#include "support/check.h"
#include "view/resolution.h"

#define REFRESH_S (1.0 / 60)
#define STAGE_WORK_S 0.0004
#define PACE_S (REFRESH_S - 0.0005)

typedef struct {
    int back_buffers;    /* 1 for double buffering */
    FrameStage waits_in; /* where the driver blocks until one is free */
    bool spins;          /* rather than sleeps */
} Driver;

typedef struct {
    Driver driver;
    FrameClocks now;
    double shown_s[3]; /* when the latest frames reach the screen, latest first */
    Resolution resolution;
} Machine;

static void run_frame(Machine *machine, double full_cast_s) {
    FrameClocks *now = &machine->now;
    const double began_s = now->wall_s, divisor = resolution_divisor(&machine->resolution);
    FrameTimes times = {.lap_start = *now};
    for (FrameStage stage = 0; stage < STAGE_COUNT; stage++) {
        const double work_s = stage == STAGE_CAST ? full_cast_s / (divisor * divisor) : STAGE_WORK_S;
        /* A buffer is free once the frame after the one that it held is on the screen. */
        const double free_s = machine->shown_s[machine->driver.back_buffers - 1];
        const double wait_s = stage == machine->driver.waits_in ? fmax(free_s - now->wall_s, 0) : 0;
        now->wall_s += work_s + wait_s;
        now->busy_s += work_s + (machine->driver.spins ? wait_s : 0);
        frame_times_lap(&times, stage, *now);
    }
    machine->shown_s[2] = machine->shown_s[1];
    machine->shown_s[1] = machine->shown_s[0];
    machine->shown_s[0] = fmax(ceil(now->wall_s / REFRESH_S) * REFRESH_S, machine->shown_s[1] + REFRESH_S);
    resolution_note(&machine->resolution, times.stages[STAGE_CAST].wall_s, frame_times_rest_s(&times, false),
                    (ResolutionLimits){REFRESH_S, 1920, false});
    now->wall_s = fmax(now->wall_s, began_s + PACE_S);
}

/* Returns the frames a second once it has settled. */
static double run_scene(Machine *machine, double full_cast_s) {
    enum { FRAMES = 600 };
    for (int frame = 0; frame < FRAMES; frame++) run_frame(machine, full_cast_s);
    const double start_s = machine->shown_s[0];
    for (int frame = 0; frame < FRAMES; frame++) run_frame(machine, full_cast_s);
    return FRAMES / (machine->shown_s[0] - start_s);
}

static void check_recovers(Driver driver) {
    for (int cast_ms = 2; cast_ms <= 11; cast_ms += 3) {
        Machine machine = {driver};
        assert_near(run_scene(&machine, 0.045), 60, 0.01);
        assert_between(resolution_divisor(&machine.resolution), 1.7, 2);
        assert_near(run_scene(&machine, cast_ms / 1000.0), 60, 0.01);
        assert_near(resolution_divisor(&machine.resolution), 1, 0);
    }
}

TEST(full_resolution_returns_wherever_the_driver_waits_for_the_screen) {
    for (int back_buffers = 1; back_buffers <= 3; back_buffers++) {
        for (FrameStage stage = STAGE_PRESENT; stage < STAGE_COUNT; stage++)
            check_recovers((Driver){back_buffers, stage});
        check_recovers((Driver){back_buffers, STAGE_SWAP, .spins = true});
    }
}

TEST(waiting_for_software_gl_is_work) {
    FrameTimes times = {0};
    frame_times_lap(&times, STAGE_CAST, (FrameClocks){0.005, 0.005});
    frame_times_lap(&times, STAGE_MODELS, (FrameClocks){0.008, 0.006});
    frame_times_lap(&times, STAGE_SWAP, (FrameClocks){0.012, 0.006});
    assert_near(frame_times_rest_s(&times, true), 0.007, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_resolution_returns_wherever_the_driver_waits_for_the_screen),
        cmocka_unit_test(waiting_for_software_gl_is_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
