#include "client/screens/rows.h"

void page_link(Play *play, Menu *menu, const char *label, const char *value, ScreenId id) {
    if (menu_button(menu, label, value)) screens_push(&play->screens, id);
}

bool page_confirmed(Play *play, Menu *menu, const char *label, const char *value) {
    const int row = menu->rows + 1;
    const bool asked = play->screens.confirming == row;
    if (!menu_button(menu, label, asked ? "Again to confirm" : value)) return false;
    play->screens.confirming = asked ? 0 : row;
    return asked;
}

Phrase page_standing(const Career *career) {
    return phrase("%s  ·  %s hauled  ·  %s credits", career_rank(career)->name,
                  figure_mass(career->hauled_kg).text, figure_count(career->credits).text);
}
