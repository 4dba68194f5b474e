/* What the player did, in the order it happened. */
#pragma once

#include <stdint.h>

#include "input/keys.h"

typedef enum {
    INPUT_KEY,     /* of the keyboard, the mouse or a controller */
    INPUT_POINTER, /* the mouse moved */
    INPUT_WHEEL,
    INPUT_FOCUS_LOST,
    INPUT_FOCUS_GAINED,
    INPUT_REDRAW, /* the window was resized or uncovered */
    INPUT_CLOSE,
    INPUT_PLUGGED, /* a controller */
    INPUT_UNPLUGGED,
} InputKind;

typedef struct {
    InputKind kind;
    Key key;         /* by position; KEY_NONE if the press only typed a letter */
    uint32_t letter; /* what the press typed in the player's layout, or 0 */
    bool shift, control;
    double level;  /* 0 is released and 1 pressed, with sticks in between; for the wheel, notches forward */
    double before; /* the key's level until now: the same when it repeats */
    double x, y;   /* where the pointer is, in pixels; a controller's events do not say */
    int device;    /* which one was plugged or unplugged */
} InputEvent;

/* A stick counts as pressed from half way. */
static inline bool event_is_press(const InputEvent *event) {
    return event->kind == INPUT_KEY && event->level >= 0.5 && event->before < 0.5;
}
static inline bool event_is_repeat(const InputEvent *event) {
    return event->kind == INPUT_KEY && event->level >= 0.5 && event->before == event->level;
}
static inline Key event_wheel_key(const InputEvent *event) {
    return event->level > 0 ? KEY_WHEEL_UP : KEY_WHEEL_DOWN;
}
