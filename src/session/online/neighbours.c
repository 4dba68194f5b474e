#include "session/online/neighbours.h"

#include "math/scalar.h"
#include "os/memory.h"

#define GAP_M 3.0      /* between two craft, which also clears the lift's shaft */
#define BIAS_M 0.5     /* gives each its own side of a spot that they share */
#define IN_DEPOT_M 1.0 /* below the pad */

/* From the player's heading. None is behind, where the chase camera is. */
static const double SIDES_DEG[] = {85, -85, 30, -30};

const CraftForSale *neighbours_craft(const World *world, const OtherPilot *pilot) {
    const Economy *economy = world->economy;
    return &economy->craft[pilot->card.craft < economy->craft_count ? pilot->card.craft : 0];
}

static double lift_depth_m(const Vehicle *own, const Craft *craft, Vec3 position) {
    const Sites *sites = own->world->sites;
    const Pad *pad = &sites->pads[sites_nearest_pad(sites, position)];
    if (!sites_pad_has_lift(pad) ||
        geo_distance_m(position, pad->position, own->physics.body.radius_m) > pad->radius_m)
        return 0;
    return fmax(vec3_length(pad->position) - craft->foot.z - vec3_length(position), 0);
}

/* Level, and just far enough. */
static Vec3 moved_clear(const PilotMark *mark, double side_rad, Vec3 position, double radius_m) {
    const double clear_m = mark->radius_m + radius_m + GAP_M;
    if (vec3_distance(mark->position, position) >= clear_m) return mark->position;
    const LocalFrame frame = geo_frame(position);
    const Vec3 apart = geo_to_local(&frame, vec3_sub(mark->position, position));
    const double way_rad = atan2(apart.x + BIAS_M * sin(side_rad), apart.y + BIAS_M * cos(side_rad));
    const double level_m = sqrt(fmax(clear_m * clear_m - apart.z * apart.z, 0));
    return vec3_add(position,
                    geo_from_local(&frame, (Vec3){level_m * sin(way_rad), level_m * cos(way_rad), apart.z}));
}

static PilotMark mark_of(const Snapshot *snapshot, const OtherPilot *pilot) {
    const Vehicle *own = &snapshot->vehicle;
    const CraftForSale *model = neighbours_craft(own->world, pilot);
    const PoseReport *shown = &pilot->track.shown;
    const Vec3 position = shown->pose.position;
    const double depth_m = shown->status == FLIGHT_LANDED ? lift_depth_m(own, &model->craft, position) : 0;
    PilotMark mark = {pilot->card.id,
                      pilot->card.name,
                      model->name,
                      vec3_add_scaled(position, vec3_unit(position), depth_m),
                      geo_angles(position, shown->pose.attitude).heading_rad,
                      craft_radius_m(&model->craft),
                      shown->status,
                      depth_m > IN_DEPOT_M};
    const double side_rad = geo_angles(snapshot->pose.position, snapshot->pose.attitude).heading_rad +
                            radians(SIDES_DEG[mark.id % COUNT_OF(SIDES_DEG)]);
    const Vec3 own_position =
        own->flight.status == FLIGHT_LANDED ? own->flight.position : snapshot->pose.position;
    mark.position = moved_clear(&mark, side_rad, own_position, craft_radius_m(&own->physics.craft));
    for (const PilotMark *other = snapshot->pilots.marks;
         other < snapshot->pilots.marks + snapshot->pilots.count; other++)
        mark.position = moved_clear(&mark, side_rad, other->position, other->radius_m);
    return mark;
}

void neighbours_show(const Community *community, Snapshot *snapshot) {
    _Static_assert((int)PILOT_MAX <= (int)OTHER_CRAFT_MAX, "every pilot has a mark");
    for (int id = 0; id < PILOT_MAX; id++) {
        const OtherPilot *pilot = community_pilot(community, id);
        if (!pilot) continue;
        const PoseReport *shown = &pilot->track.shown;
        const PilotMark mark = mark_of(snapshot, pilot);
        snapshot->pilots.marks[snapshot->pilots.count++] = mark;
        OtherCraft other = {TRAFFIC_MAX + id,
                            &neighbours_craft(snapshot->vehicle.world, pilot)->craft,
                            pilot->card.livery,
                            shown->pose,
                            .flying = shown->status == FLIGHT_FLYING,
                            .wrecked = shown->status == FLIGHT_CRASHED,
                            .sling = !shown->has_load ? SLING_EMPTY
                                     : shown->hooked  ? SLING_HOOKED
                                                      : SLING_LOOSE,
                            .load = shown->load};
        other.pose.position = mark.position;
        if (other.sling == SLING_HOOKED)
            other.pose.load_position =
                vec3_add(other.pose.load_position, vec3_sub(mark.position, shown->pose.position));
        if (other.wrecked) other.pose.thrust = (Thrust){0};
        snapshot_add_other(snapshot, &other);
    }
}
