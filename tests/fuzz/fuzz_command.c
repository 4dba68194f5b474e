/* Any line either fails to parse, or tidies into one that parses to the same command. */
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "session/language/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *line = memcpy(NEW(char, size + 1), data, size);
    Command first, second;
    Error error;
    if (command_parse(line, &first, &error) &&
        (!command_parse(first.line, &second, &error) || first.action != second.action ||
         strcmp(first.name, second.name) != 0))
        abort();
    free(line);
    return 0;
}
