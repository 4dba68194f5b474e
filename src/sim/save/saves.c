#include "sim/save/saves.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/archive.h"
#include "base/document.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/paths.h"
#include "sim/save/state.h"
#include "sim/save/upgrade.h"
#include "sim/spawn.h"

static const DocumentFormat FORMAT = {"save", 2};
static const char *const FOLDERS[] = {[SAVE_CAREER] = "careers", [SAVE_FLIGHT] = "saves"};
static const char SUFFIX[] = ".save";

char *saves_path(SaveKind kind, const char *name, Error *error) {
    bool plain = paths_is_plain_name(name) && strlen(name) < NAME_SIZE;
    for (const char *c = name; *c; c++)
        plain &= isalnum((unsigned char)*c) || (unsigned char)*c > 127 || strchr(" -_.'", *c);
    if (!plain) {
        error_usage(error, "'%s' will not do as a name: use up to %d letters, digits, spaces and - _ .", name,
                    NAME_SIZE - 1);
        return NULL;
    }
    char relative[2 * NAME_SIZE];
    snprintf(relative, sizeof relative, "%s/%s%s", FOLDERS[kind], name, SUFFIX);
    for (char *c = relative; *c; c++) *c = (char)tolower((unsigned char)*c);
    return paths_user_data(relative);
}

static void summarise(const Vehicle *vehicle, char summary[SENTENCE_SIZE]) {
    const Career *career = vehicle->career;
    if (!career) {
        snprintf(summary, SENTENCE_SIZE, "%s, %.0f s in", vehicle->world->scenario.title,
                 flight_time_s(&vehicle->flight));
        return;
    }
    snprintf(summary, SENTENCE_SIZE, "%s, %.1f t, %.0f credits, %s %s", career_rank(career)->title,
             career->hauled_kg / 1000, career->credits, career->pad == NONE ? "out of" : "at",
             vehicle->world->sites->pads[career->last_pad].name);
}

static char *copy_path(const char *path, int copy) { return memory_format("%s.%d", path, copy); }

/* The career itself is safe by now, so a copy that cannot be made is no failure. */
static void add_copy(const char *path, const char *bytes, size_t size) {
    SCOPED char *latest = copy_path(path, 1);
    for (int copy = CAREER_COPIES; copy > 1 && files_exist(latest); copy--) {
        SCOPED char *from = copy_path(path, copy - 1), *to = copy_path(path, copy);
        files_rename(from, to);
    }
    files_replace(latest, bytes, size, &(Error){0});
}

bool saves_write(const Vehicle *vehicle, const char *path, Error *error) {
    char summary[SENTENCE_SIZE];
    summarise(vehicle, summary);
    cJSON *document = document_new(FORMAT);
    cJSON_AddStringToObject(document, "summary", summary);
    cJSON_AddNumberToObject(document, "saved_s", clock_unix_s());
    state_save(vehicle, document);
    size_t size = 0;
    SCOPED char *bytes = document_pack(document, &size, error);
    if (!bytes) return error_context(error, "%s", path);
    if (!files_make_parents(path, error) || !files_replace(path, bytes, size, error)) return false;
    if (vehicle->career) add_copy(path, bytes, size);
    return true;
}

bool saves_check_replaceable(const char *path, Error *error) {
    if (!files_exist(path)) return true;
    SCOPED_JSON cJSON *document = document_read(path, FORMAT, error);
    return document;
}

static World *read_file(const char *path, const TerrainOptions *terrain, Error *error) {
    SCOPED_JSON cJSON *document = document_read(path, FORMAT, error);
    if (!document) return NULL;
    upgrade_document(document);
    World *world = state_resume(document, terrain, error);
    if (!world) error_context(error, "%s", path);
    return world;
}

/* Moves a damaged file to a name that is free, and returns that as a new string; NULL if it cannot. */
static char *set_aside(const char *path) {
    for (int number = 1;; number++) {
        SCOPED char *aside = memory_format(number > 1 ? "%s.damaged-%d" : "%s.damaged", path, number);
        if (!files_exist(aside)) return files_rename(path, aside) ? memory_format("%s", aside) : NULL;
    }
}

World *saves_read(const char *path, const TerrainOptions *terrain, Error *error) {
    World *world = read_file(path, terrain, error);
    if (world || error->kind != ERROR_DAMAGED) return world;
    for (int copy = 1; !world && copy <= CAREER_COPIES; copy++) {
        SCOPED char *earlier = copy_path(path, copy);
        world = read_file(earlier, terrain, &(Error){0});
    }
    if (!world) return NULL;
    Vehicle *vehicle = world->vehicles[0];
    SCOPED char *aside = set_aside(path);
    if (!aside || !saves_write(vehicle, path, error)) {
        if (aside) files_rename(aside, path);
        spawn_close_world(world);
        return NULL;
    }
    char summary[SENTENCE_SIZE];
    summarise(vehicle, summary);
    messages_post(
        &vehicle->messages, MESSAGE_ERROR,
        "The career's save was damaged, so its latest good copy is open: %s. The damaged file is kept as %s.",
        summary, paths_name(aside));
    return world;
}

static SaveEntry read_entry(const char *path) {
    SaveEntry entry = {0};
    SCOPED char *stem = paths_stem(path);
    snprintf(entry.name, sizeof entry.name, "%s", stem);
    Error error;
    SCOPED_JSON cJSON *document = document_read(path, FORMAT, &error);
    for (int copy = 1; !document && error.kind == ERROR_DAMAGED && copy <= CAREER_COPIES; copy++) {
        SCOPED char *earlier = copy_path(path, copy);
        document = document_read(earlier, FORMAT, &(Error){0});
    }
    entry.broken = !document;
    if (!document)
        snprintf(entry.summary, sizeof entry.summary, "%.255s",
                 strrchr(error.message, ':') ? strrchr(error.message, ':') + 2 : error.message);

    const Archive archive = {&(ArchivePass){ARCHIVE_LOAD}, document};
    char career[NAME_SIZE] = "";
    archive_text(archive, "summary", entry.summary, sizeof entry.summary);
    archive_number(archive, "saved_s", &entry.saved_s, 0, ARCHIVE_NUMBER_LIMIT);
    archive_text(archive_object(archive, "setup"), "career", career, sizeof career);
    if (!strcasecmp(career, entry.name)) memcpy(entry.name, career, sizeof career);
    return entry;
}

static int latest_first(const void *a, const void *b) {
    const double first_s = ((const SaveEntry *)a)->saved_s, second_s = ((const SaveEntry *)b)->saved_s;
    return (first_s < second_s) - (first_s > second_s);
}

SaveEntry *saves_list(SaveKind kind, int *count) {
    SCOPED char *folder = paths_user_data(FOLDERS[kind]);
    SCOPED_LIST FileList files = {0};
    Error unlisted;
    files_list(folder, SUFFIX, &files, &unlisted);
    SaveEntry *entries = NEW(SaveEntry, files.count + 1);
    for (int i = 0; i < files.count; i++) entries[i] = read_entry(files.paths[i]);
    qsort(entries, (size_t)files.count, sizeof *entries, latest_first);
    *count = files.count;
    return entries;
}
