/* Chat in the window: the line being typed, and the latest lines of a Community. Whatever a pilot wrote is
 * drawn as plain text, never as key caps. */
#pragma once

#include "net/client/community.h"
#include "view/ui/line_edit.h"

/* A zeroed one is closed, and has heard nothing. */
typedef struct {
    bool open;
    LineEdit line;
    int64_t count;             /* of lines heard */
    double heard_s[CHAT_KEPT]; /* when each was, kept as the community keeps them */
    int64_t first_fresh;       /* older lines show only while one is being typed */
} ChatBox;

typedef enum { CHAT_PASSED, CHAT_TOOK, CHAT_SUBMITTED } ChatResult;

/* While it is open, it takes the keyboard's presses. A submitted line stays until the caller closes it. */
ChatResult chat_handle(ChatBox *chat, const InputEvent *event);
void chat_close(ChatBox *chat);
/* Notes new lines, and lets old ones go. Returns true if either happened. */
bool chat_follow(ChatBox *chat, const Community *community, double now_s);

/* The lines from number `first` on, upward from the foot of `area`, as far as they fit. */
void chat_draw_lines(Canvas *canvas, const Community *community, int64_t first, Rect area);
void chat_draw_entry(const ChatBox *chat, Canvas *canvas, Rect bar);
