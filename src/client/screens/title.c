/* The title screen and the pause menu. */

#include "client/online/presence.h"
#include "client/screens/offers.h"
#include "client/screens/pages.h"

static void draw_title(Canvas *canvas, double x) {
    const TextStyle name = {FACE_HEADING, 38, PAPER, ALIGN_LEFT, 7};
    text_draw(canvas, text_blurred(name, 5, ink_light((Ink)INK(0xff7a20), 0.5)), x, 76, "MOONHAUL");
    const double width = text_draw(canvas, name, x, 76, "MOONHAUL");
    canvas_fill(canvas, (Rect){x + 2, 116, width - 4, 2}, AMBER);
    text_draw(canvas, (TextStyle){FACE_LABEL, 10, MUTED, ALIGN_LEFT, 3.2}, x + 2, 138,
              "CARGO RUNS ON THE REAL MOON");
}

static void fly_freely(Play *play) {
    const Scenario *scenario = &play_vehicle(play)->world->scenario;
    if (scenario_is_lunar(scenario) && scenario->ground == GROUND_MEASURED)
        screens_push(&play->screens, SCREEN_PLACES);
    else
        play_request(play, OPEN_MOON, "");
}

/* A host is asked twice, if that would stop the server under others. */
static void quit_row(Play *play, Menu *menu, const char *label) {
    if (presence_guests(play) ? page_confirmed(play, menu, label, "Stops your server")
                              : menu_button(menu, label, NULL))
        play->quitting = true;
}

bool title_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const bool visiting = session_visit(play->session);
    const bool fresh = vehicle->career && !visiting && !vehicle->career->flight_count &&
                       vehicle->flight.status == FLIGHT_LANDED;
    menu_begin_at(menu, 176);
    if (menu->canvas) draw_title(menu->canvas, menu->list.x);
    const char *what = vehicle->career ? vehicle->career->name : vehicle->world->scenario.title;
    if (menu_button(menu, fresh ? "Fly" : "Continue", fresh ? "Your first load is aboard" : what))
        screens_close_all(&play->screens);
    menu_note(menu, fresh             ? "Haul it to the next pad. The keys appear as you need them."
                    : visiting        ? "You are on a server. Opening another flight leaves it."
                    : vehicle->career ? page_standing(vehicle->career).text
                                      : "Go back to the flight.");
    page_link(play, menu, "Lessons", NULL, SCREEN_LESSONS);
    menu_note(menu, "Short lessons, each with a demonstration.");
    page_link(play, menu, "Careers", NULL, SCREEN_CAREERS);
    menu_note(menu, "Start a new pilot, or go on with another.");
    page_link(play, menu, "Host", play->online.own.host ? "Running" : NULL, SCREEN_HOST);
    menu_note(menu, "Run a shared Moon, for friends to join.");
    page_link(play, menu, "Join", NULL, SCREEN_JOIN);
    menu_note(menu, "Fly a career on a friend's Moon.");
    page_link(play, menu, "Scenarios", NULL, SCREEN_SCENARIOS);
    menu_note(menu, "The six Apollo landings, challenges, Mars, and the arcade classic.");
    if (menu_button(menu, "Free flight", NULL)) fly_freely(play);
    menu_note(menu, "Start over any named place on the Moon.");
    page_link(play, menu, "Sandbox", NULL, SCREEN_SANDBOX);
    menu_note(menu, "Make a small world, and bounce around it.");
    page_link(play, menu, "Saved flights and replay", NULL, SCREEN_SAVES);
    page_link(play, menu, "Terrain", NULL, SCREEN_TERRAIN);
    menu_note(menu, "See what is installed, and download finer NASA surveys.");
    page_link(play, menu, "Settings", NULL, SCREEN_SETTINGS);
    page_link(play, menu, "Help", NULL, SCREEN_HELP);
    quit_row(play, menu, "Quit");
    offers_on_title(play, menu);
    return menu_end(menu, NULL);
}

