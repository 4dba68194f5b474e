/* The ground's profile along the craft's track, with the craft and the path that it would fall along. In a
 * cave it has the roof too. */
#include "math/scalar.h"
#include "view/caves/space.h"
#include "view/cockpit/tubes.h"
#include "view/ui/theme.h"

enum { SAMPLES = 33, BEHIND = 8 };

/* Puts a distance along the track and a height on the screen. */
typedef struct {
    Point craft;
    double craft_m; /* its height above the sphere */
    double units_per_m_along, units_per_m_up;
} RadarPlot;

static Point plot_point(const RadarPlot *plot, double along_m, double height_m) {
    return (Point){plot->craft.x + along_m * plot->units_per_m_along,
                   plot->craft.y - (height_m - plot->craft_m) * plot->units_per_m_up};
}

/* The rock is shaded from its surface to the level `bottom`. Points that are not finite are left out. */
static void draw_rock(Canvas *canvas, const Point points[SAMPLES], double bottom, double clock_s) {
    const double sweep = fmod(clock_s / 2, 1) * SAMPLES;
    for (int i = 1; i < SAMPLES; i++) {
        if (!isfinite(points[i - 1].y + points[i].y)) continue;
        const double age = fmod(sweep - i + SAMPLES, SAMPLES) / SAMPLES;
        const double edge = smoothstep(0, 3, min_int(i, SAMPLES - i));
        const Ink lit = ink_light(GREEN, (0.42 - 0.26 * age) * edge);
        canvas_quad(
            canvas,
            (const Point[]){points[i - 1], points[i], {points[i].x, bottom}, {points[i - 1].x, bottom}},
            (const Ink[]){lit, lit, CLEAR, CLEAR});
        canvas_line(canvas, points[i - 1], points[i], 1.4, ink_fade(GREEN, (1 - 0.35 * age) * edge));
    }
}

/* How far along the track a position lies, and how far to one side. */
static Point along_track(const FlightData *data, double bearing, Vec3 position) {
    const double distance =
        geo_distance_m(data->pose.position, position, data->vehicle->physics.body.radius_m);
    const double off = geo_bearing_rad(data->pose.position, position) - bearing;
    return (Point){distance * cos(off), distance * sin(off)};
}

static void draw_path(Canvas *canvas, const RadarPlot *plot, const FlightData *data, double bearing,
                      double reach_m) {
    const Forecast *forecast = &data->forecast;
    const Point craft = plot->craft;
    Point last = craft;
    for (int i = 1; i < forecast->count; i++) {
        const double along = along_track(data, bearing, forecast->points[i]).x;
        const Point at =
            plot_point(plot, along, physics_altitude_m(&data->vehicle->physics, forecast->points[i]));
        if (fabs(along) > reach_m) break;
        if (hypot(at.x - last.x, at.y - last.y) < 5) continue;
        canvas_fill(canvas, rect_around(at, 1.6, 1.6), GREEN);
        last = at;
    }
}

/* Heights above the sphere. A roof is INFINITY under open sky. */
typedef struct {
    Vec3 directions[SAMPLES];
    double floors[SAMPLES], roofs[SAMPLES];
} RadarProfile;

/* Follows the open space from the craft, ahead (1) or behind (-1). Where a tube's wall cuts the track, its
 * floor and roof meet. */
static void follow_cave(RadarProfile *profile, Ground *ground, Vec3 craft, int way) {
    const double sphere_m = terrain_body(ground_terrain(ground))->radius_m, over_floor_m = 8;
    double level_m = vec3_length(craft) - sphere_m;
    bool roofed = false, closed = false;
    for (int i = BEHIND; i >= 0 && i < SAMPLES; i += way) {
        const Vec3 point = vec3_scale(vec3_unit(profile->directions[i]), sphere_m + level_m);
        const double headroom_m = closed ? 0 : space_headroom_m(ground, point);
        const double floor_m = closed ? level_m : level_m - space_height_m(ground, point, 1);
        closed |= roofed && !isfinite(headroom_m) && !space_is_open(ground, point);
        roofed = isfinite(headroom_m);
        profile->floors[i] = closed ? level_m : floor_m;
        profile->roofs[i] = closed ? level_m : level_m + headroom_m;
        level_m = fmin(profile->floors[i] + over_floor_m, (profile->floors[i] + profile->roofs[i]) / 2);
    }
}

