#include "base/number.h"
#include "base/options.h"
#include "os/memory.h"
#include "support/check.h"

typedef struct {
    double pitch;
    int threads, detail;
    const char *output;
    Arguments arguments;
    Error error;
} Parsed;

static bool parse(Parsed *parsed, char **words, int count) {
    static const Subcommand subcommand = {"try", "[POINT]", "", 0, 1, NULL};
    const Field options[] = {
        {"pitch", .value = "DEG", .number = &parsed->pitch, .min = -90, .max = 90},
        {"threads", .value = "N", .integer = &parsed->threads, .min = 1, .max = 8},
        {"detail", .words = "off|on", .choice = &parsed->detail},
        {"output", 'o', .value = "FILE", .string = &parsed->output},
        {0},
    };
    parsed->arguments = (Arguments){"test", &subcommand, words, count, false};
    return options_parse(&parsed->arguments, (const Field *[]){options, NULL}, &parsed->error);
}

TEST(negative_numbers_are_values_and_arguments) {
    Parsed parsed = {0};
    char *words[] = {"--pitch", "-6", "-12.5,-3", "--detail=ON", "-o", "a.png"};
    assert_ok(parse(&parsed, words, COUNT_OF(words)), &parsed.error);
    assert_near(parsed.pitch, -6, 0);
    assert_int_equal(parsed.detail, 1);
    assert_string_equal(parsed.output, "a.png");
    assert_int_equal(parsed.arguments.count, 1);
    assert_string_equal(parsed.arguments.values[0], "-12.5,-3");
}

TEST(wrong_usage_names_the_option) {
    char *cases[][3] = {
        {"--pitch", "91", "--pitch takes a number from -90 to 90, not '91'"},
        {"--pitch", "nan", "not 'nan'"},
        {"--threads", "1.5", "--threads takes a whole number"},
        {"--detail", "maybe", "--detail takes off|on"},
        {"--pich", "1", "unknown option '--pich'"},
        {"a", "--pitch", "--pitch needs a value"},
        {"a", "b", "unexpected argument 'b'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Parsed parsed = {0};
        assert_false(parse(&parsed, cases[i], 2));
        assert_int_equal(parsed.error.kind, ERROR_USAGE);
        assert_contains(parsed.error.message, cases[i][2]);
    }
}

TEST(lists_hold_exactly_their_count) {
    double values[2];
    assert_true(number_parse_list(" 1.5 , -2e1\r\n", ',', values, 2));
    assert_near(values[0], 1.5, 0);
    assert_near(values[1], -20, 0);
    const char *bad[] = {"", "1", "1,", "1,2,3", "1;2", "1,0x2", "1,1e999"};
    for (int i = 0; i < COUNT_OF(bad); i++) assert_false(number_parse_list(bad[i], ',', values, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(negative_numbers_are_values_and_arguments),
        cmocka_unit_test(wrong_usage_names_the_option),
        cmocka_unit_test(lists_hold_exactly_their_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
