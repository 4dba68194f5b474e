#include "flight/collision.h"

#include "flight/rock.h"
#include "flight/slung/load.h"
#include "math/scalar.h"
#include "os/memory.h"

/* The feet, a grid over the belly, and the corners of the roof. */
enum { BELLY_POINTS = 9, CRAFT_POINTS = CRAFT_LEGS + BELLY_POINTS + 4 };

static const double SWEEP_STRIDE_M = 0.25;
static const double SLIGHT_M = 0.05; /* a move or a scrape less than this does not stop a sweep */

static Vec3 own_point(const Craft *craft, int index) {
    if (index < CRAFT_LEGS) return craft_corner(craft->foot, index);
    const Vec3 low = craft->hull_low, high = craft->hull_high;
    const int belly = index - CRAFT_LEGS, roof = belly - BELLY_POINTS;
    if (roof >= 0) return (Vec3){roof & 1 ? high.x : low.x, roof & 2 ? high.y : low.y, high.z};
    const int column = belly % 3, row = belly / 3;
    return (Vec3){lerp(low.x, high.x, column / 2.0), lerp(low.y, high.y, row / 2.0), low.z};
}

/* From the centre of mass to one of the craft's points, body-fixed. */
static Vec3 arm_to(const Physics *physics, Quat attitude, int index) {
    return quat_rotate(attitude, own_point(&physics->craft, index));
}

/* A spacing of 0 is the ground as drawn. */
static double above_ground_m(const Physics *physics, Vec3 point, double spacing_m) {
    return physics_altitude_m(physics, point) - physics_smooth_ground_m(physics, point, spacing_m);
}

double collision_clearance_m(const Physics *physics, Vec3 position, Quat attitude) {
    double least_m = INFINITY;
    for (int i = 0; i < CRAFT_POINTS; i++) {
        const Vec3 point = vec3_add(position, arm_to(physics, attitude, i));
        least_m = fmin(least_m, above_ground_m(physics, point, 0));
    }
    return least_m;
}

/* The finest ground is slow to read along a fast track, so it is read only where it is near. */
double collision_rough_clearance_m(const Physics *physics, Vec3 position) {
    static const double SPACINGS_M[] = {2000, 100, 5};
    for (int i = 0; i < COUNT_OF(SPACINGS_M); i++) {
        const double clearance_m = above_ground_m(physics, position, SPACINGS_M[i]) + physics->craft.foot.z;
        if (clearance_m > 3 * SPACINGS_M[i]) return clearance_m;
    }
    return above_ground_m(physics, position, 0) + physics->craft.foot.z;
}

double collision_lowest_clearance_m(const Physics *physics, const Flight *flight) {
    const double feet_m = collision_rough_clearance_m(physics, flight->position);
    return flight_carries_load(flight) ? fmin(feet_m, load_clearance_m(physics, &flight->sling)) : feet_m;
}

/* As above_ground_m(), but INFINITY will do for a point that is more than `margin_m` up. What is too narrow
 * to show in the smoothed ground is also too low to reach such a point. */
static double just_above_ground_m(const Physics *physics, Vec3 point, double margin_m) {
    if (above_ground_m(physics, point, 1.5) > 2.5 + margin_m) return INFINITY;
    return above_ground_m(physics, point, 0);
}

/* Whether the ground's upper bound shows a ball to be empty. It asks about wide areas first, since their
 * answers last longer. */
static bool clear_of_ground(Physics *physics, Vec3 centre, double radius_m, double speed_m_s) {
    const double bottom_m = physics_altitude_m(physics, centre) - radius_m;
    if (bottom_m > physics->surface.highest_m + DECK_TALLEST_M) return true;
    ClearSpace *clear = &physics->clear;
    const double narrowest_m = 2 * radius_m;
    const bool covered = vec3_distance(centre, clear->ground_centre) + radius_m <= clear->ground_radius_m;
    if (covered && (bottom_m > clear->upper_bound_m || clear->ground_radius_m < 2 * narrowest_m))
        return bottom_m > clear->upper_bound_m;
    /* A bound that was too high is tried again over a smaller area. One that was flown out of is tried over a
     * larger one, up to about 4 s of flight. */
    const double tried_m = covered ? clear->ground_radius_m / 4 : 4 * clear->ground_radius_m;
    clear->ground_centre = centre;
    clear->ground_radius_m = fmax(fmin(tried_m, 200 + 4 * speed_m_s), narrowest_m);
    /* Distances up here may be a little shorter than those on the sphere. */
    clear->upper_bound_m = physics_upper_bound_m(physics, centre, 1.05 * clear->ground_radius_m);
    return clear_of_ground(physics, centre, radius_m, speed_m_s);
}

