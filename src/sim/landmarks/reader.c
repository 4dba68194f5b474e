#include "sim/landmarks/reader.h"

#include <stdio.h>
#include <string.h>

#include "base/number.h"

static const double LARGEST_FIGURE = 1000;

bool reader_figures(const LineForm *form, const char *value, Figures *figures, Error *error) {
    *figures = (Figures){.count = 1};
    if (form->named) {
        int length = (int)strcspn(value, ",");
        const char *rest = value + length + (value[length] == ',');
        while (length && strchr(" \t", value[length - 1])) length--;
        snprintf(figures->name, sizeof figures->name, "%.*s", length, value);
        value = rest;
    }
    for (const char *c = value; *c; c++) figures->count += *c == ',';
    if (figures->count < form->least || figures->count > form->most ||
        !number_parse_list(value, ',', figures->n, figures->count))
        return error_set(error, "expected %s", form->usage);
    for (int i = 0; i < figures->count; i++)
        if (fabs(figures->n[i]) > LARGEST_FIGURE)
            return error_set(error, "%g is beyond %g", figures->n[i], LARGEST_FIGURE);
    return true;
}

static int find(NameTable table, const char *kind, const char *name, Error *error) {
    const int index = names_find(table, name);
    if (index != NONE) return index;
    Spelling spelling = {.word = name};
    for (int i = 0; i < table.count; i++) spelling_offer(&spelling, names_at(table, i));
    error_set(error, "no %s above is called '%s'; the nearest name is '%s'", kind, name,
              spelling.nearest ? spelling.nearest : "");
    return NONE;
}

const Finish *reader_finish(const LandmarkReader *reader, const char *name, Error *error) {
    const int index = find(NAME_TABLE(reader->finishes, reader->finish_count), "material", name, error);
    return index == NONE ? NULL : &reader->finishes[index].finish;
}

const Blueprint *reader_blueprint(const LandmarkReader *reader, const char *name, Error *error) {
    const int index = find(NAME_TABLE(reader->blueprints, reader->blueprint_count), "model", name, error);
    return index == NONE ? NULL : &reader->blueprints[index];
}

static bool add_finish(LandmarkReader *reader, const IniEntry *entry, Error *error) {
    static const LineForm form = {NULL, "RRGGBB, glow [, metal, crinkle, seams], each from 0 to 1", true, 1,
                                  4};
    Figures figures;
    Colour colour;
    if (!reader_figures(&form, entry->value, &figures, error) || !colour_parse(figures.name, &colour, error))
        return false;
    const double *n = figures.n;
    for (int i = 0; i < figures.count; i++)
        if (n[i] < 0 || n[i] > 1) return error_set(error, "expected %s", form.usage);
    if (reader->finish_count == FINISH_MAX) return error_set(error, "more than %d materials", FINISH_MAX);
    NamedFinish *named = &reader->finishes[reader->finish_count++];
    snprintf(named->name, sizeof named->name, "%s", entry->key);
    named->finish = (Finish){colour, n[0], n[1], n[2], n[3]};
    return true;
}

bool reader_read_materials(const IniSection *section, void *context, Error *error) {
    for (const IniEntry *entry = section->entries; entry < section->entries + section->entry_count; entry++)
        if (!add_finish(context, entry, error)) return ini_blame_entry(section, entry, error);
    return true;
}
