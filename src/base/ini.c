#include "base/ini.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "math/scalar.h"
#include "math/vec3.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { HEADING_LIMIT = 49 };

typedef struct {
    const IniRule *rules;
    int *rule_lines; /* where each rule's section was first seen, or 0 */
    void *context;
    IniSection section; /* the one being gathered; its line is 0 until a heading or a key has come */
    IniEntry *entries;
    Error *error;
} IniReader;

static bool fail_at(IniReader *reader, int line) {
    return error_context(reader->error, "%s:%d", reader->section.file, line);
}

static const IniRule *find_rule(const IniReader *reader) {
    const char *name = reader->section.name;
    Spelling spelling = {.word = name};
    for (const IniRule *rule = reader->rules; rule->name; rule++) {
        if (!strcasecmp(rule->name, name)) return rule;
        if (*rule->name) spelling_offer(&spelling, rule->name);
    }
    if (!*name && reader->section.entry_count > 0)
        error_set(reader->error, "%s: comes before any [section]", reader->section.entries[0].key);
    else if (spelling_is_close(&spelling))
        error_set(reader->error, "unknown section [%s]; did you mean [%s]?", name, spelling.nearest);
    else
        error_set(reader->error, "unknown section [%s]", name);
    return NULL;
}

static bool finish_section(IniReader *reader) {
    const IniSection *section = &reader->section;
    if (!section->line) return true;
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

static char *unquoted(char *text) {
    text = text_trim(text);
    char *closing = *text == '"' ? strchr(text + 1, '"') : NULL;
    if (!closing || closing[1]) return text;
    *closing = '\0';
    return text + 1;
}

/* A '#' that touches what follows it is text, as in the colour #c1440e. */
static char *without_comment(char *line) {
    for (char *at = line; *at; at++) {
        const bool after_space = at == line || isspace((unsigned char)at[-1]);
        const bool stands_alone = at == line || !at[1] || isspace((unsigned char)at[1]);
        if (!after_space || (*at != ';' && (*at != '#' || !stands_alone))) continue;
        *at = '\0';
        break;
    }
    return text_trim(line);
}

static bool check_line(const char *line, Error *error) {
    const size_t length = strlen(line);
    const int shown = length < 40 ? (int)length : 40;
    if (length > INI_LINE_LIMIT)
        return error_set(error, "the line '%.*s...' is longer than %d bytes", shown, line, INI_LINE_LIMIT);
    if (*line == '[') {
        if (memchr(line, ']', length) != line + length - 1)
            return error_set(error, "'%.*s' must end at its first ']'", shown, line);
        if (length - 2 > HEADING_LIMIT)
            return error_set(error, "a section's heading may hold at most %d bytes", HEADING_LIMIT);
        return true;
    }
    if (*line == '=' || *line == ':' || !strpbrk(line, "=:"))
        return error_set(error, "'%.*s' is neither KEY = VALUE nor a [section]", shown, line);
    return true;
}

bool ini_parse_line(char *text, IniLine *line, Error *error) {
    text = without_comment(text);
    *line = (IniLine){!*text ? INI_BLANK : *text == '[' ? INI_HEADING : INI_ENTRY, "", ""};
    if (line->kind == INI_BLANK) return true;
    if (!check_line(text, error)) return false;
    if (line->kind == INI_HEADING) {
        text[strlen(text) - 1] = '\0';
        text = text_trim(text + 1);
    }
    line->name = text_trim(text_split(&text, line->kind == INI_HEADING ? " \t" : "=:"));
    if (text) line->value = unquoted(text);
    return true;
}

/* The section's strings point into the lines. */
static bool read_line(IniReader *reader, char *text, int number) {
    IniSection *section = &reader->section;
    IniLine line;
    if (!ini_parse_line(text, &line, reader->error)) return fail_at(reader, number);
    if (line.kind == INI_BLANK) return true;
    if (line.kind == INI_HEADING) {
        if (!finish_section(reader)) return false;
        *section = (IniSection){section->file, line.name, line.value, number};
        return true;
    }
    if (!section->line) section->line = number;
    section->entries = reader->entries =
        memory_resize(reader->entries, (size_t)section->entry_count + 1, sizeof(IniEntry));
    reader->entries[section->entry_count++] = (IniEntry){line.name, line.value, number};
    return true;
}

bool ini_read_text(const char *file, const char *text, size_t size, const IniRule *rules, void *context,
                   Error *error) {
    if (size > INI_FILE_LIMIT) return error_set(error, "%s: is larger than %d bytes", file, INI_FILE_LIMIT);
    if (memchr(text, '\0', size)) return error_set(error, "%s: is binary or UTF-16; save it as UTF-8", file);
    int rule_count = 0;
    while (rules[rule_count].name) rule_count++;
    IniReader reader = {rules, NEW(int, rule_count), context, {file, "", ""}, .error = error};
    char *copy = memcpy(NEW(char, size + 1), text, size), *rest = copy + text_mark_length(text, size);
    bool ok = true;
    for (int number = 1; ok && rest; number++) ok = read_line(&reader, text_split_line(&rest), number);
    ok = ok && finish_section(&reader);
    for (int i = 0; ok && i < rule_count; i++)
        if (rules[i].required && !reader.rule_lines[i])
            ok = error_set(error, "%s: the section [%s] is missing", file, rules[i].name);
    free(copy);
    free(reader.entries);
    free(reader.rule_lines);
    return ok;
}

bool ini_read(const char *path, const IniRule *rules, void *context, Error *error) {
    size_t size;
    SCOPED char *text = files_read(path, INI_FILE_LIMIT, &size, error);
    return text && ini_read_text(path, text, size, rules, context, error);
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

bool ini_refuse(const IniSection *section, const char *key, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->kind = ERROR_FAILED;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return ini_blame(section, key, error);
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
    for (const Field *field = fields; field->key; field++)
        if (field->required && !first_entry(section, field->key))
            return ini_refuse(section, field->key, error, "is missing from [%s]", section->name);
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

static char *pick_file(const FileList *files, const char *kind, const char *name, Error *error) {
    SCOPED_LIST FileList stems = {0};
    Spelling spelling = {.word = name};
    char *path = NULL;
    for (int i = 0; i < files->count && !path; i++) {
        SCOPED char *stem = paths_stem(files->paths[i]);
        if (!strcasecmp(stem, name)) path = memory_format("%s", files->paths[i]);
        files_list_add(&stems, stem);
        spelling_offer(&spelling, stems.paths[i]);
    }
    if (!path) error_set(error, "there is no %s '%s'; the nearest is '%s'", kind, name, spelling.nearest);
    return path;
}

bool ini_is_path(const char *name) {
    return paths_name(name) != name || !strcasecmp(paths_extension(name), ".ini");
}

char *ini_find(const char *folder, const char *kind, const char *name, Error *error) {
    if (ini_is_path(name)) return memory_format("%s", name);
    SCOPED char *shipped = paths_shipped(folder);
    SCOPED_LIST FileList files = {0};
    if (!files_list(shipped, ".ini", &files, error)) return NULL;
    if (!files.count) error_set(error, "%s: the program's data is missing", shipped);
    return files.count ? pick_file(&files, kind, name, error) : NULL;
}
