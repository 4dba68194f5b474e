#include "client/screens/map_pane.h"

#include "view/caves/map.h"

#define FACTS_HEIGHT 146.0
#define CLICK_REACH 14.0

static Rect map_area(const Menu *menu) {
    const Rect pane = menu_pane(menu);
    return (Rect){pane.x, pane.y, pane.width, pane.height - FACTS_HEIGHT - 10};
}

Card map_pane_facts(const Menu *menu, const char *kicker, const char *title, const char *note) {
    const Rect pane = menu_pane(menu);
    return card_begin_small(menu->canvas,
                            (Rect){pane.x, rect_bottom(pane) - FACTS_HEIGHT, pane.width, FACTS_HEIGHT},
                            kicker, title, note);
}

void map_pane_begin(Play *play, Menu *menu, const char *title, const char *subtitle) {
    menu_begin(menu, title, subtitle);
    play->screens.globe.radius_m = play_vehicle(play)->physics.body.radius_m;
    globe_handle(&play->screens.globe, menu, map_area(menu));
}

Chart map_pane_chart(Play *play, const Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Colour colour = vehicle->physics.body.ground_colour;
    const Chart chart = globe_begin(&play->screens.globe, menu, map_area(menu), play->ground,
                                    (Ink){colour.r, colour.g, colour.b, 1});
    cave_map_draw(&chart, vehicle, ink_mix(NIGHT, AMBER, 0.22), ink_mix(PAPER, AMBER, 0.5));
    return chart;
}

void map_pane_mark(Chart *chart, Vec3 position) {
    Point at;
    if (!projection_sees(&chart->projection, position, &at)) return;
    canvas_disc(chart->canvas, at, (BoxStyle){11, 4}, ink_fade(BLACK, 0.5));
    canvas_disc(chart->canvas, at, (BoxStyle){10, 2}, AMBER);
}

void map_pane_finish(const Play *play, Chart *chart) {
    const Vehicle *vehicle = play_vehicle(play);
    Point at;
    const bool seen = projection_sees(&chart->projection, vehicle->flight.position, &at);
    chart_pilots(chart, &play->snapshot->pilots, PINK);
    chart_pads(chart, vehicle->world->sites, CYAN);
    chart->style.height = 9;
    chart->plate = 0.38;
    chart_features(chart, &play->features, 16, ink_fade(PAPER, 0.9));
    const double heading = geo_angles(vehicle->flight.position, vehicle->flight.attitude).heading_rad;
    if (seen) chart_arrowhead(chart->canvas, at, heading, 10, BLACK);
    if (seen) chart_arrowhead(chart->canvas, at, heading, 7, WHITE);
    globe_end(chart);
}

bool map_pane_clicked(const Play *play, const Menu *menu, Vec3 position) {
    const Projection map = globe_projection(&play->screens.globe, map_area(menu));
    Point at;
    return menu->event && event_is_press(menu->event) && menu->event->key == KEY_MOUSE_LEFT &&
           play->screens.globe.subject && projection_sees(&map, position, &at) &&
           hypot(at.x - menu->pointer.x, at.y - menu->pointer.y) < CLICK_REACH;
}
