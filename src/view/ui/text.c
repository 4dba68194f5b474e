#include "view/ui/text.h"

#include <string.h>

enum { ELLIPSIS = 0x2026 };

/* Decodes one letter and steps past it. A stray byte is read as Latin-1. */
static uint32_t next_letter(const char **text, bool capital) {
    const unsigned char *bytes = (const unsigned char *)*text;
    int more = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : bytes[0] >= 0xc0;
    for (int i = 1; i <= more; i++)
        if ((bytes[i] & 0xc0) != 0x80) more = 0;
    uint32_t letter = more ? bytes[0] & 0x3fu >> more : bytes[0];
    for (int i = 1; i <= more; i++) letter = letter << 6 | (bytes[i] & 0x3fu);
    *text += 1 + more;
    const bool small =
        (letter >= 'a' && letter <= 'z') || (letter >= 0xe0 && letter <= 0xfe && letter != 0xf7);
    return capital && small ? letter - ('a' - 'A') : letter;
}

/* The height at which letters are really drawn: a whole number of pixels. */
static double drawn_height(const Canvas *canvas, const TextStyle *style) {
    return fmax(round(style->height * canvas_scale(canvas)), 1) / canvas_scale(canvas);
}

static double advance(const Canvas *canvas, const TextStyle *style, uint32_t letter) {
    return fonts_advance(canvas_fonts(canvas), style->face, letter) * drawn_height(canvas, style) +
           style->tracking;
}

/* A stretch of one line. */
typedef struct {
    const char *start, *end;
    double width;
} Run;

/* As much of the text before `end` as fits in `room`. */
static Run fit(const Canvas *canvas, const TextStyle *style, const char *text, const char *end, double room) {
    Run run = {text, text, 0};
    while (run.end < end) {
        const double width = run.width + advance(canvas, style, next_letter(&text, style->capitals));
        if (width > room) break;
        run = (Run){run.start, text, width};
    }
    return run;
}

static double draw_run(Canvas *canvas, const TextStyle *style, double x, double y, Run run, bool ellipsis) {
    const double width = run.width + (ellipsis ? advance(canvas, style, ELLIPSIS) : 0) - style->tracking;
    Point pen = {x - text_overhang(style->align, width), y + drawn_height(canvas, style) / 2};
    while (run.start < run.end) {
        const uint32_t letter = next_letter(&run.start, style->capitals);
        if (letter > ' ')
            canvas_letter(canvas, style->face, letter, style->height, style->blur, pen, style->ink);
        pen.x += advance(canvas, style, letter);
    }
    if (ellipsis) canvas_letter(canvas, style->face, ELLIPSIS, style->height, style->blur, pen, style->ink);
    return width;
}

/* Rounding the height up widens a line. This is the tracking that takes that back for a line that does not
 * fit, so that what fits at 1280x720 fits in every window. */
static double fitted_tracking(const Canvas *canvas, const TextStyle *style, const char *text) {
    const double drawn = drawn_height(canvas, style), spare = 0.01;
    double heights = 0;
    int count = 0;
    for (; *text; count++)
        heights += fonts_advance(canvas_fonts(canvas), style->face, next_letter(&text, style->capitals));
    const double room = style->width - count * style->tracking;
    if (heights * style->height > room) return style->tracking;
    return style->tracking - (heights * drawn - room + spare) / count;
}

double text_draw(Canvas *canvas, TextStyle style, double x, double y, const char *text) {
    const char *end = text + strlen(text);
    Run run = fit(canvas, &style, text, end, style.width > 0 ? style.width : INFINITY);
    if (run.end < end) {
        style.tracking = fitted_tracking(canvas, &style, text);
        run = fit(canvas, &style, text, end, style.width);
    }
    const bool cut = run.end < end;
    if (cut) run = fit(canvas, &style, text, end, style.width - advance(canvas, &style, ELLIPSIS));
    return draw_run(canvas, &style, x, y, run, cut);
}

double text_width(const Canvas *canvas, TextStyle style, const char *text) {
    return fit(canvas, &style, text, text + strlen(text), INFINITY).width - style.tracking;
}

double text_line_height(TextStyle style) {
    return style.leading > 0 ? style.leading : round(style.height * 1.85);
}

/* The next wrapped line; `text` moves to the start of the one after. */
static Run next_line(const Canvas *canvas, const TextStyle *style, const char **text) {
    const char *start = *text, *end = start + strcspn(start, "\n");
    Run run = fit(canvas, style, start, end, style->width);
    if (run.end < end) {
        const char *space = run.end;
        while (space > start && *space != ' ') space--;
        if (space > start) run = fit(canvas, style, start, space, INFINITY);
    }
    *text = run.end + (*run.end == ' ' || *run.end == '\n' || (*run.end && run.end == start));
    return run;
}

double text_wrap(Canvas *canvas, TextStyle style, double x, double y, const char *text) {
    while (*text) {
        draw_run(canvas, &style, x, y, next_line(canvas, &style, &text), false);
        y += text_line_height(style);
    }
    return y;
}

double text_wrapped_height(const Canvas *canvas, TextStyle style, const char *text) {
    int lines = 0;
    for (; *text; lines++) next_line(canvas, &style, &text);
    return lines * text_line_height(style);
}
