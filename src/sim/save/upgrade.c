/* Version 1 stored enums and flags by number, and some records as lists. The words here are in the order of
 * those numbers and lists, for good: they must not follow the enums. */
#include "sim/save/upgrade.h"

#include <string.h>

#include "base/document.h"
#include "base/field.h"
#include "os/memory.h"

#define BOOSTERS                                                                                             \
    "lift|sink|forward|back|slide_left|slide_right|rotate_left|rotate_right|pitch_up|pitch_down|roll_left|"  \
    "roll_right"
#define FLAGS                                                                                                \
    "pilot.modes.manual|pilot.modes.hover|pilot.modes.kill_drift|autopilot.burning|touching|parked|"         \
    "settling|touchdown.by_autopilot|jump"
#define FRAME                                                                                                \
    "tick|jump|status|parachute|target|time|x|y|z|vx|vy|vz|qw|qx|qy|qz|main|side|fore|turn_x|turn_y|turn_z|" \
    "fuel|cargo"

static const char *const WORDS[][2] = {
    {"status", "flying|landed|crashed"},
    {"parachute", "stowed|open|gone"},
    {"back", "idle|braking|reversing"},
    {"autopilot.task", "off|land|to|cruise"},
    {"autopilot.phase", "orbit|deorbit|fall|boost|coast|approach"},
    {"touchdown.outcome", "none|landed|too_fast|touched|hull|structure|exploded"},
    {"kind", "freight|contract|owned"},
    {"ending", "landed|rescued|crashed"},
    {"lift", "up|lowering|down|raising"},
    {"pilot.held", BOOSTERS},
    {"pilot.pulse_ticks", BOOSTERS},
    {"thrust", "main|side|fore|turn_x|turn_y|turn_z"},
    {"touchdown.criteria", "altitude|slope|tilt|drift|descent"},
};

/* Turns a list into an object with these keys. */
static void name_items(cJSON *list, const char *words) {
    cJSON *object = cJSON_CreateObject();
    char word[32];
    for (int i = 0; list->child; i++) {
        words_at(words, i, word, sizeof word);
        cJSON_AddItemToObject(object, word, cJSON_DetachItemViaPointer(list, list->child));
    }
    list->type = cJSON_Object;
    list->child = object->child;
    object->child = NULL;
    cJSON_Delete(object);
}

/* What takes a member's place, or NULL if it stays. */
static cJSON *replacement(cJSON *member, const char *words) {
    const bool single = cJSON_IsArray(member) && cJSON_GetArraySize(member) == 1;
    const cJSON *value = single ? member->child : member;
    char word[32];
    if (!cJSON_IsNumber(value)) return NULL;
    if (words_index(FLAGS, member->string) >= 0) return cJSON_CreateBool(value->valueint);
    if (!words) return single ? cJSON_CreateNumber(value->valuedouble) : NULL;
    words_at(words, value->valueint, word, sizeof word);
    return cJSON_CreateString(word);
}

static void upgrade_members(cJSON *node) {
    for (cJSON *member = node ? node->child : NULL, *next; member; member = next) {
        const char *words = NULL;
        for (int i = 0; member->string && i < COUNT_OF(WORDS); i++)
            if (!strcmp(member->string, WORDS[i][0])) words = WORDS[i][1];
        next = member->next;
        cJSON *changed = member->string ? replacement(member, words) : NULL;
        if (changed)
            cJSON_ReplaceItemInObjectCaseSensitive(node, member->string, changed);
        else if (words && cJSON_IsArray(member))
            name_items(member, words);
        else
            upgrade_members(member);
    }
}

void upgrade_document(cJSON *document) {
    if (document_version(document) != 1) return;
    cJSON *start = cJSON_GetObjectItem(document, "start"), *frames = cJSON_GetObjectItem(document, "frames");
    if (!start) start = document;
    for (cJSON *frame = frames ? frames->child : NULL; frame; frame = frame->next)
        if (cJSON_IsArray(frame)) name_items(frame, FRAME);
    upgrade_members(frames);
    upgrade_members(cJSON_GetObjectItem(start, "state"));
    cJSON_AddItemToObject(start, "fingerprint", cJSON_DetachItemFromObject(start, "footing"));
}
