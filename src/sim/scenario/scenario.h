/* A scenario: body, ground, craft, start, rules and goal, read from an INI file. docs/scenarios.md has the
 * keys. */
#pragma once

#include "sim/scenario/start.h"
#include "sim/sites/sites.h"
#include "terrain/build/worldgen.h"

enum { SCENARIO_PADS = 6, PARAGRAPH_SIZE = 1024, PATH_SIZE = 1024 };

#define GRAVITY_MIN 0.01 /* m/s2 */
#define GRAVITY_MAX 30.0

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
} ScenarioPad;

typedef struct {
    char title[NAME_SIZE];
    char about[PARAGRAPH_SIZE];    /* for the menu */
    char briefing[PARAGRAPH_SIZE]; /* the first message */
    Category category;
    bool arcade;  /* seen from the side, with the classic keys and a prompt that always has the focus; it
                     pauses only in flight */
    bool coached; /* coach_hint() speaks, and can fly a demonstration */
    bool sandbox; /* `halt` and `gravity` work */

    Body body;
    bool body_given; /* if not, a --terrain pack may choose it */
    GroundKind ground;
    WorldRecipe generated; /* hills use its seed */
    char pack[PATH_SIZE];  /* laid over the ground; "" for none */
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

    ScenarioPad pads[SCENARIO_PADS + 1]; /* hills add one */
    int pad_count;
    GoalKind goal;
    char goal_pad[NAME_SIZE]; /* the first target, whatever the goal; may be "" */
} Scenario;

/* `file` names it in errors, and other files are looked for beside it. */
bool scenario_parse(Scenario *scenario, const char *file, const char *text, Error *error);
/* The path of a file, or of the player's or a shipped scenario of that name, as a new string. */
char *scenario_find(const char *name, Error *error);
char *scenario_read(const char *path, Error *error); /* its text, as a new string */

/* The body's bases, if the ground is its own, and the scenario's pads. Release them with free(). */
Sites *scenario_sites(const Scenario *scenario, Error *error);

bool scenario_is_lunar(const Scenario *scenario);
const char *scenario_category_name(Category category);

typedef struct {
    char name[PATH_SIZE]; /* what to open */
    char title[NAME_SIZE];
    char about[PARAGRAPH_SIZE]; /* or why it cannot be read */
    Category category;
    bool broken, has_demo;
    int best_score; /* 0 if there is none */
} ScenarioEntry;

/* The shipped scenarios and those in the player's scenarios folder, in the order for a menu. Free the array.
 */
ScenarioEntry *scenario_list(int *count);

/* The scenario file that flies a generated world under forgiving rules, as a new string. */
char *sandbox_scenario_text(const WorldRecipe *recipe);
