#include <stdio.h>
#include <stdlib.h>

#include "os/memory.h"
#include "planet/sun.h"
#include "sim/scenario/list.h"
#include "sim/scenario/sandbox.h"
#include "sim/scenario/scenario.h"
#include "support/check.h"

static Scenario shipped(const char *name) {
    Scenario scenario = {0};
    Error error;
    ScenarioSource source;
    assert_ok(scenario_source_read(&source, name, &error) && scenario_parse(&scenario, &source, &error),
              &error);
    scenario_source_free(&source);
    return scenario;
}

static bool parse(Scenario *scenario, const char *file, const char *text, Error *error) {
    ScenarioSource source = {.text = memory_format("%s", text)};
    snprintf(source.file, sizeof source.file, "%s", file);
    const bool ok = scenario_parse(scenario, &source, error);
    scenario_source_free(&source);
    return ok;
}

TEST(a_mistake_is_named_by_file_line_and_key) {
    static const char *const cases[][2] = {
        {"[start]\nlat = 95\n", "my.ini:2: lat: "},
        {"[start]\nheadng = 5\n", "my.ini:2: headng: "},
        {"[start]\n\n[world]\nbody = venus\n", "my.ini:4: body: "},
        {"[start]\n[world]\ndate = 1969-13-01\n", "my.ini:3: date: "},
        {"[start]\n[world]\npack = nowhere.pack\n", "my.ini:3: pack: there is no file 'nowhere.pack'"},
        {"[craft]\nname = zeppelin\n[start]\n", "my.ini:2: name: "},
        {"[start]\npad = Purbch\n",
         "my.ini:2: pad: no pad is called 'Purbch'; the nearest name is 'Purbach'"},
        {"[start]\n[goal]\npad = Home\n[pad Hone]\nat = 1,2\n", "my.ini:3: pad: no pad is called 'Home'"},
        {"[start]\nalt = 1\nagl = 2\n", "my.ini:3: agl: give alt or agl, not both"},
        {"[start]\nfuel = 9000\n[craft]\nname = lm\n", "my.ini:2: fuel: the tank holds 8200 kg"},
        {"[start]\ncargo = 9000\n", "my.ini:2: cargo: the hold takes 2000 kg"},
        {"[start]\npad = Purbach\nlat = 3\n", "my.ini:2: pad: give a pad or lat and lon"},
        {"[start]\nshort_m = 100\n", "my.ini:2: short_m: "},
        {"[start]\nup = -5\n", "my.ini:2: up: a craft that starts on the ground"},
        {"[start]\n[pad]\nat = 1,2\n", "my.ini:2: "},
        {"[start]\n[rules]\ncontact = gently\n", "my.ini:3: contact: "},
        {"[start]\n[generated]\nradius_m = 6000\nrelief_m = 5000\n", "my.ini:4: relief_m: "},
        {"[scenario]\nversion = 2\n[start]\n", "my.ini:2: version: "},
        {"[world]\n", "[start]"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario scenario;
        Error error;
        assert_false(parse(&scenario, "my.ini", cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_file_from_another_editor_reads_the_same) {
    Scenario scenario;
    Error error;
    assert_ok(
        parse(&scenario, "dir/My Hop.ini",
              "\xef\xbb\xbf[START]\r\n  Pad = purbach ; home\r\n\r\n  AGL=12\r\n[Goal]\r\npad = \"Thebit\"",
              &error),
        &error);
    assert_string_equal(scenario.title, "My Hop");
    assert_near(scenario.start.agl_m, 12, 0);
    assert_int_equal(scenario.goal, GOAL_PAD);
    assert_string_equal(scenario.goal_pad, "Thebit");
}

TEST(the_menu_lists_every_shipped_scenario_by_shelf) {
    int count, on_shelf[CATEGORY_COUNT] = {0};
    ScenarioEntry *entries = scenario_list(&count);
    for (int i = 0; i < count; i++) {
        if (entries[i].broken) fail_msg("%s", entries[i].about);
        assert_true(*entries[i].about && (i == 0 || entries[i - 1].category <= entries[i].category));
        assert_true(entries[i].category != CATEGORY_LESSONS || entries[i].has_demo);
        on_shelf[entries[i].category]++;
    }
    assert_int_equal(on_shelf[CATEGORY_LESSONS], 7);
    assert_int_equal(on_shelf[CATEGORY_APOLLO], 12);
    assert_int_equal(on_shelf[CATEGORY_HIDDEN], 0);
    free(entries);
}

/* The landings were timed for a morning Sun between 5 and 15 degrees up, behind a craft flying west. */
TEST(apollo_lands_under_a_low_sun_in_the_east) {
    static const int missions[] = {11, 12, 14, 15, 16, 17};
    for (int i = 0; i < COUNT_OF(missions); i++) {
        char name[32];
        snprintf(name, sizeof name, "apollo-%d-final", missions[i]);
        const Scenario scenario = shipped(name);
        assert_false(scenario.morning || scenario.fixed_sun);
        const Vec3 site = geo_direction(scenario.pads[0].place), sun = sun_ephemeris(scenario.date_s).sun;
        assert_between(90 - degrees(geo_arc_rad(site, sun)), 4.8, 15);
        assert_near(degrees(geo_bearing_rad(site, sun)), 90, 10);
    }
}

TEST(a_sandbox_scenario_gives_its_recipe_back) {
    WorldRecipe recipe = worldgen_default(WORLD_CRATERED);
    recipe.seed = 77;
    recipe.gravity_m_s2 = 0.1 + 0.2;
    recipe.sky_colour = 0x102f3e;
    char *text = sandbox_scenario_text(&recipe, &(CaveRecipe){0, CAVE_USUAL_M});
    Scenario scenario;
    Error error;
    assert_ok(parse(&scenario, "sandbox", text, &error), &error);
    assert_true(scenario.generated.style == WORLD_CRATERED && scenario.generated.seed == 77);
    assert_near(scenario.generated.gravity_m_s2, recipe.gravity_m_s2, 0);
    assert_int_equal(scenario.generated.sky_colour, recipe.sky_colour);
    assert_int_equal(scenario.generated.ground_colour, recipe.ground_colour);
    assert_int_equal(scenario.rules.contact, CONTACT_BOUNCE);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_named_by_file_line_and_key),
        cmocka_unit_test(a_file_from_another_editor_reads_the_same),
        cmocka_unit_test(the_menu_lists_every_shipped_scenario_by_shelf),
        cmocka_unit_test(apollo_lands_under_a_low_sun_in_the_east),
        cmocka_unit_test(a_sandbox_scenario_gives_its_recipe_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
