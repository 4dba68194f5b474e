/* Lines of text in windows of many sizes, through real GL on a display of its own. */
#include "support/check.h"

#include "platform/window.h"
#include "support/host.h"
#include "view/ui/theme.h"

static const char LINE[] = "The whole real Moon";

static double drawn_width(Canvas *canvas, int height_px, double room) {
    canvas_begin(canvas, 2 * height_px, height_px);
    const double width = text_draw(canvas, text_within(STYLE_HEADING, room), 0, 20, LINE);
    canvas_end(canvas);
    return width;
}

TEST(a_line_that_just_fits_is_whole_in_every_window) {
    Error error;
    Window *window = window_open("test", 64, 64, false, &error);
    assert_ok(window, &error);
    Canvas *canvas = canvas_create(&error);
    assert_ok(canvas, &error);

    const double designed = drawn_width(canvas, CANVAS_HEIGHT, 0), room = designed + 2;
    int widened = 0;
    for (int height_px = 360; height_px <= 1440; height_px += 20) {
        const double unbounded = drawn_width(canvas, height_px, 0);
        assert_near(drawn_width(canvas, height_px, room), fmin(unbounded, designed), 2);
        assert_between(drawn_width(canvas, height_px, 0.8 * room), 0.6 * room, 0.8 * room);
        widened += unbounded > room;
    }
    assert_true(widened > 10);
    canvas_destroy(canvas);
    window_close(window);
}

int main(int argc, char **argv) {
    if (!host_find_display(argc, argv)) return SKIPPED;
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_line_that_just_fits_is_whole_in_every_window)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
