#include "session/language/parse.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "base/spelling.h"
#include "base/text.h"

enum { WORD_SIZE = 64 };

/* Leaves the words with one space between them. */
static bool tidy(const char *line, char tidied[COMMAND_LINE_SIZE], Error *error) {
    line += text_mark_length(line, strlen(line));
    line += strspn(line, "/ \t");
    const bool chat = text_starts_with(line, "say "); /* which has no comments */
    size_t length = 0;
    for (bool gap = false; *line && (chat || *line != '#'); line++) {
        if (isspace((unsigned char)*line)) {
            gap = length > 0;
            continue;
        }
        if (length + gap + 1 >= COMMAND_LINE_SIZE)
            return error_set(error, "a command may have at most %d characters", COMMAND_LINE_SIZE - 1);
        if (gap) tidied[length++] = ' ';
        tidied[length++] = *line;
        gap = false;
    }
    tidied[length] = '\0';
    return true;
}

/* Moves past one word, which it copies. A word that is too long is cut, and then matches nothing. */
static void take_word(const char **text, const char *ends, char word[WORD_SIZE]) {
    const size_t length = strcspn(*text, ends);
    snprintf(word, WORD_SIZE, "%.*s%s", min_int((int)length, WORD_SIZE - 4), *text,
             length > WORD_SIZE - 4 ? "..." : "");
    *text += length;
    *text += **text == ' ';
}

/* Moves past the longest of the names of the actions before `end` that the text starts with. */
static bool take_action(const char **text, int end, ActionId *action) {
    size_t longest = 0;
    for (int id = ACTION_ACCELERATE; id < end; id++) {
        const size_t length = strlen(ACTIONS[id].name);
        if (length > longest && !strncasecmp(*text, ACTIONS[id].name, length) &&
            ((*text)[length] == ' ' || !(*text)[length])) {
            longest = length;
            *action = (ActionId)id;
        }
    }
    *text += longest;
    *text += **text == ' ';
    return longest > 0;
}

/* Edits between a name and as many words of the text as the name has. */
static int edits_from(const char *text, const char *name) {
    size_t length = strcspn(text, " ");
    for (const char *c = name; *c; c++)
        if (*c == ' ' && text[length]) length += 1 + strcspn(text + length + 1, " ");
    char start[COMMAND_LINE_SIZE];
    snprintf(start, sizeof start, "%.*s", (int)length, text);
    Spelling spelling = {.word = start};
    spelling_offer(&spelling, name);
    return spelling.distance;
}

static const char *nearest_action(const char *text, int end, size_t longer_than) {
    const char *nearest = NULL;
    double least = INFINITY;
    for (int id = ACTION_ACCELERATE; id < end; id++) {
        const char *name = ACTIONS[id].name;
        const bool begun = !strncasecmp(text, name, strlen(text));
        const double share = edits_from(text, name) / (double)strlen(name) * (begun ? 0.25 : 1);
        if (strlen(name) > longer_than && share < least) {
            least = share;
            nearest = name;
        }
    }
    return nearest;
}

static bool read_number(const char *text, const char *what, double min, double max, double *value,
                        Error *error) {
    return (number_parse(text, value) && *value >= min && *value <= max) ||
           error_set(error, "%s takes a number from %.10g to %.10g, not '%s'", what, min, max, text);
}

static bool read_booster(const char *text, Command *command, Error *error) {
    const Action *action = &ACTIONS[command->action];
    ActionId pulse;
    if (!take_action(&text, ACTION_HOLD, &pulse))
        return error_set(error, "%s takes a booster, not '%s'; the nearest is '%s'", action->name, text,
                         nearest_action(text, ACTION_HOLD, 0));
    command->booster = action_booster(pulse);
    command->number = action->max;
    if (*text && command->action == ACTION_RELEASE) return error_set(error, "unexpected '%s'", text);
    return !*text || read_number(text, "a level", action->min, action->max, &command->number, error);
}

static bool read_angles(const char *text, Command *command, Error *error) {
    char heading[WORD_SIZE];
    take_word(&text, " ", heading);
    return read_number(heading, "the heading", -360, 360, &command->number, error) &&
           read_number(text, "the pitch", -90, 90, &command->pitch_deg, error);
}

static bool read_placement(const char *text, Start *start, Error *error) {
    Field fields[START_KEYS + 1];
    start_fields(start, fields);
    bool given[START_KEYS] = {false};
    while (*text) {
        char name[WORD_SIZE], value[WORD_SIZE];
        take_word(&text, " =", name);
        Spelling spelling = {.word = name};
        const Field *field = fields;
        while (field->key && strcasecmp(name, field->key) != 0) spelling_offer(&spelling, field++->key);
        if (!field->key)
            return error_set(error, "place has no key '%s'; the nearest is '%s'", name, spelling.nearest);
        if (given[field - fields]) return error_set(error, "%s is given twice", field->key);
        given[field - fields] = true;
        if (*text != '=') return error_set(error, "%s needs a value, as in %s=10", field->key, field->key);
        text += 1 + (text[1] == ' ');
        take_word(&text, " ", value);
        if (!read_number(value, field->key, field->min, field->max, field->number, error)) return false;
    }
    return true;
}

