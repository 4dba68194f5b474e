/* Whatever a file of keys holds, every command that it binds can be written and read again. */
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
        if (!command_parse(
                command_format(bindings_command(bindings, KEYMAP_STANDARD, (Chord){key, true})).text,
                &command, &error))
            abort();
    }
    free(bindings);
    return 0;
}
