/* The command prompt, for a typist or a barcode scanner. It sees every event first, and says which of them go
 * on to the game. It needs no window. */
#pragma once

#include "session/language/completion.h"
#include "session/language/parse.h"
#include "view/ui/line_edit.h"

enum { PROMPT_HISTORY = 32 };

/* A zeroed one is closed. */
typedef struct {
    bool open;
    bool always_open; /* the classic game's: it takes every letter without being opened, and no arrow key */
    LineEdit line;
    char submitted[LINE_EDIT_SIZE];

    char history[PROMPT_HISTORY][LINE_EDIT_SIZE]; /* latest first */
    int history_count, recalled;                  /* how many steps back the line came from */
    bool completed;                               /* the last key was a Tab that completed */
    double started_s;                             /* when the line's first letter came */
    double guarded_until_s; /* a line has just ended: what is left of its ending is no game key */

    Completions completions;
    char completions_for[LINE_EDIT_SIZE]; /* the line as it was then; "" if there are none yet */
} Prompt;

typedef enum {
    PROMPT_PASSED, /* the event is the game's */
    PROMPT_TOOK,
    PROMPT_OPENED,    /* release the held keys */
    PROMPT_SUBMITTED, /* run `submitted` */
} PromptResult;

void prompt_open(Prompt *prompt);
/* `now_s` is on a clock that skips slow frames, so that a scan split by one still counts as a burst. */
PromptResult prompt_handle(Prompt *prompt, const InputEvent *event, const Vehicle *vehicle, double now_s);

/* What the line could become. Finding that may read files, so it is done only when the line has changed. */
const Completions *prompt_completions(Prompt *prompt, const Vehicle *vehicle);

/* Draws the line along the foot of `area`, with the commands that it could become above it. */
void prompt_draw(Prompt *prompt, Canvas *canvas, const Vehicle *vehicle, Rect area);
