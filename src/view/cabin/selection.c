#include "view/cabin/selection.h"

/* Nothing that casts a shadow is further from the eye than the first. The second holds the map's filter. */
static const float FURTHEST_M = 3, MARGIN_M = 0.01f;

typedef struct {
    vec3s sides[4]; /* the inward normals of the frustum's planes */
    vec3s sun, across, up;
    vec2s low, high; /* of the sunlit triangles, along `across` and `up` */
} Selector;

static Selector selector_of(const Frustum *frustum, Vec3 sun) {
    const Camera *camera = &frustum->camera;
    const Vec3 across = vec3_unit(vec3_cross(fabs(sun.z) < 0.99 ? UP : XYZ(0, 1, 0), sun));
    Selector selector = {.sun = floats_of(sun),
                         floats_of(across),
                         floats_of(vec3_cross(sun, across)),
                         {{INFINITY, INFINITY}},
                         {{-INFINITY, -INFINITY}}};
    for (int i = 0; i < 4; i++) {
        const double half_px = (i < 2 ? frustum->width : frustum->height) / 2.0 + 2;
        selector.sides[i] = floats_of(vec3_unit(
            vec3_add_scaled(vec3_scale(camera->forward, half_px), i < 2 ? camera->right : camera->up,
                            i % 2 ? frustum->focal_px : -frustum->focal_px)));
    }
    return selector;
}

static bool is_in_view(const Selector *selector, vec4s ball) {
    for (int i = 0; i < 4; i++)
        if (glms_vec3_dot(selector->sides[i], glms_vec3(ball)) < -ball.w) return false;
    return true;
}

static void hold(Selector *selector, const CabinVertex *corners) {
    for (const CabinVertex *corner = corners; corner < corners + 3; corner++) {
        const vec2s at = {{glms_vec3_dot(corner->position, selector->across),
                           glms_vec3_dot(corner->position, selector->up)}};
        selector->low = glms_vec2_minv(selector->low, at);
        selector->high = glms_vec2_maxv(selector->high, at);
    }
}

void selection_make(CabinSelection *selection, const CabinSurfaces *surfaces, const Frustum *frustum,
                    Vec3 sun) {
    Selector selector = selector_of(frustum, sun);
    const bool day = vec3_length(sun) > 0;
    int count = 0;
    for (int run = 0; run < 2 * BATCH_COUNT; run++) {
        const int batch = run / 2;
        for (int i = surfaces->starts[batch]; i < surfaces->starts[batch + 1]; i++) {
            const TriangleBounds *bounds = &surfaces->bounds[i];
            const bool sunlit = day && batch != BATCH_GLASS &&
                                glms_vec3_dot(glms_vec3(bounds->normal), selector.sun) > -bounds->normal.w;
            if (sunlit != run % 2 || !is_in_view(&selector, bounds->ball)) continue;
            if (sunlit) hold(&selector, surfaces->vertices + 3 * i);
            for (int corner = 0; corner < 3; corner++)
                selection->indices[count++] = (uint32_t)(3 * i + corner);
        }
        selection->starts[run + 1] = count;
    }
    const vec2s low = glms_vec2_subs(selector.low, MARGIN_M), high = glms_vec2_adds(selector.high, MARGIN_M);
    selection->sunlit = low.x < high.x;
    if (selection->sunlit)
        selection->to_shadow =
            glms_mat4_mul(glms_ortho(low.x, high.x, low.y, high.y, -FURTHEST_M, FURTHEST_M),
                          glms_look(GLMS_VEC3_ZERO, glms_vec3_negate(selector.sun), selector.up));
}
