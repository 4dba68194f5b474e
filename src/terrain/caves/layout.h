/* The plan of the tubes that run from a pit, as a map shows it. It follows from the pit alone, so places in a
 * cave are known before any ground is. It is a tree of stations, and station 0 is the middle of the pit. */
#pragma once

#include "terrain/caves/pits.h"

enum { CAVE_NODES_MAX = 512 };

#define CAVE_STEP_M 24.0 /* between stations */
/* A tube's distance is held within this either way. */
#define CAVE_FAR_M 16.0
/* It changes by no more than this over a metre. Near a wall it is mostly between 0.7 and 1.3. */
#define CAVE_LIPSCHITZ 2.5

typedef struct {
    Vec3 at; /* metres east and north of the pit; z is 0 */
    double half_width_m, height_m;
    int parent;       /* an earlier station; -1 for the first */
    int tube;         /* a tube's stations are consecutive, and the first one's parent is on another */
    double along_m;   /* from the pit */
    double steepest;  /* the slope that the floor may have from the parent to here */
    double roughness; /* of the floor, 0..1 */
    int hall;         /* at the middle of a hall, its number from 1; otherwise 0 */
} CaveStation;

typedef struct {
    CaveStation stations[CAVE_NODES_MAX];
    int count, hall_count; /* the main tube's come first */
} CaveLayout;

CaveLayout *layout_create(const Pit *pit);           /* release it with free() */
int layout_hall(const CaveLayout *layout, int hall); /* its station, or -1 */
/* The unit vector to a point of the plan. */
Vec3 layout_direction(const Pit *pit, double radius_m, Vec3 at);
