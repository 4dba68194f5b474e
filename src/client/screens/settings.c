/* The settings, and the keys. */

#include "client/screens/pages.h"
#include "session/language/parse.h"

static bool toggle(Menu *menu, const char *label, bool *on, const char *note) {
    const bool changed = menu_toggle(menu, label, on);
    menu_note(menu, note);
    return changed;
}

bool settings_page(Play *play, Menu *menu) {
    Settings *s = &play->settings;
    bool changed = false;
    menu_begin(menu, "Settings", "Changes take effect at once, and are saved.");
    menu_heading(menu, "Flying");
    page_link(play, menu, "Keys and buttons", "Change", SCREEN_KEYS);
    changed |= toggle(menu, "Mouse flight", &s->mouse_flight,
                      "The craft points at the cursor, and a click fires the engine.");
    changed |= toggle(menu, "Flight aids", &s->flight_aids,
                      "The target marker, the impact point and the cue to brake.");
    changed |= toggle(menu, "Hints", &s->hints, "What to press next, in lessons and early in a career.");
    changed |=
        toggle(menu, "Instrument panel", &s->panel, "Without it, the main figures are shown over the view.");
    changed |= menu_number(menu, "Relief", &s->relief, (MenuRange){RELIEF_MIN, RELIEF_MAX, 0.25, 2, " ×"});
    menu_note(menu, "Makes mountains taller, to look at and to fly. For the next free flight or new career.");
    changed |= menu_number(menu, "Volume", &s->volume_percent, (MenuRange){0, 100, 10, 0, "%"});
    menu_heading(menu, "View");
    changed |=
        menu_number(menu, "Field of view", &s->fov_deg, (MenuRange){FOV_MIN_DEG, FOV_MAX_DEG, 5, 0, "°"});
    changed |= toggle(menu, "Camera roll", &s->camera_roll, "The cockpit view banks with the craft.");
    changed |= menu_toggle(menu, "Fullscreen", &s->fullscreen);
    changed |= toggle(menu, "Vsync", &s->vsync, "Draws no faster than the screen refreshes.");
    menu_heading(menu, "Picture");
    changed |= toggle(menu, "Automatic resolution", &s->automatic_resolution,
                      "Draws the ground with fewer pixels when that holds the frame rate.");
    changed |= toggle(menu, "Frame time", &s->frame_time, "Shows how long each frame takes, by stage.");
    changed |= toggle(menu, "Pixel doubling", &s->pixel_doubling, "Draws the ground at half size.");
    changed |= toggle(menu, "Distance fog", &s->fog, "The Moon has none, but it helps to judge distance.");
    changed |= toggle(menu, "Interpolation", &s->interpolation, "Without it, the ground is made of blocks.");
    changed |= toggle(menu, "Long draw distance", &s->long_distance, "Draws the ground to the true horizon.");
    if (page_confirmed(play, menu, "Restore the defaults", NULL)) {
        *s = settings_default();
        changed = true;
    }
    if (changed) play_save_settings(play);
    return menu_end(menu, "Back");
}

static void save_bindings(Play *play) {
    Error error;
    if (play->defaults_only) return;
    if (bindings_save(&play->saved_bindings, &play->bindings, &error))
        play->saved_bindings = play->bindings;
    else
        play_report(play, &error);
}

void keys_capture(Play *play, const InputEvent *event) {
    if (!event_is_press(event) || event->key == KEY_NONE) return;
    Command *command = &play->screens.capturing;
    Command *bound = &play->bindings.commands[play_key_names(play).keymap][event->key][event->shift];
    if (event->key != KEY_ESCAPE && event->key != KEY_PAD_START) {
        if (bound->action != ACTION_NONE && !command_equal(bound, command))
            notices_post(&play->notices, MESSAGE_NOTICE, "That key no longer runs “%s”.",
                         command_format(bound).text);
        *bound = *command;
        save_bindings(play);
    }
    *command = command_of(ACTION_NONE);
}

static void unbind(Play *play, Keymap keymap, const Command *command) {
    Chord chord;
    while (bindings_chords(&play->bindings, keymap, command, &chord, 1))
        play->bindings.commands[keymap][chord.key][chord.shift] = command_of(ACTION_NONE);
    save_bindings(play);
}

static void key_row(Play *play, Menu *menu, const char *label, Command command) {
    const KeyNames names = play_key_names(play);
    const bool waiting = command_equal(&play->screens.capturing, &command),
               needed = command.action == ACTION_MENU;
    const Phrase caps = menu->canvas ? key_caps(&names, command, 2) : (Phrase){""};
    if (menu_button(menu, label, waiting ? "Press a key…" : caps.text)) play->screens.capturing = command;
    menu_note(menu, waiting ? "Press a key, a mouse button or a gamepad control. Esc cancels."
                            : "Choose it to add a key. Delete, or X on a gamepad, clears its keys.");
    const InputEvent *event = menu->event;
    if (menu->focused && !needed && event && event_is_press(event) &&
        (event->key == KEY_DELETE || event->key == KEY_PAD_X))
        unbind(play, names.keymap, &command);
}

bool keys_page(Play *play, Menu *menu) {
    const Keymap keymap = play_key_names(play).keymap;
    menu_begin_wide(menu, "Keys and buttons",
                    keymap == KEYMAP_CLASSIC ? "For the classic game."
                                             : "Keys go by position, so they stay in place on any keyboard.");
    for (ActionId id = ACTION_ACCELERATE; id < ACTION_COUNT; id++) {
        if (ACTIONS[id].group != ACTIONS[id - 1].group)
            menu_heading(menu, action_group_name(ACTIONS[id].group));
        const Command command = keys_command(id, keymap);
        if (command.action != ACTION_NONE) key_row(play, menu, ACTIONS[id].help, command);
        for (int gear = 1; id == ACTION_GEAR && gear <= CRAFT_GEARS; gear++)
            key_row(play, menu, FORMAT("Gear %d", gear), command_number(ACTION_GEAR, gear));
    }
    Error error;
    if (page_confirmed(play, menu, "Restore the default keys", NULL) &&
        bindings_load_defaults(&play->bindings, &error))
        save_bindings(play);
    return menu_end(menu, "Back");
}
