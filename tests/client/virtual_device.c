#include "client/virtual_device.h"

#include "client/controllers.h"

void virtual_wait(Player *player, double seconds) {
    for (long frame = lround(seconds / FRAME_S); frame > 0; frame--) {
        controllers_poll(player->play);
        player_wait(player, FRAME_S);
    }
}

static int run_motors(void *context, Uint16 low, Uint16 high) {
    VirtualDevice *device = context;
    device->low = low;
    device->high = high;
    return 0;
}

static void set_axis(const VirtualDevice *device, int axis, double position) {
    const double value = position * (position < 0 ? -SDL_JOYSTICK_AXIS_MIN : SDL_JOYSTICK_AXIS_MAX);
    assert_int_equal(SDL_JoystickSetVirtualAxis(device->joystick, axis, (Sint16)value), 0);
}

void virtual_plug(VirtualDevice *device, Player *player, const VirtualModel *model) {
    controllers_poll(player->play); /* starts SDL */
    const SDL_VirtualJoystickDesc description = {SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                 (Uint16)model->type,
                                                 (Uint16)model->axes,
                                                 (Uint16)model->buttons,
                                                 (Uint16)model->hats,
                                                 .vendor_id =
                                                     0x1234, /* without one, SDL matches no layout to it */
                                                 .product_id = (Uint16)(1 + model->type),
                                                 .name = model->name,
                                                 .userdata = device,
                                                 .Rumble = run_motors};
    *device = (VirtualDevice){player, SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description))};
    assert_non_null(device->joystick);
    for (int axis = 0; axis < model->axes; axis++) set_axis(device, axis, model->rest[axis]);
    virtual_wait(player, 2 * FRAME_S);
}

void virtual_unplug(VirtualDevice *device) {
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(device->joystick))
            assert_int_equal(SDL_JoystickDetachVirtual(index), 0);
    SDL_JoystickClose(device->joystick);
    virtual_wait(device->player, FRAME_S);
}

void virtual_move(VirtualDevice *device, int axis, double position) {
    set_axis(device, axis, position);
    virtual_wait(device->player, FRAME_S);
}

void virtual_hold(VirtualDevice *device, int button, bool down) {
    assert_int_equal(SDL_JoystickSetVirtualButton(device->joystick, button, down), 0);
    virtual_wait(device->player, FRAME_S);
}

void virtual_tap(VirtualDevice *device, int button) {
    virtual_hold(device, button, true);
    virtual_hold(device, button, false);
}

void virtual_hat(VirtualDevice *device, Uint8 direction) {
    assert_int_equal(SDL_JoystickSetVirtualHat(device->joystick, 0, direction), 0);
    virtual_wait(device->player, FRAME_S);
}