static bool clear_of_obstacles(Physics *physics, Vec3 centre, double radius_m) {
    ClearSpace *clear = &physics->clear;
    if (vec3_distance(centre, clear->obstacle_centre) + radius_m < clear->obstacle_radius_m) return true;
    clear->obstacle_centre = centre;
    clear->obstacle_radius_m = INFINITY;
    for (int i = 0; i < physics->obstacle_count; i++) {
        const Obstacle *obstacle = &physics->obstacles[i];
        const double gap_m = vec3_distance(centre, obstacle->centre) - obstacle_radius_m(obstacle);
        if (gap_m < clear->obstacle_radius_m) clear->obstacle_radius_m = gap_m;
    }
    return radius_m < clear->obstacle_radius_m;
}

/* No ground is taken to be so steep that it reaches a craft whose centre is this far above it. */
static bool well_above_ground(const Physics *physics, Vec3 position, double margin_m) {
    return above_ground_m(physics, position, 5) > 3 * craft_radius_m(&physics->craft) + margin_m + 8;
}

bool collision_near_ground(Physics *physics, const Flight *flight, double margin_m) {
    const double radius_m = craft_radius_m(&physics->craft) + margin_m;
    if (clear_of_ground(physics, flight->position, radius_m, vec3_length(flight->velocity)) ||
        well_above_ground(physics, flight->position, margin_m))
        return false;
    /* No floor of a cave is so steep that it reaches a craft whose centre is this far above it. */
    if (rock_is_close(physics, flight->position))
        return above_ground_m(physics, flight->position, 1) < radius_m + 1;
    for (int i = 0; i < CRAFT_POINTS; i++) {
        const Vec3 point = vec3_add(flight->position, arm_to(physics, flight->attitude, i));
        if (just_above_ground_m(physics, point, margin_m) < margin_m + SLIGHT_M) return true;
    }
    return false;
}

static void add_contact(Contacts *contacts, Contact contact) {
    if (contacts->count < COLLISION_MAX_CONTACTS) contacts->items[contacts->count++] = contact;
}

static void touch_rock(const Physics *physics, Vec3 position, Quat attitude, Contacts *contacts) {
    if (rock_is_clear(physics, position, craft_radius_m(&physics->craft))) return;
    for (int i = 0; i < CRAFT_POINTS; i++) {
        const Vec3 arm = arm_to(physics, attitude, i);
        Vec3 normal = {0};
        const double depth_m = -rock_distance_m(physics, vec3_add(position, arm), 0, &normal);
        if (depth_m > 0) add_contact(contacts, (Contact){arm, normal, depth_m, .point = i});
    }
}

static void touch_ground(const Physics *physics, Vec3 position, Quat attitude, Contacts *contacts) {
    if (well_above_ground(physics, position, 0)) return;
    for (int i = 0; i < CRAFT_POINTS; i++) {
        const Vec3 arm = arm_to(physics, attitude, i), point = vec3_add(position, arm);
        const double below_m = -just_above_ground_m(physics, point, 0);
        if (below_m <= 0) continue;
        const Vec3 normal = physics_top_normal(physics, point);
        const double depth_m = below_m * vec3_dot(normal, vec3_unit(point));
        add_contact(contacts, (Contact){arm, normal, depth_m, .point = i});
    }
}

static Vec3 nearest_in_hull(const Craft *craft, Vec3 position, Quat attitude, Vec3 point) {
    const Vec3 own = quat_unrotate(attitude, vec3_sub(point, position));
    const Vec3 low = craft->hull_low, high = craft->hull_high;
    const Vec3 inside = {clamp(own.x, low.x, high.x), clamp(own.y, low.y, high.y),
                         clamp(own.z, low.z, high.z)};
    return vec3_add(position, quat_rotate(attitude, inside));
}

/* A mast may pass between the craft's points. Projecting back and forth between two convex shapes closes on
 * their nearest pair of points, which finds that too. */
static void touch_hull_side(const Craft *craft, const Obstacle *obstacle, Vec3 position, Quat attitude,
                            Contacts *contacts) {
    const double skin_m = 0.05;
    Vec3 point = position, normal;
    for (int i = 0; i < 6; i++) {
        const double gap_m = obstacle_distance_m(obstacle, point, &normal);
        if (gap_m < skin_m) {
            add_contact(contacts, (Contact){vec3_sub(point, position), normal, skin_m - gap_m,
                                            .point = CRAFT_POINTS, .structure = true});
            return;
        }
        point = nearest_in_hull(craft, position, attitude, vec3_add_scaled(point, normal, -gap_m));
    }
}

