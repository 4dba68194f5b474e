#include "base/archive.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/random.h"

void archive_refuse(Archive archive, const char *name) {
    if (!archive.pass->fault) archive.pass->fault = name;
}

bool archive_check(const ArchivePass *pass, Error *error) {
    if (!pass->fault) return true;
    error_set(error, "damaged: '%s' has an impossible value", pass->fault);
    error->kind = ERROR_DAMAGED;
    return false;
}

static void mix(Archive archive, uint64_t bits) {
    archive.pass->hash = random_mix(archive.pass->hash + bits + 1);
}

static void mix_number(Archive archive, double value) {
    uint64_t bits;
    value += 0.0; /* -0 becomes 0: fmax() may return either */
    memcpy(&bits, &value, sizeof bits);
    mix(archive, bits);
}

/* The field to load, or NULL if it is missing or is not of the type that `is_type` accepts. */
static cJSON *member(Archive archive, const char *name, cJSON_bool (*is_type)(const cJSON *)) {
    cJSON *item = cJSON_GetObjectItemCaseSensitive(archive.node, name);
    archive.pass->missing += !item;
    if (!item || is_type(item)) return item;
    archive_refuse(archive, name);
    return NULL;
}

/* cJSON's own printing drops the last digit of some numbers. */
static cJSON *exact_number(double value) {
    char text[32];
    if (isinf(value))
        snprintf(text, sizeof text, "%s1e999", value < 0 ? "-" : "");
    else if (value == floor(value) && value != 0 && fabs(value) < ARCHIVE_NUMBER_LIMIT) /* much the quicker */
        snprintf(text, sizeof text, "%lld", (long long)value);
    else
        snprintf(text, sizeof text, "%.17g", isnan(value) ? 0 : value);
    return cJSON_CreateRaw(text);
}

Archive archive_object(Archive parent, const char *name) {
    Archive child = {parent.pass};
    if (parent.pass->mode == ARCHIVE_SAVE) child.node = cJSON_AddObjectToObject(parent.node, name);
    if (parent.pass->mode == ARCHIVE_LOAD) child.node = member(parent, name, cJSON_IsObject);
    return child;
}

Archive archive_list(Archive parent, const char *name, int *count, int capacity) {
    Archive list = {parent.pass};
    switch (parent.pass->mode) {
    case ARCHIVE_SAVE: list.node = cJSON_AddArrayToObject(parent.node, name); break;
    case ARCHIVE_HASH: mix(parent, (uint64_t)*count); break;
    case ARCHIVE_LOAD:
        list.node = member(parent, name, cJSON_IsArray);
        list.next = list.node ? list.node->child : NULL;
        *count = cJSON_GetArraySize(list.node);
        if (*count > capacity) {
            *count = 0;
            archive_refuse(parent, name);
        }
    }
    return list;
}

Archive archive_item(Archive *list) {
    Archive item = {list->pass, list->next};
    if (list->next) list->next = list->next->next;
    if (list->pass->mode == ARCHIVE_SAVE) cJSON_AddItemToArray(list->node, item.node = cJSON_CreateObject());
    return item;
}

static void load_numbers(Archive archive, const char *name, double *values, int count, double limit) {
    const cJSON *array = member(archive, name, cJSON_IsArray);
    const cJSON *item = array ? array->child : NULL;
    archive.pass->missing += array && cJSON_GetArraySize(array) != count;
    for (int i = 0; i < count && item; i++, item = item->next)
        if (cJSON_IsNumber(item) && fabs(item->valuedouble) <= limit)
            values[i] = item->valuedouble;
        else
            archive_refuse(archive, name);
}

void archive_numbers(Archive archive, const char *name, double *values, int count, double limit) {
    if (archive.pass->mode == ARCHIVE_LOAD) {
        load_numbers(archive, name, values, count, limit);
    } else if (archive.pass->mode == ARCHIVE_SAVE) {
        cJSON *array = cJSON_AddArrayToObject(archive.node, name);
        for (int i = 0; i < count; i++) cJSON_AddItemToArray(array, exact_number(values[i]));
    } else {
        for (int i = 0; i < count; i++) mix_number(archive, values[i]);
    }
}

