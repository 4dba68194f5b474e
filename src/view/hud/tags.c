#include "view/hud/tags.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

enum { NAMES_MAX = 10, TIERS = 3 };
static const double FARTHEST_M = 200e3; /* beyond that, the line to a craft runs well below the horizon */
static const double TAG_HEIGHT = 20, TIER_HEIGHT = 23, TAG_PADDING = 7, TAG_GAP = 9;
static const double TARGET_LABEL_WIDTH = 600; /* it may stand on either side of its marker */

typedef struct {
    const PilotMark *pilot;
    double distance_m;
    Point top; /* of the craft, in the view */
    double foot_y;
} Sighting;

static int nearer(const void *a, const void *b) {
    const double x = ((const Sighting *)a)->distance_m, y = ((const Sighting *)b)->distance_m;
    return (x > y) - (x < y);
}

static int find_sightings(const Hud *hud, Sighting *sightings) {
    const PilotMarks *pilots = hud->data->pilots;
    int count = 0;
    for (const PilotMark *pilot = pilots->marks; pilot < pilots->marks + pilots->count; pilot++) {
        Sighting seen = {pilot, vec3_distance(pilot->position, hud->data->pose.position)};
        if (seen.distance_m > FARTHEST_M || !projection_point(&hud->view, pilot->position, &seen.top))
            continue;
        if (!rect_contains(hud->view.area, seen.top)) continue;
        const double half =
            fmax(0.7 * pilot->radius_m * projection_units_per_m(&hud->view, pilot->position), 5);
        seen.foot_y = seen.top.y + half;
        seen.top.y -= half;
        sightings[count++] = seen;
    }
    qsort(sightings, (size_t)count, sizeof *sightings, nearer);
    return count;
}

/* They may overlap, which chart_reserve() would refuse. */
static void keep_clear(Chart *chart, const FlightData *data) {
    const Projection *view = &chart->projection;
    const double radius_m = craft_radius_m(&data->vehicle->physics.craft);
    const double size = 1.2 * radius_m * projection_units_per_m(view, data->pose.position);
    Point at;
    if (vec3_distance(view->camera.eye, data->pose.position) > radius_m &&
        projection_point(view, data->pose.position, &at))
        chart->taken[chart->taken_count++] = rect_around(at, size, size);
    if (data->target.name && data->target.distance_m > data->target.radius_m &&
        projection_point(view, data->target.position, &at))
        chart->taken[chart->taken_count++] =
            rect_around((Point){at.x, at.y - 10}, TARGET_LABEL_WIDTH, TAG_HEIGHT);
}

static bool draw_name(Chart *chart, const Sighting *seen, Rect room) {
    Canvas *canvas = chart->canvas;
    const PilotMark *pilot = seen->pilot;
    const TextStyle name = text_inked(STYLE_SMALL, PINK), small = {FACE_BODY, 9, PAPER};
    const Phrase detail = pilot->status == FLIGHT_CRASHED             ? phrase("crashed")
                          : pilot->in_depot && seen->distance_m < 100 ? phrase("in the depot")
                                                                      : figure_distance(seen->distance_m);
    const double indent = text_width(canvas, name, pilot->name) + 2 * TAG_PADDING;
    const double width = indent + text_width(canvas, small, detail.text) + TAG_PADDING;
    const double x = clamp(seen->top.x - width / 2, room.x, rect_right(room) - width);
    for (int place = 0; place < 2 * TIERS; place++) { /* above the craft, or else below */
        const int tier = place % TIERS;
        const bool above = place < TIERS;
        const double y =
            above ? fmin(seen->top.y - TAG_GAP, rect_bottom(room)) - TAG_HEIGHT - tier * TIER_HEIGHT
                  : fmax(seen->foot_y + TAG_GAP, room.y) + tier * TIER_HEIGHT;
        const Rect tag = {x, y, width, TAG_HEIGHT};
        if (y < room.y || rect_bottom(tag) > rect_bottom(room) || !chart_reserve(chart, tag)) continue;
        if (tier || !above)
            canvas_line(canvas, (Point){seen->top.x, above ? rect_bottom(tag) : tag.y},
                        (Point){seen->top.x, above ? seen->top.y : seen->foot_y}, 1, ink_fade(PINK, 0.55));
        canvas_box(canvas, tag, (BoxStyle){4}, ink_fade(NIGHT, 0.72));
        text_draw(canvas, name, tag.x + TAG_PADDING, rect_centre(tag).y, pilot->name);
        text_draw(canvas, small, tag.x + indent, rect_centre(tag).y + 0.5, detail.text);
        return true;
    }
    return false;
}

void tags_draw(const Hud *hud, Rect room) {
    Sighting sightings[OTHER_CRAFT_MAX];
    const int count = find_sightings(hud, sightings);
    if (!count) return;
    Chart chart = {hud->canvas, hud->view};
    keep_clear(&chart, hud->data);
    canvas_clip(hud->canvas, hud->view.area);
    for (int i = 0; i < count; i++) {
        const Point pip = {sightings[i].top.x, sightings[i].top.y - 3};
        chart_arrowhead(hud->canvas, pip, PI, 6, ink_fade(BLACK, 0.6));
        chart_arrowhead(hud->canvas, pip, PI, 4, PINK);
    }
    for (int i = 0, named = 0; i < count && named < NAMES_MAX; i++)
        named += draw_name(&chart, &sightings[i], room);
    canvas_unclip(hud->canvas);
}
