#include "client/rebinding.h"

#include <string.h>

#define LEVER_TRAVEL 0.3 /* shows which way is more */
#define END_OF_TRAVEL 0.1

static Command *bound_to(Play *play, Chord chord) {
    return &play->bindings.commands[play_key_names(play).keymap][chord.key][chord.shift];
}

static void save(Play *play) {
    Error error;
    if (play->defaults_only) return;
    if (bindings_save(&play->saved_bindings, &play->bindings, &error))
        play->saved_bindings = play->bindings;
    else
        play_report(play, &error);
}

/* So that the joysticks have the same numbers next time, in whatever order they are found. */
static void keep_joystick_numbers(Play *play) {
    const DeviceInfo *device;
    for (int i = 0; (device = devices_at(play->devices, i)); i++)
        if (device->joystick != NONE)
            memcpy(play->bindings.joysticks.names[device->joystick], device->name, sizeof device->name);
}

static void displace(Play *play, Chord chord, const Command *command) {
    Command *bound = bound_to(play, chord);
    if (bound->action != ACTION_NONE && !command_equal(bound, command))
        notices_post(&play->notices, MESSAGE_NOTICE, "%s was the key for “%s”.", key_label(chord).text,
                     key_command_label(bound).text);
    *bound = command_of(ACTION_NONE);
}

/* An axis is a lever that goes one way, or a stick with two halves. */
static void displace_other_readings(Play *play, Key key, const Command *command) {
    JoystickControl control = joystick_control(key);
    for (control.part = JOYSTICK_AXIS_MINUS; control.part < JOYSTICK_PARTS; control.part++) {
        const Chord other = {joystick_key(control)};
        if (key_is_lever(key) || key_is_lever(other.key) || command_equal(bound_to(play, other), command))
            displace(play, other, command);
    }
}

static void bind(Play *play, Chord chord, const Command *command) {
    const bool of_joystick = key_device(chord.key) == DEVICE_JOYSTICK;
    if (of_joystick) keep_joystick_numbers(play);
    if (of_joystick && key_is_axis(chord.key)) displace_other_readings(play, chord.key, command);
    displace(play, chord, command);
    *bound_to(play, chord) = *command;
    save(play);
}

void rebinding_begin(Play *play, Command command) {
    Capture *capture = &play->screens.capture;
    *capture = (Capture){command};
    for (Key key = KEY_JOYSTICKS; play->devices && key < KEY_COUNT; key++)
        capture->levers[key - KEY_JOYSTICKS] = devices_level(play->devices, key);
}

/* A joystick's axis is taken as a lever if the command sets a level, or if it rests at one end, like a pedal.
 */
static bool is_chosen(Capture *capture, const InputEvent *event) {
    const bool sets_level = key_command_is_level(&capture->command);
    if (key_device(event->key) != DEVICE_JOYSTICK || !key_is_axis(event->key)) return event_is_press(event);
    if (!key_is_lever(event->key)) return !sets_level && event_is_press(event);
    const double from = capture->levers[event->key - KEY_JOYSTICKS];
    return event->level >= from + LEVER_TRAVEL && (sets_level || from <= END_OF_TRAVEL);
}

/* KEY_NONE until something has been chosen. Shift is a key of its own if it is let go alone. */
static Chord chosen_chord(Play *play, const InputEvent *event) {
    Capture *capture = &play->screens.capture;
    if (event->kind == INPUT_WHEEL && event->level != 0) return (Chord){event_wheel_key(event), event->shift};
    if (event->kind != INPUT_KEY) return (Chord){KEY_NONE};
    if (event->key == KEY_LEFT_SHIFT || event->key == KEY_RIGHT_SHIFT) {
        const bool alone = capture->shifted && event->level == 0;
        capture->shifted = event->level > 0;
        return (Chord){alone ? event->key : KEY_NONE};
    }
    if (!is_chosen(capture, event)) return (Chord){KEY_NONE};
    const char *refusal = event->key == KEY_NONE                      ? "That key cannot be used"
                          : event->letter && play->prompt.always_open ? "Here, that key types a command"
                                                                      : NULL;
    if (!refusal) return (Chord){event->key, event->shift};
    notices_post(&play->notices, MESSAGE_WARNING, "%s. Press another.", refusal);
    capture->shifted = false;
    return (Chord){KEY_NONE};
}

void rebinding_handle(Play *play, const InputEvent *event) {
    Command *command = &play->screens.capture.command;
    const Chord chord = chosen_chord(play, event);
    if (chord.key == KEY_NONE) return;
    if (chord.key != KEY_ESCAPE && chord.key != KEY_PAD_START) bind(play, chord, command);
    *command = command_of(ACTION_NONE);
}

void rebinding_clear(Play *play, const Command *command) {
    Chord chord;
    while (bindings_chords(&play->bindings, play_key_names(play).keymap, command, &chord, 1))
        *bound_to(play, chord) = command_of(ACTION_NONE);
    save(play);
}

void rebinding_invert(Play *play, const Command *command) {
    for (Key key = KEY_PAD_A; key < KEY_COUNT; key++) {
        const Key opposite = key_opposite(key);
        if (opposite < key || key_device(key) != play->device) continue;
        Command *one = bound_to(play, (Chord){key}), *other = bound_to(play, (Chord){opposite});
        if (!command_equal(one, command) && !command_equal(other, command)) continue;
        const Command swapped = *one;
        *one = *other;
        *other = swapped;
    }
    save(play);
}

void rebinding_restore_defaults(Play *play) {
    Error error;
    if (bindings_load_defaults(&play->bindings, &error))
        save(play);
    else
        play_report(play, &error);
}
