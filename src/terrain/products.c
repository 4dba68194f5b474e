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

static bool add_url(const char *url, void *target, Error *error) {
    Product *product = target;
    if (product->url_count == PRODUCT_MAX_FILES)
        return error_set(error, "a product has at most %d files", PRODUCT_MAX_FILES);
    if (!text_starts_with(url, "https://") && !text_starts_with(url, "http://"))
        return error_set(error, "'%s' does not start with https:// or http://", url);
    snprintf(product->urls[product->url_count++], sizeof *product->urls, "%s", url);
    return true;
}

static bool read_product(const IniSection *section, void *context, Error *error) {
    Products *products = context;
    Product product = {.body = "moon"};
    const size_t length = strlen(section->label);
    if (length == 0 || length >= sizeof product.name || strspn(section->label, NAME_CHARACTERS) != length) {
        error_set(error, "a product needs a name of up to %zu letters, digits, '-' and '_'",
                  sizeof product.name - 1);
        return ini_blame(section, NULL, error);
    }
    memcpy(product.name, section->label, length);
    const Field fields[] = {
        {"about", FIELD_TEXT(product.about)},
        {"body", FIELD_TEXT(product.body)},
        {"size_mb", .number = &product.size_mb, .max = 1e6},
        {"albedo", .flag = &product.albedo},
        {"url", .required = true, .repeats = true, .parse = add_url, .target = &product},
        {0},
    };
    if (!ini_fill(section, fields, error)) return false;
    const Product *earlier = products_find(products, product.name);
    const int index = earlier ? (int)(earlier - products->items) : products->count++;
    products->items = memory_resize(products->items, (size_t)products->count, sizeof product);
    products->items[index] = product;
    return true;
}

bool products_load(Products *products, Error *error) {
    const IniRule rules[] = {{"product", .repeats = true, .read = read_product}, {0}};
    SCOPED char *shipped = paths_shipped(FILE_NAME), *own = paths_config(FILE_NAME);
    *products = (Products){0};
    const bool ok = ini_read(shipped, rules, products, error) &&
                    (!files_exist(own) || ini_read(own, rules, products, error));
    if (ok) return true;
    free(products->items);
    *products = (Products){0};
    return false;
}
