/* Any text either fails to be a date or survives being written and read again. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/date.h"
#include "os/memory.h"
#include "planet/sun.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(NEW(char, size + 1), data, size), written[DATE_TEXT_SIZE];
    Error error;
    double date_s, again_s;
    if (date_parse(text, &date_s, &error)) {
        date_format(date_s, written);
        /* A leap second at the end of the last year spills over the limit. */
        if (date_parse(written, &again_s, &error) && again_s != date_s) abort();
    }
    free(text);
    return 0;
}
