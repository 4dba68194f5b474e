#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/settings.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "os/thread.h"
#include "session/language/bindings.h"
#include "session/language/parse.h"
#include "support/check.h"
#include "view/scene/camera_controller.h"
#include "view/ui/figure.h"

static void put_bytes(const char *name, const char *bytes, size_t size) {
    Error error;
    SCOPED char *path = paths_config(name);
    assert_ok(files_make_parents(path, &error) && files_replace(path, bytes, size, &error), &error);
}

static void put_file(const char *name, const char *text) { put_bytes(name, text, strlen(text)); }

static void remove_file(const char *name) {
    SCOPED char *path = paths_config(name);
    remove(path);
}

static void assert_bytes(const char *name, const char *expected, size_t expected_size) {
    Error error;
    size_t size = 0;
    SCOPED char *path = paths_config(name);
    SCOPED char *bytes = files_read(path, 4096, &size, &error);
    assert_ok(bytes, &error);
    assert_int_equal(size, expected_size);
    assert_memory_equal(bytes, expected, size);
}

static void assert_file(const char *name, const char *expected) {
    assert_bytes(name, expected, strlen(expected));
}

static Bindings *default_bindings(void) {
    Error error;
    Bindings *bindings = NEW(Bindings, 1);
    assert_ok(bindings_load_defaults(bindings, &error), &error);
    return bindings;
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
    const Settings defaults = settings_default();
    assert_ok(settings_save(&defaults, &s, &error), &error);
    assert_file(
        "settings.ini",
        FORMAT("%sgamepad_dead_zone_percent = 20\njoystick_dead_zone_percent = 5\nrumble_percent = 70\n",
               text));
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
    SCOPED Bindings *defaults = default_bindings();
    assert_ok(bindings_save(defaults, bindings, &error), &error);
    assert_file("keys.ini", text);
}

TEST(a_file_saved_on_windows_reads_the_same) {
    put_file("settings.ini", "\xef\xbb\xbf[Settings]\r\n\r\n  FOG = Yes\r\n");
    Settings settings;
    Error error;
    assert_ok(settings_load(&settings, &error), &error);
    assert_true(settings.fog && settings.interpolation);
}

TEST(the_good_lines_of_faulty_settings_count_and_the_file_is_kept) {
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *bytes;
        size_t size;
        const char *message;
    } CASES[] = {
        {BYTES("[settings]\nfog = on\nfov_deg = 500\nhints = off\n"), "settings.ini:3: fov_deg"},
        {BYTES("[settings]\nfog = on\nvsnc = off\n???\nhints = off\n"), "'vsync'?); that line and 1 more"},
        {BYTES("[setti\nfog = on\nhints = off"), "settings.ini:1: "},
        {BYTES("[settings]\nfog = on\nfov_deg = 9\0\0\0\0\nhints = off\n"), "settings.ini:3: is binary"},
        {BYTES("[settings]\nfog = on\nhints = off\nfov_d"), "settings.ini:4: "},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        SCOPED char *copy = memory_format(i ? "settings.ini.damaged-%d" : "settings.ini.damaged", i + 1);
        remove_file(copy);
        put_bytes("settings.ini", CASES[i].bytes, CASES[i].size);
        Settings before, after;
        Error error;
        assert_false(settings_load(&before, &error));
        assert_contains(error.message, CASES[i].message);
        assert_true(before.fog && !before.hints && before.vsync && before.fov_deg == 80);
        after = before;
        after.panel = false;
        assert_ok(settings_save(&before, &after, &error) && settings_load(&after, &error), &error);
        assert_true(after.fog && !after.hints && !after.panel);
        assert_bytes(copy, CASES[i].bytes, CASES[i].size);
    }
}

