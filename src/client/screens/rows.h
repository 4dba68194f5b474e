/* Rows and lines that several screens have. */
#pragma once

#include "client/play.h"

/* A row that opens another screen. */
void page_link(Play *play, Menu *menu, const char *label, const char *value, ScreenId id);
/* A row that must be pressed twice. */
bool page_confirmed(Play *play, Menu *menu, const char *label, const char *value);
/* A field of a form, in which Enter goes on to the next row. */
void page_input(Menu *menu, const char *label, LineEdit *line);
/* Makes a pad the target, and says so. */
void page_target(Play *play, const char *pad);
/* The career's name, if the player chose it and a server would take it; otherwise "". */
const char *page_usual_pilot(const Play *play);
/* "Apprentice II · 3.5 t hauled · 2,140 credits". */
Phrase page_standing(const Career *career);
/* The message, with a capital and a full stop. */
Phrase page_sentence(const Error *error);

typedef struct {
    int pad;
    double distance_m;
} PadDistance;

/* Every pad, with the nearest to the craft first. */
void page_sort_pads(const Vehicle *vehicle, PadDistance pads[PAD_MAX]);
