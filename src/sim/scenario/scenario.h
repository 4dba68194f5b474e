/* A scenario: body, ground, craft, start, rules and goal, read from an INI file. docs/scenarios.md has the
 * keys. */
#pragma once

#include "flight/state.h"
#include "sim/additions.h"
#include "sim/scenario/start.h"
#include "sim/sites/sites.h"
#include "terrain/build/worldgen.h"

#define SCENARIO_FOLDER "scenarios"

enum { SCENARIO_PADS = 6, PARAGRAPH_SIZE = 1024, PATH_SIZE = 1024 };

typedef enum {
    CATEGORY_LESSONS,
    CATEGORY_FLIGHTS,
    CATEGORY_APOLLO,
    CATEGORY_CHALLENGES,
    CATEGORY_MARS,
    CATEGORY_OWN,
    CATEGORY_HIDDEN, /* not for menus */
    CATEGORY_COUNT
} Category;

typedef enum {
    GROUND_MEASURED,  /* the body's built-in ground and packs */
    GROUND_SMOOTH,    /* a bare sphere */
    GROUND_HILLS,     /* random hills that repeat as the rules wrap, with one pad */
    GROUND_GENERATED, /* a world from a seed, which takes the body's place */
} GroundKind;

typedef enum { GOAL_NONE, GOAL_LAND, GOAL_PAD } GoalKind;

typedef struct {
    char name[NAME_SIZE];
    LatLon place;
    double diameter_m;
    PadKind kind;
} ScenarioPad;

typedef struct {
    char title[NAME_SIZE];
    char about[PARAGRAPH_SIZE];    /* for the menu */
    char briefing[PARAGRAPH_SIZE]; /* the first message */
    char callsign[NAME_SIZE];      /* if not "", a crew makes calls */
    Category category;
    bool arcade;  /* seen from the side, with the classic keys and a prompt that always has the focus; it
                     pauses only in flight */
    bool coached; /* coach_hint() speaks, and can fly a demonstration */
    bool coached_by_hand; /* it teaches the throttle, and no aid */
    bool sandbox;         /* `halt` and `gravity` work */

    Body body;
    bool body_given; /* if not, a --terrain pack may choose it */
    GroundKind ground;
    WorldRecipe generated; /* hills use its seed */
    CaveRecipe caves;
    char pack[PATH_SIZE]; /* laid over the ground; "" for none */
    double date_s;
    bool morning; /* the date moves on to the next morning at the start */
    bool fixed_sun;
    LatLon sun;

    Craft craft;
    Modes modes;
    Rules rules;

    Start start;
    char start_pad[NAME_SIZE]; /* if not "": parked on it, or `short_m` before it along the start's heading */
    double short_m;
    bool parked;

    SlungLoad load;  /* to be slung; it has no mass if there is none */
    Vec3 load_place; /* a direction; zero is beside the craft */

    ScenarioPad pads[SCENARIO_PADS + 1]; /* hills add one */
    int pad_count;
    GoalKind goal;
    double par_s;             /* if not 0, it is a timed run, and this is a good time */
    char goal_pad[NAME_SIZE]; /* the first target, whatever the goal; may be "" */
} Scenario;

/* What a scenario is made from. A save holds it, and so needs none of the player's files but a pack. */
typedef struct {
    char file[PATH_SIZE]; /* a shipped one's name, or a path. Other files are looked for beside it. */
    char *text;
    char *craft_text, *body_text; /* NULL where they are shipped ones */
    char pack[PATH_SIZE];         /* the whole path, or "" */
    Additions additions;
} ScenarioSource;

/* Reads a file, or the player's or a shipped scenario of that name. */
bool scenario_source_read(ScenarioSource *source, const char *name, Error *error);
void scenario_source_free(ScenarioSource *source);

/* Files that the text names are taken from the source or, if it lacks them, read and added to it. */
bool scenario_parse(Scenario *scenario, ScenarioSource *source, Error *error);

/* The body's bases, if the ground is its own, and the scenario's pads. Release them with free(). */
Sites *scenario_sites(const Scenario *scenario, Error *error);

bool scenario_is_lunar(const Scenario *scenario);
