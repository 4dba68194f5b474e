/* Any bytes as a gazetteer. Whatever it accepts can be found again by name. */
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "planet/features.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(NEW(char, size + 1), data, size);
    Features features;
    Error error;
    if (features_parse(&features, text, "fuzz", 1e6, &error)) {
        if (features.count > 0 && !features_find(&features, features.items[0].name)) abort();
        features_at(&features, (Vec3){1, 0, 0});
        features_free(&features);
    }
    free(text);
    return 0;
}
