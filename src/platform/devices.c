#include "platform/devices.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "platform/sdl.h"

#define REPEAT_DELAY_S 0.4
#define REPEAT_S 0.07
#define LONGEST_REPEAT_S 20.0 /* after that it is taken for a switch */
enum { DEVICE_MAX = 16, RUMBLE_MS = 250, RUMBLE_STEPS = 32 /* each change is a message to the device */ };

typedef struct {
    DeviceInfo info;
    SDL_Joystick *joystick;      /* NULL in a free place */
    SDL_GameController *gamepad; /* or NULL */
    Control controls[JOYSTICK_KEYS];
    bool tapped[JOYSTICK_BUTTONS]; /* since the last poll, though perhaps let go again */
} Device;

_Static_assert(KEY_JOYSTICKS - KEY_PAD_A <= JOYSTICK_KEYS, "a Device has a Control for each key");

struct Devices {
    Device places[DEVICE_MAX];
    double levels[KEY_COUNT];
    const Device *last_pressed;
    Key repeating;
    double pressed_s, repeat_s;
    InputEvent events[KEY_COUNT + 2 * DEVICE_MAX];
    int event_count;
};

Devices *devices_open(const char *layouts_path, Error *error) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); /* it cannot know who has the focus */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); /* A is the lowest button on every make */
    if (!sdl_start(SDL_INIT_GAMECONTROLLER)) {
        error_set(error, "gamepads and joysticks cannot be used: %s", SDL_GetError());
        return NULL;
    }
    SDL_GameControllerAddMappingsFromFile(layouts_path);
    return NEW(Devices, 1);
}

static void close_device(Device *device) {
    if (device->gamepad) SDL_GameControllerClose(device->gamepad);
    if (device->joystick) SDL_JoystickClose(device->joystick);
    device->gamepad = NULL;
    device->joystick = NULL;
}

void devices_close(Devices *devices) {
    if (!devices) return;
    for (int i = 0; i < DEVICE_MAX; i++) close_device(&devices->places[i]);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    free(devices);
}

static void push(Devices *devices, InputEvent event) { devices->events[devices->event_count++] = event; }

static Device *find_device(Devices *devices, SDL_JoystickID id) {
    for (Device *device = devices->places; device < devices->places + DEVICE_MAX; device++)
        if (device->joystick && SDL_JoystickInstanceID(device->joystick) == id) return device;
    return NULL;
}

/* The number kept for its name or, failing that, one kept for nothing, or any that is free. A throttle starts
 * looking at the second, which leaves the first for a stick. */
static int choose_number(const Devices *devices, const Device *device, const JoystickNames *kept) {
    bool taken[JOYSTICKS] = {0};
    for (const Device *other = devices->places; other < devices->places + DEVICE_MAX; other++)
        if (other->joystick && other->info.joystick >= 0) taken[other->info.joystick] = true;
    const int first = SDL_JoystickGetType(device->joystick) == SDL_JOYSTICK_TYPE_THROTTLE;
    const char *const wanted[] = {device->info.name, "", NULL};
    for (int pass = 0; pass < COUNT_OF(wanted); pass++)
        for (int i = 0; i < JOYSTICKS; i++) {
            const int number = (first + i) % JOYSTICKS;
            if (!taken[number] && (!wanted[pass] || !strcmp(kept->names[number], wanted[pass])))
                return number;
        }
    return -1;
}

static void open_device(Devices *devices, Device *device, int index, const JoystickNames *kept) {
    *device = (Device){{.joystick = -1}, SDL_JoystickOpen(index)};
    if (!device->joystick) return;
    if (SDL_IsGameController(index)) device->gamepad = SDL_GameControllerOpen(index);
    DeviceInfo *info = &device->info;
    controller_copy_name(info->name, SDL_JoystickName(device->joystick));
    if (!*info->name) controller_copy_name(info->name, "Controller");
    info->kind = device->gamepad ? DEVICE_GAMEPAD : DEVICE_JOYSTICK;
    if (device->gamepad) {
        info->first_key = KEY_PAD_A;
        info->end_key = KEY_JOYSTICKS;
    } else if ((info->joystick = choose_number(devices, device, kept)) >= 0) {
        info->first_key = joystick_key((JoystickControl){info->joystick});
        info->end_key = info->first_key + JOYSTICK_KEYS;
        info->axes = SDL_JoystickNumAxes(device->joystick);
    }
    push(devices, (InputEvent){INPUT_PLUGGED, .device = (int)(device - devices->places)});
}

