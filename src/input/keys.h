/* Everything that can be bound: keys by their position on a US keyboard, the mouse's buttons and wheel, a
 * gamepad's buttons and half axes, and the controls of several joysticks. Each list gives an identifier,
 * which for keys and buttons is GLFW's or SDL's without its prefix, and the name in files. */
#pragma once

#include <stdbool.h>

#include "os/error.h"

// clang-format off
#define KEYBOARD_KEYS(AS) \
    AS(A, "a") AS(B, "b") AS(C, "c") AS(D, "d") AS(E, "e") AS(F, "f") AS(G, "g") AS(H, "h") AS(I, "i") AS(J, "j") \
    AS(K, "k") AS(L, "l") AS(M, "m") AS(N, "n") AS(O, "o") AS(P, "p") AS(Q, "q") AS(R, "r") AS(S, "s") AS(T, "t") \
    AS(U, "u") AS(V, "v") AS(W, "w") AS(X, "x") AS(Y, "y") AS(Z, "z") \
    AS(0, "0") AS(1, "1") AS(2, "2") AS(3, "3") AS(4, "4") AS(5, "5") AS(6, "6") AS(7, "7") AS(8, "8") AS(9, "9") \
    AS(F1, "f1") AS(F2, "f2") AS(F3, "f3") AS(F4, "f4") AS(F5, "f5") AS(F6, "f6") AS(F7, "f7") AS(F8, "f8") \
    AS(F9, "f9") AS(F10, "f10") AS(F11, "f11") AS(F12, "f12") \
    AS(SPACE, "space") AS(ENTER, "enter") AS(ESCAPE, "escape") AS(TAB, "tab") AS(BACKSPACE, "backspace") \
    AS(UP, "up") AS(DOWN, "down") AS(LEFT, "left") AS(RIGHT, "right") AS(INSERT, "insert") AS(DELETE, "delete") \
    AS(HOME, "home") AS(END, "end") AS(PAGE_UP, "page up") AS(PAGE_DOWN, "page down") AS(PAUSE, "pause") \
    AS(MINUS, "minus") AS(EQUAL, "equals") AS(LEFT_BRACKET, "left bracket") AS(RIGHT_BRACKET, "right bracket") \
    AS(BACKSLASH, "backslash") AS(SEMICOLON, "semicolon") AS(APOSTROPHE, "apostrophe") AS(COMMA, "comma") \
    AS(PERIOD, "period") AS(SLASH, "slash") AS(GRAVE_ACCENT, "grave") \
    AS(LEFT_CONTROL, "left ctrl") AS(RIGHT_CONTROL, "right ctrl") AS(LEFT_ALT, "left alt") AS(RIGHT_ALT, "right alt") \
    AS(LEFT_SHIFT, "left shift") AS(RIGHT_SHIFT, "right shift") \
    AS(KP_0, "keypad 0") AS(KP_1, "keypad 1") AS(KP_2, "keypad 2") AS(KP_3, "keypad 3") AS(KP_4, "keypad 4") \
    AS(KP_5, "keypad 5") AS(KP_6, "keypad 6") AS(KP_7, "keypad 7") AS(KP_8, "keypad 8") AS(KP_9, "keypad 9") \
    AS(KP_ENTER, "keypad enter") AS(KP_ADD, "keypad plus") AS(KP_SUBTRACT, "keypad minus") \
    AS(KP_MULTIPLY, "keypad times") AS(KP_DIVIDE, "keypad slash") AS(KP_DECIMAL, "keypad point")

#define MOUSE_BUTTONS(AS) AS(LEFT, "mouse left") AS(RIGHT, "mouse right") AS(MIDDLE, "mouse middle")
#define WHEEL_TURNS(AS) AS(WHEEL_UP, "wheel up") AS(WHEEL_DOWN, "wheel down")

