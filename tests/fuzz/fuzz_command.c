/* Any line either fails to parse, or is written again as one that parses to the same command. */
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "session/language/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *line = memcpy(NEW(char, size + 1), data, size);
    Command first, second;
    Error error;
    if (command_parse(line, &first, &error) && size < COMMAND_LINE_SIZE - 16 &&
        (!command_parse(command_format(&first).text, &second, &error) || first.action != second.action ||
         first.number != second.number || (first.action != ACTION_PLACE && !command_equal(&first, &second))))
        abort();
    free(line);
    return 0;
}
