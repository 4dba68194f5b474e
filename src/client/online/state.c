#include "client/online/state.h"

#include <stdlib.h>

bool online_close(Online *online, Error *error) {
    joining_stop(&online->joining);
    free(online->keyring);
    return !online->own.owned || host_stop(online->own.host, error);
}
