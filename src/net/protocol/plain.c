#include "net/protocol/plain.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LATIN_LEAD = 0xc3, LATIN_TIMES = 0x97, LATIN_DIVIDE = 0xb7, LATIN_SHARP_S = 0x9f, TO_LOWER = 0x20 };

/* Of the first character; 0 if it is not plain. */
static size_t plain_length(const char *text, size_t size) {
    static const uint32_t LEAST[] = {0, 0x20, 0xa0, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)*text;
    const size_t length = lead < 0x7f   ? 1
                          : lead < 0xc0 ? 0
                          : lead < 0xe0 ? 2
                          : lead < 0xf0 ? 3
                          : lead < 0xf8 ? 4
                                        : 0;
    if (!length || length > size) return 0;
    uint32_t code = length == 1 ? lead : lead & 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | ((uint8_t)text[i] & 0x3f);
    }
    const bool steers = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < LEAST[length] || code > 0x10ffff || steers || surrogate ? 0 : length;
}

bool plain_text(const char *text, size_t length) {
    for (size_t step; length && (step = plain_length(text, length)); text += step) length -= step;
    return !length;
}

void plain_make(char *text) {
    for (size_t left = strlen(text), step; left; text += step, left -= step) {
        step = plain_length(text, left);
        if (!step) text[step++] = '?';
    }
}

bool plain_json(const cJSON *node) {
    if (node->string && !plain_text(node->string, strlen(node->string))) return false;
    if (node->valuestring && !plain_text(node->valuestring, strlen(node->valuestring))) return false;
    for (const cJSON *child = node->child; child; child = child->next)
        if (!plain_json(child)) return false;
    return true;
}

/* Of a letter or a digit; otherwise 0. */
static int letter_length(const uint8_t *c) {
    if (c[0] == LATIN_LEAD)
        return (c[1] & 0xc0) == 0x80 && c[1] != LATIN_TIMES && c[1] != LATIN_DIVIDE ? 2 : 0;
    return (*c >= '0' && *c <= '9') || ((*c | TO_LOWER) >= 'a' && (*c | TO_LOWER) <= 'z');
}

bool plain_check_name(const char *name, Error *error) {
    const uint8_t *c = (const uint8_t *)name;
    bool good = strlen(name) < PILOT_NAME_SIZE && letter_length(c);
    for (int length; good && *c; c += length ? length : 1) {
        length = letter_length(c);
        good = length || strchr("-_.'", *c) || (*c == ' ' && c[1] && c[1] != ' ');
    }
    return good || error_usage(error,
                               "a pilot's name has up to %d Latin letters, digits, spaces and - _ . ', and "
                               "starts with a letter or a digit",
                               PILOT_NAME_SIZE - 1);
}

FoldedName plain_fold_name(const char *name) {
    FoldedName folded;
    snprintf(folded.text, sizeof folded.text, "%s", name);
    uint8_t before = 0;
    for (uint8_t *c = (uint8_t *)folded.text; *c; before = *c++)
        if (before == LATIN_LEAD ? *c < LATIN_SHARP_S : *c >= 'A' && *c <= 'Z') *c |= TO_LOWER;
    return folded;
}
