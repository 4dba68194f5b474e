#include "client/screens/online/cards.h"

#include <ctype.h>

#include "view/ui/card.h"

static const double ITEM_HEIGHT = 38, ITEM_INDENT = 120;

Phrase cards_company(int count) {
    return count ? phrase("%d other pilot%s", count, count == 1 ? "" : "s") : phrase("Nobody else");
}

static const char *advice_for(const Online *online) {
    if (*online->joining.order.listen)
        return "\n\nIf the port is in use, choose another. Only one copy of the game can host your Moon.";
    if (online->failure.obstacle == OBSTACLE_PASSWORD)
        return "\n\nIts host has it on the screen, under Host.";
    if (online->failure.obstacle != OBSTACLE_UNREACHED) return "";
    return "\n\nCheck the address and its port, and that the host has started the server and opened it to "
           "friends. "
           "Across the internet, the host's router must forward that port.";
}

bool cards_draw_failure(const Play *play, const Menu *menu) {
    const Online *online = &play->online;
    const JoinOutcome *failure = &online->failure;
    const JoinOrder *order = &online->joining.order;
    if (failure->obstacle == OBSTACLE_NONE) return false;
    SCOPED char *text =
        failure->obstacle == OBSTACLE_KEY
            ? memory_format(
                  "This is not the key that the server had before, so it may be someone else. Nothing has "
                  "been "
                  "sent to it. It now shows:\n\n%s\n\nAsk the host to read theirs out, and trust the new key "
                  "only if they are the same.",
                  failure->key.text)
            : memory_format("%s.%s", failure->reason.message, advice_for(online));
    *text = (char)toupper((unsigned char)*text);
    const char *title = *order->listen                            ? "Your server did not start"
                        : failure->obstacle == OBSTACLE_KEY       ? "The server's key has changed"
                        : failure->obstacle == OBSTACLE_PASSWORD  ? "Password, please"
                        : failure->obstacle == OBSTACLE_UNREACHED ? "No answer"
                                                                  : "You cannot join";
    card_begin_text(menu, *order->listen ? "Host" : "Join", title, text, 0);
    return true;
}

static void draw_item(Card *card, const char *label, const char *value, double height) {
    const double y = card->y + ITEM_HEIGHT / 2, width = card->area.width - ITEM_INDENT;
    TextStyle style = {FACE_BODY, height, AMBER, .width = width};
    style.height = fmax(floor(height * fmin(0.97 * width / text_width(card->canvas, style, value), 1)), 7);
    text_draw(card->canvas, STYLE_LABEL, card->area.x, y, label);
    text_draw(card->canvas, style, card->area.x + ITEM_INDENT, y, value);
    card->y += ITEM_HEIGHT;
}

void cards_draw_invitation(const Play *play, const Menu *menu) {
    const OwnServer *own = &play->online.own;
    const Address *addresses = &own->addresses;
    if (host_facts(own->host).failed) {
        card_begin_text(menu, "Your server", "It has failed",
                        "Stop hosting to see why, and then start it again.", 0);
        return;
    }
    const char *text =
        addresses->ip_count
            ? "They choose Join, and type these. The key, which they see once they have joined, should be "
              "the same. "
              "From beyond your own network they need your router's address instead, and it must forward the "
              "port."
            : "For friends to reach it, stop hosting, and open it to them.";
    const int items = (addresses->ip_count ? addresses->ip_count : 1) + (*own->order.password != 0) + 1;
    Card card =
        card_begin_text(menu, "Your server", addresses->ip_count ? "Tell your friends" : "On this machine",
                        text, items * ITEM_HEIGHT + 8);
    if (!addresses->ip_count) draw_item(&card, "Address", own->order.address, 17);
    for (int i = 0; i < addresses->ip_count; i++) {
        char address[ADDRESS_SIZE];
        address_format(address, addresses->ips[i], addresses->port);
        draw_item(&card, i ? "Or" : "Address", address, 17);
    }
    if (*own->order.password) draw_item(&card, "Password", own->order.password, 17);
    draw_item(&card, "Key", own->order.key.text, 12);
}
