#include "platform/gamepad.h"
#include "support/check.h"

static const GLFWgamepadstate AT_REST = {.axes = {0.1f, -0.15f, 0, 0, -1, -1}};

TEST(a_pad_that_is_plugged_in_moved_and_pulled_out) {
    Gamepad gamepad = {0};
    InputEvent events[GAMEPAD_KEYS];
    assert_int_equal(gamepad_update(&gamepad, NULL, events), 0);
    assert_int_equal(gamepad_update(&gamepad, &AT_REST, events), 0);

    GLFWgamepadstate moved = AT_REST;
    moved.buttons[GLFW_GAMEPAD_BUTTON_X] = GLFW_PRESS;
    moved.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = -0.6f;
    moved.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 1;
    assert_int_equal(gamepad_update(&gamepad, &moved, events), 3);
    assert_true(events[0].key == KEY_PAD_X && event_is_press(&events[0]));
    assert_int_equal(events[1].key, KEY_PAD_LEFT_Y_MINUS);
    assert_near(events[1].level, 0.5, 0);
    assert_true(events[2].key == KEY_PAD_RIGHT_TRIGGER && events[2].level == 1);
    assert_int_equal(gamepad_update(&gamepad, &moved, events), 0);

    assert_int_equal(gamepad_update(&gamepad, NULL, events), 3);
    for (int i = 0; i < 3; i++) assert_near(events[i].level, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_pad_that_is_plugged_in_moved_and_pulled_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
