/* Craft and tuning files. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "flight/fixture.h"
#include "os/files.h"
#include "os/memory.h"

static const char SMALL_CRAFT[] =
    "[craft]\nname = Flea\ndry_kg = 50\n"
    "[engines]\nthrust_n = 200\ngears = .2,.4,.6,.8,1\n"
    "[shape]\nhull_low = -1,-1,-1\nhull_high = 1,1,1\nhip = 1,1,0\nfoot = 1,1,-2\n"
    "engine = 0,0,-1\nengine_radius_m = 0.2\nthruster = 1,1,0\neye = 0,1,0\n";

TEST(a_craft_that_cannot_be_built_is_refused_by_line_and_key) {
    const char *cases[][3] = {
        {"foot = 1,1,-2", "foot = 1,1,-1",
         "flea.ini:11: foot: must be right of and ahead of the centre, and below the hull"},
        {"hull_low = -1", "hull_low = +1",
         "flea.ini:8: hull_low: must be left of, behind and below the centre of mass"},
        {"eye = 0,1,0", "eye = 0, 1 ",
         "flea.ini:15: eye: takes RIGHT, FORWARD, UP in metres, each within 50, not '0, 1'"},
        {".2,.4", ".4,.2", "flea.ini:6: gears: must run from the weakest to the strongest"},
        {"= 200", "= 2e6", "flea.ini: its engines would give dry_kg more than 1000 m/s2"},
    };
    Craft craft;
    Error error;
    assert_ok(craft_parse(&craft, "flea.ini", SMALL_CRAFT, strlen(SMALL_CRAFT), &error), &error);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[sizeof SMALL_CRAFT];
        memcpy(text, SMALL_CRAFT, sizeof text);
        for (size_t at = (size_t)(strstr(text, cases[i][0]) - text), n = 0; cases[i][1][n]; n++)
            text[at + n] = cases[i][1][n];
        assert_false(craft_parse(&craft, "flea.ini", text, strlen(text), &error));
        assert_string_equal(error.message, cases[i][2]);
    }
    assert_false(craft_load(&craft, "hualer", &error));
    assert_string_equal(error.message, "there is no craft 'hualer'; the nearest is 'hauler'");
}

TEST(a_released_tuning_opens_whole_and_a_newer_one_is_refused) {
    Tuning tuning;
    Error error;
    assert_ok(tuning_load(&tuning, RELEASED_FILES "/hauler-tuning.ini", &error), &error);
    const Tuning expected = {{0.784, 0.374, 1.36, 16.215, 5.168, 0.639, 9.4}};
    assert_memory_equal(&tuning, &expected, sizeof tuning);
    const char newer[] = "[autopilot]\nversion = 2\nnew_key = 1\n";
    assert_ok(files_replace("flight-tuning.ini", newer, strlen(newer), &error), &error);
    assert_false(tuning_load(&tuning, "flight-tuning.ini", &error));
    assert_string_equal(error.message,
                        "flight-tuning.ini:2: version: this tuning is from a newer release of Moonhaul");
}

TEST(a_users_tuning_is_kept_by_craft_whatever_its_name) {
    char *path = tuning_user_path("../My Craft.v2");
    assert_contains(path, "/moonhaul/autopilot/---my-craft-v2.ini");
    Tuning saved = tuning_default(), loaded;
    Error error;
    saved.values[TUNING_GATE_M] = 33.125;
    assert_ok(tuning_save(&saved, path, &error), &error);
    assert_ok(tuning_load_user(&loaded, "../My Craft.v2", &error), &error);
    assert_memory_equal(&loaded, &saved, sizeof saved);
    assert_int_equal(remove(path), 0);
    assert_ok(tuning_load_user(&loaded, "../My Craft.v2", &error), &error);
    assert_near(loaded.values[TUNING_GATE_M], tuning_default().values[TUNING_GATE_M], 0);
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_craft_that_cannot_be_built_is_refused_by_line_and_key),
        cmocka_unit_test(a_released_tuning_opens_whole_and_a_newer_one_is_refused),
        cmocka_unit_test(a_users_tuning_is_kept_by_craft_whatever_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