void radar_screen_draw(Canvas *canvas, Rect screen, const FlightData *data, Ground *ground) {
    if (data->blind) {
        text_draw(canvas, text_aligned(STYLE_SCREEN(GREEN), ALIGN_CENTRE), rect_centre(screen).x,
                  rect_centre(screen).y, "NO RETURN");
        return;
    }
    const Vehicle *vehicle = data->vehicle;
    const double radius = vehicle->physics.body.radius_m, agl = data->agl_m;
    const double speed = data->ground_speed_m_s;
    const double bearing = speed > 3 ? data->track_rad : data->heading_rad;
    const double reach = fmin(150 + 2 * agl + (data->underground ? 6 : 25) * speed, radius),
                 step = reach / (SAMPLES - 1 - BEHIND);

    RadarProfile profile;
    double *heights = profile.floors, lowest = INFINITY, highest_roof = -INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 direction = profile.directions[i] =
            geo_offset(data->pose.position, bearing, (i - BEHIND) * step / radius);
        heights[i] = ground_smooth_height_m(ground, direction, step);
        const Deck *deck = obstacle_deck_at(vehicle->physics.decks, vehicle->physics.deck_count, direction,
                                            i == BEHIND ? 0 : step / 2);
        if (deck) heights[i] = deck->top_m - radius;
        profile.roofs[i] = INFINITY;
    }
    if (space_is_confined(ground, data->pose.position))
        for (int way = -1; way <= 1; way += 2) follow_cave(&profile, ground, data->pose.position, way);
    for (int i = 0; i < SAMPLES; i++) {
        lowest = fmin(lowest, heights[i]);
        if (isfinite(profile.roofs[i])) highest_roof = fmax(highest_roof, profile.roofs[i]);
    }
    const double feet = heights[BEHIND] + agl,
                 depth = fmax(fmax(feet - lowest, reach / 8), 0.9 * (highest_roof - lowest));
    const double up_scale = screen.height * 0.52 / depth, unit_step = screen.width / (SAMPLES - 1);
    const RadarPlot plot = {
        {screen.x + BEHIND * unit_step, screen.y + screen.height * 0.8 - (feet - lowest) * up_scale},
        feet,
        unit_step / step,
        up_scale};

    for (int i = 1; i < 4; i++) {
        canvas_fill(canvas, (Rect){screen.x + screen.width * i / 4, screen.y + 4, 1, screen.height - 8},
                    ink_light(GREEN, 0.09));
        canvas_fill(canvas, (Rect){screen.x + 4, screen.y + screen.height * i / 4, screen.width - 8, 1},
                    ink_light(GREEN, 0.09));
    }
    Point points[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) points[i] = plot_point(&plot, (i - BEHIND) * step, heights[i]);
    draw_rock(canvas, points, rect_bottom(screen), data->clock_s);
    for (int i = 0; i < SAMPLES; i++) points[i] = plot_point(&plot, (i - BEHIND) * step, profile.roofs[i]);
    draw_rock(canvas, points, screen.y, data->clock_s);
    draw_path(canvas, &plot, data, bearing, reach);
    if (data->target.name) {
        const Point place = along_track(data, bearing, data->target.position);
        const Point at =
            plot_point(&plot, place.x, physics_altitude_m(&vehicle->physics, data->target.position));
        const double width = fmax(2 * data->target.radius_m * plot.units_per_m_along, 7);
        if (fabs(place.y) < reach / 6) canvas_fill(canvas, rect_around(at, width, 3), WHITE);
    }
    const double x = plot.craft.x, y = plot.craft.y;
    canvas_path(canvas, (const Point[]){{x - 5, y}, {x - 2, y - 5}, {x + 2, y - 5}, {x + 5, y}}, 4, 1.2,
                WHITE);
    canvas_disc(canvas, (Point){x, y - 6}, (BoxStyle){3}, WHITE);
    text_draw(canvas, text_aligned(STYLE_SCREEN(GREEN), ALIGN_RIGHT), rect_right(screen) - 9, screen.y + 12,
              FORMAT("%s →", figure_distance(reach).text));
}
