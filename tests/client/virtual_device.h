/* SDL's virtual gamepads and joysticks, plugged into a Player's game. */
#pragma once

#include "client/player.h"
#include "platform/sdl.h"

typedef struct {
    Player *player;
    SDL_Joystick *joystick;
    Uint16 low, high; /* its motors */
} VirtualDevice;

typedef struct {
    const char *name;
    SDL_JoystickType type;
    int axes, buttons, hats;
    double rest[JOYSTICK_AXES]; /* where its axes are when it is plugged in, -1..1 */
} VirtualModel;

/* A gamepad's axes and buttons have SDL's numbers. */
static const VirtualModel GAMEPAD = {"Pad", SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15,
                                     .rest = {0, 0, 0, 0, -1, -1}};
/* Its fourth axis is a lever, which is at the positive end when closed. */
static const VirtualModel FLIGHT_STICK = {"Stick", SDL_JOYSTICK_TYPE_FLIGHT_STICK, 4, 12, 1, {0, 0, 0, 1}};
static const VirtualModel THROTTLE = {"Quadrant", SDL_JOYSTICK_TYPE_THROTTLE, 3, 4, .rest = {-1, -1, 1}};

/* Each of these takes a frame or two. */
void virtual_plug(VirtualDevice *device, Player *player, const VirtualModel *model);
void virtual_unplug(VirtualDevice *device);
void virtual_move(VirtualDevice *device, int axis, double position);
void virtual_hold(VirtualDevice *device, int button, bool down);
void virtual_tap(VirtualDevice *device, int button);
void virtual_hat(VirtualDevice *device, Uint8 direction);

/* As player_wait(), reading the controllers in each frame. */
void virtual_wait(Player *player, double seconds);