/* One that is pulled out keeps its place until the next poll, for devices_subject(). */
static void follow_plugs(Devices *devices, const JoystickNames *kept, bool added) {
    bool vacant[DEVICE_MAX];
    for (int i = 0; i < DEVICE_MAX; i++) {
        Device *device = &devices->places[i];
        vacant[i] = !device->joystick;
        if (vacant[i] || SDL_JoystickGetAttached(device->joystick)) continue;
        close_device(device);
        if (devices->last_pressed == device) devices->last_pressed = NULL;
        for (Key key = device->info.first_key; key < device->info.end_key; key++)
            if (key_is_lever(key) && isinf(device->controls[key - device->info.first_key].moving_until_s))
                devices->levels[key] = 0; /* it was never moved, so it has set nothing */
        push(devices, (InputEvent){INPUT_UNPLUGGED, .device = i});
    }
    for (int index = 0, place = 0; added && index < SDL_NumJoysticks(); index++) {
        if (find_device(devices, SDL_JoystickGetDeviceInstanceID(index))) continue;
        while (place < DEVICE_MAX && !vacant[place]) place++;
        if (place < DEVICE_MAX) open_device(devices, &devices->places[place++], index, kept);
    }
}

/* Returns true if a device has been added. */
static bool take_events(Devices *devices) {
    bool added = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        added |= event.type == SDL_JOYDEVICEADDED;
        const bool of_gamepad = event.type == SDL_CONTROLLERBUTTONDOWN;
        if (!of_gamepad && event.type != SDL_JOYBUTTONDOWN) continue;
        Device *device = find_device(devices, of_gamepad ? event.cbutton.which : event.jbutton.which);
        const int button = of_gamepad ? event.cbutton.button : event.jbutton.button;
        if (device && of_gamepad == (device->gamepad != NULL) && button < JOYSTICK_BUTTONS)
            device->tapped[button] = true;
    }
    return added;
}

static double gamepad_axis(const Device *device, SDL_GameControllerAxis axis) {
    return SDL_GameControllerGetAxis(device->gamepad, axis) / (double)SDL_JOYSTICK_AXIS_MAX;
}

static double gamepad_button(const Device *device, SDL_GameControllerButton button) {
    return device->tapped[button] || SDL_GameControllerGetButton(device->gamepad, button);
}

// clang-format off
#define AS_BUTTON(id, name) case KEY_PAD_##id: return gamepad_button(device, SDL_CONTROLLER_BUTTON_##id);
#define AS_STICK(id, axis) \
    case KEY_PAD_##id##_MINUS: return -gamepad_axis(device, SDL_CONTROLLER_AXIS_##axis); \
    case KEY_PAD_##id##_PLUS: return gamepad_axis(device, SDL_CONTROLLER_AXIS_##axis);

