/* The pane of the screens that choose on the map: the map, with a card of facts under it. */
#pragma once

#include "client/play.h"
#include "view/ui/card.h"

/* As menu_begin(), and lets the map take its events. */
void map_pane_begin(Play *play, Menu *menu, const char *title, const char *subtitle);
bool map_pane_clicked(const Play *play, const Menu *menu, Vec3 position);

/* Draws the ground. Add routes and marks, then finish it with the pads, the names and the craft. */
Chart map_pane_chart(Play *play, const Menu *menu);
void map_pane_mark(Chart *chart, Vec3 position);
void map_pane_finish(const Play *play, Chart *chart);
Card map_pane_facts(const Menu *menu, const char *kicker, const char *title, const char *note);
