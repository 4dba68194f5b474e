/* The public terrain products that `moonhaul-terrain download` can fetch. They are listed in
 * data/downloads.ini; a file of that name in the user's settings folder replaces or adds entries. Nothing
 * here uses the network. */
#pragma once

#include "terrain/surveys.h"

enum { PRODUCT_MAX_FILES = 4, MOST_GLOBAL_SURVEYS = 8 };

typedef struct {
    char name[32]; /* also the name of the pack that it installs */
    char about[128];
    char body[32];
    double size_mb;                         /* roughly */
    bool albedo;                            /* imagery, not heights */
    char urls[PRODUCT_MAX_FILES][URL_SIZE]; /* the first is imported, and the rest lie beside it */
    int url_count;
} Product;

typedef struct {
    Product *items; /* release with free() */
    int count;
    GlobalSurvey surveys[MOST_GLOBAL_SURVEYS];
    int survey_count;
    char mirror[URL_SIZE]; /* a folder with the same file names, to use instead; or empty */
} Products;

bool products_load(Products *products, Error *error);
const Product *products_find(const Products *products, const char *name); /* in any letter case; or NULL */
double products_around_mb(const Products *products, GeoCircle circle);    /* roughly */
