#include <stdlib.h>
#include <string.h>

#include "client/settings.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/language/bindings.h"
#include "session/language/parse.h"
#include "support/check.h"
#include "view/scene/camera_controller.h"

static void put_file(const char *name, const char *text) {
    Error error;
    char *path = paths_config(name);
    assert_ok(files_make_parents(path, &error) && files_replace(path, text, strlen(text), &error), &error);
    free(path);
}

static void assert_file(const char *name, const char *expected) {
    Error error;
    char *path = paths_config(name), *text = files_read(path, 4096, NULL, &error);
    assert_string_equal(text, expected);
    free(text);
    free(path);
}

TEST(released_settings_open_whole_and_are_written_back_the_same) {
    Error error;
    SCOPED char *text = files_read(RELEASED_FILES "/settings.ini", 4096, NULL, &error);
    put_file("settings.ini", text);
    Settings s;
    assert_ok(settings_load(&s, &error), &error);
    assert_true(s.frame_time && s.pixel_doubling && s.fog && s.interpolation && s.mouse_flight);
    assert_false(s.long_distance || s.automatic_resolution || s.fullscreen || s.vsync);
    assert_false(s.camera_roll || s.panel || s.flight_aids || s.hints);
    assert_int_equal(s.camera, CAMERA_DOWN);
    assert_near(s.fov_deg, 95, 0);
    assert_near(s.relief, 1.5, 0);
    assert_near(s.volume_percent, 50, 0);
    put_file("settings.ini", "");
    assert_ok(settings_save(&s, &error), &error);
    assert_file("settings.ini", text);
}

static void assert_bound(const Bindings *bindings, Chord chord, const char *line) {
    assert_string_equal(command_format(bindings_command(bindings, KEYMAP_STANDARD, chord)).text, line);
}

TEST(released_keys_open_whole_and_are_written_back_the_same) {
    Error error;
    SCOPED char *text = files_read(RELEASED_FILES "/keys.ini", 4096, NULL, &error);
    put_file("keys.ini", text);
    SCOPED Bindings *bindings = NEW(Bindings, 1);
    assert_ok(bindings_load(bindings, &error), &error);
    assert_bound(bindings, (Chord){KEY_R}, "hold accelerate");
    assert_bound(bindings, (Chord){KEY_K, true}, "hold sink");
    assert_bound(bindings, (Chord){KEY_K}, "hold pitch up");
    const Key cleared[] = {KEY_SPACE, KEY_ENTER, KEY_MOUSE_LEFT, KEY_PAD_A, KEY_PAD_RIGHT_TRIGGER};
    for (int i = 0; i < COUNT_OF(cleared); i++) assert_bound(bindings, (Chord){cleared[i]}, "");
    put_file("keys.ini", "");
    assert_ok(bindings_save(bindings, &error), &error);
    assert_file("keys.ini", text);
}

TEST(a_file_saved_on_windows_reads_the_same) {
    put_file("settings.ini", "\xef\xbb\xbf[Settings]\r\n\r\n  FOG = Yes\r\n");
    Settings settings;
    Error error;
    assert_ok(settings_load(&settings, &error), &error);
    assert_true(settings.fog && settings.interpolation);
}

TEST(a_faulty_or_newer_file_is_reported_and_left_alone) {
    static const char *const CASES[][2] = {
        {"[settings]\nfog = on\nfov_deg = 500\n", "settings.ini:3: fov_deg"},
        {"[settings]\nversion = 2\nsmell = on\n", "newer Moonhaul"}};
    for (int i = 0; i < 2; i++) {
        put_file("settings.ini", CASES[i][0]);
        Settings settings;
        Error error;
        assert_false(settings_load(&settings, &error));
        assert_contains(error.message, CASES[i][1]);
        assert_false(settings.fog);
        assert_false(settings_save(&settings, &error));
        assert_contains(error.message, "settings not saved");
        assert_file("settings.ini", CASES[i][0]);
    }
}

int main(void) {
    char *home = paths_program("home/test_settings");
    setenv("XDG_CONFIG_HOME", home, 1);
    free(home);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_settings_open_whole_and_are_written_back_the_same),
        cmocka_unit_test(released_keys_open_whole_and_are_written_back_the_same),
        cmocka_unit_test(a_file_saved_on_windows_reads_the_same),
        cmocka_unit_test(a_faulty_or_newer_file_is_reported_and_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
