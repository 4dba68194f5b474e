/* What is mounted where on a panel, in canvas units: on the flat one, or on all the boards of a cabin. */
#pragma once

#include "view/ui/geometry.h"

enum { PANEL_HEIGHT = 156, NIXIE_TUBES = 5, PANEL_MOUNTS = 80 };

// clang-format off
typedef enum {
    /* Instruments. A panel has at most one of each. */
    TUBE_MAP, TUBE_RADAR, TUBE_CAMERA, TUBE_MONITOR,
    NIXIE_ALTITUDE, NIXIE_CLIMB, NIXIE_FUEL, NIXIE_SPEED,
    LAMP_DESCENT, LAMP_ALTITUDE, LAMP_FUEL, LAMP_TOUCHDOWN, LAMP_CONTACT,
    DIAL_ATTITUDE, DIAL_COURSE, DIAL_DRIFT, DIAL_ENGINE,
    INSTRUMENT_COUNT,
    /* These never change. */
    FITTING_PLATE = INSTRUMENT_COUNT, FITTING_LOUVRES, FITTING_SWITCHES, FITTING_BREAKERS, FITTING_PLACARD
} PanelPart;
// clang-format on

static inline bool part_is_tube(PanelPart part) { return part <= TUBE_MONITOR; }
static inline bool part_is_nixie(PanelPart part) { return part >= NIXIE_ALTITUDE && part <= NIXIE_SPEED; }
static inline bool part_is_lamp(PanelPart part) { return part >= LAMP_DESCENT && part <= LAMP_CONTACT; }
static inline bool part_is_dial(PanelPart part) { return part >= DIAL_ATTITUDE && part <= DIAL_ENGINE; }

typedef struct {
    PanelPart part;
    Rect rect;        /* an instrument's name is engraved below this */
    const char *text; /* a placard's, or the names of switches or breakers, each followed by a comma */
} Mount;

typedef struct {
    Rect panel;
    Ink metal;
    Mount mounts[PANEL_MOUNTS];
    int count;
} PanelLayout;

void panel_mount(PanelLayout *layout, Mount mount);

/* The flat panel, along the foot of a window. The instruments are centred on it. */
PanelLayout panel_layout(Rect window);
