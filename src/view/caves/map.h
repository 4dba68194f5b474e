/* Caves on a map: their openings, and as much of their tubes as a pilot has explored. */
#pragma once

#include "sim/vehicle.h"
#include "view/ui/chart.h"

/* A tube is filled with the opaque `floor`, and outlined in `wall`. */
void cave_map_draw(const Chart *chart, const Vehicle *vehicle, Ink floor, Ink wall);
