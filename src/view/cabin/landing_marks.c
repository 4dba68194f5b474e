#include "view/cabin/landing_marks.h"

#include "view/ui/theme.h"

static const Ink SCRIBE = INK(0xff9a3c);

bool landing_mark_point(const Projection *view, Quat attitude, double down_deg, double right_deg,
                        Point *point) {
    const Vec3 sight = {tan(radians(right_deg)), cos(radians(down_deg)), -sin(radians(down_deg))};
    return projection_point(view, vec3_add(view->camera.eye, quat_rotate(attitude, sight)), point);
}

/* From one pair of angles to another, edged with dark so that it shows on bright ground. */
static void scribe(Canvas *canvas, const Projection *view, Quat attitude, Point from_deg, Point to_deg) {
    Point from, to;
    if (!landing_mark_point(view, attitude, from_deg.y, from_deg.x, &from) ||
        !landing_mark_point(view, attitude, to_deg.y, to_deg.x, &to))
        return;
    canvas_line(canvas, from, to, 2.6, ink_fade(BLACK, 0.35));
    canvas_line(canvas, from, to, 1.2, SCRIBE);
}

void landing_marks_draw(Canvas *canvas, const Projection *view, Quat attitude) {
    for (int mark = 0; mark <= LANDING_MARKS_LAST_DEG; mark += 2) {
        const double half_deg = mark % 10 ? 0.45 : 1.1;
        if (mark) scribe(canvas, view, attitude, (Point){0, mark - 2}, (Point){0, mark});
        scribe(canvas, view, attitude, (Point){-half_deg, mark}, (Point){half_deg, mark});
        Point at;
        if (mark && mark % 10 == 0 && landing_mark_point(view, attitude, mark, -2.4, &at))
            theme_haloed(canvas, (TextStyle){FACE_LABEL, 10, SCRIBE, ALIGN_CENTRE}, at.x, at.y,
                         FORMAT("%d", mark));
    }
    for (int down = 0; down <= 40; down += 40)
        for (int side = -10; side <= 10; side += 5)
            if (side) {
                scribe(canvas, view, attitude, (Point){side, down - 0.5}, (Point){side, down + 0.5});
                scribe(canvas, view, attitude, (Point){side - 0.5, down}, (Point){side + 0.5, down});
            }
}
