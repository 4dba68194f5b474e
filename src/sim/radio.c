#include "sim/radio.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/memory.h"
#include "os/paths.h"

enum { LINES_MAX = 16 };

typedef struct {
    char lines[LINES_MAX][INI_LINE_LIMIT];
    int count, said;
} Repertoire;

struct Radio {
    Repertoire occasions[RADIO_OCCASIONS];
};

static bool parse_line(const char *value, void *target, Error *error) {
    Repertoire *repertoire = target;
    if (repertoire->count == LINES_MAX) return error_set(error, "more than %d lines", LINES_MAX);
    snprintf(repertoire->lines[repertoire->count++], INI_LINE_LIMIT, "%s", value);
    return true;
}

Radio *radio_load(Error *error) {
    static const char *const keys[RADIO_OCCASIONS] = {"departure",
                                                      "inbound",
                                                      "inbound_ledge",
                                                      "inbound_roof",
                                                      "inbound_field",
                                                      "inbound_pit",
                                                      "inbound_cave",
                                                      "soft",
                                                      "fair",
                                                      "hard",
                                                      "autopilot",
                                                      "off_pad",
                                                      "emergency",
                                                      "in_time",
                                                      "too_late",
                                                      "jettison",
                                                      "stranded",
                                                      "rescue",
                                                      "crash",
                                                      "apron",
                                                      "holding_short",
                                                      "holding_on_apron",
                                                      "giving_way",
                                                      "freighter_inbound",
                                                      "freighter_leaving",
                                                      "crew_down",
                                                      "crew_lost"};
    Radio *radio = NEW(Radio, 1);
    Field fields[RADIO_OCCASIONS + 1] = {{0}};
    for (int i = 0; i < RADIO_OCCASIONS; i++)
        fields[i] = (Field){keys[i], .required = true, .repeats = true, .parse = parse_line,
                            .target = &radio->occasions[i]};
    SCOPED char *path = paths_shipped("radio.ini");
    const bool ok = ini_read(path, (const IniRule[]){{"radio", fields, .required = true}, {0}}, NULL, error);
    if (ok) return radio;
    free(radio);
    return NULL;
}

void radio_quote(Vehicle *vehicle, int pad, const char *text) {
    const Sites *sites = vehicle->world->sites;
    const Base *base = &sites->bases[sites->pads[pad].base];
    Message *message = messages_post(&vehicle->messages, MESSAGE_RADIO, "%s", text);
    snprintf(message->sender, sizeof message->sender, "%s, %s", base->controller, base->name);
}

static const char *next_line(Vehicle *vehicle, Occasion occasion) {
    Repertoire *repertoire = &vehicle->radio->occasions[occasion];
    if (!repertoire->said && vehicle->career)
        repertoire->said = vehicle->career->flight_count % repertoire->count;
    return repertoire->lines[repertoire->said++ % repertoire->count];
}

void radio_say(Vehicle *vehicle, int pad, Occasion occasion) {
    radio_quote(vehicle, pad, next_line(vehicle, occasion));
}

void radio_say_as(Vehicle *vehicle, const char *sender, Occasion occasion) {
    Message *message = messages_post(&vehicle->messages, MESSAGE_RADIO, "%s", next_line(vehicle, occasion));
    snprintf(message->sender, sizeof message->sender, "%s", sender);
}
