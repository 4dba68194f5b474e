#include "support/check.h"

#include <stdlib.h>

#include "base/ini.h"
#include "base/text.h"
#include "math/vec3.h"
#include "os/memory.h"

TEST(lines_end_in_any_of_three_ways) {
    char text[] = " a \r\nb\rc\n\nd", *rest = text;
    const char *const lines[] = {"a", "b", "c", "", "d"};
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_string_equal(text_trim(text_split_line(&rest)), lines[i]);
    assert_null(rest);
    assert_null(text_split(&rest, ","));
}

TEST(searches_ignore_letter_case) {
    assert_true(text_contains("Mare Imbrium", "IMBRIUM") && text_contains("", ""));
    assert_false(text_contains("Mare", "mares"));
    assert_false(text_starts_with("Mare Imbrium", "imbrium"));
}

TEST(fields_are_written_as_people_write_them) {
    bool lit = true, given = false;
    int count = -3, side = 1;
    double angles[] = {PI / 2, radians(0.1)};
    char name[16] = "Plato A";
    const Field fields[] = {
        {"lit", .flag = &lit},
        {"count", .integer = &count},
        {"absent", .integer = &count, .given = &given},
        {"side", .choice = &side, .words = "near|far"},
        {"angles", .number = angles, .count = 2, .degrees = true},
        {"name", FIELD_TEXT(name)},
        {0},
    };
    TextBuffer text = {0};
    text_add(&text, "; %s\n", "note");
    ini_write(&text, "site", fields);
    assert_string_equal(
        text.bytes, "; note\n\n[site]\nlit = on\ncount = -3\nside = far\nangles = 90, 0.1\nname = Plato A\n");
    free(text.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_end_in_any_of_three_ways),
        cmocka_unit_test(searches_ignore_letter_case),
        cmocka_unit_test(fields_are_written_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
