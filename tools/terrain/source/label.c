#include "label.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"

static const cJSON *find_anywhere(const cJSON *object, const char *keyword) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, keyword);
    for (const cJSON *child = object ? object->child : NULL; !found && child; child = child->next)
        found = find_anywhere(child, keyword);
    return found;
}

static const cJSON *find(const cJSON *label, const char *keyword) {
    const cJSON *found = find_anywhere(find_anywhere(label, "IMAGE"), keyword);
    return found ? found : find_anywhere(label, keyword);
}

cJSON *label_read(GDALDatasetH dataset) {
    CSLConstList pds = GDALGetMetadata(dataset, "json:PDS");
    if (pds) return cJSON_Parse(pds[0]);
    CSLConstList isis = GDALGetMetadata(dataset, "json:ISIS3");
    cJSON *whole = isis ? cJSON_Parse(isis[0]) : NULL;
    cJSON *mapping = cJSON_Duplicate(find_anywhere(whole, "Mapping"), true);
    cJSON_Delete(whole);
    return mapping;
}

static const char *text_of(const cJSON *item) {
    const char *text = cJSON_GetStringValue(item);
    return text ? text + strspn(text, "\"'") : "";
}

static double number_of(const cJSON *item) {
    if (cJSON_IsObject(item)) item = cJSON_GetObjectItem(item, "value"); /* beside its unit */
    if (!cJSON_IsString(item)) return cJSON_GetNumberValue(item);
    char *end;
    const double number = strtod(text_of(item), &end);
    return end > text_of(item) && *end != '#' ? number : NAN;
}

double label_number(const cJSON *label, const char *keyword) { return number_of(find(label, keyword)); }
const char *label_text(const cJSON *label, const char *keyword) { return text_of(find(label, keyword)); }

/* A value written as 16#FF7FFFFB# gives the pixel's bits. */
static double stored_value(const cJSON *item, GDALDataType type) {
    char *digits;
    const long radix = strtol(text_of(item), &digits, 10);
    if (*digits != '#' || radix < 2 || radix > 16) return number_of(item);
    const uint64_t bits = strtoull(digits + 1, NULL, (int)radix);
    const union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    switch (type) {
    case GDT_Int16: return (int16_t)bits;
    case GDT_Int32: return (int32_t)bits;
    case GDT_Float32: return single.value;
    default: return (double)bits;
    }
}

int label_gaps(const cJSON *label, GDALDataType type, double gaps[LABEL_MOST_GAPS]) {
    static const char *const KEYWORDS[LABEL_MOST_GAPS] = {"MISSING_CONSTANT",
                                                          "MISSING",
                                                          "DUMMY",
                                                          "DUMMY_DATA",
                                                          "NULL",
                                                          "CORE_NULL",
                                                          "NULL_CONSTANT",
                                                          "INVALID_CONSTANT",
                                                          "UNKNOWN_CONSTANT",
                                                          "NOT_APPLICABLE_CONSTANT",
                                                          "LOW_REPR_SATURATION",
                                                          "LOW_INSTR_SATURATION",
                                                          "HIGH_REPR_SATURATION",
                                                          "HIGH_INSTR_SATURATION"};
    const cJSON *image = find_anywhere(label, "IMAGE");
    int count = 0;
    for (int i = 0; i < COUNT_OF(KEYWORDS); i++) {
        gaps[count] = stored_value(find_anywhere(image ? image : label, KEYWORDS[i]), type);
        count += !isnan(gaps[count]);
    }
    return count;
}
