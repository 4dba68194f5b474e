/* Splits INI text into sections with inih, and hands each to its rule. */
#include "base/ini.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "math/scalar.h"
#include "math/vec3.h"
#include "os/files.h"
#include "os/memory.h"

enum { HEADING_LIMIT = 49 }; /* inih cuts longer ones */

typedef struct {
    const char *next, *end;
    int line;
    bool in_heading; /* inih reports only keys, so each heading is followed by an empty key of our own */
    const IniRule *rules;
    int *rule_lines; /* where each rule's section was first seen, or 0 */
    void *context;
    IniSection section; /* the one being gathered; it owns `heading` and its entries' strings */
    char *heading;
    IniEntry *entries;
    Error *error;
    bool failed;
} Reader;

static bool fail_at(Reader *reader, int line) {
    reader->failed = true;
    return error_context(reader->error, "%s:%d", reader->section.file, line);
}

static const IniRule *find_rule(const Reader *reader) {
    const char *name = reader->section.name;
    Spelling spelling = {.word = name};
    for (const IniRule *rule = reader->rules; rule->name; rule++) {
        if (!strcasecmp(rule->name, name)) return rule;
        if (*rule->name) spelling_offer(&spelling, rule->name);
    }
    if (!*name && reader->section.entry_count > 0)
        error_set(reader->error, "%s: comes before any [section]", reader->entries[0].key);
    else if (spelling_is_close(&spelling))
        error_set(reader->error, "unknown section [%s]; did you mean [%s]?", name, spelling.nearest);
    else
        error_set(reader->error, "unknown section [%s]", name);
    return NULL;
}

static bool apply_rule(Reader *reader) {
    const IniSection *section = &reader->section;
    const IniRule *rule = find_rule(reader);
    if (!rule) return fail_at(reader, section->line);
    int *first_line = &reader->rule_lines[rule - reader->rules];
    if (!rule->repeats && (*first_line || *section->label)) {
        if (*first_line)
            error_set(reader->error, "[%s] already began on line %d", section->name, *first_line);
        else
            error_set(reader->error, "[%s] takes no name, but has '%s'", section->name, section->label);
        return fail_at(reader, section->line);
    }
    *first_line = section->line;
    if (rule->fields && !ini_fill(section, rule->fields, reader->error)) return false;
    return !rule->read || rule->read(section, reader->context, reader->error);
}

static void finish_section(Reader *reader) {
    IniSection *section = &reader->section;
    section->entries = reader->entries;
    if (!reader->failed && (reader->heading || section->entry_count > 0))
        reader->failed = !apply_rule(reader);
    for (int i = 0; i < section->entry_count; i++) {
        free((char *)reader->entries[i].key);
        free((char *)reader->entries[i].value);
    }
    section->entry_count = 0;
    free(reader->heading);
    reader->heading = NULL;
}

static size_t trimmed_length(const char *text, size_t length) {
    while (length > 0 && isspace((unsigned char)text[length - 1])) length--;
    return length;
}

static char *unquoted_copy(const char *text) {
    text += strspn(text, " \t");
    const int length = (int)trimmed_length(text, strlen(text));
    const int quotes = length >= 2 && text[0] == '"' && strchr(text + 1, '"') == text + length - 1;
    return memory_format("%.*s", length - 2 * quotes, text + quotes);
}

static void begin_section(Reader *reader, const char *heading) {
    finish_section(reader);
    heading += strspn(heading, " \t");
    const int name_length = (int)strcspn(heading, " \t");
    char *label = unquoted_copy(heading + name_length);
    reader->heading = memory_format("%.*s %s", name_length, heading, label);
    reader->heading[name_length] = '\0';
    free(label);
    reader->section.name = reader->heading;
    reader->section.label = reader->heading + name_length + 1;
    reader->section.line = reader->line;
}

static int take_entry(void *user, const char *heading, const char *key, const char *value) {
    Reader *reader = user;
    IniSection *section = &reader->section;
    if (!*key) {
        begin_section(reader, heading);
        return true;
    }
    if (!reader->heading && section->entry_count == 0) section->line = reader->line;
    reader->entries = memory_resize(reader->entries, (size_t)section->entry_count + 1, sizeof(IniEntry));
    reader->entries[section->entry_count++] =
        (IniEntry){memory_format("%s", key), unquoted_copy(value), reader->line};
    return true;
}

/* A '#' that touches what follows it is text, as in the colour #c1440e. */
static size_t length_before_comment(const char *line, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const bool after_space = i == 0 || isspace((unsigned char)line[i - 1]);
        const bool stands_alone = i == 0 || i + 1 == length || isspace((unsigned char)line[i + 1]);
        if (after_space && (line[i] == ';' || (line[i] == '#' && stands_alone))) return i;
    }
    return length;
}

