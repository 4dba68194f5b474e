/* The game as the player has it, apart from GL and the window: the session, settings, keys, prompt, camera
 * and open screens. Events and time go in; display.h draws what results. */
#pragma once

#include "audio/sound.h"
#include "client/prompt.h"
#include "client/screens/screens.h"
#include "client/settings.h"
#include "session/session.h"
#include "view/hud/notices.h"
#include "view/scene/camera_controller.h"
#include "view/ui/key_names.h"

#define OPENING_SCENARIO "hop"

typedef struct Display Display;

typedef enum { DEBUG_OFF, DEBUG_CRAFT, DEBUG_SHAPES, DEBUG_TILES, DEBUG_NORMALS, DEBUG_COUNT } DebugView;

/* A game to change to, with its own copy of the one name that it needs. */
typedef enum {
    OPEN_NOTHING,
    OPEN_SCENARIO,
    OPEN_DEMO,
    OPEN_PLACE,
    OPEN_CAREER,
    OPEN_SAVE,
    OPEN_REPLAY,
    OPEN_SANDBOX,
    OPEN_MOON /* free flight, with its list of places open */
} OpenKind;
typedef struct {
    OpenKind kind;
    char name[PATH_SIZE];
} Opening;

struct Play {
    Session *session;
    Display *display; /* NULL without a window */
    Settings settings;
    Bindings bindings;
    Prompt prompt;
    Notices notices;
    Screens screens;
    Opening opening; /* waits for a frame that says so */
    DebugView debug;

    /* These belong to the present game. */
    Snapshot *snapshot; /* all that is drawn and heard comes from it */
    Features features;
    Ground *ground; /* for maps: their scattered points would crowd out what the physics remembers */
    double down_s;  /* when it last landed or crashed */
    unsigned cues[CUE_COUNT];
    bool adopted; /* they have been set up for it */
    bool result_due;

    CameraController camera;
    double camera_keys[KEY_COUNT]; /* the levels of those that fly the photo camera */
    CameraMode flying_camera;      /* to return to from that */
    bool just_pressed[KEY_COUNT];  /* since time last moved on */
    bool dragging, aiming, gamepad;

    Rect bounds;  /* of the window, in canvas units */
    double scale; /* pixels per unit */
    Point pointer;
    double clock_s;  /* wall-clock time; the loop moves it on */
    double typing_s; /* the same without slow frames, for the prompt */

    unsigned sounds; /* SoundCue bits to play */
    int map_zoom_steps;
    bool forgetful;  /* settings are not saved */
    bool unattended; /* the window has lost the focus */
    bool changed;    /* a still picture needs drawing again */
    bool new_game;   /* since sound was last played */
    bool screenshot_due, quitting;
};

/* `start` may be NULL: the title screen then opens over the latest career. A forgetful one starts from the
 * default settings and keys, and saves none. */
Play *play_open(const SessionOptions *options, const GameStart *start, bool forgetful, Error *error);
bool play_close(Play *play, Error *error);

static inline const Vehicle *play_vehicle(const Play *play) { return &play->snapshot->vehicle; }
KeyNames play_key_names(const Play *play);
/* Time stands still: it is paused or unattended, or a screen or the photo camera holds it. */
bool play_is_still(const Play *play);

void play_resize(Play *play, int width_px, int height_px);
void play_handle(Play *play, const InputEvent *event);
void play_advance(Play *play, double elapsed_s);

/* For screens and actions. */
bool play_run(Play *play, Command command);
void play_ask_to_open(Play *play, OpenKind kind, const char *name);
void play_ask_to_replay(Play *play); /* the last flight */
/* Changes to the game that was asked for, which may take a second. */
void play_open_asked(Play *play);
/* Follows up whatever the session has just done. */
void play_catch_up(Play *play);
/* Only renews the snapshot. */
void play_refresh(Play *play);
void play_release_keys(Play *play);
void play_save_settings(Play *play);
void play_view_action(Play *play, ActionId action);
/* Mouse flight and the photo camera's keys. `view` is where the picture is. */
void play_steer(Play *play, Rect view, double elapsed_s);
/* Where a replay's timeline is. */
Rect play_timeline(const Play *play);
/* The part of the window that shows the world. */
Rect play_view_area(const Play *play);
/* Differs from one second to the next, for random hills. */
int play_fresh_seed(void);