TEST(keys_under_a_faulty_heading_change_no_other_key_map) {
    static const char TEXT[] = "[standard]\nr = pause\nspcae = pause\nt = map\n[clasic]\nw = explode\n";
    remove_file("keys.ini.damaged");
    put_file("keys.ini", TEXT);
    Error error;
    SCOPED Bindings *bindings = NEW(Bindings, 1);
    assert_false(bindings_load(bindings, &error));
    assert_ok(bindings_save(bindings, bindings, &error) && bindings_load(bindings, &error), &error);
    assert_bound(bindings, (Chord){KEY_R}, "pause");
    assert_bound(bindings, (Chord){KEY_T}, "map");
    assert_bound(bindings, (Chord){KEY_W}, "hold forward");
    assert_file("keys.ini.damaged", TEXT);
}

TEST(a_newer_file_is_read_as_far_as_it_is_known_and_left_alone) {
    static const char TEXT[] = "[settings]\nversion = 2\nsmell = on\nfog = on\n";
    put_file("settings.ini", TEXT);
    Settings settings;
    Error error;
    assert_false(settings_load(&settings, &error));
    assert_contains(error.message, "newer Moonhaul");
    assert_true(settings.fog);
    assert_false(settings_save(&settings, &settings, &error));
    assert_contains(error.message, "settings not saved");
    assert_file("settings.ini", TEXT);
}

TEST(two_windows_keep_each_others_settings) {
    put_file("settings.ini", "[settings]\nhints = off\n");
    Settings loaded, first, second;
    Error error;
    assert_ok(settings_load(&loaded, &error), &error);
    first = second = loaded;
    first.hints = true;
    first.camera = CAMERA_PAD;
    second.fov_deg = 100;
    assert_ok(settings_save(&loaded, &first, &error) && settings_save(&loaded, &second, &error), &error);
    assert_ok(settings_load(&loaded, &error), &error);
    assert_true(loaded.hints && loaded.camera == CAMERA_PAD && loaded.fov_deg == 100);
}

typedef struct {
    Key key;
    const Bindings *loaded;
    bool saved;
} Rebinding;

static void rebind(void *context) {
    Rebinding *rebinding = context;
    SCOPED Bindings *changed = NEW(Bindings, 1);
    *changed = *rebinding->loaded;
    changed->commands[KEYMAP_STANDARD][rebinding->key][false] = command_of(ACTION_EXPLODE);
    rebinding->saved = bindings_save(rebinding->loaded, changed, &(Error){0});
}

TEST(keys_saved_at_the_same_moment_are_all_kept) {
    enum { WINDOWS = 8 };
    remove_file("keys.ini");
    SCOPED Bindings *bindings = default_bindings();
    Rebinding rebindings[WINDOWS];
    Thread *threads[WINDOWS];
    for (int i = 0; i < WINDOWS; i++) {
        rebindings[i] = (Rebinding){(Key)(KEY_A + i), bindings};
        threads[i] = thread_start(rebind, &rebindings[i]);
    }
    for (int i = 0; i < WINDOWS; i++) thread_join(threads[i]);
    Error error;
    assert_ok(bindings_load(bindings, &error), &error);
    for (int i = 0; i < WINDOWS; i++) {
        assert_true(rebindings[i].saved);
        assert_bound(bindings, (Chord){rebindings[i].key}, "explode");
    }
}

int main(void) {
    host_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_settings_open_whole_and_are_written_back_the_same),
        cmocka_unit_test(released_keys_open_whole_and_are_written_back_the_same),
        cmocka_unit_test(a_file_saved_on_windows_reads_the_same),
        cmocka_unit_test(the_good_lines_of_faulty_settings_count_and_the_file_is_kept),
        cmocka_unit_test(keys_under_a_faulty_heading_change_no_other_key_map),
        cmocka_unit_test(a_newer_file_is_read_as_far_as_it_is_known_and_left_alone),
        cmocka_unit_test(two_windows_keep_each_others_settings),
        cmocka_unit_test(keys_saved_at_the_same_moment_are_all_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
