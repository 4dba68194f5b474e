/* What a player chose when they last hosted, in the file `hosting` of their data folder, so that friends need
 * no new password each time. Only that player can read it. */
#pragma once

#include "os/error.h"
#include "view/ui/line_edit.h"

typedef enum { AUDIENCE_THIS_MACHINE, AUDIENCE_FRIENDS, AUDIENCES } Audience;

typedef struct {
    LineEdit pilot, port, password;
    Audience audience;
} HostChoices;

/* With no file, or after a failure, they are for this machine only, with no pilot and a new password. */
bool hosting_load(HostChoices *choices, Error *error);
bool hosting_save(HostChoices *choices, Error *error);
/* Such as "bako-temu-rola": 36 random bits, which at one guess in 10 s last for millennia. */
bool hosting_make_password(LineEdit *password, Error *error);
