/* The tables that say what a pack holds. */
#pragma once

#include "terrain/pack/sheet.h"

typedef struct {
    PackWorld world;
    SheetInfo *infos;
    Sheet *sheets; /* one for each of `infos` */
    int sheet_count;
} Catalogue;

/* The new sheet's levels are empty. It stays where it is until the next is added. */
Sheet *catalogue_add_sheet(Catalogue *catalogue, const SheetInfo *info, PackStore *store);
void catalogue_free(Catalogue *catalogue); /* made with NEW() */

bool catalogue_write(const Catalogue *catalogue, PackStore *store, Error *error);
/* Into an empty catalogue. Refuses every value that a reader could not use safely. */
bool catalogue_read(Catalogue *catalogue, PackStore *store, Error *error);
