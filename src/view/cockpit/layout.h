/* Where each instrument sits on the panel, in canvas units. */
#pragma once

#include "view/ui/geometry.h"

enum { PANEL_HEIGHT = 156, NIXIE_TUBES = 5 };

typedef enum { TUBE_MAP, TUBE_RADAR, TUBE_CAMERA, TUBE_MONITOR, TUBE_COUNT } Tube;
typedef enum { NIXIE_ALTITUDE, NIXIE_CLIMB, NIXIE_FUEL, NIXIE_SPEED, NIXIE_COUNT } Nixie;
typedef enum { LAMP_DESCENT, LAMP_ALTITUDE, LAMP_FUEL, LAMP_TOUCHDOWN, LAMP_COUNT } PanelLamp;

typedef struct {
    Rect panel; /* as wide as the window; the instruments are centred on it */
    Rect tubes[TUBE_COUNT], nixies[NIXIE_COUNT], lamps[LAMP_COUNT];
} PanelLayout;

PanelLayout panel_layout(Rect window);