#define GAMEPAD_BUTTONS(AS) \
    AS(A, "pad a") AS(B, "pad b") AS(X, "pad x") AS(Y, "pad y") AS(BACK, "pad back") AS(START, "pad start") \
    AS(LEFTSHOULDER, "pad left bumper") AS(RIGHTSHOULDER, "pad right bumper") \
    AS(LEFTSTICK, "pad left thumb") AS(RIGHTSTICK, "pad right thumb") \
    AS(DPAD_UP, "pad up") AS(DPAD_DOWN, "pad down") AS(DPAD_LEFT, "pad left") AS(DPAD_RIGHT, "pad right")

/* These have a level from 0 to 1. */
#define GAMEPAD_HALF_AXES(AS) \
    AS(LEFT_X_MINUS, "left stick left") AS(LEFT_X_PLUS, "left stick right") \
    AS(LEFT_Y_MINUS, "left stick up") AS(LEFT_Y_PLUS, "left stick down") \
    AS(RIGHT_X_MINUS, "right stick left") AS(RIGHT_X_PLUS, "right stick right") \
    AS(RIGHT_Y_MINUS, "right stick up") AS(RIGHT_Y_PLUS, "right stick down") \
    AS(LEFT_TRIGGER, "left trigger") AS(RIGHT_TRIGGER, "right trigger")

enum {
    JOYSTICKS = 4, JOYSTICK_BUTTONS = 64, JOYSTICK_HATS = 2, JOYSTICK_AXES = 8,
    JOYSTICK_KEYS = JOYSTICK_BUTTONS + 4 * JOYSTICK_HATS + 4 * JOYSTICK_AXES
};

#define AS_KEYBOARD_KEY(id, name) KEY_##id,
#define AS_MOUSE_KEY(id, name) KEY_MOUSE_##id,
#define AS_GAMEPAD_KEY(id, name) KEY_PAD_##id,
typedef enum {
    KEY_NONE,
    KEYBOARD_KEYS(AS_KEYBOARD_KEY)
    MOUSE_BUTTONS(AS_MOUSE_KEY)
    WHEEL_TURNS(AS_KEYBOARD_KEY)
    GAMEPAD_BUTTONS(AS_GAMEPAD_KEY)
    GAMEPAD_HALF_AXES(AS_GAMEPAD_KEY)
    KEY_JOYSTICKS, /* the first of theirs: see joystick_key() */
    KEY_COUNT = KEY_JOYSTICKS + JOYSTICKS * JOYSTICK_KEYS
} Key;
// clang-format on

typedef struct {
    Key key;
    bool shift;
} Chord;

typedef enum { DEVICE_KEYBOARD /* and mouse */, DEVICE_GAMEPAD, DEVICE_JOYSTICK, DEVICE_KINDS } DeviceKind;

static inline DeviceKind key_device(Key key) {
    return key >= KEY_JOYSTICKS ? DEVICE_JOYSTICK : key >= KEY_PAD_A ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
}

/* Each axis is four keys: its halves, which are 0 at the centre, and its whole travel, in either direction.
 */
typedef enum {
    JOYSTICK_BUTTON,
    JOYSTICK_HAT_UP,
    JOYSTICK_HAT_DOWN,
    JOYSTICK_HAT_LEFT,
    JOYSTICK_HAT_RIGHT,
    JOYSTICK_AXIS_MINUS,
    JOYSTICK_AXIS_PLUS,
    JOYSTICK_LEVER,
    JOYSTICK_LEVER_REVERSED,
    JOYSTICK_PARTS
} JoystickPart;

/* These count from 0, and names from 1. */
typedef struct {
    int joystick;
    JoystickPart part;
    int index;
} JoystickControl;

Key joystick_key(JoystickControl control);
JoystickControl joystick_control(Key key); /* of a joystick's key */

bool key_is_axis(Key key); /* it has levels between 0 and 1 */
bool key_is_lever(Key key);
/* The same axis, moved the other way; KEY_NONE for a trigger, or for what is no axis. */
Key key_opposite(Key key);

typedef struct {
    char text[48];
} KeyName;

KeyName key_name(Key key);
/* Reads "w" or "shift+1". The error gives the nearest name. */
bool key_parse_chord(const char *text, Chord *chord, Error *error);
