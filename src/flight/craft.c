#include "flight/craft.h"

#include "math/exact.h"
#include "math/scalar.h"

enum { CLUSTER_NOZZLES = 4 };

double craft_radius_m(const Craft *craft) {
    const Vec3 low = craft->hull_low, high = craft->hull_high;
    const Vec3 corner = {fmax(-low.x, high.x), fmax(-low.y, high.y), fmax(-low.z, high.z)};
    return fmax(vec3_length(corner), vec3_length(craft->foot));
}

double craft_footprint_m(const Craft *craft) { return vec3_length((Vec3){craft->foot.x, craft->foot.y, 0}); }

Nozzle craft_nozzle(const Craft *craft, int index) {
    if (index == 0) return (Nozzle){craft->engine, {0, 0, -1}, craft->engine_radius_m};
    static const Vec3 EXHAUSTS[CLUSTER_NOZZLES] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, -1}};
    const int corner = (index - 1) / CLUSTER_NOZZLES;
    const Vec3 exhaust = craft_corner(EXHAUSTS[(index - 1) % CLUSTER_NOZZLES], corner);
    const double radius_m = craft->engine_radius_m / 5;
    return (Nozzle){vec3_add_scaled(craft_corner(craft->thruster, corner), exhaust, 3 * radius_m), exhaust,
                    radius_m};
}

double craft_nozzle_power(const Craft *craft, int index, const Thrust *thrust) {
    if (index == 0) return thrust->main;
    const Nozzle nozzle = craft_nozzle(craft, index);
    const Vec3 push = vec3_scale(nozzle.exhaust, -1);
    const double turning = vec3_dot(vec3_unit(vec3_cross(nozzle.position, push)), thrust->turn);
    return clamp(push.x * thrust->side + push.y * thrust->fore + 0.6 * turning, 0, 1);
}

double craft_force_n(const Craft *craft, const Thrust *thrust) {
    return thrust->main * craft->thrust_n + fabs(thrust->fore) * craft->fore_n +
           fabs(thrust->side) * craft->side_n;
}

double craft_delta_v_m_s(const Craft *craft, double fuel_kg, double cargo_kg) {
    if (craft->fuel_kg == 0) return INFINITY;
    return craft->exhaust_m_s * exact_log(1 + fuel_kg / (craft->dry_kg + cargo_kg));
}