static void touch_obstacle(const Craft *craft, const Obstacle *obstacle, Vec3 position, Quat attitude,
                           Contacts *contacts) {
    for (int i = 0; i < CRAFT_POINTS; i++) {
        const Vec3 arm = quat_rotate(attitude, own_point(craft, i));
        Vec3 normal;
        const double depth_m = -obstacle_distance_m(obstacle, vec3_add(position, arm), &normal);
        if (depth_m > 0)
            add_contact(contacts, (Contact){arm, normal, depth_m, .point = i, .structure = true});
    }
    touch_hull_side(craft, obstacle, position, attitude, contacts);
}

static void touch_obstacles(const Physics *physics, Vec3 position, Quat attitude, Contacts *contacts) {
    const double reach_m = craft_radius_m(&physics->craft);
    for (int i = 0; i < physics->obstacle_count; i++) {
        const Obstacle *obstacle = &physics->obstacles[i];
        if (vec3_distance(position, obstacle->centre) <= reach_m + obstacle_radius_m(obstacle))
            touch_obstacle(&physics->craft, obstacle, position, attitude, contacts);
    }
}

const Contact *collision_deepest(const Contacts *contacts) {
    const Contact *deepest = &contacts->items[0];
    for (int i = 1; i < contacts->count; i++)
        if (contacts->items[i].depth_m > deepest->depth_m) deepest = &contacts->items[i];
    return deepest;
}

typedef struct {
    const Physics *physics;
    Vec3 from, to;
    Quat attitude;
    bool near_ground, near_obstacles;
    const Sling *load; /* one that lies near it, or NULL */
} SweptMove;

static bool touches_at(const SweptMove *sweep, double share, Contacts *contacts) {
    const Vec3 position = share == 1 ? sweep->to : vec3_lerp(sweep->from, sweep->to, share);
    contacts->count = 0;
    if (sweep->near_ground)
        (rock_is_close(sweep->physics, position) ? touch_rock : touch_ground)(sweep->physics, position,
                                                                              sweep->attitude, contacts);
    if (sweep->near_obstacles) touch_obstacles(sweep->physics, position, sweep->attitude, contacts);
    if (sweep->load) {
        const Obstacle load = load_obstacle(sweep->load);
        touch_obstacle(&sweep->physics->craft, &load, position, sweep->attitude, contacts);
    }
    return contacts->count > 0;
}

/* Narrows a stride that ends in contact to about a centimetre. */
static double first_touch(const SweptMove *sweep, double free, double touching, Contacts *contacts) {
    for (int i = 0; i < 5; i++) {
        const double middle = (free + touching) / 2;
        if (touches_at(sweep, middle, contacts))
            touching = middle;
        else
            free = middle;
    }
    touches_at(sweep, touching, contacts);
    return touching;
}

double collision_sweep(Physics *physics, Flight *flight, Vec3 from, Contacts *contacts) {
    const Vec3 to = flight->position;
    const double length_m = vec3_distance(from, to), radius_m = craft_radius_m(&physics->craft) + length_m;
    SweptMove sweep = {.physics = physics, .from = from, .to = to, .attitude = flight->attitude};
    sweep.near_ground = !clear_of_ground(physics, to, radius_m, length_m * FLIGHT_TICKS_PER_S);
    sweep.near_obstacles = !clear_of_obstacles(physics, to, radius_m);
    const Sling *sling = &flight->sling;
    if (sling->touching && vec3_distance(to, sling->position) < radius_m + vec3_length(sling->load.size_m))
        sweep.load = sling;
    contacts->count = 0;
    if (!sweep.near_ground && !sweep.near_obstacles && !sweep.load) return 1;
    const int strides = 1 + (int)fmin(length_m / SWEEP_STRIDE_M, 1e4);
    for (int i = 1; i <= strides; i++) {
        if (!touches_at(&sweep, (double)i / strides, contacts)) continue;
        if (length_m < SLIGHT_M || (flight->touching && collision_deepest(contacts)->depth_m < SLIGHT_M))
            continue;
        const double share = first_touch(&sweep, (i - 1.0) / strides, (double)i / strides, contacts);
        flight->position = vec3_lerp(from, to, share);
        return share;
    }
    return 1;
}
