#include "view/cockpit/cockpit.h"

#include "math/scalar.h"
#include "os/memory.h"
#include "view/cockpit/gauges.h"
#include "view/cockpit/panel_art.h"
#include "view/ui/theme.h"

#define LOW_ALTITUDE_M 30.0
#define LOW_FUEL 0.15
#define LOW_HOVER_S 60.0

void cockpit_destroy(Cockpit *cockpit) {
    picture_destroy(&cockpit->art);
    picture_destroy(&cockpit->face);
    picture_destroy(&cockpit->glass);
    picture_destroy(&cockpit->camera);
    relief_destroy(&cockpit->map.relief);
    *cockpit = (Cockpit){0};
}

void cockpit_zoom_map(Cockpit *cockpit, int steps) {
    cockpit->map.zoom = clamp_int(cockpit->map.zoom + steps, -9, 9);
}

static void draw_nixies(Canvas *canvas, const PanelLayout *layout, const FlightData *data) {
    const double agl = data->agl_m;
    const bool high = agl >= 99999.5;
    nixie_draw(canvas, layout->nixies[NIXIE_ALTITUDE], nixie_text(high ? agl / 1000 : agl, false, true),
               high ? "km" : "m");
    nixie_draw(canvas, layout->nixies[NIXIE_CLIMB], nixie_text(data->readout.velocity.z, true, true), "m/s");
    nixie_draw(canvas, layout->nixies[NIXIE_FUEL], nixie_text(data->vehicle->flight.fuel_kg, false, false),
               "kg");
    nixie_draw(canvas, layout->nixies[NIXIE_SPEED], nixie_text(data->readout.forward_m_s, true, true), "m/s");
}

/* A scenario may start with the tank part full, and is judged from there. */
static LampState fuel_light(const FlightData *data) {
    const Vehicle *vehicle = data->vehicle;
    const double hover_s = data->readout.hover_s;
    const double share = vehicle->career || vehicle->start_fuel_kg <= 0
                             ? data->readout.fuel_share
                             : vehicle->flight.fuel_kg / vehicle->start_fuel_kg;
    if (share < LOW_FUEL / 3 || hover_s < LOW_HOVER_S / 3) return LIGHT_DANGER;
    return share < LOW_FUEL || hover_s < LOW_HOVER_S ? LIGHT_CAUTION : LIGHT_OFF;
}

static LampState lamp_state(PanelLamp lamp, const FlightData *data) {
    const bool low = data->flying && data->agl_m < LOW_ALTITUDE_M;
    switch (lamp) {
    case LAMP_DESCENT:
        if (data->lift_need > NEED_URGENT) return LIGHT_DANGER;
        return data->lift_need > (low ? NEED_WARNING / 2 : NEED_WARNING) ? LIGHT_CAUTION : LIGHT_OFF;
    case LAMP_ALTITUDE: return !low ? LIGHT_OFF : data->ground_speed_m_s > 30 ? LIGHT_DANGER : LIGHT_CAUTION;
    case LAMP_FUEL: return fuel_light(data);
    default: return data->vehicle->flight.status == FLIGHT_LANDED ? LIGHT_GOOD : LIGHT_OFF;
    }
}

static void draw_lamps(Canvas *canvas, const PanelLayout *layout, const FlightData *data) {
    for (PanelLamp lamp = 0; lamp < LAMP_COUNT; lamp++) {
        const LampState light = lamp_state(lamp, data);
        if (light != LIGHT_OFF && (light != LIGHT_DANGER || data->blink))
            lamp_draw(canvas, layout->lamps[lamp], lamp, light);
    }
}

/* The panel is redrawn in upright strips. Those that a pilot lands by come round most often. */
typedef enum { STRIP_MAP, STRIP_RADAR, STRIP_GAUGES, STRIP_CAMERA, STRIP_MONITOR, STRIP_COUNT } Strip;
static const Strip TURNS[] = {STRIP_GAUGES, STRIP_CAMERA, STRIP_MAP,    STRIP_GAUGES, STRIP_CAMERA,
                              STRIP_RADAR,  STRIP_GAUGES, STRIP_CAMERA, STRIP_MONITOR};

static Rect strip_area(const PanelLayout *layout, Strip strip) {
    const double edges[STRIP_COUNT + 1] = {
        layout->tubes[TUBE_MAP].x,    layout->tubes[TUBE_RADAR].x,   rect_right(layout->tubes[TUBE_RADAR]),
        layout->tubes[TUBE_CAMERA].x, layout->tubes[TUBE_MONITOR].x, rect_right(layout->tubes[TUBE_MONITOR])};
    return (Rect){edges[strip], layout->panel.y, edges[strip + 1] - edges[strip], layout->panel.height};
}

static void draw_strip(Cockpit *cockpit, Canvas *canvas, const PanelLayout *layout, Strip strip,
                       const FlightData *data, const CockpitSources *sources) {
    canvas_clip(canvas, strip_area(layout, strip));
    canvas_show(canvas, &cockpit->art, layout->panel);
    if (strip == STRIP_GAUGES) {
        draw_nixies(canvas, layout, data);
        draw_lamps(canvas, layout, data);
    } else {
        const Rect screen = layout->tubes[strip < STRIP_GAUGES ? strip : strip - 1];
        canvas_clip(canvas, screen);
        if (strip == STRIP_MAP) map_screen_draw(&cockpit->map, canvas, screen, data, sources->features);
        if (strip == STRIP_RADAR) radar_screen_draw(canvas, screen, data, sources->ground);
        if (strip == STRIP_CAMERA)
            cockpit->camera_done = camera_screen_draw(&cockpit->camera, canvas, screen, data, sources);
        if (strip == STRIP_MONITOR) monitor_draw(&cockpit->monitor, canvas, screen, data, sources->features);
        if (strip != STRIP_MONITOR) canvas_picture(canvas, &cockpit->glass, layout->panel, WHITE);
    }
    canvas_unclip(canvas);
}

bool cockpit_draw(Cockpit *cockpit, Canvas *canvas, const FlightData *data, const CockpitSources *sources,
                  bool all) {
    const PanelLayout layout = panel_layout(canvas_bounds(canvas));
    const PixelRect pixels = canvas_pixels(canvas, layout.panel);
    const bool resized = pixels.width != cockpit->art.width || pixels.height != cockpit->art.height;
    if (resized) {
        canvas_begin_picture(canvas, &cockpit->art, layout.panel);
        panel_art_draw(canvas, &layout);
        canvas_end_picture(canvas);
        canvas_begin_picture(canvas, &cockpit->glass, layout.panel);
        panel_art_draw_glass(canvas, &layout);
        canvas_end_picture(canvas);
    }
    const bool map_done = map_screen_update(&cockpit->map, canvas, layout.tubes[TUBE_MAP], data,
                                            sources->ground, all ? 0.02 : 0.0005);
    canvas_begin_picture(canvas, &cockpit->face, layout.panel);
    if (resized) canvas_show(canvas, &cockpit->art, layout.panel);
    cockpit->turn = (cockpit->turn + 1) % COUNT_OF(TURNS);
    for (Strip strip = 0; strip < STRIP_COUNT; strip++)
        if (all || resized || strip == TURNS[cockpit->turn])
            draw_strip(cockpit, canvas, &layout, strip, data, sources);
    canvas_end_picture(canvas);
    canvas_show(canvas, &cockpit->face, layout.panel);
    return map_done && cockpit->camera_done;
}
