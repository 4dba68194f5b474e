#include "terrain/products.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/ini.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

#define FILE_NAME "downloads.ini"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

const Product *products_find(const Products *products, const char *name) {
    for (int i = 0; i < products->count; i++)
        if (!strcasecmp(products->items[i].name, name)) return &products->items[i];
    return NULL;
}

double products_around_mb(const Products *products, GeoCircle circle) {
    double size_mb = 0;
    for (int i = 0; i < products->survey_count; i++) size_mb += survey_size_mb(&products->surveys[i], circle);
    return size_mb;
}

static bool read_url(const char *url, void *target, Error *error) {
    if (!text_starts_with(url, "https://") && !text_starts_with(url, "http://"))
        return error_set(error, "'%s' does not start with https:// or http://", url);
    snprintf(target, URL_SIZE, "%s", url);
    return true;
}

static bool add_url(const char *url, void *target, Error *error) {
    Product *product = target;
    if (product->url_count == PRODUCT_MAX_FILES)
        return error_set(error, "a product has at most %d files", PRODUCT_MAX_FILES);
    return read_url(url, product->urls[product->url_count++], error);
}

static bool read_name(const IniSection *section, char *name, size_t size, Error *error) {
    const size_t length = strlen(section->label);
    if (length == 0 || length >= size || strspn(section->label, NAME_CHARACTERS) != length)
        return ini_refuse(section, NULL, error, "a %s needs a name of up to %zu letters, digits, '-' and '_'",
                          section->name, size - 1);
    memcpy(name, section->label, length + 1);
    return true;
}

static bool read_product(const IniSection *section, void *context, Error *error) {
    Products *products = context;
    Product product = {.body = "moon"};
    const Field fields[] = {
        {"about", FIELD_TEXT(product.about)},
        {"body", FIELD_TEXT(product.body)},
        {"size_mb", .number = &product.size_mb, .max = 1e6},
        {"albedo", .flag = &product.albedo},
        {"url", .required = true, .repeats = true, .parse = add_url, .target = &product},
        {0},
    };
    if (!read_name(section, product.name, sizeof product.name, error) || !ini_fill(section, fields, error))
        return false;
    const Product *earlier = products_find(products, product.name);
    const int index = earlier ? (int)(earlier - products->items) : products->count++;
    products->items = memory_resize(products->items, (size_t)products->count, sizeof product);
    products->items[index] = product;
    return true;
}

/* A later section of the same name changes only the keys that it has. */
static bool read_survey(const IniSection *section, void *context, Error *error) {
    Products *products = context;
    GlobalSurvey *survey = products->surveys, *end = survey + products->survey_count;
    while (survey < end && strcasecmp(survey->name, section->label) != 0) survey++;
    const bool fresh = survey == end;
    if (fresh && products->survey_count++ == MOST_GLOBAL_SURVEYS)
        return ini_refuse(section, NULL, error, "there may be at most %d surveys", MOST_GLOBAL_SURVEYS);
    const Field fields[] = {
        {"url", .required = fresh, .parse = read_url, .target = survey->url},
        {"latitudes", .required = fresh, .number = survey->latitudes_deg, .count = 2, .min = -90, .max = 90},
        {"tile_deg", .number = survey->tile_deg, .count = 2, .min = 1, .max = 360},
        {"pixel_m", .required = fresh, .number = &survey->pixel_m, .min = 1, .max = 1e5},
        {"pixel_bytes", .required = fresh, .integer = &survey->pixel_bytes, .min = 1, .max = 8},
        {"polar", .flag = &survey->polar},
        {"surround", .flag = &survey->surround},
        {0},
    };
    if (!read_name(section, survey->name, sizeof survey->name, error) || !ini_fill(section, fields, error))
        return false;
    if (survey->latitudes_deg[0] >= survey->latitudes_deg[1])
        return ini_refuse(section, "latitudes", error, "takes SOUTH, NORTH");
    if (strcasecmp(paths_extension(survey->url), ".lbl") != 0)
        return ini_refuse(section, "url", error, "takes the address of a label, which ends in .lbl");
    return (survey->tile_deg[0] > 0) == (strstr(survey->url, SURVEY_TILE_MARK) != NULL) ||
           ini_refuse(section, "url", error,
                      "has " SURVEY_TILE_MARK " if the survey has tile_deg, and only then");
}

bool products_load(Products *products, Error *error) {
    const Field mirror[] = {{"url", .required = true, .parse = read_url, .target = products->mirror}, {0}};
    const IniRule rules[] = {{"product", .repeats = true, .read = read_product},
                             {"survey", .repeats = true, .read = read_survey},
                             {"mirror", mirror},
                             {0}};
    SCOPED char *shipped = paths_shipped(FILE_NAME), *own = paths_config(FILE_NAME);
    *products = (Products){0};
    const bool ok = ini_read(shipped, rules, products, error) &&
                    (!files_exist(own) || ini_read(own, rules, products, error));
    if (ok) return true;
    free(products->items);
    *products = (Products){0};
    return false;
}
