#include <stdlib.h>
#include <string.h>

#include "client/settings.h"
#include "os/files.h"
#include "os/paths.h"
#include "support/check.h"
#include "view/scene/camera_controller.h"

static const char VERSION_1[] =
    "[settings]\nversion = 1\nframe_time = on\npixel_doubling = off\nfog = on\ninterpolation = on\n"
    "long_distance = on\nautomatic_resolution = on\nfullscreen = off\nvsync = off\ncamera = "
    "down\ncamera_roll = on\n"
    "fov_deg = 95\npanel = on\nflight_aids = on\nhints = on\nmouse_flight = off\nrelief = "
    "1.5\nvolume_percent = 30\n";

static void put_file(const char *text) {
    Error error;
    char *path = paths_config("settings.ini");
    assert_ok(files_make_parents(path, &error) && files_replace(path, text, strlen(text), &error), &error);
    free(path);
}

static void assert_file(const char *expected) {
    Error error;
    char *path = paths_config("settings.ini"), *text = files_read(path, 4096, NULL, &error);
    assert_string_equal(text, expected);
    free(text);
    free(path);
}

TEST(version_1_opens_whole_and_is_written_back_the_same) {
    put_file(VERSION_1);
    Settings settings;
    Error error;
    assert_ok(settings_load(&settings, &error), &error);
    assert_true(settings.frame_time && settings.fog && !settings.vsync && settings.camera == CAMERA_DOWN);
    assert_near(settings.fov_deg, 95, 0);
    assert_ok(settings_save(&settings, &error), &error);
    assert_file(VERSION_1);
}

TEST(a_file_saved_on_windows_reads_the_same) {
    put_file("\xef\xbb\xbf[Settings]\r\n\r\n  FOG = Yes\r\n");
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
        put_file(CASES[i][0]);
        Settings settings;
        Error error;
        assert_false(settings_load(&settings, &error));
        assert_contains(error.message, CASES[i][1]);
        assert_false(settings.fog);
        assert_false(settings_save(&settings, &error));
        assert_contains(error.message, "settings not saved");
        assert_file(CASES[i][0]);
    }
}

int main(void) {
    char *home = paths_program("home/test_settings");
    setenv("XDG_CONFIG_HOME", home, 1);
    free(home);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_opens_whole_and_is_written_back_the_same),
        cmocka_unit_test(a_file_saved_on_windows_reads_the_same),
        cmocka_unit_test(a_faulty_or_newer_file_is_reported_and_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
