/* Boards of instruments, and how they are hung in a cabin. */
#pragma once

#include "view/cabin/cabin.h"

/* In canvas units, from the board's top left. It is readable at about one unit to a pixel. */
typedef struct {
    double width, height;
    const Mount *mounts;
    int count;
} BoardPlan;

#define BOARD_PLAN(width, height, ...)                                                                       \
    { width, height, LIST_OF(Mount, __VA_ARGS__) }

/* The first two hold all that a landing needs; the last two, no instrument. */
extern const BoardPlan FLIGHT_BOARD, APPROACH_BOARD, CHART_BOARD, RADIO_BOARD, BREAKER_BOARD, SWITCH_BOARD;

typedef struct {
    Material housing;
    Material hood;  /* a glare shield along the top, if it has any colour */
    double depth_m; /* of the housing */
} BoardStyle;

/* Hangs a board between the middles of its left and right edges. `up` need not be square to those. */
void board_hang(Cabin *cabin, const BoardStyle *style, const BoardPlan *plan, Vec3 left, Vec3 right, Vec3 up);
/* The flight and approach boards, at the foot of the view on either side of the way down. */
void board_hang_lower_pair(Cabin *cabin, const BoardStyle *style);
/* The chart and radio boards, in the view's top corners, where they hide only sky. */
void board_hang_upper_pair(Cabin *cabin, const BoardStyle *style);
/* Breakers on the left wall and switches on the right. `front` and `back` are the right one's edges. */
void board_hang_side_pair(Cabin *cabin, const BoardStyle *style, Vec3 front, Vec3 back, Vec3 up);
