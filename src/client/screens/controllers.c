/* The gamepads and joysticks that are plugged in, as the game reads them, and their settings. */

#include "client/screens/pages.h"

static Phrase role_of(const DeviceInfo *device) {
    if (device->kind == DEVICE_GAMEPAD) return phrase("Gamepad");
    return device->joystick == NONE ? phrase("Not used") : phrase("Joystick %d", device->joystick + 1);
}

static void draw_axis(Card *card, const Devices *devices, Key minus) {
    const double level = devices_level(devices, key_opposite(minus)) - devices_level(devices, minus);
    if (key_device(minus) == DEVICE_GAMEPAD) {
        const Key toward = level < 0 ? minus : key_opposite(minus);
        card_meter(card, key_name(toward).text, FORMAT("%.0f%%", 100 * fabs(level)), fabs(level), AMBER);
        return;
    }
    JoystickControl control = joystick_control(minus);
    control.part = JOYSTICK_LEVER;
    const double lever = devices_level(devices, joystick_key(control));
    card_meter(card, FORMAT("Axis %d", control.index + 1),
               FORMAT("%+.0f%% as a stick, %.0f%% as a lever", 100 * level, 100 * lever), lever, AMBER);
}

static void draw_device(const Play *play, const Menu *menu, const DeviceInfo *device) {
    Card card = card_begin(menu->canvas, menu_pane(menu), role_of(device).text, device->name);
    Phrase pressed = {""};
    for (Key key = device->first_key; key < device->end_key; key++) {
        const double level = devices_level(play->devices, key);
        const Key opposite = key_opposite(key);
        if (!key_is_axis(key)) {
            if (level > 0) pressed = phrase("%s%s ", pressed.text, key_cap((Chord){key}).text);
        } else if (opposite == KEY_NONE) {
            card_meter(&card, key_name(key).text, FORMAT("%.0f%%", 100 * level), level, AMBER);
        } else if (key < opposite && !key_is_lever(key) &&
                   (device->kind == DEVICE_GAMEPAD || joystick_control(key).index < device->axes)) {
            draw_axis(&card, play->devices, key);
        }
    }
    card_heading(&card, "Pressed");
    theme_keys(card.canvas, STYLE_BODY, card.area.x, card.y + 12, pressed.text);
}

bool controllers_page(Play *play, Menu *menu) {
    const MenuRange dead_zone = {0, DEAD_ZONE_MAX_PERCENT, 1, 0, "%"};
    Settings *s = &play->settings;
    menu_begin(menu, "Controllers", "Gamepads, joysticks and throttles. Plug them in at any time.");
    const DeviceInfo *shown = devices_at(play->devices, 0), *device;
    for (int i = 0; (device = devices_at(play->devices, i)); i++) {
        menu_topic(menu, device->name, role_of(device).text);
        menu_note(menu, "Move its axes and press its buttons, to see how they are read.");
        if (menu->focused) shown = device;
    }
    if (!shown) menu_entry(menu, "None is plugged in", NULL);
    if (shown && menu->canvas) draw_device(play, menu, shown);
    menu_heading(menu, "Settings");
    page_link(play, menu, "Keys and buttons", "Change", SCREEN_KEYS);
    bool changed = menu_number(menu, "Gamepad dead zone", &s->gamepad_dead_zone_percent, dead_zone);
    menu_note(menu, "How far a stick or trigger moves before it counts. Raise it if the craft drifts.");
    changed |= menu_number(menu, "Joystick dead zone", &s->joystick_dead_zone_percent, dead_zone);
    menu_note(menu, "The same around a joystick's centre. Levers have none.");
    changed |= menu_number(menu, "Rumble", &s->rumble_percent, (MenuRange){0, 100, 10, 0, "%"});
    menu_note(menu, "The engine, the thrusters and the touch of the legs, in a controller that has motors.");
    if (changed) play_save_settings(play);
    return menu_end(menu, "Back");
}
