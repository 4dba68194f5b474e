/* Everything that can be bound: keys by their position on a US keyboard, mouse buttons, and a gamepad's
 * buttons and half axes. Each list gives an identifier, which is GLFW's without its prefix, and the name in
 * files. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

// clang-format off
#define KEYBOARD_KEYS(X) \
    X(A, "a") X(B, "b") X(C, "c") X(D, "d") X(E, "e") X(F, "f") X(G, "g") X(H, "h") X(I, "i") X(J, "j") \
    X(K, "k") X(L, "l") X(M, "m") X(N, "n") X(O, "o") X(P, "p") X(Q, "q") X(R, "r") X(S, "s") X(T, "t") \
    X(U, "u") X(V, "v") X(W, "w") X(X, "x") X(Y, "y") X(Z, "z") \
    X(0, "0") X(1, "1") X(2, "2") X(3, "3") X(4, "4") X(5, "5") X(6, "6") X(7, "7") X(8, "8") X(9, "9") \
    X(F1, "f1") X(F2, "f2") X(F3, "f3") X(F4, "f4") X(F5, "f5") X(F6, "f6") X(F7, "f7") X(F8, "f8") \
    X(F9, "f9") X(F10, "f10") X(F11, "f11") X(F12, "f12") \
    X(SPACE, "space") X(ENTER, "enter") X(ESCAPE, "escape") X(TAB, "tab") X(BACKSPACE, "backspace") \
    X(UP, "up") X(DOWN, "down") X(LEFT, "left") X(RIGHT, "right") X(INSERT, "insert") X(DELETE, "delete") \
    X(HOME, "home") X(END, "end") X(PAGE_UP, "page up") X(PAGE_DOWN, "page down") X(PAUSE, "pause") \
    X(MINUS, "minus") X(EQUAL, "equals") X(LEFT_BRACKET, "left bracket") X(RIGHT_BRACKET, "right bracket") \
    X(BACKSLASH, "backslash") X(SEMICOLON, "semicolon") X(APOSTROPHE, "apostrophe") X(COMMA, "comma") \
    X(PERIOD, "period") X(SLASH, "slash") X(GRAVE_ACCENT, "grave") \
    X(LEFT_CONTROL, "left ctrl") X(RIGHT_CONTROL, "right ctrl") X(LEFT_ALT, "left alt") X(RIGHT_ALT, "right alt") \
    X(KP_0, "keypad 0") X(KP_1, "keypad 1") X(KP_2, "keypad 2") X(KP_3, "keypad 3") X(KP_4, "keypad 4") \
    X(KP_5, "keypad 5") X(KP_6, "keypad 6") X(KP_7, "keypad 7") X(KP_8, "keypad 8") X(KP_9, "keypad 9") \
    X(KP_ENTER, "keypad enter") X(KP_ADD, "keypad plus") X(KP_SUBTRACT, "keypad minus") \
    X(KP_MULTIPLY, "keypad times") X(KP_DIVIDE, "keypad slash") X(KP_DECIMAL, "keypad point")

#define MOUSE_BUTTONS(X) X(LEFT, "mouse left") X(RIGHT, "mouse right") X(MIDDLE, "mouse middle")

#define GAMEPAD_BUTTONS(X) \
    X(A, "pad a") X(B, "pad b") X(X, "pad x") X(Y, "pad y") X(BACK, "pad back") X(START, "pad start") \
    X(LEFT_BUMPER, "pad left bumper") X(RIGHT_BUMPER, "pad right bumper") \
    X(LEFT_THUMB, "pad left thumb") X(RIGHT_THUMB, "pad right thumb") \
    X(DPAD_UP, "pad up") X(DPAD_DOWN, "pad down") X(DPAD_LEFT, "pad left") X(DPAD_RIGHT, "pad right")

/* These have a level from 0 to 1. */
#define GAMEPAD_HALF_AXES(X) \
    X(LEFT_X_MINUS, "left stick left") X(LEFT_X_PLUS, "left stick right") \
    X(LEFT_Y_MINUS, "left stick up") X(LEFT_Y_PLUS, "left stick down") \
    X(RIGHT_X_MINUS, "right stick left") X(RIGHT_X_PLUS, "right stick right") \
    X(RIGHT_Y_MINUS, "right stick up") X(RIGHT_Y_PLUS, "right stick down") \
    X(LEFT_TRIGGER, "left trigger") X(RIGHT_TRIGGER, "right trigger")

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
