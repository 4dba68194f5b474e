/* The servers that are remembered, the form that joins one, and the wait for its answer. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "client/online/presence.h"
#include "client/screens/online/cards.h"
#include "client/screens/pages.h"

enum { ADDRESS_ROW, PILOT_ROW, THIRD_ROW /* the password if it is asked, or else Join */ };

void join_enter(Play *play) {
    Error error;
    free(play->online.keyring);
    play->online.keyring = keyring_load(&error);
    if (!play->online.keyring) play_report(play, &error);
}

static const KnownServer *known_server(const Online *online) {
    return online->keyring ? keyring_find(online->keyring, online->form.address.text) : NULL;
}

/* The password of the last server lasts as long as the program. */
static void open_form(Play *play, const char *address, const char *pilot) {
    Online *online = &play->online;
    JoinForm *form = &online->form;
    line_edit_set(&form->address, address);
    line_edit_set(&form->pilot, pilot);
    line_edit_set(&form->password, strcmp(address, online->last.address) ? "" : online->last.password);
    form->asks_password = *form->password.text;
    online->failure.obstacle = OBSTACLE_NONE;
    screens_push(&play->screens, SCREEN_SERVER);
}

bool join_page(Play *play, Menu *menu) {
    const Keyring *keyring = play->online.keyring;
    const int count = keyring ? keyring->count : 0;
    menu_begin(menu, "Join", "Fly a career on a friend's Moon.");
    for (int i = 0; i < count; i++) {
        const KnownServer *server = &keyring->servers[i];
        if (menu_button(menu, server->address, server->pilot))
            open_form(play, server->address, server->pilot);
        menu_note(menu, FORMAT("Its key is %s.", server->key.text));
    }
    if (menu_button(menu, "A new server", NULL))
        open_form(play, "", count ? keyring->servers->pilot : page_usual_pilot(play));
    menu_note(menu, "You need its address and its password, from its host.");
    return menu_end(menu, "Back");
}

void server_enter(Play *play) {
    const JoinForm *form = &play->online.form;
    const bool has_password = form->asks_password && *form->password.text;
    join_enter(play);
    play->screens.stack[play->screens.depth - 1].menu.focus =
        *form->address.text ? THIRD_ROW + has_password : ADDRESS_ROW;
}

static void join(Play *play, const char *key) {
    JoinForm form = play->online.form;
    const JoinOrder *last = &play->online.last;
    const JoinOrder order = joining_order_of(
        &(JoinOptions){text_trim(form.address.text), text_trim(form.pilot.text), form.password.text, key});
    if (session_visit(play->session) && !presence_is_lost(play) && !strcmp(order.address, last->address) &&
        !strcasecmp(order.pilot, last->pilot))
        screens_close_all(&play->screens); /* there already */
    else
        presence_join(play, &order);
}

static void forget(Play *play, const KnownServer *server) {
    Error error;
    if (!keyring_forget(server->address, &error)) play_report(play, &error);
    screens_close(&play->screens, SCREEN_SERVER);
    join_enter(play);
}

/* What was typed or trusted for one server is never sent to another. */
static void address_row(Online *online, Menu *menu) {
    JoinForm *form = &online->form;
    const LineEdit before = form->address;
    page_input(menu, "Address", &form->address);
    menu_note(menu, "As the host's screen shows it, such as 192.168.1.20:19690.");
    if (!strcmp(before.text, form->address.text)) return;
    line_edit_set(&form->password, "");
    form->asks_password = false;
    online->failure.obstacle = OBSTACLE_NONE;
}

bool server_page(Play *play, Menu *menu) {
    Online *online = &play->online;
    JoinForm *form = &online->form;
    menu_begin(menu, "Join",
               known_server(online) ? "A server that you have joined before." : "A new server.");
    if (menu->canvas) cards_draw_failure(play, menu);
    address_row(online, menu);
    page_input(menu, "Pilot", &form->pilot);
    menu_note(menu, "A new name starts a new career there, and is yours from then on.");
    bool entered = false;
    if (form->asks_password) entered = menu_input(menu, "Password", &form->password, true);
    const bool ready = *form->address.text && *form->pilot.text;
    if (!ready) menu_entry(menu, "Join", NULL);
    if (ready && (menu_button(menu, "Join", NULL) || entered)) join(play, "");
    if (!ready) menu_note(menu, "Give an address and a pilot's name first.");
    if (online->failure.obstacle == OBSTACLE_KEY &&
        page_confirmed(play, menu, "Trust the new key, and join", NULL))
        join(play, online->failure.key.text);
    const KnownServer *known = known_server(online);
    if (known && page_confirmed(play, menu, "Forget this server", NULL)) forget(play, known);
    if (known) menu_note(menu, "Its address and key go. Your career there stays yours.");
    const bool back = menu_end(menu, "Back");
    if (back) online->failure.obstacle = OBSTACLE_NONE;
    return back;
}

bool joining_page(Play *play, Menu *menu) {
    const JoinOrder *order = &play->online.joining.order;
    menu_begin(menu, *order->listen ? "Starting…" : "Joining…",
               *order->listen ? "Your Moon is being opened."
                              : FORMAT("%s, as %s.", order->address, order->pilot));
    const bool cancelled = menu_button(menu, "Cancel", NULL);
    return menu_end(menu, "Cancel") || cancelled;
}
