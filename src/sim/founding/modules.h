/* The terms of founding a base, and the modules that can be flown in to one, read from data/founding.ini and
 * then from the player's file of that name. docs/founding.md explains the keys. */
#pragma once

#include "sim/additions.h"
#include "sim/sites/sites.h"

enum { MODULE_MAX = 32, CONTROLLER_MAX = 16 };

typedef struct {
    char name[NAME_SIZE];
    char about[SENTENCE_SIZE];
    char remark[SENTENCE_SIZE]; /* the controller's, when it stands */
    double price, kg;
    double foundation_m[2]; /* in the pad's frame. Of the modules that share one, a base can have one. */
    int needs;              /* a module that must stand first, or NONE */
    /* What it gives; see Base and Pad. */
    bool lift, board, freighters;
    char trade[NAME_SIZE];
    double fuel_cut, spread_cut, premium, income;
} Module;

typedef struct {
    double price;
    int most;            /* bases of one pilot */
    double apart_m;      /* from any pad */
    double level_m;      /* the radius of the ground that is levelled */
    double steepest_rad; /* from the pad to the edge of that */
    double apron_m[2];
    double fuel_markup;
    char welcome[SENTENCE_SIZE];
} FoundingTerms;

typedef struct {
    FoundingTerms terms;
    Module items[MODULE_MAX];
    char controllers[CONTROLLER_MAX][NAME_SIZE];
    int count, controller_count;
} Modules;

/* `additions` is as for additions_read(). Release it with free(). */
Modules *modules_load(Additions *additions, Error *error);

static inline int modules_find(const Modules *modules, const char *name) { /* or NONE */
    return names_find(NAME_TABLE(modules->items, modules->count), name);
}
static inline bool base_has_module(const Base *base, int module) { return base->modules >> module & 1; }
