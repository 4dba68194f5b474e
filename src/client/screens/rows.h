/* Rows and lines that several screens have. */
#pragma once

#include "client/play.h"

/* A row that opens another screen. */
void page_link(Play *play, Menu *menu, const char *label, const char *value, ScreenId id);
/* A row that must be pressed twice. */
bool page_confirmed(Play *play, Menu *menu, const char *label, const char *value);
/* "Apprentice II · 3.5 t hauled · 2,140 credits". */
Phrase page_standing(const Career *career);

typedef struct {
    int pad;
    double distance_m;
} PadDistance;

/* Every pad, with the nearest to the craft first. */
void page_sort_pads(const Vehicle *vehicle, PadDistance pads[PAD_MAX]);
