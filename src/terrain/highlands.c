#include "terrain/highlands.h"

#include "base/memory.h"
#include "base/number.h"

static const double MARE_GREY = 115, HIGHLAND_GREY = 165;

Highlands *highlands_create(Survey *survey) {
    enum { SIDE = TILE_CELLS + 1 };
    Highlands *highlands = NEW(Highlands, 1);
    for (int face = 0; face < CUBE_FACES; face++) {
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) highlands->albedo[face][y][x] = DEFAULT_ALBEDO;
        survey_overlay_albedo(survey, (GridRect){face, 0, 0, 0, SIDE, SIDE}, highlands->albedo[face][0],
                              SIDE);
    }
    return highlands;
}

double highlands_at(const Highlands *highlands, CubePoint point) {
    const double x = clamp(cube_sample(0, point.u), 0, TILE_CELLS - 1e-6);
    const double y = clamp(cube_sample(0, point.v), 0, TILE_CELLS - 1e-6);
    const int column = (int)x, row = (int)y;
    const Albedo *above = highlands->albedo[point.face][row] + column;
    const Albedo *below = highlands->albedo[point.face][row + 1] + column;
    const double grey =
        lerp(lerp(above[0], above[1], x - column), lerp(below[0], below[1], x - column), y - row);
    return smoothstep(MARE_GREY * 256, HIGHLAND_GREY * 256, grey);
}
