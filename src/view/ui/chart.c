#include "view/ui/chart.h"

#include "view/ui/theme.h"

static bool overlap(Rect a, Rect b) {
    return a.x < rect_right(b) && b.x < rect_right(a) && a.y < rect_bottom(b) && b.y < rect_bottom(a);
}

bool chart_reserve(Chart *chart, Rect rect) {
    for (int i = 0; i < chart->taken_count; i++)
        if (overlap(chart->taken[i], rect)) return false;
    if (chart->taken_count == CHART_LABELS) return false;
    chart->taken[chart->taken_count++] = rect;
    return true;
}

static bool write_at(Chart *chart, Point centre, const char *name, Ink ink) {
    const TextStyle style = text_aligned(text_inked(chart->style, ink), ALIGN_CENTRE);
    const double margin = chart->plate > 0 ? 7 : 3;
    const Rect rect =
        rect_around(centre, text_width(chart->canvas, style, name) + margin, style.height + margin);
    const Rect inside = rect_inset(chart->projection.area, 3);
    if (!rect_contains(inside, (Point){rect.x, rect.y}) ||
        !rect_contains(inside, (Point){rect_right(rect), rect_bottom(rect)}) || !chart_reserve(chart, rect))
        return false;
    if (chart->plate > 0) canvas_box(chart->canvas, rect, (BoxStyle){3}, ink_fade(NIGHT, chart->plate));
    theme_haloed(chart->canvas, style, centre.x, centre.y, name);
    return true;
}

static void name_symbol(Chart *chart, Point at, double radius, const char *name, Ink ink) {
    const double across =
        radius + (chart->plate > 0 ? 6 : 3) + text_width(chart->canvas, chart->style, name) / 2;
    const double down = radius + (chart->plate > 0 ? 7 : 3) + chart->style.height / 2;
    const Point places[] = {
        {at.x + across, at.y}, {at.x - across, at.y}, {at.x, at.y - down}, {at.x, at.y + down}};
    for (int i = 0; i < 4 && !write_at(chart, places[i], name, ink);) i++;
}

void chart_pilots(Chart *chart, const PilotMarks *pilots, Ink ink) {
    const double size = 0.6 * chart->style.height;
    for (const PilotMark *pilot = pilots->marks; pilot < pilots->marks + pilots->count; pilot++) {
        Point at;
        if (!projection_sees(&chart->projection, pilot->position, &at)) continue;
        chart_arrowhead(chart->canvas, at, pilot->heading_rad, 1.5 * size, BLACK);
        chart_arrowhead(chart->canvas, at, pilot->heading_rad, size, ink);
        name_symbol(chart, at, size + 2, pilot->name, ink);
    }
}

/* An outpost that would crowd its base is left out. */
static bool shows_pad(const Chart *chart, const Sites *sites, const Pad *pad, bool *is_main, Point *at) {
    const Pad *main = pad->base == NONE ? pad : &sites->pads[sites->bases[pad->base].pad];
    const double apart = vec3_distance(pad->position, main->position) *
                         projection_units_per_m(&chart->projection, pad->position);
    *is_main = pad == main;
    return projection_sees(&chart->projection, pad->position, at) &&
           (*is_main || apart > 1.6 * chart->style.height);
}

/* A pad is a circle, a ledge a triangle, a roof a square and a field a cross. */
static void draw_symbol(const Chart *chart, PadKind kind, bool is_main, Point at, double size, Ink ink) {
    const double width = 1.2, left = at.x - size, right = at.x + size, top = at.y - size, foot = at.y + size;
    if (kind == PAD_LEDGE) {
        canvas_path(chart->canvas, (const Point[]){{left, foot}, {at.x, top}, {right, foot}, {left, foot}}, 4,
                    width, ink);
    } else if (kind == PAD_ROOF) {
        canvas_box(chart->canvas, rect_around(at, 2 * size, 2 * size), (BoxStyle){0, width}, ink);
    } else if (kind == PAD_FIELD) {
        canvas_line(chart->canvas, (Point){left, top}, (Point){right, foot}, width, ink);
        canvas_line(chart->canvas, (Point){left, foot}, (Point){right, top}, width, ink);
    } else {
        canvas_disc(chart->canvas, at, (BoxStyle){size, is_main ? 0 : width}, ink);
    }
}

void chart_pads(Chart *chart, const Sites *sites, Ink ink) {
    enum { SYMBOLS, BASE_NAMES, OUTPOST_NAMES, PASSES };
    const double size = chart->style.height * 0.35;
    for (int pass = 0; pass < PASSES; pass++)
        for (int i = 0; i < sites->pad_count; i++) {
            bool is_main = false;
            Point at;
            if (!shows_pad(chart, sites, &sites->pads[i], &is_main, &at)) continue;
            if (pass == (is_main ? BASE_NAMES : OUTPOST_NAMES))
                name_symbol(chart, at, size + 1, sites->pads[i].name, ink);
            if (pass != SYMBOLS) continue;
            if (chart->plate > 0) canvas_disc(chart->canvas, at, (BoxStyle){size + 1.5}, NIGHT);
            draw_symbol(chart, sites->pads[i].kind, is_main, at, size, ink);
            chart_reserve(chart, rect_around(at, 2 * size, 2 * size));
        }
}

void chart_features(Chart *chart, const Features *features, int count, Ink ink) {
    const Projection *projection = &chart->projection;
    const Vec3 below = vec3_scale(vec3_unit(projection->camera.eye), features->radius_m);
    const double smallest_m = 1.6 * chart->style.height / projection_units_per_m(projection, below);
    for (int i = 0; i < features->count && count > 0 && features->items[i].diameter_m >= smallest_m; i++) {
        const Feature *feature = &features->items[i];
        Point at;
        if (projection_sees(projection, vec3_scale(feature->direction, features->radius_m), &at))
            count -= write_at(chart, at, feature->name, ink);
    }
}

void chart_route(const Chart *chart, Vec3 from, Vec3 to, double width, Ink ink) {
    const double arc = geo_arc_rad(from, to), bearing = geo_bearing_rad(from, to), radius = vec3_length(to);
    const double length =
        arc * radius * projection_units_per_m(&chart->projection, vec3_scale(vec3_unit(from), radius));
    const double step = arc / fmax(round(length / (6 * width)), 1);
    for (int i = 0; i < 200 && (i + 0.5) * step < arc; i++) {
        Point a, b;
        if (projection_sees(&chart->projection,
                            vec3_scale(geo_offset(from, bearing, (i + 0.2) * step), radius), &a) &&
            projection_sees(&chart->projection,
                            vec3_scale(geo_offset(from, bearing, (i + 0.8) * step), radius), &b))
            canvas_line(chart->canvas, a, b, width, ink);
    }
}

void chart_arrowhead(Canvas *canvas, Point at, double bearing_rad, double size, Ink ink) {
    static const Point SHAPE[4] = {{0, -1}, {0.7, 0.8}, {0, 0.35}, {-0.7, 0.8}};
    const double c = size * cos(bearing_rad), s = size * sin(bearing_rad);
    Point points[5];
    for (int i = 0; i < 5; i++) {
        const Point p = SHAPE[i % 4];
        points[i] = (Point){at.x + p.x * c - p.y * s, at.y + p.x * s + p.y * c};
    }
    canvas_quad(canvas, points, (const Ink[]){ink, ink, ink, ink});
    canvas_path(canvas, points, 5, 1, ink);
}
