#include "base/json.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"

/* The bytes in the UTF-8 character that starts here, or 0 if none does (RFC 3629, section 4). */
static int character_length(const unsigned char *text) {
    const int lead = text[0];
    if (lead < 0x80) return 1;
    const int length = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    const int least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    const int greatest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if (text[1] < least || text[1] > greatest) return 0;
    for (int i = 2; i < length; i++)
        if ((text[i] & 0xc0) != 0x80) return 0;
    return length;
}

void json_print_line(cJSON *object, FILE *stream) {
    char *text = cJSON_PrintUnformatted(object);
    TextBuffer line = {0};
    const unsigned char *start = (const unsigned char *)(text ? text : "null"), *end = start;
    while (*end) {
        const int length = character_length(end);
        if (length == 0) {
            text_add(&line, "%.*s\\u%04x", (int)(end - start), (const char *)start, *end);
            start = ++end;
        }
        end += length;
    }
    fprintf(stream, "%s%s\n", line.bytes ? line.bytes : "", (const char *)start);
    free(line.bytes);
    cJSON_free(text);
    cJSON_Delete(object);
}

void json_add_rounded(cJSON *object, const char *name, double value, int decimals) {
    const double unit = pow(10, decimals);
    cJSON_AddNumberToObject(object, name, round(value * unit) / unit + 0.0); /* adding 0 turns -0 into 0 */
}
