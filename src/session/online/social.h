/* The rest of a shared Moon as a session shows it: the commands of GROUP_SERVER, and the other pilots in
 * `status`. */
#pragma once

#include "session/online/visit_state.h"

/* All but ACTION_REJOIN. */
bool social_perform(Visit *visit, const Command *command, Error *error);
/* As ACTION_BOARDS, but it lists nothing. */
bool social_ask_boards(Visit *visit, const char *pad, Error *error);
/* After each poll. If a replay has come, it is written to a file, whose path is returned as a new string. */
char *social_follow(Visit *visit);

void social_add_status(const Visit *visit, cJSON *status);
