#include "sim/caves/way.h"

#include "flight/rock.h"
#include "terrain/caves/route.h"

static const double LEAD_M = 110;
static const double SHAFT_S = 45, TUBE_M_S = 9; /* as a Skiff flies them; the Hauler is quicker */

Target way_lead(const Physics *physics, Vec3 from, Target target) {
    const Cave *here = rock_cave_at(physics, from), *there = rock_cave_at(physics, target.position);
    if (!here && !there) return target;
    const double radius_m = physics->body.radius_m;
    if (!here && (!route_is_over_shaft(there, from) || vec3_distance(from, route_gate(there)) > 3 * LEAD_M)) {
        target.position = there->openings[0].top;
        target.radius_m = there->pit.shaft_m / 2;
        target.distance_m = geo_distance_m(from, target.position, radius_m);
        target.bearing_rad = geo_bearing_rad(from, target.position);
        return target;
    }
    const Cave *cave = here ? here : there;
    CaveRoute route;
    route_find(&route, cave, from, cave == there ? target.position : route_gate(cave));
    const int lead = route_lead(&route, LEAD_M);
    if (cave == there && lead == route.count - 1) return target;
    target.distance_m =
        route_length_m(&route) + (cave == there ? 0 : geo_distance_m(cave->floor, target.position, radius_m));
    target.position = route.points[lead];
    target.bearing_rad = geo_bearing_rad(from, target.position);
    target.radius_m = 0;
    target.kind = TARGET_PASSED;
    return target;
}

double way_passage_s(const Physics *physics, const Pad *pad) {
    const Cave *cave =
        sites_pad_is_underground(pad) ? caves_near(physics->surface.caves, pad->position, 0) : NULL;
    return cave ? SHAFT_S + cave->nodes[route_node_at(cave, pad->position)].along_m / TUBE_M_S : 0;
}
