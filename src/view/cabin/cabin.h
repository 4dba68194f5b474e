/* The inside of a craft: its walls, windows, instrument boards and lamps. No GL. Lengths are metres from the
 * pilot's eye along the craft's axes: x right, y forward, z up.
 *
 * To add one, write a CabinDesign beside hauler.c from the parts in shell.h and boards.h, and name it
 * in designs.c. */
#pragma once

#include "view/cockpit/layout.h"
#include "view/models/solids.h"

enum { CABIN_LAMPS = 16, CABIN_BOARDS = 12 };

/* The cockpit's view is wider than the others: the tangent of its half angle is this much larger. */
#define CABIN_VIEW_SPREAD 1.35

typedef struct Cabin Cabin;

typedef struct {
    void (*build)(Cabin *cabin);
    double rest_deg;    /* how far below the nose the pilot looks */
    double nod_deg;     /* how much further the head sinks to keep the horizon in view, high up */
    double free_y;      /* the left of a 1280x720 window has no instrument just above this */
    Ink metal;          /* of the boards */
    bool landing_marks; /* see landing_marks.h */
    double load_deg;    /* how much further the head sinks to watch a slung load being hooked or set down */
} CabinDesign;

typedef struct {
    Vec3 position;
    Vec3 light; /* linear red, green and blue, on a face close by */
} CabinLamp;

/* A flat part of the panel's picture, hung in the cabin. */
typedef struct {
    Rect plate;                /* in the panel's layout */
    Vec3 corner, across, down; /* its top left, and the length of one canvas unit each way */
} CabinBoard;

struct Cabin {
    const CabinDesign *design;
    Mesh mesh;  /* all but the boards' faces */
    Mesh faces; /* their texture is in canvas units */
    Mesh glass; /* the same for the instruments, just in front, which no light changes */
    PanelLayout layout;
    CabinBoard boards[CABIN_BOARDS];
    CabinLamp lamps[CABIN_LAMPS];
    int board_count, lamp_count;
};

Cabin *cabin_create(const CabinDesign *design);
void cabin_destroy(Cabin *cabin);

/* The point that the resting pilot sees at a place in a 1280x720 window with the default field of view,
 * `depth_m` ahead along the middle of the view. */
Vec3 cabin_sight(const Cabin *cabin, double x, double y, double depth_m);
/* What is up in that view, after leaning away by an angle. */
Vec3 cabin_upright(const Cabin *cabin, double lean_deg);

void cabin_lamp(Cabin *cabin, Vec3 position, Vec3 light);
/* Where a point of the panel's layout, which must be on the board, is in the cabin. */
Vec3 cabin_board_point(const CabinBoard *board, Point point);
