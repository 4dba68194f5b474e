#include "client/screens/rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

void page_input(Menu *menu, const char *label, LineEdit *line) {
    if (menu_input(menu, label, line, false)) menu->move = MENU_DOWN;
}

void page_target(Play *play, const char *pad) {
    if (play_run(play, command_named(ACTION_TARGET, pad))) notices_flash(&play->notices, "Target:", pad);
}

const char *page_usual_pilot(const Play *play) {
    const Career *career = play_vehicle(play)->career;
    const bool chosen = career && strcmp(career->name, FIRST_CAREER) != 0;
    return chosen && plain_check_name(career->name, &(Error){0}) ? career->name : "";
}

Phrase page_standing(const Career *career) {
    return phrase("%s  ·  %s hauled  ·  %s credits", career_rank(career)->title,
                  figure_mass(career->hauled_kg).text, figure_count(career->credits).text);
}

Phrase page_sentence(const Error *error) {
    return phrase("%c%.400s.", toupper((unsigned char)*error->message), error->message + 1);
}

static int nearer(const void *a, const void *b) {
    const double x = ((const PadDistance *)a)->distance_m, y = ((const PadDistance *)b)->distance_m;
    return (x > y) - (x < y);
}

void page_sort_pads(const Vehicle *vehicle, PadDistance pads[PAD_MAX]) {
    const Sites *sites = vehicle->world->sites;
    for (int i = 0; i < sites->pad_count; i++)
        pads[i] = (PadDistance){i, geo_distance_m(vehicle->flight.position, sites->pads[i].direction,
                                                  vehicle->physics.body.radius_m)};
    qsort(pads, (size_t)sites->pad_count, sizeof *pads, nearer);
}
