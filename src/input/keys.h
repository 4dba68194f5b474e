/* Everything that can be bound: keys by their position on a US keyboard, mouse buttons, and a gamepad's
 * buttons and half axes. Each list gives an identifier, which is GLFW's without its prefix, and the name in
 * files. */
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
    AS(KP_0, "keypad 0") AS(KP_1, "keypad 1") AS(KP_2, "keypad 2") AS(KP_3, "keypad 3") AS(KP_4, "keypad 4") \
    AS(KP_5, "keypad 5") AS(KP_6, "keypad 6") AS(KP_7, "keypad 7") AS(KP_8, "keypad 8") AS(KP_9, "keypad 9") \
    AS(KP_ENTER, "keypad enter") AS(KP_ADD, "keypad plus") AS(KP_SUBTRACT, "keypad minus") \
    AS(KP_MULTIPLY, "keypad times") AS(KP_DIVIDE, "keypad slash") AS(KP_DECIMAL, "keypad point")

#define MOUSE_BUTTONS(AS) AS(LEFT, "mouse left") AS(RIGHT, "mouse right") AS(MIDDLE, "mouse middle")

#define GAMEPAD_BUTTONS(AS) \
    AS(A, "pad a") AS(B, "pad b") AS(X, "pad x") AS(Y, "pad y") AS(BACK, "pad back") AS(START, "pad start") \
    AS(LEFT_BUMPER, "pad left bumper") AS(RIGHT_BUMPER, "pad right bumper") \
    AS(LEFT_THUMB, "pad left thumb") AS(RIGHT_THUMB, "pad right thumb") \
    AS(DPAD_UP, "pad up") AS(DPAD_DOWN, "pad down") AS(DPAD_LEFT, "pad left") AS(DPAD_RIGHT, "pad right")

/* These have a level from 0 to 1. */
#define GAMEPAD_HALF_AXES(AS) \
    AS(LEFT_X_MINUS, "left stick left") AS(LEFT_X_PLUS, "left stick right") \
    AS(LEFT_Y_MINUS, "left stick up") AS(LEFT_Y_PLUS, "left stick down") \
    AS(RIGHT_X_MINUS, "right stick left") AS(RIGHT_X_PLUS, "right stick right") \
    AS(RIGHT_Y_MINUS, "right stick up") AS(RIGHT_Y_PLUS, "right stick down") \
    AS(LEFT_TRIGGER, "left trigger") AS(RIGHT_TRIGGER, "right trigger")

#define AS_KEYBOARD_KEY(id, name) KEY_##id,
#define AS_MOUSE_KEY(id, name) KEY_MOUSE_##id,
#define AS_GAMEPAD_KEY(id, name) KEY_PAD_##id,
typedef enum {
    KEY_NONE,
    KEYBOARD_KEYS(AS_KEYBOARD_KEY)
    MOUSE_BUTTONS(AS_MOUSE_KEY)
    GAMEPAD_BUTTONS(AS_GAMEPAD_KEY)
    GAMEPAD_HALF_AXES(AS_GAMEPAD_KEY)
    KEY_COUNT
} Key;
// clang-format on

typedef struct {
    Key key;
    bool shift;
} Chord;

static inline bool key_is_gamepad(Key key) { return key >= KEY_PAD_A; }
const char *key_name(Key key);
/* Reads "w" or "shift+1". The error gives the nearest name. */
bool key_parse_chord(const char *text, Chord *chord, Error *error);
