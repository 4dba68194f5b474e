#include "view/ui/theme.h"

#include <stdio.h>
#include <string.h>

#include "math/scalar.h"

void theme_plate(Canvas *canvas, Rect rect, double opacity) {
    canvas_box(canvas, rect, (BoxStyle){5}, ink_fade(NIGHT, opacity));
    canvas_box(canvas, rect, (BoxStyle){5, 1}, ink_fade(PAPER, 0.16 * opacity));
}

void theme_haloed(Canvas *canvas, TextStyle style, double x, double y, const char *text) {
    text_draw(canvas, text_blurred(style, 1, ink_fade(BLACK, style.ink.a)), x, y + 1, text);
    text_draw(canvas, style, x, y, text);
}

void theme_bar(Canvas *canvas, Rect rect, double share, Ink ink) {
    canvas_fill(canvas, rect, ink_fade(PAPER, 0.16));
    rect.width *= clamp(share, 0, 1);
    if (rect.width > 0) canvas_fill(canvas, rect, ink);
}

/* A stretch of plain text, or what is on one key cap. */
typedef struct {
    char text[256];
    bool cap;
} Piece;

static Piece next_piece(const char **text) {
    const char *start = *text;
    /* Looking from the second letter lets "[]]" name the key "]". */
    const char *close = start[0] == '[' && start[1] ? strchr(start + 2, ']') : NULL;
    const size_t length = close ? (size_t)(close - start) - 1 : 1 + strcspn(start + 1, "[");
    Piece piece = {.cap = close != NULL};
    snprintf(piece.text, sizeof piece.text, "%.*s", (int)length, start + piece.cap);
    *text = close ? close + 1 : start + length;
    return piece;
}

static TextStyle cap_style(TextStyle style) {
    return (TextStyle){FACE_BODY, style.height * 0.82, ink_fade(NIGHT, style.ink.a), ALIGN_CENTRE,
                       .capitals = true};
}

static double piece_width(const Canvas *canvas, TextStyle style, const Piece *piece) {
    if (!piece->cap) return text_width(canvas, style, piece->text);
    return fmax(text_width(canvas, cap_style(style), piece->text) + style.height, 1.8 * style.height) + 3;
}

double theme_keys_width(const Canvas *canvas, TextStyle style, const char *text) {
    double width = 0;
    while (*text) {
        const Piece piece = next_piece(&text);
        width += piece_width(canvas, style, &piece);
    }
    return width;
}

double theme_keys(Canvas *canvas, TextStyle style, double x, double y, const char *text) {
    const double total = theme_keys_width(canvas, style, text);
    x -= text_overhang(style.align, total);
    while (*text) {
        const Piece piece = next_piece(&text);
        const double width = piece_width(canvas, style, &piece);
        if (piece.cap) {
            const Rect cap = rect_around((Point){x + width / 2, y}, width - 3, 1.7 * style.height);
            canvas_box(canvas, rect_moved(cap, 0, 2), (BoxStyle){3},
                       ink_fade(ink_mix(PAPER, BLACK, 0.6), style.ink.a));
            canvas_box(canvas, cap, (BoxStyle){3}, ink_fade(ink_mix(PAPER, BLACK, 0.08), style.ink.a));
            text_draw(canvas, cap_style(style), x + width / 2, y, piece.text);
        } else {
            text_draw(canvas, text_aligned(style, ALIGN_LEFT), x, y, piece.text);
        }
        x += width;
    }
    return total;
}
