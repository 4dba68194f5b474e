#include "view/cockpit/layout.h"

#include <assert.h>

#include "view/ui/canvas.h"

void panel_mount(PanelLayout *layout, Mount mount) {
    assert(layout->count < PANEL_MOUNTS);
    layout->mounts[layout->count++] = mount;
}

/* Louvres fill a window that is wider than the instruments. */
static void mount_plates(PanelLayout *layout, double left) {
    const double top = layout->panel.y + 6, height = PANEL_HEIGHT - 8,
                 seams[] = {2, 381, 811, CANVAS_WIDTH - 2};
    for (int i = 0; i < 3; i++)
        panel_mount(layout,
                    (Mount){FITTING_PLATE, {left + seams[i] + 1, top, seams[i + 1] - seams[i] - 2, height}});
    for (int side = 0; side < 2 && left > 42; side++) {
        const Rect wing = {side ? left + CANVAS_WIDTH - 1 : 3, top, left - 2, height};
        panel_mount(layout, (Mount){FITTING_PLATE, wing});
        panel_mount(layout, (Mount){FITTING_LOUVRES, rect_inset(wing, 14)});
    }
}

PanelLayout panel_layout(Rect window) {
    PanelLayout layout = {{0, window.height - PANEL_HEIGHT, window.width, PANEL_HEIGHT}, INK(0x2c3237)};
    const double x = (window.width - CANVAS_WIDTH) / 2, y = layout.panel.y + 17;
    mount_plates(&layout, x);
    panel_mount(&layout, (Mount){TUBE_MAP, {x + 22, y, 190, 116}});
    panel_mount(&layout, (Mount){TUBE_RADAR, {x + 234, y, 134, 116}});
    panel_mount(&layout, (Mount){TUBE_CAMERA, {x + 826, y, 134, 116}});
    panel_mount(&layout, (Mount){TUBE_MONITOR, {x + 982, y, 276, 116}});
    for (unsigned i = 0; i < 4; i++) {
        const unsigned row = i / 2, column = i % 2;
        panel_mount(&layout, (Mount){LAMP_DESCENT + i, {x + 392, y + 32 * i, 70, 28}});
        panel_mount(&layout,
                    (Mount){NIXIE_ALTITUDE + i, {x + 482 + 162 * column, y - 2 + 69 * row, 154, 49}});
    }
    return layout;
}
