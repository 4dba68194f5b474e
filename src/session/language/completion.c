#include "session/language/completion.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "flight/failure.h"
#include "os/memory.h"
#include "sim/scenario/list.h"

typedef struct {
    const char *typed;
    Completions *completions;
} Search;

static void offer(Search search, const char *action, const char *argument) {
    Completions *completions = search.completions;
    char line[COMMAND_LINE_SIZE];
    snprintf(line, sizeof line, "%s%s%.400s", action, argument ? " " : "", argument ? argument : "");
    if (strncasecmp(line, search.typed, strlen(search.typed)) != 0) return;
    if (!completions->count) memcpy(completions->common, line, sizeof line);
    size_t shared = 0;
    while (line[shared] &&
           tolower((unsigned char)line[shared]) == tolower((unsigned char)completions->common[shared]))
        shared++;
    completions->common[shared] = '\0';
    if (completions->count < COMPLETION_MAX)
        memcpy(completions->lines[completions->count++], line, sizeof line);
}

static void offer_scenarios(Search search, const char *action) {
    int count;
    SCOPED ScenarioEntry *entries = scenario_list(&count);
    for (int i = 0; i < count; i++) offer(search, action, entries[i].name);
}

static void offer_arguments(Search search, const Vehicle *vehicle, ActionId id) {
    const char *action = ACTIONS[id].name;
    const Economy *economy = vehicle->career ? vehicle->career->economy : NULL;
    switch (ACTIONS[id].takes) {
    case TAKES_BOOSTER:
        for (Booster i = 0; i < BOOSTER_COUNT; i++) offer(search, action, ACTIONS[booster_action(i)].name);
        break;
    case TAKES_PAD:
        for (int i = 0; i < vehicle->world->sites->pad_count; i++)
            offer(search, action, vehicle->world->sites->pads[i].name);
        break;
    case TAKES_GOODS:
        for (int i = 0; economy && i < economy->good_count; i++)
            offer(search, action, economy->goods[i].name);
        break;
    case TAKES_UPGRADE:
        for (int i = 0; economy && i < economy->upgrade_count; i++)
            offer(search, action, economy->upgrades[i].name);
        break;
    case TAKES_CRAFT:
        for (int i = 0; economy && i < economy->craft_count; i++)
            offer(search, action, economy->craft[i].name);
        break;
    case TAKES_PAINT:
        for (int i = 0; economy && i < economy->paint_count; i++)
            offer(search, action, economy->paints[i].name);
        break;
    default:
        if (id == ACTION_SCENARIO) offer_scenarios(search, action);
        for (FailureKind kind = FAILURE_ENGINE; id == ACTION_FAIL && kind < FAILURE_KINDS; kind++)
            offer(search, action, failure_name(kind));
    }
}

void command_complete(const Vehicle *vehicle, const char *typed, Completions *completions) {
    const Search search = {typed + strspn(typed, "/ "), completions};
    completions->count = 0;
    snprintf(completions->common, sizeof completions->common, "%s", search.typed);
    for (ActionId id = ACTION_ACCELERATE; id < ACTION_COUNT; id++) {
        const Action *action = &ACTIONS[id];
        if (action->group == GROUP_CAREER && !vehicle->career) continue;
        const size_t length = strlen(action->name);
        if (!strncasecmp(search.typed, action->name, length) && search.typed[length] == ' ')
            offer_arguments(search, vehicle, id);
        else
            offer(search, action->name, action->usage ? "" : NULL);
    }
}
