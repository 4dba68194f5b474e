/* The help: how to fly, then every action from the action table with its keys. */

#include "client/screens/pages.h"
#include "os/memory.h"

static const struct {
    ActionId actions[2];
    const char *text;
} BASICS[] = {
    {{ACTION_ACCELERATE}, "Thrust. Hold it to climb; tap it to come down gently."},
    {{ACTION_FORWARD}, "Speed up. The craft goes where it points."},
    {{ACTION_BACK}, "Brake to a stop. That takes as long as speeding up did."},
    {{ACTION_ROTATE_LEFT, ACTION_ROTATE_RIGHT}, "Turn."},
    {{ACTION_HOVER}, "Hold your height, and leave a hand free."},
    {{ACTION_SINK}, "Come down at a safe rate."},
    {{ACTION_AUTOPILOT_GO}, "Let the autopilot fly a long haul. You land."},
    {{ACTION_WARP_SLOWER, ACTION_WARP_FASTER}, "Slow time down, or speed it up."},
    {{ACTION_CAMERA}, "Change the camera. Drag to look; Shift and the wheel zoom."},
    {{ACTION_MAP}, "Open the map, and choose where to go."},
    {{ACTION_PROMPT}, "Type any command."},
};

static Phrase caps_of(const KeyNames *names, ActionId action, int most) {
    if (action != ACTION_GEAR) return key_caps(names, keys_command(action, names->keymap), most);
    const Phrase first = key_caps(names, command_number(ACTION_GEAR, 1), 1);
    const Phrase last = key_caps(names, command_number(ACTION_GEAR, CRAFT_GEARS), 1);
    return *first.text && *last.text ? phrase("%s…", first.text) : (Phrase){""};
}

static void draw_basics(const KeyNames *names, const Menu *menu) {
    Card card = card_begin(menu->canvas, menu_pane(menu), "Help", "How to fly");
    card_paragraph(&card, "There is no air, so nothing slows you but your engines. Hands off, the craft "
                          "levels itself and falls.");
    for (int i = 0; i < COUNT_OF(BASICS); i++) {
        const ActionId *actions = BASICS[i].actions;
        const Phrase first =
            caps_of(names, actions[0], actions[1] != ACTION_NONE || actions[0] == ACTION_PROMPT ? 1 : 2);
        if (!*first.text) continue;
        const Phrase caps = phrase("%s %s", first.text, caps_of(names, actions[1], 1).text);
        theme_keys(card.canvas, STYLE_BODY, card.area.x, card.y + 12, caps.text);
        text_draw(card.canvas, text_within(STYLE_BODY, card.area.width - 150), card.area.x + 150, card.y + 12,
                  BASICS[i].text);
        card.y += 31;
    }
    card_heading(&card, "Landing");
    card_paragraph(
        &card, "Come down with all five lines at the lower right ticked, and you have landed, on a pad "
               "or anywhere. The amber ring shows where you would fall; bring it onto the pad as you slow.");
}

/* The actions of a group, from `first` to just before `end`. */
static void list_topic(const KeyNames *names, Menu *menu, const char *title, ActionId first, ActionId end,
                       ActionGroup group) {
    menu_topic(menu, title, NULL);
    if (!menu->focused || !menu->canvas) return;
    Card card = card_begin(menu->canvas, menu_pane(menu), "Commands and keys", title);
    int count = 0;
    for (ActionId id = first; id < end; id++) count += ACTIONS[id].group == group;
    const double pitch = fmin((rect_bottom(card.area) - card.y) / count, 30), x = card.area.x;
    for (ActionId id = first; id < end; id++) {
        const Action *action = &ACTIONS[id];
        if (action->group != group) continue;
        const double y = card.y + pitch / 2;
        const double used =
            text_draw(card.canvas, text_inked(STYLE_SMALL, AMBER), x, y, FORMAT("%s ", action->name));
        if (action->usage)
            text_draw(card.canvas, (TextStyle){FACE_BODY, 8, MUTED, .width = 196 - used}, x + used, y + 1,
                      action->usage);
        const double keys = theme_keys(card.canvas, text_aligned(STYLE_SMALL, ALIGN_RIGHT),
                                       rect_right(card.area), y - 1, caps_of(names, id, 2).text);
        text_draw(card.canvas, text_within(text_inked(STYLE_SMALL, PAPER), card.area.width - 204 - keys),
                  x + 200, y, action->help);
        card.y += pitch;
    }
}

bool help_page(Play *play, Menu *menu) {
    const KeyNames names = play_key_names(play);
    menu_begin(menu, "Help", "Every key runs a command, and any command can be typed.");
    menu_topic(menu, "How to fly", NULL);
    if (menu->focused && menu->canvas) draw_basics(&names, menu);
    for (ActionGroup group = GROUP_BOOSTERS; group < GROUP_COUNT; group++) {
        const ActionId split = group == GROUP_FLYING ? ACTION_HOOK : ACTION_COUNT; /* too many for one card */
        list_topic(&names, menu, action_group_name(group), ACTION_NONE, split, group);
        if (split < ACTION_COUNT)
            list_topic(&names, menu, "Winch, autopilot and more", split, ACTION_COUNT, group);
    }
    page_link(play, menu, "Change the keys", NULL, SCREEN_KEYS);
    return menu_end(menu, "Back");
}
