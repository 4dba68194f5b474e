#include "client/controllers.h"

#include "client/events.h"
#include "client/lifecycle.h"
#include "os/memory.h"
#include "os/paths.h"

static void announce(Play *play, const DeviceInfo *device) {
    if (device->kind == DEVICE_GAMEPAD)
        notices_post(&play->notices, MESSAGE_NOTICE, "Gamepad connected: %s.", device->name);
    else if (device->joystick == NONE)
        notices_post(&play->notices, MESSAGE_WARNING, "%s is not used: %d joysticks are the most.",
                     device->name, JOYSTICKS);
    else
        notices_post(&play->notices, MESSAGE_NOTICE, "Joystick %d connected: %s.%s", device->joystick + 1,
                     device->name,
                     *play->bindings.joysticks.names[device->joystick]
                         ? ""
                         : " Its layout is not known: check its axes and buttons under Settings.");
}

static void follow_plug(Play *play, const InputEvent *event) {
    const DeviceInfo *device = devices_subject(play->devices, event);
    play->changed = true;
    if (event->kind == INPUT_PLUGGED) {
        for (Key key = device->first_key; key < device->end_key; key++) play->closed_levers[key] = false;
        announce(play, device);
        return;
    }
    notices_post(&play->notices, MESSAGE_WARNING, "%s is disconnected.", device->name);
    if (device->kind == play->device) play->device = DEVICE_KEYBOARD;
    if (device->used) play_let_go(play);
    play_sync(play);
}

static void open_devices(Play *play) {
    Error error;
    SCOPED char *layouts = paths_config("gamecontrollerdb.txt");
    play->devices_tried = true;
    play->devices = devices_open(layouts, &error);
    if (!play->devices) play_report(play, &error);
}

void controllers_poll(Play *play) {
    if (!play->devices_tried) open_devices(play);
    if (!play->devices) return;
    const DeviceOptions options = {play->settings.gamepad_dead_zone_percent / 100,
                                   play->settings.joystick_dead_zone_percent / 100,
                                   &play->bindings.joysticks};
    int count = 0;
    const InputEvent *events = devices_poll(play->devices, &options, play->clock_s, &count);
    for (const InputEvent *event = events; event < events + count; event++) {
        if (event->kind != INPUT_KEY)
            follow_plug(play, event);
        else if (!play->unfocused || event->level == 0) /* or the player is in another program */
            play_handle(play, event);
    }
}

void controllers_rumble(Play *play, Rumble rumble) {
    const bool in_hand = play->device != DEVICE_KEYBOARD && !session_replay(play->session);
    const double share = in_hand ? play->settings.rumble_percent / 100 : 0;
    if (play->devices) devices_rumble(play->devices, (Rumble){share * rumble.low, share * rumble.high});
}
