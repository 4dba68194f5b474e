/* The state of the game as the player has it, apart from GL and the window: the session, settings, keys,
 * prompt, camera and open screens. lifecycle.h opens it, events.h moves it on, and display.h draws it. */
#pragma once

#include "audio/sound.h"
#include "client/key_names.h"
#include "client/online/state.h"
#include "client/prompt.h"
#include "client/screens/stack.h"
#include "client/settings_saver.h"
#include "platform/devices.h"
#include "session/session.h"
#include "view/hud/notices.h"

#define FIRST_SCENARIO "hop"
#define FIRST_CAREER "Pilot"
#define RESULT_DELAY_S 2.5 /* to watch the dust settle */

typedef struct Display Display;

typedef enum { DEBUG_OFF, DEBUG_CRAFT, DEBUG_SHAPES, DEBUG_TILES, DEBUG_NORMALS, DEBUG_COUNT } DebugView;

/* A game to change to, with its own copy of the one name that it needs. */
typedef enum {
    OPEN_NOTHING,
    OPEN_SCENARIO,
    OPEN_DEMO,
    OPEN_PLACE,
    OPEN_CAREER,
    OPEN_CAREER_AFRESH, /* the present one, on the ground that is installed now */
    OPEN_SAVE,
    OPEN_REPLAY,
    OPEN_SANDBOX,
    OPEN_TITLE, /* over the latest solo career */
    OPEN_MOON   /* free flight, with its list of places open */
} OpenKind;
typedef struct {
    OpenKind kind;
    char name[PATH_SIZE];
} GameRequest;

typedef struct {
    double level;
    bool shift;
} CameraKey;

typedef struct {
    Session *session;
    Display *display;
    void (*game_closing)(Display *display); /* NULL without a window */
    Devices *devices;                       /* NULL if they are not open */
    bool devices_tried;
    Settings settings;
    SettingsSaver settings_saver;
    Bindings bindings, saved_bindings;
    Prompt prompt;
    Notices notices;
    Screens screens;
    Online online;
    GameRequest request;         /* waits for a frame that says so */
    char left_career[NAME_SIZE]; /* the one that was left for the replay on show, or "" */
    DebugView debug;

    /* These belong to the present game. */
    Snapshot *snapshot; /* all that is drawn and heard comes from it */
    Features features;
    Ground *ground; /* for maps: their scattered points would crowd out what the snapshot's remembers */
    double down_s;  /* when it last landed or crashed */
    unsigned cues[CUE_COUNT];
    bool attached; /* they have been set up for it */
    bool result_due;

    CameraController camera;
    CameraKey camera_keys[KEY_COUNT]; /* those that are moving it */
    CameraMode flying_camera;         /* to return to from the photo camera */
    bool just_pressed[KEY_COUNT];     /* since time last moved on */
    double wheel_notches;             /* turned, and not yet a whole one */
    bool closed_levers[KEY_COUNT];    /* those that have been at 0, and so may open the throttle */
    bool dragging, aiming;
    DeviceKind device; /* the last one used, whose keys the hints name */

    Rect bounds;  /* of the window, in canvas units */
    double scale; /* pixels per unit */
    Point pointer;
    double clock_s;  /* wall-clock time; the loop moves it on */
    double typing_s; /* the same without slow frames, for the prompt */

    unsigned sounds; /* Clip bits to play */
    int map_zoom_steps;
    bool defaults_only; /* settings are not saved */
    bool unfocused;     /* the window has lost the focus */
    bool changed;       /* a still picture needs drawing again */
    bool new_game;      /* since sound was last played */
    bool screenshot_due, quitting;
} Play;

static inline const Vehicle *play_vehicle(const Play *play) { return &play->snapshot->vehicle; }
static inline bool play_is_arcade(const Play *play) { return play_vehicle(play)->world->scenario.arcade; }
/* How the last touchdown went, in a sentence. */
Phrase play_verdict(const Play *play);
KeyNames play_key_names(const Play *play);
/* Time stands still: it is paused or unfocused, or a screen or the photo camera holds it. */
bool play_is_still(const Play *play);

/* The craft has crashed, and the wreck stays in view until the player asks for the debrief. */
bool play_awaits_debrief(const Play *play);
/* The view is from the pilot's seat. */
bool play_in_cockpit(const Play *play);

void play_resize(Play *play, int width_px, int height_px);
/* The part of the window that shows the world. */
Rect play_view_area(const Play *play);
/* The height, at the bottom of that, that the figures or a replay's timeline take. */
double play_footer(const Play *play);
/* Where a replay's timeline is. */
Rect play_timeline(const Play *play);

/* Renews the snapshot. */
void play_refresh(Play *play);
/* Gives the session a command, and renews the snapshot. */
bool play_run(Play *play, Command command);
void play_request(Play *play, OpenKind kind, const char *name);
void play_request_replay(Play *play); /* the last flight */
void play_release_keys(Play *play);
/* The player has lost hold of the controls: releases every key, closes the throttle and pauses. */
void play_let_go(Play *play);
void play_save_settings(Play *play);
void play_report(Play *play, const Error *error);
