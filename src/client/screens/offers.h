/* Offers of real ground: the whole Moon at the first start, and the ground of an Apollo site or of a place on
 * the map. None takes a key that the player was going to press, and none starts without a choice. */
#pragma once

#include "client/play.h"
#include "view/ui/menu.h"

/* The card on the title screen, at the first start. */
void offers_on_title(Play *play, Menu *menu);
/* The button on a map, for the place that has the focus. `size_m` is across. */
void offers_on_map(Play *play, Menu *menu, const char *name, Vec3 direction, double size_m);
/* Opens a scenario, after asking, if it is at an Apollo site that has not been asked about. */
void offers_open_scenario(Play *play, const ScenarioEntry *entry);
/* For the pause and result menus: a row to put new ground to use, or to get an Apollo site's; usually none.
 */
void offers_row(Play *play, Menu *menu);

/* Watches the downloads, and says when their ground comes into use. */
void offers_follow(Play *play);