/* A row that closes the menu and runs a command, and shows that command's key. */
static void command_row(Play *play, Menu *menu, const char *label, ActionId action) {
    const KeyNames names = play_key_names(play);
    if (!menu_button(menu, label, menu->canvas ? KEY_LEGEND(&names, "@", action) : NULL)) return;
    screens_close_all(&play->screens);
    play_run(play, command_of(action));
}

static void career_rows(Play *play, Menu *menu, const Career *career) {
    if (career->pad != NONE && career->lift == LIFT_UP)
        command_row(play, menu,
                    sites_pad_has_lift(&play_vehicle(play)->world->sites->pads[career->pad])
                        ? "Take the lift down"
                        : "Call the depot",
                    ACTION_DEPOT);
    if (career->pad == NONE) founding_rows(play, menu);
    page_link(play, menu, "Cargo hold", figure_mass(career_cargo_kg(career)).text, SCREEN_HOLD);
    page_link(play, menu, "Logbook", NULL, SCREEN_LOGBOOK);
    if (career->pad != NONE) {
        if (career->flight_count && menu_button(menu, "Replay the last flight", NULL))
            play_request_replay(play);
        return;
    }
    if (page_confirmed(play, menu, "Call the rescue crew", NULL)) {
        screens_close_all(&play->screens);
        play_run(play, command_of(ACTION_RESTART));
    }
    menu_note(menu, "They take you back to your last pad, for a fee.");
}

static void sandbox_rows(Play *play, Menu *menu, double gravity_m_s2) {
    if (menu_number(menu, "Gravity", &gravity_m_s2, (MenuRange){0.2, GRAVITY_MAX, 0.2, 1, " m/s²"}))
        play_run(play, command_number(ACTION_GRAVITY, gravity_m_s2));
    command_row(play, menu, "Stop dead", ACTION_HALT);
}

static void draw_briefing(const Vehicle *vehicle, const Menu *menu) {
    const Scenario *scenario = &vehicle->world->scenario;
    Rect pane = menu_pane(menu);
    const char *text = *scenario->briefing ? scenario->briefing : scenario->about;
    if (vehicle->career || !*text) return;
    pane.height = card_height_for(menu->canvas, pane, text);
    pane.y = menu->bounds.height - pane.y - pane.height;
    Card card = card_begin(menu->canvas, pane, "Briefing", scenario->title);
    card_paragraph(&card, text);
}

bool pause_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Scenario *scenario = &vehicle->world->scenario;
    const bool replay = session_replay(play->session);
    menu_begin(menu, "Paused", vehicle->career ? page_standing(vehicle->career).text : scenario->title);
    if (menu->canvas) draw_briefing(vehicle, menu);
    const bool resume = menu_button(menu, "Resume", NULL);
    shared_rows(play, menu);
    if (*play->left_career && menu_button(menu, "Back to the career", play->left_career))
        play_request(play, OPEN_CAREER, play->left_career);
    if (!vehicle->career || replay)
        command_row(play, menu, replay ? "Watch from the start" : "Try again", ACTION_RESTART);
    if (scenario->coached && !vehicle->career && !replay)
        command_row(play, menu, "Watch the demonstration", ACTION_DEMO);
    if (!scenario->arcade) page_link(play, menu, "Map", NULL, SCREEN_MAP);
    if (vehicle->career && !replay) career_rows(play, menu, vehicle->career);
    if (scenario->sandbox && !replay) sandbox_rows(play, menu, vehicle->flight.gravity_m_s2);
    if (!vehicle->career) page_link(play, menu, "Saved flights and replay", NULL, SCREEN_SAVES);
    if (!scenario->arcade && !screens_has(&play->screens, SCREEN_DEPOT))
        command_row(play, menu, "Photo camera", ACTION_PHOTO);
    page_link(play, menu, "Settings", NULL, SCREEN_SETTINGS);
    page_link(play, menu, "Help", NULL, SCREEN_HELP);
    page_link(play, menu, "Main menu", NULL, SCREEN_TITLE);
    quit_row(play, menu, vehicle->career ? "Save and quit" : "Quit");
    offers_row(play, menu);
    const bool back = menu_end(menu, "Resume") || resume;
    if (back) session_set_paused(play->session, false);
    return back;
}