static void read_name(const char *text, Command *command) {
    const size_t length = strlen(text);
    const bool quoted = length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text;
    snprintf(command->name, sizeof command->name, "%.*s", (int)length - 2 * quoted, text + quoted);
}

static bool read_goods(const char *text, Command *command, Error *error) {
    const Action *action = &ACTIONS[command->action];
    command->number = INFINITY;
    if (strchr("+-.0123456789", *text)) {
        char mass[WORD_SIZE];
        take_word(&text, " ", mass);
        if (!read_number(mass, action->name, action->min, action->max, &command->number, error)) return false;
        if (!strncasecmp(text, "kg ", 3)) text += 3;
    }
    read_name(text, command);
    return *text || error_set(error, "%s needs %s", action->name, action->usage);
}

static bool read_arguments(const char *text, Command *command, Error *error) {
    const Action *action = &ACTIONS[command->action];
    switch (action->takes) {
    case TAKES_NOTHING: return error_set(error, "%s takes nothing after it, not '%s'", action->name, text);
    case TAKES_NUMBER:
        return read_number(text, action->name, action->min, action->max, &command->number, error);
    case TAKES_INTEGER:
        return read_number(text, action->name, action->min, action->max, &command->number, error) &&
               (command->number == floor(command->number) ||
                error_set(error, "%s takes a whole number, not '%s'", action->name, text));
    case TAKES_SWITCH:
        command->number = !strcasecmp(text, "on");
        return command->number > 0 || !strcasecmp(text, "off") ||
               error_set(error, "%s takes on or off, not '%s'", action->name, text);
    case TAKES_BOOSTER: return read_booster(text, command, error);
    case TAKES_ANGLES: return read_angles(text, command, error);
    case TAKES_PLACEMENT: return read_placement(text, &command->start, error);
    case TAKES_GOODS: return read_goods(text, command, error);
    case TAKES_PAD:
    case TAKES_UPGRADE:
    case TAKES_CRAFT:
    case TAKES_PAINT:
    case TAKES_NAME: read_name(text, command);
    }
    return true;
}

static bool needs_arguments(const Action *action) {
    return action->usage && (action->usage[0] != '[' || action->usage[strlen(action->usage) - 1] != ']');
}

bool command_parse(const char *line, Command *command, Error *error) {
    char tidied[COMMAND_LINE_SIZE];
    *command = command_of(ACTION_NONE);
    if (!tidy(line, tidied, error)) return false;
    const char *text = tidied, *nearest;
    if (!*text) return true;
    if (take_action(&text, ACTION_COUNT, &command->action)) {
        const Action *action = &ACTIONS[command->action];
        command->given = *text;
        if (command->action == ACTION_PLACE) command->start = start_default();
        if (!command->given)
            return !needs_arguments(action) || error_set(error, "%s needs %s", action->name, action->usage);
        if (read_arguments(text, command, error)) return true;
        /* What failed as an argument may be the rest of a longer name, mistyped. */
        nearest = nearest_action(tidied, ACTION_COUNT, strlen(action->name));
        if (!nearest || strncmp(nearest, action->name, strlen(action->name)) != 0 ||
            edits_from(tidied, nearest) > (int)strlen(nearest + strlen(action->name)) / 3)
            return false;
    } else {
        nearest = nearest_action(tidied, ACTION_COUNT, 0);
    }
    return error_set(error, "unknown command '%s'; the nearest is '%s'", tidied, nearest);
}

static void append(CommandLine *line, const char *before, const char *text) {
    const size_t used = strlen(line->text);
    if (snprintf(line->text + used, sizeof line->text - used, "%s%s", before, text) < 0) line->text[used] = 0;
}

static void append_number(CommandLine *line, const char *before, double number) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    if (strtod(text, NULL) != number) snprintf(text, sizeof text, "%.17g", number);
    append(line, before, text);
}

static void append_placement(CommandLine *line, Start start) {
    Field fields[START_KEYS + 1];
    start_fields(&start, fields);
    for (const Field *field = fields; field->key; field++) {
        if (isnan(*field->number)) continue;
        append(line, " ", field->key);
        append_number(line, "=", *field->number);
    }
}

CommandLine command_format(const Command *command) {
    CommandLine line = {""};
    const ActionTakes takes = command->given ? ACTIONS[command->action].takes : TAKES_NOTHING;
    append(&line, "", ACTIONS[command->action].name);
    if (takes == TAKES_SWITCH) append(&line, " ", command->number > 0 ? "on" : "off");
    if (takes == TAKES_BOOSTER) append(&line, " ", ACTIONS[booster_action(command->booster)].name);
    if (takes == TAKES_NUMBER || takes == TAKES_INTEGER || takes == TAKES_ANGLES ||
        (takes == TAKES_GOODS && isfinite(command->number)) ||
        (command->action == ACTION_HOLD && command->number < 1))
        append_number(&line, " ", command->number);
    if (takes == TAKES_ANGLES) append_number(&line, " ", command->pitch_deg);
    if (takes == TAKES_PLACEMENT) append_placement(&line, command->start);
    if (takes < TAKES_GOODS) return line;
    const bool quoted = !isalpha((unsigned char)*command->name) || takes == TAKES_GOODS;
    append(&line, quoted ? " \"" : " ", command->name);
    append(&line, "", quoted ? "\"" : "");
    return line;
}
