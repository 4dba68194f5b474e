#include "view/cockpit/cockpit.h"

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "view/cockpit/attitude_ball.h"
#include "view/cockpit/dials.h"
#include "view/cockpit/gauges.h"
#include "view/cockpit/panel_art.h"
#include "view/ui/theme.h"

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

enum { TURNS = 9 };

/* Those that a pilot lands by come round most often. */
static bool has_turn(PanelPart part, int turn) {
    switch (part) {
    case DIAL_ATTITUDE: return turn % 3 != 1;
    case TUBE_CAMERA: return turn % 3 == 1;
    case DIAL_COURSE:
    case DIAL_DRIFT: return turn % 3 == 2;
    case TUBE_MAP: return turn == 2;
    case TUBE_RADAR: return turn == 5;
    case TUBE_MONITOR: return turn == 8;
    default: return turn % 3 == 0;
    }
}

/* Values that round alike look alike. */
static uint64_t hash_rounded(const double *values, int count) {
    uint64_t hash = 1;
    for (int i = 0; i < count; i++) hash = random_mix(hash + (uint64_t)llround(values[i]));
    return hash;
}

#define HASH_ROUNDED(...)                                                                                    \
    hash_rounded((const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static uint64_t reading(PanelPart part, const FlightData *data) {
    const Readout *readout = &data->readout;
    const double steps = 4 * degrees(1);
    if (part_is_lamp(part)) return lamp_state(part, data);
    if (part_is_nixie(part)) {
        const NixieText text = nixie_reading(part, data);
        return HASH_ROUNDED(text.tubes[0], text.tubes[1], text.tubes[2], text.tubes[3], text.tubes[4],
                            text.point);
    }
    switch (part) {
    case DIAL_ATTITUDE:
        return HASH_ROUNDED(steps * readout->angles.heading_rad, steps * readout->angles.pitch_rad,
                            steps * readout->angles.roll_rad);
    case DIAL_COURSE:
        return HASH_ROUNDED(steps * data->heading_rad, steps * data->target.bearing_rad,
                            10 * data->target.distance_m, steps * data->track_rad, data->ground_speed_m_s);
    case DIAL_DRIFT: return HASH_ROUNDED(50 * readout->forward_m_s, 50 * readout->sideways_m_s);
    case DIAL_ENGINE:
        return HASH_ROUNDED(200 * data->pose.thrust.main, 200 * data->vehicle->flight.pilot.throttle,
                            200 * readout->fuel_share, readout->mass_kg / 10, 100 * readout->lift_ratio);
    default: return HASH_ROUNDED(1000 * data->clock_s);
    }
}

static void draw_tube(Cockpit *cockpit, Canvas *canvas, const Mount *mount, const FlightData *data,
                      const CockpitSources *sources) {
    const Rect screen = mount->rect;
    switch (mount->part) {
    case TUBE_MAP: map_screen_draw(&cockpit->map, canvas, screen, data, sources->features); break;
    case TUBE_RADAR: radar_screen_draw(canvas, screen, data, sources->ground); break;
    case TUBE_CAMERA:
        cockpit->camera_done = camera_screen_draw(&cockpit->camera, canvas, screen, data, sources);
        break;
    default: monitor_draw(&cockpit->monitor, canvas, screen, data, sources->features); break;
    }
}

static void draw_gauge(Canvas *canvas, const Mount *mount, const FlightData *data) {
    const PanelPart part = mount->part;
    if (part_is_nixie(part)) nixie_draw(canvas, mount->rect, nixie_reading(part, data));
    if (part_is_lamp(part)) lamp_draw(canvas, mount->rect, part, lamp_state(part, data));
    if (part == DIAL_ATTITUDE) attitude_ball_draw(canvas, mount->rect, data->readout.angles);
    if (part == DIAL_COURSE) course_dial_draw(canvas, mount->rect, data);
    if (part == DIAL_DRIFT) drift_dial_draw(canvas, mount->rect, data);
    if (part == DIAL_ENGINE) engine_dial_draw(canvas, mount->rect, data);
}

/* All that an instrument draws on: a lamp's glow and a nixie's unit lie outside its rectangle. */
static Rect drawn_area(const Mount *mount) {
    Rect area = rect_inset(mount->rect, mount->part == LAMP_CONTACT ? -6
                                        : part_is_lamp(mount->part) ? -2
                                                                    : 0);
    if (part_is_nixie(mount->part)) area.height += 17;
    return area;
}

static void redraw(Cockpit *cockpit, Canvas *canvas, const PanelLayout *layout, const Mount *mount,
                   const FlightData *data, const CockpitSources *sources) {
    canvas_clip(canvas, drawn_area(mount));
    canvas_show(canvas, &cockpit->art, layout->panel);
    if (part_is_tube(mount->part))
        draw_tube(cockpit, canvas, mount, data, sources);
    else
        draw_gauge(canvas, mount, data);
    if (mount->part < TUBE_MONITOR) canvas_picture(canvas, &cockpit->glass, layout->panel, WHITE);
    canvas_unclip(canvas);
}

bool cockpit_update(Cockpit *cockpit, Canvas *canvas, const PanelLayout *layout, const FlightData *data,
                    const CockpitSources *sources, bool all) {
    const PixelRect pixels = canvas_pixels(canvas, layout->panel);
    const bool resized = pixels.width != cockpit->art.width || pixels.height != cockpit->art.height;
    if (resized) {
        canvas_begin_picture(canvas, &cockpit->art, layout->panel);
        panel_art_draw(canvas, layout);
        canvas_begin_picture(canvas, &cockpit->glass, layout->panel);
        panel_art_draw_glass(canvas, layout);
        canvas_end_picture(canvas);
    }
    bool map_done = true;
    for (const Mount *mount = layout->mounts; mount < layout->mounts + layout->count; mount++)
        if (mount->part == TUBE_MAP)
            map_done = map_screen_update(&cockpit->map, canvas, mount->rect, data, sources->ground,
                                         all ? 0.02 : 0.0005);
    canvas_begin_picture(canvas, &cockpit->face, layout->panel);
    if (resized) canvas_show(canvas, &cockpit->art, layout->panel);
    cockpit->turn = (cockpit->turn + 1) % TURNS;
    for (const Mount *mount = layout->mounts; mount < layout->mounts + layout->count; mount++) {
        if (mount->part >= INSTRUMENT_COUNT) continue;
        const uint64_t now = reading(mount->part, data);
        const bool due = has_turn(mount->part, cockpit->turn) && now != cockpit->shown[mount->part];
        if (!all && !resized && !due) continue;
        cockpit->shown[mount->part] = now;
        redraw(cockpit, canvas, layout, mount, data, sources);
    }
    canvas_end_picture(canvas);
    return map_done && cockpit->camera_done;
}

bool cockpit_draw(Cockpit *cockpit, Canvas *canvas, const FlightData *data, const CockpitSources *sources,
                  bool all) {
    const PanelLayout layout = panel_layout(canvas_bounds(canvas));
    const bool done = cockpit_update(cockpit, canvas, &layout, data, sources, all);
    canvas_show(canvas, &cockpit->face, layout.panel);
    return done;
}
