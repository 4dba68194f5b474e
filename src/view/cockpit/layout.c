#include "view/cockpit/layout.h"

#include "view/ui/canvas.h"

PanelLayout panel_layout(Rect window) {
    PanelLayout layout = {.panel = {0, window.height - PANEL_HEIGHT, window.width, PANEL_HEIGHT}};
    const double x = (window.width - CANVAS_WIDTH) / 2, y = layout.panel.y + 17;
    layout.tubes[TUBE_MAP] = (Rect){x + 22, y, 190, 116};
    layout.tubes[TUBE_RADAR] = (Rect){x + 234, y, 134, 116};
    layout.tubes[TUBE_CAMERA] = (Rect){x + 826, y, 134, 116};
    layout.tubes[TUBE_MONITOR] = (Rect){x + 982, y, 276, 116};
    for (int i = 0; i < LAMP_COUNT; i++) layout.lamps[i] = (Rect){x + 392, y + 32 * i, 70, 28};
    for (int i = 0; i < NIXIE_COUNT; i++) {
        const int row = i / 2, column = i % 2;
        layout.nixies[i] = (Rect){x + 482 + 162 * column, y - 2 + 69 * row, 154, 49};
    }
    return layout;
}
