/* The action table: everything that a key, the mouse, a gamepad, the prompt, a barcode or a script can do,
 * with the words that the help shows. */
#pragma once

#include <stdbool.h>

#define WARP_MIN 0.125
#define WARP_MAX 1000.0

typedef struct {
    double wanted, actual; /* the actual warp is lower near the ground */
} Warp;

// clang-format off
typedef enum {
    ACTION_NONE, /* a blank line, or a key that is not bound */
    /* GROUP_BOOSTERS, in the order of Booster */
    ACTION_ACCELERATE, ACTION_SINK, ACTION_FORWARD, ACTION_BACK, ACTION_SLIDE_LEFT, ACTION_SLIDE_RIGHT,
    ACTION_ROTATE_LEFT, ACTION_ROTATE_RIGHT, ACTION_PITCH_UP, ACTION_PITCH_DOWN, ACTION_ROLL_LEFT, ACTION_ROLL_RIGHT,
    ACTION_OPEN_THROTTLE, ACTION_CLOSE_THROTTLE,
    /* GROUP_FLYING */
    ACTION_HOLD, ACTION_RELEASE, ACTION_RELEASE_ALL, ACTION_GEAR, ACTION_GEAR_UP, ACTION_GEAR_DOWN, ACTION_MANUAL,
    ACTION_THROTTLE, ACTION_THROTTLE_UP, ACTION_THROTTLE_DOWN,
    ACTION_HOVER, ACTION_KILL_DRIFT, ACTION_AIM, ACTION_AIM_OFF, ACTION_PARACHUTE, ACTION_TARGET, ACTION_TURN,
    ACTION_HOOK, ACTION_RELEASE_LOAD, ACTION_CUT, ACTION_WINCH, ACTION_WINCH_OR_COLLECT, ACTION_WINCH_OR_MANUAL, ACTION_FAIL,
    ACTION_AUTOPILOT_LAND, ACTION_AUTOPILOT_TO, ACTION_AUTOPILOT_CRUISE, ACTION_AUTOPILOT_APPROACH,
    ACTION_AUTOPILOT_GO, ACTION_AUTOPILOT_OFF, ACTION_PAUSE,
    ACTION_RESTART, ACTION_EXPLODE, ACTION_PLACE, ACTION_HALT, ACTION_GRAVITY,
    /* GROUP_CAREER */
    ACTION_JOBS, ACTION_ACCEPT, ACTION_LOAD, ACTION_UNLOAD, ACTION_CARGO, ACTION_MARKET, ACTION_BUY, ACTION_SELL,
    ACTION_LAUNCH, ACTION_DEPOT, ACTION_SLEEP, ACTION_JETTISON, ACTION_COLLECT,
    ACTION_LOGBOOK, ACTION_ABANDON, ACTION_FOUND, ACTION_BUILD,
    /* GROUP_CAREER, for fleet/commands.h */
    ACTION_HANGAR, ACTION_BUY_CRAFT, ACTION_CRAFT, ACTION_UPGRADES, ACTION_UPGRADE, ACTION_PAINTS, ACTION_PAINT,
    ACTION_REPAIR, ACTION_FUEL, ACTION_FUEL_FULL, ACTION_FUEL_AUTO,
    /* GROUP_SESSION */
    ACTION_WAIT, ACTION_WAIT_UNTIL_DOWN, ACTION_WAIT_FOR_AUTOPILOT, ACTION_WARP, ACTION_WARP_FASTER,
    ACTION_WARP_SLOWER, ACTION_STATUS, ACTION_RETRY, ACTION_DEMO, ACTION_SCENARIO, ACTION_CAREER, ACTION_SAVE, ACTION_RESUME,
    /* GROUP_SERVER */
    ACTION_SAY, ACTION_PILOTS, ACTION_LARGE_CONTRACTS, ACTION_BOARDS, ACTION_WATCH, ACTION_REJOIN,
    ACTION_REMOVE, ACTION_BAN, ACTION_UNBAN,
    /* GROUP_VIEW */
    ACTION_MENU, ACTION_HELP, ACTION_MAP, ACTION_PROMPT, ACTION_CAMERA, ACTION_CAMERA_IN, ACTION_CAMERA_OUT,
    ACTION_LOOK_LEFT, ACTION_LOOK_RIGHT, ACTION_LOOK_UP, ACTION_LOOK_DOWN, ACTION_PHOTO, ACTION_SCREENSHOT,
    ACTION_ZOOM_IN, ACTION_ZOOM_OUT, ACTION_PANEL, ACTION_MOUSE_FLIGHT, ACTION_FULLSCREEN, ACTION_DEBUG,
    ACTION_FRAME_TIME, ACTION_PIXEL_DOUBLING, ACTION_FOG, ACTION_INTERPOLATION, ACTION_DRAW_DISTANCE, ACTION_QUIT,
    ACTION_COUNT
} ActionId;
// clang-format on

typedef enum {
    GROUP_NONE,
    GROUP_BOOSTERS, /* typed, each is a pulse; after `hold`, it is steady */
    GROUP_FLYING,
    GROUP_CAREER,
    GROUP_SESSION, /* these are no part of a flight, and are not recorded */
    GROUP_SERVER,  /* nor are these, which are for a shared Moon */
    GROUP_VIEW,    /* the session passes these to the window */
    GROUP_COUNT
} ActionGroup;

typedef enum {
    TAKES_NOTHING,
    TAKES_NUMBER,    /* within min..max */
    TAKES_INTEGER,   /* within min..max */
    TAKES_SWITCH,    /* on or off */
    TAKES_BOOSTER,   /* and for `hold`, a level */
    TAKES_ANGLES,    /* heading and pitch */
    TAKES_PLACEMENT, /* KEY=VALUE... */
    TAKES_GOODS,     /* a mass, which may be left out, and a good; this and the rest end in a name */
    TAKES_PAD,
    TAKES_UPGRADE,
    TAKES_CRAFT,
    TAKES_PAINT,
    TAKES_NAME,
} ActionTakes;

typedef struct {
    const char *name; /* lower case, with one space between words */
    const char *help;
    ActionGroup group;
    ActionTakes takes;
    const char *usage; /* what follows the name, or NULL; it is in brackets if it may be left out */
    double min, max;
} Action;

extern const Action ACTIONS[ACTION_COUNT];

const char *action_group_name(ActionGroup group);
