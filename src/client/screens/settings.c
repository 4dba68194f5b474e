/* The settings. */

#include "client/screens/pages.h"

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
    page_link(play, menu, "Controllers", NULL, SCREEN_CONTROLLERS);
    menu_note(menu, "Gamepads, joysticks and throttles: dead zones and rumble.");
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
