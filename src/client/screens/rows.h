/* Rows and lines that several screens have. */
#pragma once

#include "client/play.h"

/* A row that opens another screen. */
void page_link(Play *play, Menu *menu, const char *label, const char *value, ScreenId id);
/* A row that must be pressed twice. */
bool page_confirmed(Play *play, Menu *menu, const char *label, const char *value);
/* "Apprentice 2 · 3.5 t hauled · 2,140 credits". */
Phrase page_standing(const Career *career);
