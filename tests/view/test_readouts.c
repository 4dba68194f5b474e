/* The arithmetic behind what is drawn: figures, nixie digits, projections, editing and automatic resolution.
 */
#include "support/check.h"
#include "support/terrains.h"
#include "view/cockpit/gauges.h"
#include "view/resolution.h"
#include "view/ui/figure.h"
#include "view/ui/line_edit.h"
#include "view/ui/projection.h"

TEST(figures_round_into_the_right_unit) {
    assert_string_equal(figure_count(-1002003.4).text, "−1,002,003");
    assert_string_equal(figure_count(-0.2).text, "0");
    assert_string_equal(figure_distance(9.96).text, "10 m");
    assert_string_equal(figure_distance(999.6).text, "1.0 km");
    assert_string_equal(figure_distance(1420e3).text, "1,420 km");
    assert_string_equal(figure_speed(-0.01).text, "0.0 m/s");
    assert_string_equal(figure_duration(3599.7).text, "1:00:00");
    assert_string_equal(figure_place(-25.5, 1.9).text, "25.50°S 1.90°E");
}

TEST(nixie_tubes_never_show_a_wrong_number) {
    assert_string_equal(nixie_text(-3.46, true, true).tubes, "-  35");
    assert_int_equal(nixie_text(-3.46, true, true).point, 3);
    assert_string_equal(nixie_text(-0.01, true, true).tubes, "   00");
    assert_string_equal(nixie_text(999.96, true, true).tubes, "+1000");
    assert_int_equal(nixie_text(999.96, true, true).point, -1);
    assert_string_equal(nixie_text(2e9, false, false).tubes, "99999");
}

TEST(a_map_has_north_up_true_scale_and_no_far_side) {
    const Vec3 centre = at_lat_lon(-40, 179.99);
    const Projection map =
        projection_map(vec3_scale(centre, MOON_RADIUS_M), 10e3, (Rect){100, 100, 400, 200});
    Point at;
    assert_true(projection_sees(
        &map, vec3_scale(geo_offset(centre, atan2(4, 3), 5e3 / MOON_RADIUS_M), MOON_RADIUS_M), &at));
    assert_near(at.x, 300 + 80, 0.01);
    assert_near(at.y, 200 - 60, 0.01);
    assert_false(projection_sees(&map, vec3_scale(centre, -MOON_RADIUS_M), &at));
}

static void press(LineEdit *line, Key key, uint32_t letter) {
    line_edit_handle(line, &(InputEvent){INPUT_KEY, key, letter, .level = 1});
}

TEST(editing_keeps_letters_whole) {
    LineEdit line = {0};
    for (const uint32_t *letter = (const uint32_t[]){'a', 0xe9, 0x20ac, 0x1f315, 0}; *letter; letter++)
        press(&line, KEY_NONE, *letter);
    assert_string_equal(line.text, "aé€🌕");
    press(&line, KEY_LEFT, 0);
    press(&line, KEY_BACKSPACE, 0);
    press(&line, KEY_DELETE, 0);
    assert_string_equal(line.text, "aé");
    for (int i = 0; i < LINE_EDIT_SIZE; i++) press(&line, KEY_NONE, 0x20ac);
    assert_int_equal(line.cursor, 3 + (LINE_EDIT_SIZE - 4) / 3 * 3);
}

/* Runs a machine whose cast takes `cast_s` at full size, and returns how often the resolution changed. */
static int run_machine(Resolution *resolution, double cast_s, double rest_s, bool software) {
    int changes = 0;
    for (int frame = 0; frame < 1000; frame++) {
        const double divisor = resolution_divisor(resolution), hitch_s = frame % 10 ? 0 : 0.1;
        resolution_note(resolution, cast_s / (divisor * divisor) + hitch_s, rest_s,
                        (ResolutionLimits){1.0 / 60, 1920, software});
        changes += resolution_divisor(resolution) != divisor;
    }
    return changes;
}

TEST(automatic_resolution_holds_the_frame_rate_without_hunting) {
    Resolution resolution = {0};
    assert_int_equal(run_machine(&resolution, 0.010, 0.004, false), 0);
    run_machine(&resolution, 0.030, 0.004, false);
    assert_between(0.004 + 0.030 / pow(resolution_divisor(&resolution), 2), 0.011, 1.0 / 60);
    assert_int_equal(run_machine(&resolution, 0.030, 0.004, false), 0);
    run_machine(&resolution, 0.005, 0.004, false);
    assert_near(resolution_divisor(&resolution), 1, 0);
    run_machine(&resolution, 0.020, 0.004, true);
    assert_near(resolution_divisor(&resolution), 2, 0);
}

TEST(automatic_resolution_spoils_nothing_when_the_cast_is_not_to_blame) {
    Resolution resolution = {0};
    assert_int_equal(run_machine(&resolution, 0.003, 0.030, true), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_round_into_the_right_unit),
        cmocka_unit_test(nixie_tubes_never_show_a_wrong_number),
        cmocka_unit_test(a_map_has_north_up_true_scale_and_no_far_side),
        cmocka_unit_test(editing_keeps_letters_whole),
        cmocka_unit_test(automatic_resolution_holds_the_frame_rate_without_hunting),
        cmocka_unit_test(automatic_resolution_spoils_nothing_when_the_cast_is_not_to_blame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
