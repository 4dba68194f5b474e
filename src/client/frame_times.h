/* How long each stage of a frame took, and how much of that was work. No GL. */
#pragma once

#include <stdbool.h>

typedef enum {
    STAGE_SIMULATE,
    STAGE_CAST,
    STAGE_PRESENT,
    STAGE_MODELS,
    STAGE_PANEL,
    STAGE_HUD,
    STAGE_SWAP,
    STAGE_COUNT
} FrameStage;

enum { TIMED_FRAMES = 120 };

typedef struct {
    double wall_s;
    double busy_s; /* the drawing thread's processor time, which stands still while it waits */
} FrameClocks;

typedef struct {
    FrameClocks stages[STAGE_COUNT]; /* of the latest frame */
    FrameClocks lap_start;
    bool exact;                      /* wait for GL after each stage, or its work is charged to a later one */
    double interval_s[TIMED_FRAMES]; /* between the latest frames, as a ring */
    int frames;
} FrameTimes;

const char *frame_stage_name(FrameStage stage);
FrameClocks frame_clocks_now(void);

/* Charges the time since the last lap to a stage. */
void frame_times_lap(FrameTimes *times, FrameStage stage, FrameClocks now);
/* The latest frame's work, apart from the cast. `software` says that GL runs on the processor. */
double frame_times_rest_s(const FrameTimes *times, bool software);
