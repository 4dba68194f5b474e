#include "base/options.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "os/console.h"

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

static bool is_help(const char *word) { return !strcmp(word, "--help") || !strcmp(word, "-h"); }

static const char *value_name(const Field *option) {
    return option->words ? option->words : option->value ? option->value : "";
}

static void print_help(const Arguments *arguments, const Field *const *tables) {
    const Subcommand *subcommand = arguments->subcommand;
    printf("Usage: %s %s [OPTIONS] %s\n\n%s\n\nOptions:\n", arguments->program, subcommand->name,
           subcommand->usage, subcommand->summary);
    for (; *tables; tables++)
        for (const Field *option = *tables; option->key; option++) {
            int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
            width += printf("--%s %s", option->key, value_name(option));
            printf("%*s%s\n", max_int(2, 32 - width), "", option->help);
        }
    printf("  -h, %-26s%s\n", "--help", "Show this help");
}

static const Field *find_option(const Field *const *tables, const char *word, size_t length) {
    for (; *tables; tables++)
        for (const Field *option = *tables; option->key; option++)
            if (word[1] == '-'
                    ? strlen(option->key) == length - 2 && !strncmp(option->key, word + 2, length - 2)
                    : length == 2 && word[1] == option->letter)
                return option;
    return NULL;
}

bool options_parse(Arguments *arguments, const Field *const *tables, Error *error) {
    int bare = 0;
    bool options_ended = false;
    for (int i = 0; i < arguments->count; i++) {
        char *word = arguments->values[i];
        if (options_ended || !is_option(word)) {
            arguments->values[bare++] = word;
        } else if (!strcmp(word, "--")) {
            options_ended = true;
        } else if (is_help(word)) {
            print_help(arguments, tables);
            arguments->helped = true;
            return false;
        } else {
            const size_t length = strcspn(word, "=");
            const Field *option = find_option(tables, word, length);
            if (!option) return error_usage(error, "unknown option '%.*s'", (int)length, word);
            if (option->flag) {
                if (word[length]) return error_usage(error, "--%s takes no value", option->key);
                *option->flag = true;
                continue;
            }
            if (!word[length] && ++i == arguments->count)
                return error_usage(error, "--%s needs a value: %s", option->key, value_name(option));
            Error cause;
            if (!field_store(option, word[length] ? word + length + 1 : arguments->values[i], false, &cause))
                return error_usage(error, "--%s %s", option->key, cause.message);
        }
    }
    arguments->count = bare;
    const Subcommand *subcommand = arguments->subcommand;
    if (bare < subcommand->min_arguments)
        return error_usage(error, "%s needs %s", subcommand->name, subcommand->usage);
    if (bare > subcommand->max_arguments)
        return error_usage(error, "unexpected argument '%s'", arguments->values[subcommand->max_arguments]);
    return true;
}

bool options_size(const char *text, int limit, int *width, int *height, Error *error) {
    double size[2];
    bool ok = number_parse_list(text, 'x', size, 2);
    for (int i = 0; ok && i < 2; i++) ok = size[i] >= 1 && size[i] <= limit && size[i] == floor(size[i]);
    if (!ok) return error_usage(error, "--size takes WxH, each from 1 to %d, not '%s'", limit, text);
    *width = (int)size[0];
    *height = (int)size[1];
    return true;
}

static void print_overview(const Program *program) {
    printf("Usage: %s %s [OPTIONS]\n\n%s\n\nCommands:\n", program->name,
           program->fallback ? "[COMMAND]" : "COMMAND", program->summary);
    for (int i = 0; program->subcommands[i]; i++) {
        const Subcommand *subcommand = program->subcommands[i];
        printf("  %-13s %.*s\n", subcommand->name, (int)strcspn(subcommand->summary, "\n"),
               subcommand->summary);
    }
    printf("\n'%s COMMAND --help' lists a command's options; --version prints the version.\n", program->name);
}

static bool dispatch(const Program *program, Arguments *arguments, Error *error) {
    const char *first = arguments->count ? arguments->values[0] : NULL;
    if (first && !strcmp(first, "--version")) {
        printf("%s %s\n", program->name, MOONHAUL_VERSION);
        return true;
    }
    if (first && is_help(first)) {
        print_overview(program);
        return true;
    }
    if (!first || is_option(first)) {
        arguments->subcommand = program->fallback;
        if (!program->fallback) return error_usage(error, "name a command");
    } else {
        for (int i = 0; program->subcommands[i]; i++)
            if (!strcmp(first, program->subcommands[i]->name))
                arguments->subcommand = program->subcommands[i];
        if (!arguments->subcommand) return error_usage(error, "unknown command '%s'", first);
        arguments->values++;
        arguments->count--;
    }
    return arguments->subcommand->run(arguments, error) || arguments->helped;
}

int options_main(const Program *program, int argc, char **argv) {
    console_set_up();
    Arguments arguments = {.program = program->name, .values = argv + 1, .count = argc - 1};
    Error error = {ERROR_FAILED, ""};
    bool ok = dispatch(program, &arguments, &error);
    if (ok && (fflush(stdout) != 0 || ferror(stdout)))
        ok = error_set(&error, "standard output: %s", strerror(errno));
    if (ok) return 0;
    fprintf(stderr, "%s: %s\n", program->name, error.message);
    if (error.kind == ERROR_USAGE)
        fprintf(stderr, "Try '%s %s%s--help'.\n", program->name,
                arguments.subcommand ? arguments.subcommand->name : "", arguments.subcommand ? " " : "");
    else if (arguments.show_error)
        arguments.show_error(error.message);
    return error.kind == ERROR_USAGE ? 2 : 1;
}
