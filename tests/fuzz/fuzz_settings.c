#include <stdint.h>
#include <stdlib.h>

#include "client/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Settings settings = settings_default();
    Error error;
    settings_read(&settings, "settings.ini", (const char *)data, size, &error);
    if (!(settings.fov_deg >= FOV_MIN_DEG && settings.fov_deg <= FOV_MAX_DEG)) abort();
    return 0;
}
