/* `moonhaul replay` in the window. */
#pragma once

#include "session/session.h"

/* `size` is --size, or NULL. */
bool replay_show(const SessionOptions *options, const char *path, const char *size, Error *error);
