/* The stars, the Sun and the Earth, added to a frame wherever the ground leaves the sky open. */
#pragma once

#include "os/error.h"
#include "render/view.h"

typedef struct Sky Sky;

Sky *sky_create(Error *error);
void sky_destroy(Sky *sky);

/* Adds light to each pixel in proportion to 255 - alpha, and leaves alpha as it is. `exposure` is the
 * renderer's: only a night's brings out the fainter stars. `sky_brightness` is 0 in vacuum and up to 1 under
 * a daylit atmosphere, which hides the stars and spreads the Sun's glare. By day, as in a photograph, the
 * stars are lost too once a little of the frame, `ground_share`, is ground. */
void sky_draw(const Sky *sky, const View *view, const Frame *frame, double exposure, double sky_brightness,
              double ground_share);
