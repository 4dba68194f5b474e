#include "view/scene/mast_shadows.h"

#include "math/scalar.h"
#include "view/models/mast.h"
#include "view/scene/sunlight.h"

static const float SHADE = 0.1f;
static const double LEAST_HEIGHT_PX = 12;

typedef struct {
    const Structure *mast;
    const Pad *pad;
    Vec3 sun; /* in the mast's frame */
    double sunlit;
    Quads *marks;
} Caster;

static Vec3 cast(const Caster *caster, Vec3 point) {
    const Vec3 fallen = vec3_add_scaled(point, caster->sun, -point.z / caster->sun.z);
    return vec3_add(caster->mast->position, quat_rotate(caster->mast->attitude, fallen));
}

/* The penumbra spreads a strut's shadow and thins it, and it fades out where the level ground ends. */
static void draw_strut(const Caster *caster, Strut strut) {
    const Vec3 from = cast(caster, strut.from), to = cast(caster, strut.to);
    const double blur_m = SUN_WIDTH_RAD * (strut.from.z + strut.to.z) / (2 * caster->sun.z);
    const double width_m = hypot(2 * strut.radius_m, blur_m);
    const double level =
        smoothstep(1.15, 0.9, vec3_distance(to, caster->pad->position) / caster->pad->levelled_m);
    const double strength = caster->sunlit * level * 2 * strut.radius_m / width_m;
    if (strength > 0.03 && vec3_distance(from, to) > 0.01)
        quads_stroke(caster->marks, from, to, width_m, NULL, (Tint){SHADE, SHADE, SHADE, (float)strength});
}

/* Three bars make its oval. */
static void draw_dish(const Caster *caster, Strut dish) {
    const double ends[] = {0, 0.2, 0.8, 1};
    for (int i = 0; i < 3; i++)
        draw_strut(caster,
                   (Strut){vec3_lerp(dish.from, dish.to, ends[i]), vec3_lerp(dish.from, dish.to, ends[i + 1]),
                           dish.radius_m * (i == 1 ? 0.8 : 0.55)});
}

void mast_shadows_draw(const Sites *sites, const Pad *pad, Vec3 sun, double sunlit, Quads *marks) {
    for (int index = 0; index < pad->structure_count; index++) {
        const Structure *mast = &sites->structures[pad->first_structure + index];
        const Caster caster = {mast, pad, quat_unrotate(mast->attitude, sun), sunlit, marks};
        if (mast->kind != STRUCTURE_MAST || caster.sun.z < 0.005) continue;
        const double pixel_m = frustum_pixel_m(marks->frustum, mast->position);
        if (mast->size_m.z < LEAST_HEIGHT_PX * pixel_m) continue;
        Strut struts[MAST_STRUTS_MAX];
        const int count = mast_struts(mast->size_m, pixel_m, struts);
        for (int i = 0; i < count; i++) draw_strut(&caster, struts[i]);
        draw_dish(&caster, mast_dish(mast->size_m));
    }
}
