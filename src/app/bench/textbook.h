/* The yardstick: the classic column caster, on a generated map. It has one thread, a flat world, level views
 * only, nearest samples and flat spans. */
#pragma once

#include <stdint.h>

enum { MAP_SIDE = 4096, TEXTBOOK_EYE = 140 };
/* Its scene on the Moon: a cell's width, a step of height, and the pitch that puts the horizon where it does.
 */
#define MAP_CELL_M 14.8
#define MAP_STEP_M 3.106
#define TEXTBOOK_PITCH_DEG (-6)

typedef struct {
    uint8_t height[MAP_SIDE][MAP_SIDE], grey[MAP_SIDE][MAP_SIDE];
} TextbookMap;

TextbookMap *textbook_generate(void); /* release with free() */
/* The view from the middle of the map, 80 degrees across. */
void textbook_draw(const TextbookMap *map, double heading_rad, uint32_t *pixels, int width, int height);
