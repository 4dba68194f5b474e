/* The window, and everything that draws a Play into it or sounds it. */
#pragma once

#include "client/play.h"
#include "math/isa.h"
#include "platform/window.h"
#include "view/cockpit/cockpit.h"
#include "view/resolution.h"
#include "view/scene.h"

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
    double stage_s[STAGE_COUNT]; /* of the latest frame */
    double lap_start_s;
    bool exact;                      /* wait for GL after each stage, or its work is charged to a later one */
    double interval_s[TIMED_FRAMES]; /* between the latest frames, as a ring */
    int frames;
} FrameTimes;

struct Display {
    Window *window;
    Canvas *canvas;
    Scene *scene;
    Sound *sound;
    Pool *pool;
    Isa isa;
    Renderer *renderer; /* of the present game; made when first needed */

    Frame frame;
    uint32_t *enlarged; /* the frame with its pixels repeated */
    Picture picture;
    View view;
    Cockpit cockpit;
    FlightData flight_data;
    Resolution resolution;
    FrameTimes times;
    double refresh_hz;
    bool fullscreen, vsync; /* as last set */
    bool panel_shown;       /* in the last frame */
    bool complete;          /* drawing the same moment again would give the same picture */
};

typedef struct {
    int width, height, threads;
    Isa isa;
    bool scaled; /* by the desktop's scale */
} DisplayOptions;

/* Becomes the Play's display until it is closed, which must be before the Play is. */
Display *display_open(Play *play, DisplayOptions options, Error *error);
void display_close(Display *display, Play *play);
void display_forget_game(Display *display);

const char *display_stage_name(FrameStage stage);
/* Charges the time since the last lap to a stage. */
void display_lap(Display *display, FrameStage stage);

/* Draws a frame of this size, without showing it. */
bool display_draw(Display *display, Play *play, int width, int height, double elapsed_s, Error *error);
/* Saves what has just been drawn. */
bool display_save(const char *path, int width, int height, Error *error);

/* Everything flat: the panel, the head-up display, screens, notices and the prompt. */
void overlay_draw(Display *display, Play *play);
