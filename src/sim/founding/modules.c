#include "sim/founding/modules.h"

#include <stdio.h>
#include <stdlib.h>

#define AMOUNT .min = 0, .max = 1e9
#define SHARE .min = 0, .max = 10
#define POINT .count = 2, .min = -400, .max = 400

static bool parse_controller(const char *value, void *context, Error *error) {
    Modules *modules = context;
    if (modules->controller_count == CONTROLLER_MAX) return error_set(error, "more than %d", CONTROLLER_MAX);
    snprintf(modules->controllers[modules->controller_count++], NAME_SIZE, "%s", value);
    return true;
}

/* The player's may give only some of them. */
static bool read_terms(const IniSection *section, void *context, Error *error) {
    Modules *modules = context;
    FoundingTerms *terms = &modules->terms;
    const bool first = !modules->controller_count;
    const Field fields[] = {
        {"price", .required = first, .number = &terms->price, AMOUNT},
        {"most", .required = first, .integer = &terms->most, .min = 0, .max = FOUNDED_MAX},
        {"apart_m", .required = first, .number = &terms->apart_m, .min = 2000, .max = 1e6},
        {"level_m", .required = first, .number = &terms->level_m, .min = 80, .max = 400},
        {"steepest_deg", .required = first, .number = &terms->steepest_rad, .degrees = true, .max = 45},
        {"apron", .required = first, .number = terms->apron_m, POINT},
        {"fuel_markup", .required = first, .number = &terms->fuel_markup, SHARE},
        {"welcome", .required = first, FIELD_TEXT(terms->welcome)},
        {"controller", .required = first, .repeats = true, .parse = parse_controller, .target = modules},
        {0}};
    return ini_fill(section, fields, error);
}

static bool read_module(const IniSection *section, void *context, Error *error) {
    Modules *modules = context;
    int index = modules_find(modules, section->label);
    if (!*section->label) return ini_refuse(section, NULL, error, "needs a name");
    if (index == NONE && modules->count == MODULE_MAX)
        return ini_refuse(section, NULL, error, "more than %d modules", MODULE_MAX);
    if (index == NONE) index = modules->count++;
    Module *module = &modules->items[index];
    *module = (Module){0};
    snprintf(module->name, sizeof module->name, "%s", section->label);
    char needs[NAME_SIZE] = "";
    const Field fields[] = {{"about", .required = true, .repeats = true, FIELD_TEXT(module->about)},
                            {"remark", .repeats = true, FIELD_TEXT(module->remark)},
                            {"price", .required = true, .number = &module->price, AMOUNT},
                            {"kg", .required = true, .number = &module->kg, .min = 100, .max = 1e5},
                            {"foundation", .required = true, .number = module->foundation_m, POINT},
                            {"needs", FIELD_TEXT(needs)},
                            {"lift", .flag = &module->lift},
                            {"board", .flag = &module->board},
                            {"freighters", .flag = &module->freighters},
                            {"trade", FIELD_TEXT(module->trade)},
                            {"fuel_cut", .number = &module->fuel_cut, SHARE},
                            {"spread_cut", .number = &module->spread_cut, .min = 0, .max = 1},
                            {"premium", .number = &module->premium, SHARE},
                            {"income", .number = &module->income, AMOUNT},
                            {0}};
    if (!ini_fill(section, fields, error)) return false;
    module->needs = names_find(NAME_TABLE(modules->items, index), needs);
    return module->needs != NONE || !*needs ||
           ini_refuse(section, "needs", error, "no module above is called '%s'", needs);
}

Modules *modules_load(Additions *additions, Error *error) {
    static const IniRule rules[] = {{"terms", .required = true, .read = read_terms},
                                    {"module", .repeats = true, .read = read_module},
                                    {0}};
    Modules *modules = NEW(Modules, 1);
    if (additions_read(additions, "founding.ini", rules, modules, error)) return modules;
    free(modules);
    return NULL;
}
