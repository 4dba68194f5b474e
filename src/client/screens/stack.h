/* Which screens are open over the view, and what they remember. screens.h runs them. */
#pragma once

#include "client/downloads.h"
#include "session/language/bindings.h"
#include "sim/career/fleet.h"
#include "sim/save/saves.h"
#include "sim/scenario/list.h"
#include "sim/scenario/sandbox.h"
#include "terrain/products.h"
#include "view/scene/camera_controller.h"
#include "view/ui/globe.h"

typedef enum {
    SCREEN_TITLE,
    SCREEN_PAUSE,
    SCREEN_RESULT,
    SCREEN_SETTINGS,
    SCREEN_KEYS,
    SCREEN_CONTROLLERS,
    SCREEN_HELP,
    SCREEN_CAREERS,
    SCREEN_SAVES,
    SCREEN_LESSONS,
    SCREEN_SCENARIOS,
    SCREEN_PLACES,
    SCREEN_SANDBOX,
    SCREEN_TERRAIN,
    SCREEN_OFFER,
    SCREEN_MAP,
    SCREEN_DEPOT,
    SCREEN_JOBS,
    SCREEN_MARKET,
    SCREEN_HANGAR,
    SCREEN_UPGRADES,
    SCREEN_PAINTS,
    SCREEN_FUEL,
    SCREEN_HOLD,
    SCREEN_LOGBOOK,
    SCREEN_FOUND,
    SCREEN_MODULES,
    SCREEN_HOST,
    SCREEN_JOIN,
    SCREEN_SERVER,
    SCREEN_JOINING,
    SCREEN_SHARED,
    SCREEN_PILOTS,
    SCREEN_PILOT,
    SCREEN_CHAT,
    SCREEN_CONTRACTS,
    SCREEN_BOARDS,
    SCREEN_COUNT
} ScreenId;

typedef struct {
    char name[NAME_SIZE];
    Phrase figure;             /* its resolution */
    char about[SENTENCE_SIZE]; /* or why it cannot be read */
    bool visitable;            /* it is a readable pack of the Moon */
    SheetInfo sheet;           /* its main one, if so */
} InstalledPack;

/* What the offer screen asks. */
typedef struct {
    GroundDownload place;     /* with an empty circle, it offers the whole Moon */
    char scenario[PATH_SIZE]; /* opens after either answer; or empty */
} GroundOffer;

typedef enum { OFFER_UNDECIDED, OFFER_SHOWN, OFFER_OVER } OfferState;

/* What the terrain screen lists. A download goes on after the screen is closed. */
typedef struct {
    InstalledPack *packs;
    int pack_count;
    Products products;
    Downloads downloads;
    bool in_use; /* the games of this run use the installed packs */
    GroundOffer offer;
    OfferState whole_moon;
    bool ground_is_old, site_considered; /* of the present game */
} TerrainList;

/* The wait for a key to bind. */
typedef struct {
    Command command;                          /* what it is for, or ACTION_NONE */
    bool shifted;                             /* shift is down, and nothing else has been pressed */
    double levers[KEY_COUNT - KEY_JOYSTICKS]; /* the joysticks' levels when it began */
} Capture;

typedef struct {
    ScreenId id;
    MenuState menu;
    bool entered; /* it has read what it lists */
} OpenScreen;

typedef struct {
    OpenScreen stack[SCREEN_COUNT];
    int depth;
    bool changed; /* since this was last cleared */

    LineEdit field;
    Globe globe;
    CameraController title_camera;
    double title_turning_s; /* it stops a while after the last key, to let the machine idle */
    int confirming;         /* the row that has been pressed once and asks again, plus 1 */
    Capture capture;
    Showcase showcase;
    ScenarioEntry *scenarios;
    SaveEntry *saves;
    int scenario_count, save_count;
    TerrainList terrain;
    WorldRecipe sandbox;
    CaveRecipe sandbox_caves;
    Picture preview;
    bool previewed;
} Screens;

void screens_destroy(Screens *screens);
/* Frees what GL holds of the game's ground. */
void screens_forget_game(Screens *screens);

/* One that is open already comes back to the top. */
void screens_push(Screens *screens, ScreenId id);
/* Closes it, if it is open, and all above it. */
void screens_close(Screens *screens, ScreenId id);
void screens_close_all(Screens *screens);

bool screens_has(const Screens *screens, ScreenId id);
static inline ScreenId screens_top(const Screens *screens) { return screens->stack[screens->depth - 1].id; }
/* All do but the result, behind which the wreck burns on. */
static inline bool screens_hold_time(const Screens *screens) {
    return screens->depth && screens_top(screens) != SCREEN_RESULT;
}
static inline bool screens_capturing(const Screens *screens) {
    return screens->capture.command.action != ACTION_NONE;
}
/* The event is text for a field or a key being bound, and so no hotkey. */
bool screens_take_all_keys(const Screens *screens, const InputEvent *event);
