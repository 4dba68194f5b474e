#include "client/screens/screens.h"

#include "client/rebinding.h"
#include "client/screens/offers.h"
#include "client/screens/pages.h"

#define TITLE_TURNS_FOR_S 90.0
#define TITLE_WIDTHS_PER_S 0.008

static void title_enter(Play *play) {
    play->screens.title_camera = camera_controller_default();
    play->screens.title_turning_s = TITLE_TURNS_FOR_S;
    camera_zoom(&play->screens.title_camera, 1.5);
    camera_drag(&play->screens.title_camera, 0.1, -0.03);
}

static const struct {
    bool (*run)(Play *play, Menu *menu);
    void (*enter)(Play *play);
} PAGES[SCREEN_COUNT] = {
    [SCREEN_TITLE] = {title_page, title_enter},
    [SCREEN_PAUSE] = {pause_page},
    [SCREEN_RESULT] = {result_page, scenarios_enter},
    [SCREEN_SETTINGS] = {settings_page},
    [SCREEN_KEYS] = {keys_page},
    [SCREEN_CONTROLLERS] = {controllers_page},
    [SCREEN_HELP] = {help_page},
    [SCREEN_CAREERS] = {careers_page, careers_enter},
    [SCREEN_SAVES] = {saves_page, saves_enter},
    [SCREEN_LESSONS] = {lessons_page, scenarios_enter},
    [SCREEN_SCENARIOS] = {scenarios_page, scenarios_enter},
    [SCREEN_PLACES] = {places_page},
    [SCREEN_SANDBOX] = {sandbox_page},
    [SCREEN_TERRAIN] = {terrain_page, terrain_enter},
    [SCREEN_OFFER] = {offer_page},
    [SCREEN_MAP] = {map_page},
    [SCREEN_DEPOT] = {depot_page},
    [SCREEN_JOBS] = {jobs_page},
    [SCREEN_MARKET] = {market_page},
    [SCREEN_HANGAR] = {hangar_page, hangar_enter},
    [SCREEN_UPGRADES] = {upgrades_page},
    [SCREEN_PAINTS] = {paints_page},
    [SCREEN_FUEL] = {fuel_page},
    [SCREEN_HOLD] = {hold_page},
    [SCREEN_LOGBOOK] = {logbook_page},
    [SCREEN_FOUND] = {found_page, found_enter},
    [SCREEN_MODULES] = {modules_page},
    [SCREEN_HOST] = {host_page, host_enter},
    [SCREEN_JOIN] = {join_page, join_enter},
    [SCREEN_SERVER] = {server_page, server_enter},
    [SCREEN_JOINING] = {joining_page},
    [SCREEN_SHARED] = {shared_page},
    [SCREEN_PILOTS] = {pilots_page},
    [SCREEN_PILOT] = {pilot_page},
    [SCREEN_CHAT] = {chat_page},
    [SCREEN_CONTRACTS] = {contracts_page},
    [SCREEN_BOARDS] = {boards_page, boards_enter},
};

static bool run_page(Play *play, Canvas *canvas, const InputEvent *event) {
    Screens *screens = &play->screens;
    /* The page may close itself, so it works on a copy of its state. */
    const int depth = screens->depth;
    const ScreenId id = screens_top(screens);
    MenuState state = screens->stack[depth - 1].menu;
    Menu menu = {&state, canvas, event, play->bounds, play->pointer, play->device};
    const bool back = PAGES[id].run(play, &menu);
    if (state.focus != screens->stack[depth - 1].menu.focus && event) {
        play->sounds |= 1u << CLIP_MOVE;
        screens->confirming = 0;
    }
    if (menu.used || back) play->sounds |= 1u << CLIP_CHOOSE;
    if (screens->depth >= depth && screens->stack[depth - 1].id == id) screens->stack[depth - 1].menu = state;
    return back;
}

/* Has a newly opened screen read its lists, and scrolls the topmost to its focus. */
static void lay_out(Play *play) {
    OpenScreen *top = &play->screens.stack[play->screens.depth - 1];
    if (!top->entered && PAGES[top->id].enter) PAGES[top->id].enter(play);
    top->entered = true;
    run_page(play, NULL, NULL);
}

void screens_open(Play *play, ScreenId id) {
    play_release_keys(play);
    screens_push(&play->screens, id);
    lay_out(play);
}

void screens_handle(Play *play, const InputEvent *event) {
    Screens *screens = &play->screens;
    const ScreenId id = screens_top(screens);
    screens->title_turning_s = TITLE_TURNS_FOR_S;
    if (screens_capturing(screens))
        rebinding_handle(play, event);
    else if (run_page(play, NULL, event))
        screens_close(screens, id);
    if (screens->depth) lay_out(play);
}

void screens_advance(Play *play, double elapsed_s) {
    Screens *screens = &play->screens;
    offers_follow(play);
    if (play->unfocused || !screens->depth || screens_top(screens) != SCREEN_TITLE ||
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
