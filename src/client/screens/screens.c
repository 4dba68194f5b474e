#include <stdio.h>
#include <stdlib.h>

#include "client/screens/pages.h"

#define TITLE_TURNS_FOR_S 90.0
#define TITLE_WIDTHS_PER_S 0.008

static const struct {
    bool (*run)(Play *play, Menu *menu);
    void (*enter)(Play *play);
} PAGES[SCREEN_COUNT] = {
    [SCREEN_TITLE] = {title_page, title_enter},
    [SCREEN_PAUSE] = {pause_page},
    [SCREEN_RESULT] = {result_page, scenarios_enter},
    [SCREEN_SETTINGS] = {settings_page},
    [SCREEN_KEYS] = {keys_page},
    [SCREEN_HELP] = {help_page},
    [SCREEN_CAREERS] = {careers_page, careers_enter},
    [SCREEN_SAVES] = {saves_page, saves_enter},
    [SCREEN_LESSONS] = {lessons_page, scenarios_enter},
    [SCREEN_SCENARIOS] = {scenarios_page, scenarios_enter},
    [SCREEN_PLACES] = {places_page},
    [SCREEN_SANDBOX] = {sandbox_page},
    [SCREEN_TERRAIN] = {terrain_page, terrain_enter},
    [SCREEN_MAP] = {map_page},
    [SCREEN_DEPOT] = {depot_page},
    [SCREEN_JOBS] = {jobs_page},
    [SCREEN_MARKET] = {market_page},
    [SCREEN_UPGRADES] = {upgrades_page},
    [SCREEN_HOLD] = {hold_page},
    [SCREEN_LOGBOOK] = {logbook_page},
};

void screens_destroy(Screens *screens) {
    if (screens->shelf.download) process_destroy(screens->shelf.download);
    free(screens->shelf.packs);
    free(screens->shelf.products.items);
    free(screens->scenarios);
    free(screens->saves);
}

void screens_forget_game(Screens *screens) {
    relief_destroy(&screens->globe.relief);
    picture_destroy(&screens->preview);
    screens->previewed = false;
}

static int depth_of(const Screens *screens, ScreenId id) {
    for (int i = 0; i < screens->depth; i++)
        if (screens->stack[i].id == id) return i;
    return NONE;
}

bool screens_has(const Screens *screens, ScreenId id) { return depth_of(screens, id) != NONE; }

static void set_depth(Play *play, int depth) {
    Screens *screens = &play->screens;
    screens->depth = depth;
    screens->confirming = 0;
    screens->globe.subject = NULL;
    screens->capturing.action = ACTION_NONE;
    line_edit_set(&screens->field, "");
    play->changed = true;
}

void screens_close(Play *play, ScreenId id) {
    const int depth = depth_of(&play->screens, id);
    if (depth != NONE) set_depth(play, depth);
}

void screens_close_all(Play *play) { set_depth(play, 0); }

static bool run_page(Play *play, Canvas *canvas, const InputEvent *event) {
    Screens *screens = &play->screens;
    /* The page may close itself, so it works on a copy of its state. */
    const int depth = screens->depth;
    const ScreenId id = screens_top(screens);
    MenuState state = screens->stack[depth - 1].menu;
    Menu menu = {&state, canvas, event, play->bounds, play->pointer, play->gamepad};
    const bool back = PAGES[id].run(play, &menu);
    if (state.focus != screens->stack[depth - 1].menu.focus && event) {
        play->sounds |= 1u << SOUND_MOVE;
        screens->confirming = 0;
    }
    if (menu.used || back) play->sounds |= 1u << SOUND_CHOOSE;
    if (screens->depth >= depth && screens->stack[depth - 1].id == id) screens->stack[depth - 1].menu = state;
    return back;
}

void screens_open(Play *play, ScreenId id) {
    Screens *screens = &play->screens;
    screens_close(play, id);
    play_release_keys(play);
    screens->stack[screens->depth].id = id;
    screens->stack[screens->depth].menu = (MenuState){0};
    set_depth(play, screens->depth + 1);
    if (PAGES[id].enter) PAGES[id].enter(play);
    run_page(play, NULL, NULL);
}

bool screens_take_all_keys(const Screens *screens, const InputEvent *event) {
    return screens_capturing(screens) || (event->letter && screens->stack[screens->depth - 1].menu.typing);
}

void screens_handle(Play *play, const InputEvent *event) {
    Screens *screens = &play->screens;
    const ScreenId id = screens_top(screens);
    screens->title_turning_s = TITLE_TURNS_FOR_S;
    if (screens_capturing(screens))
        keys_capture(play, event);
    else if (run_page(play, NULL, event))
        screens_close(play, id);
    if (screens->depth) run_page(play, NULL, NULL); /* scrolls to the new focus */
}

void screens_advance(Play *play, double elapsed_s) {
    Screens *screens = &play->screens;
    terrain_follow(play);
    if (play->unattended || !screens->depth || screens_top(screens) != SCREEN_TITLE ||
        screens->title_turning_s <= 0)
        return;
    screens->title_turning_s -= elapsed_s;
    camera_drag(&screens->title_camera, TITLE_WIDTHS_PER_S * elapsed_s, 0);
    play->changed = true;
}

bool screens_draw(Play *play, Canvas *canvas) {
    play->screens.globe.unfinished = false;
    run_page(play, canvas, NULL);
    return !play->screens.globe.unfinished;
}

void title_enter(Play *play) {
    play->screens.title_camera = camera_controller_default();
    play->screens.title_turning_s = TITLE_TURNS_FOR_S;
    camera_zoom(&play->screens.title_camera, 1.5);
    camera_drag(&play->screens.title_camera, 0.1, -0.03);
}

void page_link(Play *play, Menu *menu, const char *label, const char *value, ScreenId id) {
    if (menu_button(menu, label, value)) screens_open(play, id);
}

bool page_confirmed(Play *play, Menu *menu, const char *label, const char *value) {
    const int row = menu->rows + 1;
    const bool asked = play->screens.confirming == row;
    if (!menu_button(menu, label, asked ? "Again to confirm" : value)) return false;
    play->screens.confirming = asked ? 0 : row;
    return asked;
}

const char *page_standing(const Career *career, char text[SENTENCE_SIZE]) {
    snprintf(text, SENTENCE_SIZE, "%s  ·  %s hauled  ·  %s credits", career_rank(career)->name,
             figure_mass(career->hauled_kg).text, figure_count(career->credits).text);
    return text;
}
