#include "terrain/height/highlands.h"

#include "math/scalar.h"
#include "os/memory.h"

static const double MARE_GREY = 92, HIGHLAND_GREY = 150;

Highlands *highlands_create(Survey *survey) {
    enum { SIDE = HIGHLANDS_SIDE };
    float share_of[256];
    for (int grey = 0; grey < 256; grey++) share_of[grey] = (float)smoothstep(MARE_GREY, HIGHLAND_GREY, grey);
    Highlands *highlands = NEW(Highlands, 1);
    SCOPED Albedo *albedo = NEW(Albedo, SIDE * SIDE);
    for (int face = 0; face < CUBE_FACES; face++) {
        for (int i = 0; i < SIDE * SIDE; i++) albedo[i] = DEFAULT_ALBEDO;
        survey_overlay_albedo(survey, (GridRect){face, 0, 0, 0, SIDE, SIDE}, albedo, SIDE);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) highlands->share[face][y][x] = share_of[albedo[y * SIDE + x] >> 8];
    }
    return highlands;
}

double highlands_at(const Highlands *highlands, CubePoint point) {
    return highlands
        ->share[point.face][(int)(cube_sample(0, point.v) + 0.5)][(int)(cube_sample(0, point.u) + 0.5)];
}