/* Refuses what inih would misread, and names the causes that it cannot. */
static bool check_line(const char *line, size_t length, Error *error) {
    const int shown = length < 40 ? (int)length : 40;
    if (length > INI_LINE_LIMIT)
        return error_set(error, "the line '%.*s...' is longer than %d bytes", shown, line, INI_LINE_LIMIT);
    if (length == 0) return true;
    if (*line == '[') {
        if (memchr(line, ']', length) != line + length - 1)
            return error_set(error, "'%.*s' must end at its first ']'", shown, line);
        if (length - 2 > HEADING_LIMIT)
            return error_set(error, "a section's heading may hold at most %d bytes", HEADING_LIMIT);
        return true;
    }
    if (*line == '=' || *line == ':' || !(memchr(line, '=', length) || memchr(line, ':', length)))
        return error_set(error, "'%.*s' is neither KEY = VALUE nor a [section]", shown, line);
    return true;
}

/* Gives inih the next line without its indentation, which it would take for a continuation. */
static char *next_line(char *buffer, int size, void *stream) {
    Reader *reader = stream;
    if (reader->in_heading) {
        reader->in_heading = false;
        return memcpy(buffer, "=", 2);
    }
    if (reader->failed || reader->next == reader->end || size <= INI_LINE_LIMIT) return NULL;
    const char *start = reader->next, *stop = start;
    while (stop < reader->end && *stop != '\n' && *stop != '\r') stop++;
    const bool crlf = reader->end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n';
    reader->next = stop + (stop < reader->end) + crlf;
    reader->line++;
    while (start < stop && isspace((unsigned char)*start)) start++;
    const size_t length = trimmed_length(start, length_before_comment(start, (size_t)(stop - start)));
    if (!check_line(start, length, reader->error)) {
        fail_at(reader, reader->line);
        return NULL;
    }
    reader->in_heading = length > 0 && *start == '[';
    buffer[length] = '\0';
    return memcpy(buffer, start, length);
}

bool ini_read_text(const char *file, const char *text, size_t size, const IniRule *rules, void *context,
                   Error *error) {
    if (size > INI_FILE_LIMIT) return error_set(error, "%s: is larger than %d bytes", file, INI_FILE_LIMIT);
    if (memchr(text, '\0', size)) return error_set(error, "%s: is binary or UTF-16; save it as UTF-8", file);
    const size_t mark = text_mark_length(text, size);
    int rule_count = 0;
    while (rules[rule_count].name) rule_count++;
    Reader reader = {.next = text + mark,
                     .end = text + size,
                     .rules = rules,
                     .rule_lines = NEW(int, rule_count),
                     .context = context,
                     .section = {.file = file, .name = "", .label = ""},
                     .error = error};
    if (ini_parse_stream(next_line, &reader, take_entry, &reader) != 0 && !reader.failed)
        reader.failed = !error_set(error, "%s: is not an INI file", file);
    finish_section(&reader);
    for (int i = 0; i < rule_count && !reader.failed; i++)
        if (rules[i].required && !reader.rule_lines[i])
            reader.failed = !error_set(error, "%s: the section [%s] is missing", file, rules[i].name);
    free(reader.entries);
    free(reader.rule_lines);
    return !reader.failed;
}

bool ini_read(const char *path, const IniRule *rules, void *context, Error *error) {
    size_t size;
    char *text = files_read(path, INI_FILE_LIMIT, &size, error);
    const bool read = text && ini_read_text(path, text, size, rules, context, error);
    free(text);
    return read;
}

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

static bool fill_entry(const IniSection *section, const IniEntry *entry, const Field *fields, Error *error) {
    const char *nearest;
    const Field *field = field_find(fields, entry->key, &nearest);
    if (!field && nearest)
        return error_set(error, "unknown key in [%s]; did you mean '%s'?", section->name, nearest);
    if (!field) return error_set(error, "unknown key in [%s]", section->name);
    const IniEntry *first = first_entry(section, field->key);
    if (first != entry && !field->repeats) return error_set(error, "was already set on line %d", first->line);
    return field_store(field, entry->value, first != entry, error);
}

bool ini_fill(const IniSection *section, const Field *fields, Error *error) {
    for (int i = 0; i < section->entry_count; i++)
        if (!fill_entry(section, &section->entries[i], fields, error))
            return ini_blame_entry(section, &section->entries[i], error);
    for (const Field *field = fields; field->key; field++) {
        if (!field->required || first_entry(section, field->key)) continue;
        error_set(error, "is missing from [%s]", section->name);
        return ini_blame(section, field->key, error);
    }
    return true;
}

void ini_write(TextBuffer *text, const char *heading, const Field *fields) {
    if (heading) text_add(text, "%s[%s]\n", text->length ? "\n" : "", heading);
    for (const Field *field = fields; field->key; field++) {
        if (field->parse || (field->given && !*field->given) || (field->text && !*field->text)) continue;
        char word[INI_LINE_LIMIT] = "";
        if (field->choice) words_at(field->words, *field->choice, word, sizeof word);
        if (field->flag) words_at("off|on", *field->flag, word, sizeof word);
        text_add(text, "%s = %s", field->key, field->text ? field->text : word);
        if (field->integer) text_add(text, "%d", *field->integer);
        for (int i = 0; field->number && i < max_int(field->count, 1); i++)
            text_add(text, "%s%.15g", i ? ", " : "",
                     field->degrees ? degrees(field->number[i]) : field->number[i]);
        text_add(text, "\n");
    }
}
