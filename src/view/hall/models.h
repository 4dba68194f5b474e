/* The hall's shapes, in its own frame. Their colours have the lamps' light in them. No GL. */
#pragma once

#include "view/models/mesh.h"

/* The room and all that stands in it. The name is on the far wall, and picks the walls' colour. */
void hall_model(Mesh *mesh, const char *name);
void hall_deck_model(Mesh *mesh);  /* of the lift, when it is down */
void hall_hatch_model(Mesh *mesh); /* the right leaf, closed */
/* Level ground around the opening. It is not drawn, but hides what is below. */
void hall_cover_model(Mesh *mesh);
