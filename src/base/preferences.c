#include "base/preferences.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/ini.h"
#include "base/number.h"
#include "os/memory.h"
#include "os/paths.h"

#define ZERO_MARK '\x1a' /* ASCII's substitute: it stands for a zero byte, which would end the text */

typedef struct {
    const PreferenceFile *file;
    void *values;
    int section, faults;
    bool newer;
} PreferenceReader;

static bool read_version(PreferenceReader *reader, const char *value, Error *error) {
    double version = 0;
    if (!number_parse(value, &version)) return error_set(error, "expected a number");
    if (version <= reader->file->version) return true;
    reader->newer = true;
    return error_set(error, "this file is from a newer Moonhaul");
}

static bool read_line(PreferenceReader *reader, char *text, Error *error) {
    if (strchr(text, ZERO_MARK)) {
        if (strchr(text, '[')) reader->section = -1;
        return error_set(error, "is binary or UTF-16; save the file as UTF-8");
    }
    IniLine line;
    const bool parsed = ini_parse_line(text, &line, error);
    if (line.kind == INI_HEADING) {
        reader->section = parsed ? words_index(reader->file->sections, line.name) : -1;
        return parsed && (reader->section >= 0 || error_set(error, "unknown section [%s]", line.name));
    }
    if (!parsed || line.kind == INI_BLANK) return parsed;
    const bool stored =
        strcasecmp(line.name, "version")
            ? reader->file->store(reader->values, reader->section, line.name, line.value, error)
            : read_version(reader, line.value, error);
    return stored || error_context(error, "%s", line.name);
}

static bool read_text(PreferenceReader *reader, const char *path, const char *text, size_t size,
                      Error *error) {
    SCOPED char *copy = NEW(char, size + 1);
    for (size_t i = 0; i < size; i++) copy[i] = (char)(text[i] ? text[i] : ZERO_MARK);
    char *rest = copy + text_mark_length(text, size);
    Error fault, first;
    for (int number = 1; rest; number++) {
        if (read_line(reader, text_split_line(&rest), &fault) || reader->faults++) continue;
        error_context(&fault, "%s:%d", path, number);
        first = fault;
    }
    if (!reader->faults) return true;
    if (reader->faults == 1) return error_set(error, "%s; that line is ignored", first.message);
    return error_set(error, "%s; that line and %d more are ignored", first.message, reader->faults - 1);
}

bool preferences_read(const PreferenceFile *file, void *values, const char *path, const char *text,
                      size_t size, Error *error) {
    return read_text(&(PreferenceReader){file, values, -1}, path, text, size, error);
}

/* A file that is missing is empty. */
static char *read_bytes(const char *path, size_t *size, Error *error) {
    *size = 0;
    return files_exist(path) ? files_read(path, INI_FILE_LIMIT, size, error) : NEW(char, 1);
}

bool preferences_load(const PreferenceFile *file, void *values, Error *error) {
    size_t size;
    SCOPED char *path = paths_config(file->name);
    SCOPED char *text = read_bytes(path, &size, error);
    return text && preferences_read(file, values, path, text, size, error);
}

static bool keep_copy(const char *path, const char *text, size_t size, Error *error) {
    for (int copy = 1;; copy++) {
        SCOPED char *name = memory_format(copy > 1 ? "%s.damaged-%d" : "%s.damaged", path, copy);
        if (!files_exist(name)) return files_replace(name, text, size, error);
    }
}

static bool load_for_replacing(const PreferenceFile *file, void *values, const char *path, Error *error) {
    size_t size;
    SCOPED char *text = read_bytes(path, &size, error);
    if (!text) return false;
    PreferenceReader reader = {file, values, -1};
    if (read_text(&reader, path, text, size, error)) return true;
    if (reader.newer) return error_set(error, "%s: is from a newer Moonhaul", path);
    return keep_copy(path, text, size, error);
}

File *preferences_begin(const PreferenceFile *file, void *values, Error *error) {
    SCOPED char *path = paths_config(file->name);
    File *lock = file_lock_beside(path, error);
    if (lock && load_for_replacing(file, values, path, error)) return lock;
    file_close(lock);
    return NULL;
}

bool preferences_commit(const PreferenceFile *file, File *lock, TextBuffer text, Error *error) {
    SCOPED char *path = paths_config(file->name);
    const bool ok = files_replace(path, text.bytes, text.length, error);
    free(text.bytes);
    file_close(lock);
    return ok;
}
