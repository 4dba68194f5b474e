#include "client/prompt.h"

#include <stdio.h>
#include <string.h>

#include "math/scalar.h"
#include "view/ui/theme.h"

#define GUARD_S 0.25
#define SCANNER_LETTER_S 0.03 /* nobody types this fast */

void prompt_open(Prompt *prompt) {
    prompt->open = !prompt->always_open;
    prompt->recalled = 0;
    line_edit_set(&prompt->line, "");
    *prompt->completions_for = '\0';
}

const Completions *prompt_completions(Prompt *prompt, const Vehicle *vehicle) {
    if (!*prompt->completions_for || strcmp(prompt->completions_for, prompt->line.text) != 0) {
        command_complete(vehicle, prompt->line.text, &prompt->completions);
        memcpy(prompt->completions_for, prompt->line.text, sizeof prompt->completions_for);
    }
    return &prompt->completions;
}

static void remember(Prompt *prompt, const char *line) {
    if (!*line || !strcmp(prompt->history[0], line)) return;
    memmove(prompt->history + 1, prompt->history, sizeof prompt->history - sizeof *prompt->history);
    snprintf(prompt->history[0], sizeof *prompt->history, "%s", line);
    prompt->history_count = min_int(prompt->history_count + 1, PROMPT_HISTORY);
}

static void dismiss(Prompt *prompt) {
    prompt_open(prompt);
    prompt->open = false;
}

static PromptResult submit(Prompt *prompt, double now_s) {
    memcpy(prompt->submitted, prompt->line.text, sizeof prompt->submitted);
    remember(prompt, prompt->submitted);
    dismiss(prompt);
    prompt->guarded_until_s = now_s + GUARD_S;
    return PROMPT_SUBMITTED;
}

static PromptResult recall(Prompt *prompt, int step) {
    prompt->recalled = clamp_int(prompt->recalled + step, 0, prompt->history_count);
    line_edit_set(&prompt->line, prompt->recalled ? prompt->history[prompt->recalled - 1] : "");
    return PROMPT_TOOK;
}

/* Tab ends a scan, and completes for a typist. A scan is known by its speed or, should that be lost, by being
 * a whole command already. */
static PromptResult tab(Prompt *prompt, const Vehicle *vehicle, bool again, double now_s) {
    const size_t length = strlen(prompt->line.text);
    const Completions *completions = prompt_completions(prompt, vehicle);
    Command command;
    Error error;
    const bool whole = command_parse(prompt->line.text, &command, &error) && command.action != ACTION_NONE;
    const bool fast = length > 3 && now_s - prompt->started_s < SCANNER_LETTER_S * (double)length;
    const bool open_ended = completions->count > 1 || strlen(completions->common) > length + 1;
    if (!again && (whole ? fast || !open_ended : fast && !completions->count)) return submit(prompt, now_s);
    if (strlen(completions->common) > length) line_edit_set(&prompt->line, completions->common);
    prompt->completed = true;
    return PROMPT_TOOK;
}

/* Scanners send CR as Enter or Ctrl+M, and LF as Enter or Ctrl+J. */
static bool ends_line(const InputEvent *event) {
    return event->key == KEY_ENTER || event->key == KEY_KP_ENTER ||
           (event->control && (event->key == KEY_J || event->key == KEY_M));
}

static PromptResult edit(Prompt *prompt, const InputEvent *event, const Vehicle *vehicle, double now_s) {
    const bool was_empty = !*prompt->line.text, completed = prompt->completed;
    prompt->completed = false;
    if (ends_line(event)) return event_is_repeat(event) ? PROMPT_TOOK : submit(prompt, now_s);
    if (was_empty && event->letter == '/') return PROMPT_TOOK;
    switch (event->letter ? KEY_NONE : event->key) {
    case KEY_TAB: return tab(prompt, vehicle, completed, now_s);
    case KEY_UP:
    case KEY_PAGE_UP: return recall(prompt, 1);
    case KEY_DOWN:
    case KEY_PAGE_DOWN: return recall(prompt, -1);
    case KEY_ESCAPE: dismiss(prompt); return PROMPT_TOOK;
    default: break;
    }
    if (was_empty) prompt->started_s = now_s;
    line_edit_handle(&prompt->line, event);
    return PROMPT_TOOK;
}

static bool always_open_takes(const Prompt *prompt, const InputEvent *event) {
    if (event->letter || event->key == KEY_PAGE_UP || event->key == KEY_PAGE_DOWN) return true;
    return *prompt->line.text && (ends_line(event) || event->key == KEY_BACKSPACE || event->key == KEY_TAB);
}

PromptResult prompt_handle(Prompt *prompt, const InputEvent *event, const Vehicle *vehicle, double now_s) {
    if (event->kind != INPUT_KEY || event->level == 0 || event->key >= KEY_MOUSE_LEFT) return PROMPT_PASSED;
    if (prompt->open || (prompt->always_open && always_open_takes(prompt, event)))
        return edit(prompt, event, vehicle, now_s);
    if (now_s < prompt->guarded_until_s && (ends_line(event) || event->key == KEY_LEFT_CONTROL)) {
        if (ends_line(event) && event_is_press(event))
            prompt->guarded_until_s = 0; /* an ending has two parts at most */
        return PROMPT_TOOK;
    }
    if (event->letter != '/') return PROMPT_PASSED;
    prompt_open(prompt);
    return PROMPT_OPENED;
}

static void draw_completions(const Completions *completions, Canvas *canvas, Rect bar) {
    enum { SHOWN = 7, LINE = 22 };
    const int count = min_int(completions->count, SHOWN);
    if (!count) return;
    const Rect list = {bar.x, bar.y - count * LINE - 14, bar.width, count * LINE + 10};
    theme_plate(canvas, list, 0.85);
    for (int i = 0; i < count; i++) {
        const double y = list.y + 5 + (i + 0.5) * LINE;
        const char *line = completions->lines[i];
        double used = text_draw(canvas, text_inked(STYLE_SMALL, PAPER), list.x + 28, y, line);
        for (int id = ACTION_ACCELERATE; id < ACTION_COUNT; id++) {
            const Action *action = &ACTIONS[id];
            const size_t length = strlen(action->name);
            if (strncmp(action->name, line, length) != 0 || line[length + strspn(line + length, " ")])
                continue;
            used += text_draw(canvas, STYLE_SMALL, list.x + 28 + used, y,
                              FORMAT(" %s", action->usage ? action->usage : ""));
            const double left = fmax(used + 44, 220);
            text_draw(canvas, text_within(STYLE_SMALL, list.width - left - 10), list.x + left, y,
                      action->help);
        }
    }
}

void prompt_draw(Prompt *prompt, Canvas *canvas, const Vehicle *vehicle, Rect area) {
    if (!prompt->open && !prompt->always_open) return;
    const Rect bar = rect_around((Point){rect_centre(area).x, rect_bottom(area) - 28}, 700, 32);
    theme_plate(canvas, bar, 0.92);
    text_draw(canvas, text_inked(STYLE_BODY, AMBER), bar.x + 14, rect_centre(bar).y, "/");
    line_edit_draw(&prompt->line, canvas, STYLE_BODY, (Rect){bar.x + 28, bar.y, bar.width - 40, bar.height});
    if (*prompt->line.text)
        draw_completions(prompt_completions(prompt, vehicle), canvas, bar);
    else
        theme_keys(canvas, text_aligned(STYLE_SMALL, ALIGN_RIGHT), rect_right(bar) - 12,
                   rect_centre(bar).y - 1,
                   prompt->always_open ? "Type a command" : "[Tab] Complete    [↑] History    [Esc] Close");
}
