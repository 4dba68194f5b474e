#include "input/keys.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/spelling.h"

/* A joystick's keys are in the order of this table. */
static const struct {
    const char *noun, *suffix;
    int count;
} PARTS[JOYSTICK_PARTS] = {
    [JOYSTICK_BUTTON] = {"button", "", JOYSTICK_BUTTONS},
    [JOYSTICK_HAT_UP] = {"hat", " up", JOYSTICK_HATS},
    [JOYSTICK_HAT_DOWN] = {"hat", " down", JOYSTICK_HATS},
    [JOYSTICK_HAT_LEFT] = {"hat", " left", JOYSTICK_HATS},
    [JOYSTICK_HAT_RIGHT] = {"hat", " right", JOYSTICK_HATS},
    [JOYSTICK_AXIS_MINUS] = {"axis", " minus", JOYSTICK_AXES},
    [JOYSTICK_AXIS_PLUS] = {"axis", " plus", JOYSTICK_AXES},
    [JOYSTICK_LEVER] = {"lever", "", JOYSTICK_AXES},
    [JOYSTICK_LEVER_REVERSED] = {"lever", " reversed", JOYSTICK_AXES},
};

Key joystick_key(JoystickControl control) {
    int key = KEY_JOYSTICKS + control.joystick * JOYSTICK_KEYS + control.index;
    for (JoystickPart part = 0; part < control.part; part++) key += PARTS[part].count;
    return (Key)key;
}

JoystickControl joystick_control(Key key) {
    const int offset = (int)key - KEY_JOYSTICKS;
    JoystickControl control = {offset / JOYSTICK_KEYS, JOYSTICK_BUTTON, offset % JOYSTICK_KEYS};
    while (control.part < JOYSTICK_LEVER_REVERSED && control.index >= PARTS[control.part].count)
        control.index -= PARTS[control.part++].count;
    return control;
}

bool key_is_axis(Key key) {
    if (key_device(key) == DEVICE_JOYSTICK) return joystick_control(key).part >= JOYSTICK_AXIS_MINUS;
    return key >= KEY_PAD_LEFT_X_MINUS;
}

bool key_is_lever(Key key) {
    return key_device(key) == DEVICE_JOYSTICK && joystick_control(key).part >= JOYSTICK_LEVER;
}

Key key_opposite(Key key) {
    if (key >= KEY_PAD_LEFT_X_MINUS && key <= KEY_PAD_RIGHT_Y_PLUS)
        return KEY_PAD_LEFT_X_MINUS + ((key - KEY_PAD_LEFT_X_MINUS) ^ 1);
    if (key_device(key) != DEVICE_JOYSTICK || !key_is_axis(key)) return KEY_NONE;
    JoystickControl control = joystick_control(key);
    control.part = JOYSTICK_AXIS_MINUS + ((control.part - JOYSTICK_AXIS_MINUS) ^ 1);
    return joystick_key(control);
}

KeyName key_name(Key key) {
#define AS_NAME(id, name) name,
    static const char *const names[KEY_JOYSTICKS] = {"", KEYBOARD_KEYS(AS_NAME) MOUSE_BUTTONS(AS_NAME)
                                                             WHEEL_TURNS(AS_NAME) GAMEPAD_BUTTONS(AS_NAME)
                                                                 GAMEPAD_HALF_AXES(AS_NAME)};
#undef AS_NAME
    KeyName name;
    if (key < KEY_JOYSTICKS) {
        snprintf(name.text, sizeof name.text, "%s", names[key]);
        return name;
    }
    const JoystickControl control = joystick_control(key);
    snprintf(name.text, sizeof name.text, "joystick %d %s %d%s", control.joystick + 1,
             PARTS[control.part].noun, control.index + 1, PARTS[control.part].suffix);
    return name;
}

static bool refuse_name(const char *name, Error *error) {
    KeyName names[KEY_COUNT];
    Spelling spelling = {.word = name};
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        names[key] = key_name(key);
        spelling_offer(&spelling, names[key].text);
    }
    return error_set(error, "no key is called '%s'; the nearest name is '%s'", name, spelling.nearest);
}

bool key_parse_chord(const char *text, Chord *chord, Error *error) {
    static const char shift[] = "shift";
    chord->shift = !strncasecmp(text, shift, strlen(shift));
    const char *name = chord->shift ? text + strlen(shift) : text;
    if (chord->shift) name += strspn(name, " +");
    if (!*name && chord->shift) return error_set(error, "by itself, it is 'left shift' or 'right shift'");
    for (chord->key = KEY_NONE + 1; chord->key < KEY_COUNT; chord->key++)
        if (!strcasecmp(name, key_name(chord->key).text)) return true;
    return refuse_name(name, error);
}
