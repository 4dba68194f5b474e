/* For the fuzzers of JSON documents. Most changes to bytes only break the syntax, so a third of the time this
 * changes one value instead, which reaches the reader. Include it in one file of a program. */
#pragma once

#include <cJSON.h>
#include <stdbool.h>
#include <string.h>

#include "math/random.h"
#include "os/memory.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t limit);

/* Walks `*steps` members on, and returns the parent of the one that it stops at. */
static cJSON *json_walk(cJSON *node, int *steps, cJSON **member) {
    for (cJSON *child = node->child; child; child = child->next) {
        *member = child;
        cJSON *parent = --*steps < 0 ? node : json_walk(child, steps, member);
        if (parent) return parent;
    }
    return NULL;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed) {
    static const char *const values[] = {
        "0",           "-1",          "1",          "2",           "0.5",
        "1e-300",      "191",         "192",        "1e6",         "2147483647",
        "1e11",        "1e12",        "-1e12",      "1e15",        "1e300",
        "true",        "false",       "null",       "[]",          "{}",
        "[0,0,0]",     "[1e12,1,1]",  "\"\"",       "\"Purbach\"", "\"Daedalus\"",
        "\"Water\"",   "\"crashed\"", "\"landed\"", "\"owned\"",   "\"cruise\"",
        "\"approach\""};
    Random random = {seed};
    cJSON *document = seed % 3 ? NULL : cJSON_ParseWithLength((const char *)data, size), *member;
    if (!document) return LLVMFuzzerMutate(data, size, limit);
    int steps = INT32_MAX;
    json_walk(document, &steps, &member);
    steps = (int)(random_unit(&random) * (INT32_MAX - steps));
    cJSON *parent = json_walk(document, &steps, &member);
    const uint64_t choice = random_next(&random) % (COUNT_OF(values) + 6);
    if (parent && choice < COUNT_OF(values)) {
        cJSON *value = cJSON_Parse(values[choice]);
        value->string = member->string;
        member->string = NULL;
        cJSON_ReplaceItemViaPointer(parent, member, value);
    } else if (parent && choice % 2) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, member));
    } else if (parent) {
        cJSON_AddItemToArray(parent, cJSON_Duplicate(member, true));
    }
    SCOPED char *text = cJSON_PrintUnformatted(document);
    cJSON_Delete(document);
    const size_t length = strlen(text);
    if (length > limit) return size;
    memcpy(data, text, length); // NOLINT(bugprone-not-null-terminated-result): an input has no terminator
    return length;
}