static double gamepad_travel(const Device *device, Key key) {
    switch (key) {
    GAMEPAD_BUTTONS(AS_BUTTON)
    AS_STICK(LEFT_X, LEFTX) AS_STICK(LEFT_Y, LEFTY) AS_STICK(RIGHT_X, RIGHTX) AS_STICK(RIGHT_Y, RIGHTY)
    case KEY_PAD_LEFT_TRIGGER: return gamepad_axis(device, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    default: return gamepad_axis(device, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    }
}
// clang-format on

/* NAN for what the joystick lacks, and for an axis that has not reported yet, which SDL puts at the centre.
 */
static double joystick_travel(const Device *device, JoystickControl control) {
    static const Uint8 HAT_BITS[] = {SDL_HAT_UP, SDL_HAT_DOWN, SDL_HAT_LEFT, SDL_HAT_RIGHT};
    SDL_Joystick *joystick = device->joystick;
    const int index = control.index;
    if (control.part == JOYSTICK_BUTTON)
        return index < SDL_JoystickNumButtons(joystick)
                   ? (double)(device->tapped[index] || SDL_JoystickGetButton(joystick, index))
                   : NAN;
    if (control.part < JOYSTICK_AXIS_MINUS)
        return index < SDL_JoystickNumHats(joystick) ? (double)!!(SDL_JoystickGetHat(joystick, index) &
                                                                  HAT_BITS[control.part - JOYSTICK_HAT_UP])
                                                     : NAN;
    if (index >= SDL_JoystickNumAxes(joystick) || !SDL_JoystickGetAxisInitialState(joystick, index, NULL))
        return NAN;
    const bool backward = control.part == JOYSTICK_AXIS_MINUS || control.part == JOYSTICK_LEVER_REVERSED;
    const double axis =
        (backward ? -1.0 : 1.0) * SDL_JoystickGetAxis(joystick, index) / SDL_JOYSTICK_AXIS_MAX;
    return control.part < JOYSTICK_LEVER ? axis : (axis + 1) / 2;
}

/* Raises each of `levels` to where the device has it. */
static void read_device(Devices *devices, Device *device, const DeviceOptions *options, double now_s,
                        double levels[KEY_COUNT]) {
    const double dead_zone = device->gamepad ? options->gamepad_dead_zone : options->joystick_dead_zone;
    for (Key key = device->info.first_key; key < device->info.end_key; key++) {
        Control *control = &device->controls[key - device->info.first_key];
        const Control before = *control;
        const double travel =
            device->gamepad ? gamepad_travel(device, key) : joystick_travel(device, joystick_control(key));
        if (isnan(travel)) continue;
        if (key_is_lever(key))
            control_follow_lever(control, travel, now_s);
        else
            control_follow_spring(control, travel, dead_zone);
        if (!before.known && key_is_lever(key)) devices->levels[key] = control->level; /* it has not moved */
        device->info.used |= before.known && control->level != before.level;
        if (!key_is_lever(key) && control->level >= 0.5 && before.level < 0.5) devices->last_pressed = device;
        levels[key] = fmax(levels[key], control->level);
    }
    memset(device->tapped, 0, sizeof device->tapped);
}

/* As on a keyboard, the last key pressed repeats. */
static void report_key(Devices *devices, Key key, double level, double now_s) {
    const InputEvent event = {INPUT_KEY, key, .level = level, .before = devices->levels[key]};
    devices->levels[key] = level;
    if (event_is_press(&event) && (key_device(key) == DEVICE_GAMEPAD || !key_is_axis(key))) {
        devices->repeating = key;
        devices->pressed_s = now_s;
        devices->repeat_s = now_s + REPEAT_DELAY_S;
    }
    const bool repeats = key == devices->repeating && event_is_repeat(&event) && now_s >= devices->repeat_s &&
                         now_s < devices->pressed_s + LONGEST_REPEAT_S;
    if (repeats) devices->repeat_s = now_s + REPEAT_S;
    if (repeats || level != event.before) push(devices, event);
}

const InputEvent *devices_poll(Devices *devices, const DeviceOptions *options, double now_s, int *count) {
    devices->event_count = 0;
    const bool added = take_events(devices);
    follow_plugs(devices, options->joysticks, added);
    if (added) SDL_JoystickUpdate(); /* a first reading, or what is held would look newly pressed */
    double levels[KEY_COUNT] = {0};
    for (Device *device = devices->places; device < devices->places + DEVICE_MAX; device++)
        if (device->joystick) read_device(devices, device, options, now_s, levels);
    for (Key key = KEY_PAD_A; key < KEY_COUNT; key++) report_key(devices, key, levels[key], now_s);
    *count = devices->event_count;
    return devices->events;
}

const DeviceInfo *devices_subject(const Devices *devices, const InputEvent *event) {
    return &devices->places[event->device].info;
}

const DeviceInfo *devices_at(const Devices *devices, int index) {
    if (!devices) return NULL;
    for (const Device *device = devices->places; device < devices->places + DEVICE_MAX; device++)
        if (device->joystick && !index--) return &device->info;
    return NULL;
}

double devices_level(const Devices *devices, Key key) { return devices->levels[key]; }

static Uint16 motor_speed(double strength) {
    return (Uint16)(UINT16_MAX * round(clamp(strength, 0, 1) * RUMBLE_STEPS) / RUMBLE_STEPS);
}

void devices_rumble(Devices *devices, Rumble rumble) {
    if (devices->last_pressed)
        SDL_JoystickRumble(devices->last_pressed->joystick, motor_speed(rumble.low), motor_speed(rumble.high),
                           RUMBLE_MS);
}
