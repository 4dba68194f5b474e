/* Turns a section's entries into typed values. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/ini.h"
#include "base/number.h"
#include "base/spelling.h"

static const IniEntry *first_entry(const IniSection *section, const char *key) {
    for (int i = 0; key && i < section->entry_count; i++)
        if (!strcasecmp(section->entries[i].key, key)) return &section->entries[i];
    return NULL;
}

bool ini_blame_entry(const IniSection *section, const IniEntry *entry, Error *error) {
    return error_context(error, "%s:%d: %s", section->file, entry->line, entry->key);
}

bool ini_blame(const IniSection *section, const char *key, Error *error) {
    const IniEntry *entry = first_entry(section, key);
    if (entry) return ini_blame_entry(section, entry, error);
    if (key) return error_context(error, "%s:%d: %s", section->file, section->line, key);
    return error_context(error, "%s:%d: [%s]", section->file, section->line, section->name);
}

static int word_index(const char *words, const char *word) {
    for (int index = 0;; index++) {
        const size_t length = strcspn(words, "|");
        if (length == strlen(word) && !strncasecmp(words, word, length)) return index;
        if (!words[length]) return -1;
        words += length + 1;
    }
}

static bool store_flag(bool *flag, const char *value, Error *error) {
    const int index = word_index("off|on|no|yes|false|true|0|1", value);
    if (index < 0) return error_set(error, "takes on or off, not '%s'", value);
    *flag = index % 2;
    return true;
}

static bool store_choice(const IniField *field, const char *value, Error *error) {
    const int index = word_index(field->words, value);
    if (index < 0) return error_set(error, "takes %s, not '%s'", field->words, value);
    *field->choice = index;
    return true;
}

static bool store_integer(const IniField *field, const char *value, Error *error) {
    double number;
    if (!number_parse(value, &number) || number != floor(number) || number < field->min ||
        number > field->max)
        return error_set(error, "takes a whole number from %.0f to %.0f, not '%s'", field->min, field->max,
                         value);
    *field->integer = (int)number;
    return true;
}

static bool store_numbers(const IniField *field, const char *value, Error *error) {
    const int count = max_int(field->count, 1);
    bool valid = number_parse_list(value, ',', field->number, count);
    for (int i = 0; valid && i < count; i++) {
        valid = field->number[i] >= field->min && field->number[i] <= field->max;
        if (field->degrees) field->number[i] *= M_PI / 180;
    }
    if (valid) return true;
    if (count == 1)
        return error_set(error, "takes a number from %.10g to %.10g, not '%s'", field->min, field->max,
                         value);
    return error_set(error, "takes %d numbers from %.10g to %.10g with commas between them, not '%s'", count,
                     field->min, field->max, value);
}

static bool store_text(const IniField *field, const char *value, bool append, Error *error) {
    const size_t used = append ? strlen(field->text) : 0;
    if (field->required && !append && !*value) return error_set(error, "is empty");
    if (used + append + strlen(value) >= field->size)
        return error_set(error, "is longer than %zu bytes", field->size - 1);
    snprintf(field->text + used, field->size - used, "%s%s", append ? " " : "", value);
    return true;
}

static bool store(const IniField *field, const char *value, bool repeated, Error *error) {
    if (field->given) *field->given = true;
    if (field->flag) return store_flag(field->flag, value, error);
    if (field->choice) return store_choice(field, value, error);
    if (field->integer) return store_integer(field, value, error);
    if (field->number) return store_numbers(field, value, error);
    if (field->text) return store_text(field, value, repeated, error);
    return field->parse(value, field->target, error);
}

static bool fill_entry(const IniSection *section, const IniEntry *entry, const IniField *fields,
                       Error *error) {
    Spelling spelling = {.word = entry->key};
    for (const IniField *field = fields; field->key; field++) {
        if (strcasecmp(field->key, entry->key) != 0) continue;
        const IniEntry *first = first_entry(section, field->key);
        if (first != entry && !field->repeats)
            return error_set(error, "was already set on line %d", first->line);
        return store(field, entry->value, first != entry, error);
    }
    for (const IniField *field = fields; field->key; field++) spelling_offer(&spelling, field->key);
    if (spelling_is_close(&spelling))
        return error_set(error, "unknown key in [%s]; did you mean '%s'?", section->name, spelling.nearest);
    return error_set(error, "unknown key in [%s]", section->name);
}

bool ini_fill(const IniSection *section, const IniField *fields, Error *error) {
    for (int i = 0; i < section->entry_count; i++)
        if (!fill_entry(section, &section->entries[i], fields, error))
            return ini_blame_entry(section, &section->entries[i], error);
    for (const IniField *field = fields; field->key; field++) {
        if (!field->required || first_entry(section, field->key)) continue;
        error_set(error, "is missing from [%s]", section->name);
        return ini_blame(section, field->key, error);
    }
    return true;
}
