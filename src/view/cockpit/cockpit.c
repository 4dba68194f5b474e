#include "view/cockpit/cockpit.h"

#include "math/scalar.h"
#include "view/cockpit/gauges.h"
#include "view/cockpit/panel_art.h"
#include "view/cockpit/screens.h"
#include "view/ui/theme.h"

#define LOW_ALTITUDE_M 30.0
#define LOW_FUEL 0.15
#define LOW_HOVER_S 60.0

void cockpit_destroy(Cockpit *cockpit) {
    picture_destroy(&cockpit->art);
    picture_destroy(&cockpit->face);
    picture_destroy(&cockpit->glass);
    picture_destroy(&cockpit->camera);
    relief_destroy(&cockpit->map);
    *cockpit = (Cockpit){0};
}

void cockpit_zoom_map(Cockpit *cockpit, int steps) {
    cockpit->map_zoom = clamp_int(cockpit->map_zoom + steps, -9, 9);
}

static void draw_nixies(Canvas *canvas, const PanelLayout *layout, const Readings *readings) {
    const double agl = readings_agl_m(readings);
    const bool high = agl >= 99999.5;
    nixie_draw(canvas, layout->nixies[NIXIE_ALTITUDE], nixie_text(high ? agl / 1000 : agl, false, true),
               high ? "km" : "m");
    nixie_draw(canvas, layout->nixies[NIXIE_CLIMB], nixie_text(readings->readout.velocity.z, true, true),
               "m/s");
    nixie_draw(canvas, layout->nixies[NIXIE_FUEL],
               nixie_text(readings->vehicle->flight.fuel_kg, false, false), "kg");
    nixie_draw(canvas, layout->nixies[NIXIE_SPEED], nixie_text(readings->readout.forward_m_s, true, true),
               "m/s");
}

/* A scenario may start with the tank part full, and is judged from there. */
static Light fuel_light(const Readings *readings) {
    const Vehicle *vehicle = readings->vehicle;
    const double hover_s = readings->readout.hover_s;
    const double share = vehicle->career || vehicle->start_fuel_kg <= 0
                             ? readings->readout.fuel_share
                             : vehicle->flight.fuel_kg / vehicle->start_fuel_kg;
    if (share < LOW_FUEL / 3 || hover_s < LOW_HOVER_S / 3) return LIGHT_DANGER;
    return share < LOW_FUEL || hover_s < LOW_HOVER_S ? LIGHT_CAUTION : LIGHT_OFF;
}

static Light light_of(PanelLamp lamp, const Readings *readings) {
    const Readout *readout = &readings->readout;
    const bool low = readings->flying && readings_agl_m(readings) < LOW_ALTITUDE_M;
    switch (lamp) {
    case LAMP_DESCENT:
        if (readings->lift_need > NEED_URGENT) return LIGHT_DANGER;
        return readings->lift_need > NEED_WARNING || (low && readout->failing & 1u << CRITERION_DESCENT)
                   ? LIGHT_CAUTION
                   : LIGHT_OFF;
    case LAMP_ALTITUDE:
        return !low ? LIGHT_OFF : readings_ground_speed_m_s(readings) > 30 ? LIGHT_DANGER : LIGHT_CAUTION;
    case LAMP_FUEL: return fuel_light(readings);
    default: return readings->vehicle->flight.status == FLIGHT_LANDED ? LIGHT_GOOD : LIGHT_OFF;
    }
}

static void draw_lamps(Canvas *canvas, const PanelLayout *layout, const Readings *readings) {
    for (PanelLamp lamp = 0; lamp < LAMP_COUNT; lamp++) {
        const Light light = light_of(lamp, readings);
        if (light != LIGHT_OFF && (light != LIGHT_DANGER || readings_blink(readings)))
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
                       const Readings *readings, const Outside *outside) {
    canvas_clip(canvas, strip_area(layout, strip));
    canvas_show(canvas, &cockpit->art, layout->panel);
    if (strip == STRIP_GAUGES) {
        draw_nixies(canvas, layout, readings);
        draw_lamps(canvas, layout, readings);
    } else {
        const Rect screen = layout->tubes[strip < STRIP_GAUGES ? strip : strip - 1];
        canvas_clip(canvas, screen);
        if (strip == STRIP_MAP) map_screen_draw(cockpit, canvas, screen, readings, outside->features);
        if (strip == STRIP_RADAR) radar_screen_draw(canvas, screen, readings, outside->ground);
        if (strip == STRIP_CAMERA) camera_screen_draw(cockpit, canvas, screen, readings, outside);
        if (strip == STRIP_MONITOR)
            monitor_draw(&cockpit->monitor, canvas, screen, readings, outside->features);
        if (strip != STRIP_MONITOR)
            canvas_picture(canvas, &cockpit->glass, (Rect){0, 0, 1, 1}, layout->panel, WHITE);
    }
    canvas_unclip(canvas);
}

bool cockpit_draw(Cockpit *cockpit, Canvas *canvas, const Readings *readings, const Outside *outside,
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
    map_screen_update(cockpit, canvas, layout.tubes[TUBE_MAP], readings, outside->ground,
                      all ? 0.02 : 0.0005);
    canvas_begin_picture(canvas, &cockpit->face, layout.panel);
    if (resized) canvas_show(canvas, &cockpit->art, layout.panel);
    cockpit->turn = (cockpit->turn + 1) % (int)(sizeof TURNS / sizeof *TURNS);
    for (Strip strip = 0; strip < STRIP_COUNT; strip++)
        if (all || resized || strip == TURNS[cockpit->turn])
            draw_strip(cockpit, canvas, &layout, strip, readings, outside);
    canvas_end_picture(canvas);
    canvas_show(canvas, &cockpit->face, layout.panel);
    return cockpit->map_done && cockpit->camera_done;
}
