#include "view/scene/flames.h"

#include "math/random.h"

/* In vacuum a jet fans out at once and is nearly clear: a hot core, in a wide, faint plume. */
static void draw_flame(Quads *sprites, Vec3 mouth, Vec3 exhaust, double radius_m, double length_m,
                       double power) {
    const double r = radius_m, bright = 0.35 + 0.65 * power;
    const Vec3 root = vec3_add_scaled(mouth, exhaust, -0.25 * r);
    quads_jet(sprites, root, vec3_add_scaled(mouth, exhaust, length_m), 1.1 * r, 1.1 * r + 0.26 * length_m,
              tint_scale((Tint){0.5f, 0.42f, 0.72f, 0.12f}, bright));
    quads_jet(sprites, root, vec3_add_scaled(mouth, exhaust, 0.62 * length_m), r, 0.75 * r,
              tint_scale((Tint){1.5f, 0.95f, 0.5f, 0.3f}, bright));
    quads_blob(sprites, mouth, 1.35 * r, tint_scale((Tint){0.9f, 0.68f, 0.45f}, bright));
}

void flames_draw(const Craft *craft, const Pose *pose, Quads *sprites) {
    for (int i = 0; i < craft_nozzle_count(craft); i++) {
        const double power = craft_nozzle_power(craft, i, &pose->thrust);
        if (power < 0.02) continue;
        const Nozzle nozzle = craft_nozzle(craft, i);
        Random flicker = {(uint64_t)(int64_t)(pose->time_s * 60) * CRAFT_NOZZLES + (uint64_t)i};
        const double length_m = nozzle.radius_m * (craft_nozzle_is_main(i) ? 11 : 16) * (0.2 + 0.8 * power) *
                                random_between(&flicker, 0.9, 1.1);
        draw_flame(sprites, pose_point(pose, nozzle.position), quat_rotate(pose->attitude, nozzle.exhaust),
                   nozzle.radius_m, length_m, power * random_between(&flicker, 0.88, 1));
    }
}

void flames_lamps(const Craft *craft, const Pose *pose, bool landed, double wall_s, Quads *sprites) {
    const double size_m = 0.015 * craft_radius_m(craft), flash = exp(-22 * fmod(wall_s, 1.3));
    for (int corner = 0; corner < CRAFT_LEGS; corner++) {
        const Vec3 hip = craft_corner(craft->hip, corner);
        const Vec3 place = pose_point(pose, (Vec3){1.12 * hip.x, 1.12 * hip.y, hip.z});
        if (landed)
            quads_lamp(sprites, place, size_m, (Tint){0.1f, 1, 0.25f, 0.5f});
        else if (flash > 0.02)
            quads_lamp(sprites, place, size_m, tint_scale((Tint){1.5f, 1.5f, 1.6f}, flash));
    }
}
