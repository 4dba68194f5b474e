/* Every action that a key can run, with all of its keys. */

#include "client/rebinding.h"
#include "client/screens/pages.h"
#include "os/memory.h"

enum { VARIANT_MAX = 128, CAPS_MAX = 16 };

static const MenuColumn COLUMNS[DEVICE_KINDS + 1] = {
    {"Keyboard and mouse", 400, 380}, {"Gamepad", 780, 100}, {"Joysticks", 880, 288}};

/* The commands that have a row although they take an argument. */
typedef struct {
    const Command *items[VARIANT_MAX];
    int count;
} Variants;

static void add_variant(Variants *variants, const Command *command, Keymap keymap) {
    if (command->action == ACTION_NONE || variants->count == VARIANT_MAX) return;
    const Command plain = keys_command(
        command->action == ACTION_HOLD ? booster_action(command->booster) : command->action, keymap);
    if (command_equal(command, &plain)) return;
    for (int i = 0; i < variants->count; i++)
        if (command_equal(command, variants->items[i])) return;
    variants->items[variants->count++] = command;
}

/* The usual ones, and whatever else the player's file binds. */
static Variants list_variants(const Bindings *bindings, Keymap keymap) {
    static const Command USUAL[] = {
        {ACTION_GEAR, true, .number = 1},          {ACTION_GEAR, true, .number = 2},
        {ACTION_GEAR, true, .number = 3},          {ACTION_GEAR, true, .number = 4},
        {ACTION_GEAR, true, .number = 5},          {ACTION_THROTTLE, true, .number = 100},
        {ACTION_THROTTLE, true, .number = 0},      {ACTION_THROTTLE_UP, true, .number = 2},
        {ACTION_THROTTLE_DOWN, true, .number = 2}, {ACTION_WARP, true, .number = 1}};
    Variants variants = {0};
    for (int i = 0; i < COUNT_OF(USUAL); i++) add_variant(&variants, &USUAL[i], keymap);
    for (Key key = 0; key < KEY_COUNT; key++)
        for (int shift = 0; shift < 2; shift++)
            add_variant(&variants, &bindings->commands[keymap][key][shift], keymap);
    return variants;
}

/* As many as there is room for, which is nearly always all. */
static void draw_caps(const Play *play, const Menu *menu, const Command *command, DeviceKind device) {
    const KeyNames names = {&play->bindings, play_key_names(play).keymap, device};
    int most = CAPS_MAX;
    Phrase caps = key_caps_counted(&names, command, most);
    while (most > 1 && theme_keys_width(menu->canvas, STYLE_BODY, caps.text) > COLUMNS[device].width)
        caps = key_caps_counted(&names, command, --most);
    menu_cell(menu, &COLUMNS[device], caps.text);
}

static const char *advice(const Play *play, const Command *command, bool waiting) {
    if (waiting && key_command_is_level(command))
        return "Push a lever toward full, or press a key or a trigger. Esc, or Start, cancels.";
    if (waiting) return "Press a key or a button, turn the wheel, or move an axis. Esc, or Start, cancels.";
    return play->device == DEVICE_GAMEPAD ? "Choose it to add a key. X clears its keys. Y inverts its stick."
           : play->device == DEVICE_JOYSTICK
               ? "Choose it to add a key. Button 3 clears its keys. Button 4 inverts its axes."
               : "Choose it to add a key, a button or an axis. Delete clears its keys. To invert an axis, "
                 "add it again, moved the other way.";
}

static void key_row(Play *play, Menu *menu, Command command) {
    const bool waiting = command_equal(&play->screens.capture.command, &command);
    if (menu_button(menu, key_command_label(&command).text, NULL)) rebinding_begin(play, command);
    if (waiting && menu_shows_row(menu)) menu_cell(menu, &COLUMNS[DEVICE_KEYBOARD], "Press a key…");
    for (DeviceKind device = 0; device < DEVICE_KINDS && !waiting && menu_shows_row(menu); device++)
        draw_caps(play, menu, &command, device);
    menu_note(menu, advice(play, &command, waiting));
    if (!menu->focused) return;
    if (menu->move == MENU_CLEAR && command.action != ACTION_MENU) rebinding_clear(play, &command);
    if (menu->move == MENU_INVERT) rebinding_invert(play, &command);
}

bool keys_page(Play *play, Menu *menu) {
    const Keymap keymap = play_key_names(play).keymap;
    menu_begin_table(menu, "Keys and buttons",
                     keymap == KEYMAP_CLASSIC ? "For the classic game."
                                              : "Keys go by position, so they stay in place on any keyboard.",
                     COLUMNS);
    const Variants variants = list_variants(&play->bindings, keymap);
    for (ActionId id = ACTION_ACCELERATE; id < ACTION_COUNT; id++) {
        if (ACTIONS[id].group != ACTIONS[id - 1].group)
            menu_heading(menu, action_group_name(ACTIONS[id].group));
        const Command command = keys_command(id, keymap);
        if (command.action != ACTION_NONE) key_row(play, menu, command);
        for (int i = 0; i < variants.count; i++)
            if (variants.items[i]->action == id) key_row(play, menu, *variants.items[i]);
    }
    if (page_confirmed(play, menu, "Restore the default keys", NULL)) rebinding_restore_defaults(play);
    return menu_end(menu, "Back");
}
