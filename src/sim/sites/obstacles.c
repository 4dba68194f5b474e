#include "sim/sites/obstacles.h"

#include "os/memory.h"

static const double MARKER_FOOT_M = 0.15, TOWER_SKIN_M = 0.1;

static Obstacle obstacle_of(const Structure *structure) {
    const Vec3 up = quat_up(structure->attitude), half = vec3_scale(structure->size_m, 0.5);
    switch (structure->kind) {
    case STRUCTURE_BOULDER:
    case STRUCTURE_DOME: return (Obstacle){OBSTACLE_SPHERE, structure->position, structure->attitude, half};
    case STRUCTURE_TANK:
        return (Obstacle){OBSTACLE_SPHERE,
                          vec3_add_scaled(structure->position, up, structure->size_m.z - half.x),
                          structure->attitude, half};
    case STRUCTURE_RAIL: { /* the track alone: a box that leans along it */
        const Vec3 track = vec3_unit((Vec3){0, half.y, half.z});
        const Quat attitude = quat_multiply(structure->attitude, quat_between((Vec3){0, 1, 0}, track));
        return (Obstacle){OBSTACLE_BOX,
                          vec3_add_scaled(structure->position, up, half.z - half.x),
                          attitude,
                          {half.x, half.y / track.y, half.x}};
    }
    case STRUCTURE_MARKER:
        return (Obstacle){OBSTACLE_SPHERE, structure->position, structure->attitude, {MARKER_FOOT_M}};
    case STRUCTURE_TOWER: /* a little wider than its deck, so that it is met first from the side */
        return (Obstacle){OBSTACLE_BOX,
                          vec3_add_scaled(structure->position, up, half.z - DECK_DEPTH_M),
                          structure->attitude,
                          {half.x + TOWER_SKIN_M, half.y + TOWER_SKIN_M, half.z}};
    default:
        return (Obstacle){OBSTACLE_BOX, vec3_add_scaled(structure->position, up, half.z), structure->attitude,
                          half};
    }
}

Obstacle *obstacles_create(const Sites *sites) {
    Obstacle *obstacles = NEW(Obstacle, sites->structure_count + 1);
    for (int i = 0; i < sites->structure_count; i++) obstacles[i] = obstacle_of(&sites->structures[i]);
    return obstacles;
}
