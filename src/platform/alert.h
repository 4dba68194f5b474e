/* A fatal error in a window of its own, for a player who has no terminal to read it in. It needs none of the
 * game's files, and only OpenGL 1.1; without even that, the window's title carries the message. */
#pragma once

/* Returns when it is dismissed or, so that no script hangs on it, has been left alone for a while; at once if
 * there is no display. No other window may be open. */
void alert_show(const char *message);
