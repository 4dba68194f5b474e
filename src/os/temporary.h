/* Files that last only as long as a job. */
#pragma once

#include "os/error.h"

/* Each makes an empty one of the user's own in the system's temporary folder. The caller removes it, and
 * frees its path. */
char *temporary_file(Error *error);
char *temporary_folder(Error *error);
