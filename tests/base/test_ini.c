#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini.h"
#include "base/spelling.h"
#include "os/memory.h"
#include "support/check.h"

typedef struct {
    char title[16], about[32], pads[64];
    double mass, tilt, at[2];
    int crew, kind;
    bool lit;
    Error error;
} Sample;

static bool read_pad(const IniSection *section, void *context, Error *error) {
    Sample *sample = context;
    int size = 0;
    if (!ini_fill(section, (const Field[]){{"size", .integer = &size, .max = 99}, {0}}, error)) return false;
    const size_t used = strlen(sample->pads);
    snprintf(sample->pads + used, sizeof sample->pads - used, "%s=%d;", section->label, size);
    return true;
}

static bool read_sample(Sample *sample, const char *text) {
    *sample = (Sample){.crew = 7};
    const Field fields[] = {
        {"title", FIELD_TEXT(sample->title)},
        {"about", FIELD_TEXT(sample->about), .repeats = true},
        {"mass", .required = true, .number = &sample->mass, .min = 1, .max = 100},
        {"tilt", .number = &sample->tilt, .max = 90, .degrees = true},
        {"at", .number = sample->at, .count = 2, .min = -9, .max = 9},
        {"crew", .integer = &sample->crew, .max = 9},
        {"kind", .choice = &sample->kind, .words = "small|large"},
        {"lit", .flag = &sample->lit},
        {0},
    };
    const IniRule rules[] = {
        {"craft", fields, .required = true}, {"pad", .repeats = true, .read = read_pad}, {0}};
    return ini_read_text("a.ini", text, strlen(text), rules, sample, &sample->error);
}

TEST(files_as_people_save_them_read_alike) {
    char *long_comment =
        memory_format("[craft]\n;%0900d\ntitle=Pad #2\nabout=one\nabout=two\nmass=5 ;%0900d\ntilt=90\n"
                      "at=1,-2\nkind=large\nlit=1\n[pad A b]\n[pad]\nsize=3\n[pad]\nsize=4",
                      0, 0);
    const char *texts[] = {
        "[craft]\ntitle = Pad #2\nabout = one\nabout = two\nmass = 5\ntilt = 90\nat = 1, -2\nkind = "
        "large\nlit = on\n"
        "[pad A b]\n[pad]\nsize = 3\n[pad]\nsize = 4\n",
        "\xef\xbb\xbf# note\r\n\r\n [ CRAFT ] ; note\r\n\tTitle = \"Pad #2\"\r\n  about: one  \r\n  about = "
        "two\r\n"
        "    MASS=5.0 # kg\r\n tilt = 9e1\r\n at = +1 , -2\r\n Kind = LARGE\r\n lit = Yes\r\n"
        "[Pad  \"A b\" ]\r\n[pad]\r\n size = 3\r\n[pad]\r\n size = 4",
        "[craft]\rtitle=Pad #2\rabout=one two\rmass=5\rtilt=90\rat=1,-2\rkind=large\rlit=true\r[pad A "
        "b]\r[pad]\rsize=3\r"
        "[pad]\rsize=4\r",
        long_comment,
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Sample sample;
        assert_ok(read_sample(&sample, texts[i]), &sample.error);
        assert_string_equal(sample.title, "Pad #2");
        assert_string_equal(sample.about, "one two");
        assert_string_equal(sample.pads, "A b=0;=3;=4;");
        assert_true(sample.mass == 5 && sample.at[0] == 1 && sample.at[1] == -2);
        assert_near(sample.tilt, M_PI / 2, 1e-15);
        assert_true(sample.crew == 7 && sample.kind == 1 && sample.lit);
    }
    free(long_comment);
}

