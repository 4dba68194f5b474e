/* Cards that several screens of a shared Moon have. */
#pragma once

#include "client/play.h"

/* Why the last join failed, whole, and what to do. Returns false if none did. */
bool cards_draw_failure(const Play *play, const Menu *menu);
/* What friends must type to join the player's own server. */
void cards_draw_invitation(const Play *play, const Menu *menu);
/* "Nobody else", "1 other pilot", "2 other pilots". */
Phrase cards_company(int count);
