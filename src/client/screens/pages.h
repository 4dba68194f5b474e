/* The function of each screen. Each returns true when the player asks to go back. One
 * named _enter reads what its screen lists. */
#pragma once

#include "client/screens/rows.h"
#include "sim/career/jobs.h"
#include "sim/career/market.h"
#include "view/ui/card.h"

bool title_page(Play *play, Menu *menu);
bool pause_page(Play *play, Menu *menu);
bool result_page(Play *play, Menu *menu);
bool settings_page(Play *play, Menu *menu);
bool keys_page(Play *play, Menu *menu);
bool controllers_page(Play *play, Menu *menu);
bool help_page(Play *play, Menu *menu);
bool careers_page(Play *play, Menu *menu);
bool saves_page(Play *play, Menu *menu);
bool lessons_page(Play *play, Menu *menu);
bool scenarios_page(Play *play, Menu *menu);
bool places_page(Play *play, Menu *menu);
bool sandbox_page(Play *play, Menu *menu);
bool terrain_page(Play *play, Menu *menu);
bool offer_page(Play *play, Menu *menu);
bool map_page(Play *play, Menu *menu);
bool depot_page(Play *play, Menu *menu);
bool jobs_page(Play *play, Menu *menu);
bool market_page(Play *play, Menu *menu);
bool hangar_page(Play *play, Menu *menu);
bool upgrades_page(Play *play, Menu *menu);
bool paints_page(Play *play, Menu *menu);
bool fuel_page(Play *play, Menu *menu);
bool hold_page(Play *play, Menu *menu);
bool logbook_page(Play *play, Menu *menu);
bool found_page(Play *play, Menu *menu);
bool modules_page(Play *play, Menu *menu);
bool host_page(Play *play, Menu *menu);
bool join_page(Play *play, Menu *menu);
bool server_page(Play *play, Menu *menu);
bool joining_page(Play *play, Menu *menu);
/* These are open only on a server. */
bool shared_page(Play *play, Menu *menu);
bool pilots_page(Play *play, Menu *menu);
bool pilot_page(Play *play, Menu *menu);
bool chat_page(Play *play, Menu *menu);
bool contracts_page(Play *play, Menu *menu);
bool boards_page(Play *play, Menu *menu);

void boards_enter(Play *play);
void careers_enter(Play *play);
void found_enter(Play *play);
void hangar_enter(Play *play);
void host_enter(Play *play);
void join_enter(Play *play);
void saves_enter(Play *play);
void scenarios_enter(Play *play);
void server_enter(Play *play);
void terrain_enter(Play *play);

/* The row that founds a base or builds on one, where the pilot can. */
void founding_rows(Play *play, Menu *menu);
/* The row that leads to a shared Moon's menu, or back to its server; none in a solo game. */
void shared_rows(Play *play, Menu *menu);

/* The base that the career's last pad belongs to. */
const Base *depot_base(const Vehicle *vehicle);
WorldRecipe sandbox_first_world(void);
bool terrain_is_installed(const TerrainList *list, const char *name);
void terrain_download(TerrainList *list, const Product *product, const char *title);

/* The career's last debrief, with its rank and the flight's plots. */
void page_draw_debrief(const Play *play, const Menu *menu);