TEST(mistakes_name_the_file_the_line_and_the_key) {
    const char *cases[][2] = {
        {"[craft]\r\n\r\nmas = 5", "a.ini:3: mas: unknown key in [craft]; did you mean 'mass'?"},
        {"[craft]\nwingspan = 5", "a.ini:2: wingspan: unknown key in [craft]"},
        {"[craft]\nmass = 101", "a.ini:2: mass: takes a number from 1 to 100, not '101'"},
        {"[craft]\nmass = 1,5", "a.ini:2: mass: takes a number from 1 to 100, not '1,5'"},
        {"[craft]\nmass =", "a.ini:2: mass: takes a number from 1 to 100, not ''"},
        {"[craft]\nat = 1", "a.ini:2: at: takes 2 numbers from -9 to 9 with commas between them, not '1'"},
        {"[craft]\ncrew = 1.5", "a.ini:2: crew: takes a whole number from 0 to 9, not '1.5'"},
        {"[craft]\nkind = l", "a.ini:2: kind: takes small|large, not 'l'"},
        {"[craft]\nlit = maybe", "a.ini:2: lit: takes on or off, not 'maybe'"},
        {"[craft]\ntitle = 0123456789abcdef", "a.ini:2: title: is longer than 15 bytes"},
        {"[craft]\nmass = 5\nMass = 6", "a.ini:3: Mass: was already set on line 2"},
        {"\n[craft]\n", "a.ini:2: mass: is missing from [craft]"},
        {"", "a.ini: the section [craft] is missing"},
        {"mass = 5", "a.ini:1: mass: comes before any [section]"},
        {"[carft]", "a.ini:1: unknown section [carft]; did you mean [craft]?"},
        {"[craft]\nmass = 5\n[craft]", "a.ini:3: [craft] already began on line 1"},
        {"[craft one]", "a.ini:1: [craft] takes no name, but has 'one'"},
        {"[craft] mass = 5", "a.ini:1: '[craft] mass = 5' must end at its first ']'"},
        {"[craft]\nabout = one\n  two", "a.ini:3: 'two' is neither KEY = VALUE nor a [section]"},
        {"[pad 0123456789012345678901234567890123456789012345]",
         "a.ini:1: a section's heading may hold at most 49 bytes"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Sample sample;
        assert_false(read_sample(&sample, cases[i][0]));
        assert_string_equal(sample.error.message, cases[i][1]);
    }
}

TEST(a_line_at_the_limit_is_read_whole_and_a_longer_one_is_refused) {
    for (int over = 0; over < 2; over++) {
        char *text = memory_format("[craft]\n        mass = %*d\n", INI_LINE_LIMIT - 7 + over, 42);
        Sample sample;
        assert_int_equal(read_sample(&sample, text), !over);
        if (over)
            assert_contains(sample.error.message, "is longer than 196 bytes");
        else
            assert_near(sample.mass, 42, 0);
        free(text);
    }
}

TEST(utf_16_and_missing_files_are_named) {
    Error error;
    const IniRule none[] = {{0}};
    assert_false(ini_read_text("a.ini", "\xff\xfe[\0", 4, none, NULL, &error));
    assert_contains(error.message, "save it as UTF-8");
    assert_false(ini_read("absent.ini", none, NULL, &error));
    assert_contains(error.message, "absent.ini");
}

TEST(spelling_finds_slips_and_beginnings) {
    const char *candidates[] = {"accelerate", "rotate left", "rotate right", "restart"};
    const char *cases[][2] = {{"ACELERATE", "accelerate"},
                              {"rotate rihgt", "rotate right"},
                              {"accel", "accelerate"},
                              {"banana", NULL}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Spelling spelling = {.word = cases[i][0]};
        for (int c = 0; c < COUNT_OF(candidates); c++) spelling_offer(&spelling, candidates[c]);
        assert_int_equal(spelling_is_close(&spelling), cases[i][1] != NULL);
        if (cases[i][1]) assert_string_equal(spelling.nearest, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_alike),
        cmocka_unit_test(mistakes_name_the_file_the_line_and_the_key),
        cmocka_unit_test(a_line_at_the_limit_is_read_whole_and_a_longer_one_is_refused),
        cmocka_unit_test(utf_16_and_missing_files_are_named),
        cmocka_unit_test(spelling_finds_slips_and_beginnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
