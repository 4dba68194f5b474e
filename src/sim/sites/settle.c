#include "sim/sites/settle.h"

#include "math/exact.h"
#include "terrain/caves/caves.h"

static const double SLOPE_SPAN_M = 120; /* a ledge's downhill is judged over twice this */

static double rise_toward_m(Ground *ground, const Pad *pad, double bearing_rad) {
    const double span_rad = SLOPE_SPAN_M / vec3_length(pad->position), spacing_m = SLOPE_SPAN_M / 2;
    return ground_smooth_height_m(ground, geo_offset(pad->direction, bearing_rad, span_rad), spacing_m) -
           ground_smooth_height_m(ground, geo_offset(pad->direction, bearing_rad + PI, span_rad), spacing_m);
}

static void face_downhill(Pad *pad, Structure *structures, Ground *ground) {
    const double heading_rad =
        PI + exact_atan2(rise_toward_m(ground, pad, PI / 2), rise_toward_m(ground, pad, 0));
    const Quat turn = quat_from_rotation(vec3_scale(pad->direction, pad->heading_rad - heading_rad));
    pad->heading_rad = heading_rad;
    for (int i = 0; i < pad->structure_count; i++) {
        structures[i].position = quat_rotate(turn, structures[i].position);
        structures[i].attitude = quat_multiply(turn, structures[i].attitude);
    }
}

static void raise_deck(Sites *sites, Pad *pad, const Structure *tower) {
    const double top_m = vec3_length(tower->position) + tower->size_m.z;
    pad->position = vec3_scale(pad->direction, top_m);
    sites->decks[sites->deck_count++] = (Deck){pad->direction, quat_right(tower->attitude),
                                               quat_forward(tower->attitude), pad->radius_m, top_m};
}

static void set_down_each(const Pad *pad, Structure *structures, Ground *ground) {
    const double sphere_m = terrain_body(ground_terrain(ground))->radius_m, spacing_m = 2;
    for (int i = 0; i < pad->structure_count; i++) {
        const Vec3 up = vec3_unit(structures[i].position);
        structures[i].position = vec3_scale(up, sphere_m + ground_smooth_height_m(ground, up, spacing_m));
    }
}

static void lower_into_hall(Pad *pad, Structure *structures, Ground *ground) {
    const Cave *cave = caves_under(terrain_caves(ground_terrain(ground)), pad->direction);
    for (int i = 0; cave && i < cave->node_count; i++)
        if (cave->nodes[i].hall &&
            geo_distance_m(cave->nodes[i].floor, pad->direction, vec3_length(cave->floor)) < 1)
            pad->position = pad->clearing =
                vec3_scale(pad->direction, cave_floor_m(cave, cave->nodes[i].centre, INFINITY));
    for (int i = 0; i < pad->structure_count; i++)
        structures[i].position = vec3_scale(vec3_unit(structures[i].position), vec3_length(pad->position));
}

static void settle_pad(void *context, int index, Ground *ground) {
    Sites *sites = context;
    Pad *pad = &sites->pads[index];
    Structure *structures = &sites->structures[pad->first_structure];
    const double sphere_m = terrain_body(ground_terrain(ground))->radius_m;
    pad->position = vec3_scale(vec3_unit(pad->direction), sphere_m + ground_height_m(ground, pad->direction));
    const double radius_m = vec3_length(pad->position);
    pad->apron = vec3_scale(vec3_unit(pad->apron), radius_m);
    for (int i = 0; i < pad->structure_count; i++)
        structures[i].position = vec3_scale(vec3_unit(structures[i].position), radius_m);
    if (!pad->structure_count) return;
    if (pad->kind == PAD_LEDGE) face_downhill(pad, structures, ground);
    if (pad->kind == PAD_CAVE) lower_into_hall(pad, structures, ground);
    if (pad->kind == PAD_FIELD) set_down_each(pad, structures, ground);
}

void sites_settle(Sites *sites, const Terrain *terrain) {
    ground_for_each(terrain, sites->pad_count, settle_pad, sites);
    for (Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++)
        if (pad->kind == PAD_ROOF && pad->structure_count)
            raise_deck(sites, pad, &sites->structures[pad->first_structure]);
}
