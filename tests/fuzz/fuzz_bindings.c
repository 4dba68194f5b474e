/* Whatever a file of keys holds, every line that it binds is a command. */
#include <stdlib.h>

#include "os/memory.h"
#include "session/language/bindings.h"
#include "session/language/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bindings *bindings = NEW(Bindings, 1);
    Command command;
    Error error;
    bindings_read(bindings, "keys.ini", (const char *)data, size, &error);
    for (Key key = 0; key < KEY_COUNT; key++) {
        const char *line = bindings_line(bindings, KEYMAP_STANDARD, (Chord){key, true});
        if (*line && !command_parse(line, &command, &error)) abort();
    }
    free(bindings);
    return 0;
}
