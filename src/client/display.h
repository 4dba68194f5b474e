/* The window, and everything that draws a Play into it or sounds it. */
#pragma once

#include "client/frame_times.h"
#include "client/play.h"
#include "client/screenshot.h"
#include "math/isa.h"
#include "platform/window.h"
#include "view/cabin/view.h"
#include "view/resolution.h"
#include "view/scene.h"

struct Display {
    Window *window;
    Canvas *canvas;
    Scene *scene;
    Sound *sound;
    Pool *pool;
    Isa isa;
    Renderer *renderer; /* of the present game; made when first needed */

    Frame frame;
    Adaptation adaptation;
    uint32_t *enlarged; /* the frame with its pixels repeated */
    Picture picture;
    Picture rock;  /* the frame, with a cave's rock added */
    Picture floor; /* of a cave, for the landing camera; empty elsewhere */
    unsigned floor_turn;
    View view;
    View cast; /* the same, but from above the pad while the eye is in the depot, or in a cave */
    double exposure;
    double blurred_share; /* of the ground in the last cast, for want of tiles */
    Vec3 ready_sun;       /* as it stood when a cast was last complete */
    Cockpit cockpit;      /* the flat panel */
    CabinView cabin;
    FlightData flight_data;
    Resolution resolution;
    FrameTimes times;
    Screenshot screenshot;
    bool fullscreen, vsync; /* as last set */
    const Cockpit *shown;   /* the instruments of the last frame, if it had any */
    bool filming;           /* each frame waits for its tiles, and shows no keys */
    bool patient;           /* each frame waits for its rock */
    bool bare;              /* nothing is drawn over the world */
    bool complete;          /* drawing the same moment again would give the same picture */
};

typedef struct {
    int width, height, threads;
    Isa isa;
    bool scaled; /* by the desktop's scale */
} DisplayOptions;

Window *display_open_window(DisplayOptions options, Error *error);
/* Becomes the Play's display until it is closed, which must be before the Play and the window are. */
Display *display_open(Play *play, Window *window, DisplayOptions options, Error *error);
void display_close(Display *display, Play *play);
void display_forget_game(Display *display);

/* Charges the time since the last lap to a stage. */
void display_lap(Display *display, FrameStage stage);

/* Draws a frame of this size, without showing it. */
bool display_draw(Display *display, Play *play, int width, int height, double elapsed_s, Error *error);
void display_swap(Display *display); /* shows it */

/* The cabin, if the view is from it. */
bool overlay_draw_cabin(Display *display, Play *play, int width, int height, Error *error);
/* Everything flat: the panel, the head-up display, screens, notices and the prompt. */
void overlay_draw(Display *display, Play *play);
