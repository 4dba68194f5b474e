/* Asks for the tiles that coming frames will want: ahead of the eye's motion, past the screen's edges, and
 * more coarsely all round. Each call covers a few bearings, and successive turns cover them all. */
#pragma once

#include "render/cast/cast.h"

enum { PREFETCH_TURNS = 12 };

void prefetch_tiles(const Cast *cast, const View *view, double clearance_m, uint32_t turn,
                    TileRequests *requests);
