#include "view/cockpit/monitor.h"

#include <stdio.h>
#include <string.h>

#include "view/ui/theme.h"

#define LETTERS_PER_S 40.0
#define LINGER_S 2.5 /* before the next message takes its place */
#define STALE_S 30.0 /* of the flight, after which a message is no longer news */
#define LINE 13.0
enum { RADIO_LINES = 4, BACKLOG = 6 };

static const Ink PHOSPHOR = INK(0xffc05a), PHOSPHOR_DIM = INK(0xc08430);

/* Messages queue, but after a spell out of sight only the latest is worth reading. */
static void follow_radio(Monitor *monitor, const Messages *messages, double clock_s) {
    const double done_s = monitor->since_s + (double)strlen(monitor->radio.text) / LETTERS_PER_S + LINGER_S;
    const bool behind = clock_s > monitor->drawn_s + LINGER_S || messages->count - monitor->next > BACKLOG;
    monitor->drawn_s = clock_s;
    if (*monitor->radio.text && clock_s < done_s && !behind) return;
    const int64_t oldest = messages->tick - (int64_t)(STALE_S * FLIGHT_TICKS_PER_S);
    if (monitor->radio.tick < oldest) monitor->radio = (Message){0};
    while (monitor->next < messages->count) {
        const bool briefing = monitor->next == 0; /* a game's first message */
        const Message *message = messages_get(messages, monitor->next++);
        if (!message || message->tick < oldest ||
            (message->kind != MESSAGE_RADIO && !(briefing && message->kind == MESSAGE_NOTICE)))
            continue;
        monitor->radio = *message;
        monitor->since_s = clock_s;
        if (!behind) return;
    }
}

static void draw_radio(const Monitor *monitor, Canvas *canvas, Rect area, double clock_s) {
    const char *said = monitor->radio.text;
    int typed = (int)fmin((clock_s - monitor->since_s) * LETTERS_PER_S, (double)strlen(said));
    while ((said[typed] & 0xc0) == 0x80) typed++;
    char text[SENDER_SIZE + MESSAGE_SIZE + 8];
    snprintf(text, sizeof text, "%s%s%.*s%s", monitor->radio.sender, *monitor->radio.sender ? ": " : "",
             typed, said, said[typed] || !*said ? "_" : "");
    TextStyle style = text_within(STYLE_SCREEN(PHOSPHOR), area.width);
    style.leading = LINE;
    const double hidden = fmax(text_wrapped_height(canvas, style, text) - RADIO_LINES * LINE, 0);
    canvas_clip(canvas, area);
    const double y = area.y + LINE / 2 - hidden;
    text_wrap(canvas, text_blurred(style, 1.5, ink_light(PHOSPHOR_DIM, 0.6)), area.x, y, text);
    text_wrap(canvas, style, area.x, y, text);
}

static void draw_pair(Canvas *canvas, double x, double y, double width, const char *label,
                      const char *value) {
    const double used = text_draw(canvas, STYLE_SCREEN(PHOSPHOR_DIM), x, y, FORMAT("%s ", label));
    const TextStyle style = text_within(STYLE_SCREEN(PHOSPHOR), width - used);
    text_draw(canvas, text_blurred(style, 1.5, ink_light(PHOSPHOR_DIM, 0.6)), x + used, y, value);
    text_draw(canvas, style, x + used, y, value);
}

static void draw_location(Canvas *canvas, Rect line, const FlightData *data, const Features *features) {
    const Vehicle *vehicle = data->vehicle;
    const int pad = vehicle_pad(vehicle);
    const Feature *feature = features_at(features, data->pose.position);
    const LatLon place = data->readout.place;
    const Phrase figure = figure_place(place.lat_deg, place.lon_deg);
    const char *name = pad != NONE ? vehicle->world->sites->pads[pad].name
                       : feature   ? feature->name
                                   : figure.text;
    const char *how = data->flying                               ? "OVER"
                      : vehicle->flight.status == FLIGHT_CRASHED ? "DOWN AT"
                                                                 : "LANDED AT";
    draw_pair(canvas, line.x, line.y, line.width - 44, how, name);
    text_draw(canvas, text_aligned(STYLE_SCREEN(PHOSPHOR), ALIGN_RIGHT), rect_right(line), line.y,
              figure_duration(flight_time_s(&vehicle->flight)).text);
}

void monitor_draw(Monitor *monitor, Canvas *canvas, Rect screen, const FlightData *data,
                  const Features *features) {
    const Vehicle *vehicle = data->vehicle;
    const Readout *readout = &data->readout;
    const Rect area = {screen.x + 11, screen.y + 13, screen.width - 22, screen.height - 20};
    const double half = area.width / 2, right = area.x + half;
    draw_location(canvas, area, data, features);
    if (isfinite(readout->hover_s)) {
        draw_pair(canvas, area.x, area.y + LINE, half, "RANGE",
                  readout->reaches_anywhere ? "ANY" : figure_distance(readout->range_m).text);
        draw_pair(canvas, right, area.y + LINE, half, "HOVER TIME", figure_duration(readout->hover_s).text);
    }
    const double y = area.y + 2 * LINE;
    if (vehicle->career) {
        draw_pair(canvas, area.x, y, half, "CARGO", figure_mass(vehicle->flight.cargo_kg).text);
        draw_pair(canvas, right, y, half, "CREDITS", figure_count(vehicle->career->credits).text);
    } else {
        draw_pair(canvas, area.x, y, half, "MASS", figure_mass(readout->mass_kg).text);
        const double wind = vec3_length(readout->wind);
        if (wind > 0 || isfinite(readout->delta_v_m_s))
            draw_pair(canvas, right, y, half, wind > 0 ? "WIND" : "ΔV",
                      figure_speed(wind > 0 ? wind : readout->delta_v_m_s).text);
    }
    canvas_fill(canvas, (Rect){area.x, y + 9, area.width, 1}, ink_fade(PHOSPHOR_DIM, 0.5));
    follow_radio(monitor, &vehicle->messages, data->clock_s);
    draw_radio(monitor, canvas, (Rect){area.x, y + 14, area.width, RADIO_LINES * LINE}, data->clock_s);
}
