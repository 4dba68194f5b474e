#include "base/field.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "base/spelling.h"
#include "math/vec3.h"

int words_index(const char *words, const char *word) {
    for (int index = 0;; index++) {
        const size_t length = strcspn(words, "|");
        if (length == strlen(word) && !strncasecmp(words, word, length)) return index;
        if (!words[length]) return -1;
        words += length + 1;
    }
}

void words_at(const char *words, int index, char *word, size_t size) {
    for (; index > 0 && *words; words++) index -= *words == '|';
    snprintf(word, size, "%.*s", (int)strcspn(words, "|"), words);
}

const Field *field_find(const Field *fields, const char *key, const char **nearest) {
    for (const Field *field = fields; field->key; field++)
        if (!strcasecmp(field->key, key)) return field;
    Spelling spelling = {.word = key};
    for (const Field *field = fields; field->key; field++) spelling_offer(&spelling, field->key);
    *nearest = spelling_is_close(&spelling) ? spelling.nearest : NULL;
    return NULL;
}

static bool store_flag(bool *flag, const char *value, Error *error) {
    const int index = words_index("off|on|no|yes|false|true|0|1", value);
    if (index < 0) return error_set(error, "takes on or off, not '%s'", value);
    *flag = index % 2;
    return true;
}

static bool store_choice(const Field *field, const char *value, Error *error) {
    const int index = words_index(field->words, value);
    if (index < 0) return error_set(error, "takes %s, not '%s'", field->words, value);
    *field->choice = index;
    return true;
}

static bool store_integer(const Field *field, const char *value, Error *error) {
    double number;
    if (!number_parse(value, &number) || number != floor(number) || number < field->min ||
        number > field->max)
        return error_set(error, "takes a whole number from %.0f to %.0f, not '%s'", field->min, field->max,
                         value);
    *field->integer = (int)number;
    return true;
}

static bool store_numbers(const Field *field, const char *value, Error *error) {
    const int count = max_int(field->count, 1);
    bool valid = number_parse_list(value, ',', field->number, count);
    for (int i = 0; valid && i < count; i++) {
        valid = field->number[i] >= field->min && field->number[i] <= field->max;
        if (field->degrees) field->number[i] *= PI / 180;
    }
    if (valid) return true;
    if (count == 1)
        return error_set(error, "takes a number from %.10g to %.10g, not '%s'", field->min, field->max,
                         value);
    return error_set(error, "takes %d numbers from %.10g to %.10g with commas between them, not '%s'", count,
                     field->min, field->max, value);
}

static bool store_text(const Field *field, const char *value, bool append, Error *error) {
    const size_t used = append ? strlen(field->text) : 0;
    if (field->required && !append && !*value) return error_set(error, "is empty");
    if (used + append + strlen(value) >= field->size)
        return error_set(error, "is longer than %zu bytes", field->size - 1);
    snprintf(field->text + used, field->size - used, "%s%s", append ? " " : "", value);
    return true;
}

static bool store_item(StringList *list, const char *value, Error *error) {
    if (list->count == STRING_LIST_MAX)
        return error_set(error, "can be given at most %d times", STRING_LIST_MAX);
    list->items[list->count++] = value;
    return true;
}

bool field_store(const Field *field, const char *value, bool repeated, Error *error) {
    if (field->given) *field->given = true;
    if (field->flag) return store_flag(field->flag, value, error);
    if (field->choice) return store_choice(field, value, error);
    if (field->integer) return store_integer(field, value, error);
    if (field->number) return store_numbers(field, value, error);
    if (field->text) return store_text(field, value, repeated, error);
    if (field->list) return store_item(field->list, value, error);
    if (!field->string) return field->parse(value, field->target, error);
    *field->string = value;
    return true;
}