void archive_number(Archive archive, const char *name, double *value, double min, double max) {
    if (archive.pass->mode == ARCHIVE_SAVE) cJSON_AddItemToObject(archive.node, name, exact_number(*value));
    if (archive.pass->mode == ARCHIVE_HASH) mix_number(archive, *value);
    const cJSON *item = archive_is_loading(archive) ? member(archive, name, cJSON_IsNumber) : NULL;
    if (!item) return;
    if (item->valuedouble >= min && item->valuedouble <= max)
        *value = item->valuedouble;
    else
        archive_refuse(archive, name);
}

void archive_int(Archive archive, const char *name, int *value, int min, int max) {
    double number = *value;
    archive_number(archive, name, &number, min, max);
    if (number != floor(number)) archive_refuse(archive, name);
    *value = (int)number;
}

void archive_count(Archive archive, const char *name, int64_t *value) {
    double number = (double)*value;
    archive_number(archive, name, &number, 0, ARCHIVE_NUMBER_LIMIT);
    *value = (int64_t)number;
}

void archive_bits(Archive archive, const char *name, uint64_t *value) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, *value);
    archive_text(archive, name, text, sizeof text);
    *value = strtoull(text, NULL, 16);
}

void archive_bool(Archive archive, const char *name, bool *value) {
    if (archive.pass->mode == ARCHIVE_SAVE) cJSON_AddBoolToObject(archive.node, name, *value);
    if (archive.pass->mode == ARCHIVE_HASH) mix(archive, *value);
    const cJSON *item = archive_is_loading(archive) ? member(archive, name, cJSON_IsBool) : NULL;
    if (item) *value = cJSON_IsTrue(item);
}

void archive_text(Archive archive, const char *name, char *text, size_t size) {
    if (archive.pass->mode == ARCHIVE_SAVE) cJSON_AddStringToObject(archive.node, name, text);
    if (archive.pass->mode == ARCHIVE_HASH)
        for (const char *c = text; *c; c++) mix(archive, (unsigned char)*c);
    const cJSON *item = archive_is_loading(archive) ? member(archive, name, cJSON_IsString) : NULL;
    if (!item) return;
    if (strlen(item->valuestring) < size)
        snprintf(text, size, "%s", item->valuestring);
    else
        archive_refuse(archive, name);
}

void archive_string(Archive archive, const char *name, char **text) {
    const cJSON *item = archive_is_loading(archive) ? member(archive, name, cJSON_IsString) : NULL;
    if (item) *text = memory_format("%s", item->valuestring);
    if (*text && !archive_is_loading(archive)) archive_text(archive, name, *text, 0);
}

void archive_vec3(Archive archive, const char *name, Vec3 *value, double limit) {
    double parts[] = {value->x, value->y, value->z};
    archive_numbers(archive, name, parts, 3, limit);
    *value = (Vec3){parts[0], parts[1], parts[2]};
}

void archive_field(Archive archive, Field field) {
    archive_number(archive, field.key, field.number, field.min, field.max);
}

void archive_enum(Archive archive, const char *name, int *value, const char *const *names, int count) {
    if (archive.pass->mode == ARCHIVE_SAVE) cJSON_AddStringToObject(archive.node, name, names[*value]);
    if (archive.pass->mode == ARCHIVE_HASH) mix_number(archive, *value);
    const cJSON *item = archive_is_loading(archive) ? member(archive, name, cJSON_IsString) : NULL;
    while (item && --count >= 0 && strcmp(item->valuestring, names[count]) != 0) continue;
    if (count < 0) archive_refuse(archive, name);
    if (item && count >= 0) *value = count;
}

void archive_name(Archive archive, const char *name, int *index, NameTable table) {
    char text[128] = "";
    if (*index >= 0) snprintf(text, sizeof text, "%s", names_at(table, *index));
    archive_text(archive, name, text, sizeof text);
    if (archive_is_loading(archive)) *index = names_find(table, text);
}
