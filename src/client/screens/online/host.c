/* Starts a server beside the game, shows what friends must type, and stops it. */
#include <stdio.h>
#include <string.h>

#include "base/field.h"
#include "client/online/presence.h"
#include "client/screens/online/cards.h"
#include "client/screens/pages.h"

void host_enter(Play *play) {
    Online *online = &play->online;
    Error error;
    if (online->own.host) return;
    online->failure.obstacle = OBSTACLE_NONE;
    if (!hosting_load(&online->choices, &error)) play_report(play, &error);
    if (!*online->choices.pilot.text) line_edit_set(&online->choices.pilot, page_usual_pilot(play));
}

/* NULL if they will do. */
static const char *fault_of(const HostChoices *choices) {
    const char *port = choices->port.text;
    if (!*choices->pilot.text) return "Give your pilot a name first.";
    if (!*port || port[strspn(port, "0123456789")]) return "The port must be a number.";
    if (choices->audience == AUDIENCE_FRIENDS && !*choices->password.text) return "Friends need a password.";
    return NULL;
}

static void start(Play *play) {
    HostChoices *choices = &play->online.choices;
    const bool friends = choices->audience == AUDIENCE_FRIENDS;
    JoinOrder order =
        joining_order_of(&(JoinOptions){"", choices->pilot.text, friends ? choices->password.text : "", ""});
    Error error;
    snprintf(order.listen, sizeof order.listen, "%s:%s", friends ? "0.0.0.0" : "127.0.0.1",
             choices->port.text);
    if (!hosting_save(choices, &error)) play_report(play, &error);
    presence_join(play, &order);
}

static void choice_rows(Play *play, Menu *menu) {
    static const char *const AUDIENCE_NAMES[AUDIENCES] = {"This machine", "Friends"};
    HostChoices *choices = &play->online.choices;
    Error error;
    page_input(menu, "Pilot", &choices->pilot);
    menu_note(menu, "The name that the others see. Each name has its own career on this Moon.");
    menu_choice(menu, "Open to", ENUM_AT(&choices->audience), AUDIENCE_NAMES, AUDIENCES);
    menu_note(menu, choices->audience == AUDIENCE_FRIENDS
                        ? "Anyone who can reach this machine, and has the password."
                        : "Nobody else can reach it. Choose Friends to let them in.");
    if (choices->audience == AUDIENCE_FRIENDS) {
        page_input(menu, "Password", &choices->password);
        menu_note(menu, "Keep this one, or type your own. It is remembered for next time.");
        if (menu_button(menu, "Make a new password", NULL) &&
            !hosting_make_password(&choices->password, &error))
            play_report(play, &error);
    }
    page_input(menu, "Port", &choices->port);
    menu_note(menu, "Change it only if another program uses this one.");
    const char *fault = fault_of(choices);
    if (fault)
        menu_entry(menu, "Start the server", NULL);
    else if (menu_button(menu, "Start the server", NULL))
        start(play);
    menu_note(menu, fault ? fault : "It runs until you stop it or quit.");
}

static void running_rows(Play *play, Menu *menu) {
    const OwnServer *own = &play->online.own;
    if (menu_button(menu, "Fly", own->order.pilot)) {
        if (presence_is_at_home(play) && !presence_is_lost(play))
            screens_close_all(&play->screens);
        else
            presence_join(play, &own->order);
    }
    menu_note(menu, "Shared Moon, in the pause menu, shows this card again.");
    if (!own->owned) return;
    if (page_confirmed(play, menu, "Stop hosting", NULL)) presence_stop_hosting(play);
    menu_note(menu, "The others fly on, and catch up when you start it again.");
}

bool host_page(Play *play, Menu *menu) {
    const bool running = play->online.own.host;
    menu_begin(menu, "Host",
               running
                   ? FORMAT("Your server is running. %s on it.", cards_company(presence_guests(play)).text)
                   : "Run a shared Moon on this machine.");
    if (menu->canvas && !cards_draw_failure(play, menu)) {
        if (running)
            cards_draw_invitation(play, menu);
        else
            card_begin_text(
                menu, "A shared Moon", "Fly with friends",
                "You see each other, talk, and share the jobs, the markets and the large contracts. "
                "Warp and pause stay your own.\n\nThe Moon and its careers are kept on this machine, "
                "apart from your solo careers, and go on where they stopped when you next host.",
                0);
    }
    (running ? running_rows : choice_rows)(play, menu);
    return menu_end(menu, "Back");
}
