#include "view/cabin/lighting.h"

#include "math/random.h"

enum { SIDE = 128, RAYS = 40, REMEMBERED = 1 << 14 };
static const float CLOSE_M = 0.22f, LAMP_REACH_M = 0.55f, GOLDEN_ANGLE_RAD = 2.39996f;

struct CabinLighting {
    const Cabin *cabin;
    vec3s low;
    float cell_m;
    vec3s rays[RAYS]; /* about z, as dense as the cosine to it */
    bool solid[SIDE][SIDE][SIDE];
    /* A vertex is asked about once for each of its triangles and fringes. */
    uint64_t keys[REMEMBERED];
    BakedLight lights[REMEMBERED];
};

static vec3s in_cells(const CabinLighting *lighting, vec3s position) {
    return glms_vec3_divs(glms_vec3_sub(position, lighting->low), lighting->cell_m);
}

static void fill_triangle(CabinLighting *lighting, vec3s a, vec3s b, vec3s c) {
    const vec3s u = glms_vec3_sub(b, a), v = glms_vec3_sub(c, b);
    const int rows = 1 + (int)(2 * fmaxf(glms_vec3_norm(u), glms_vec3_distance(a, c))),
              columns = 1 + (int)(2 * glms_vec3_norm(v));
    for (int row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++) {
            const vec3s way = glms_vec3_muladds(v, (float)column / (float)columns, u);
            const vec3s p = glms_vec3_muladds(way, (float)row / (float)rows, a);
            lighting->solid[(int)p.z][(int)p.y][(int)p.x] = true;
        }
}

CabinLighting *lighting_create(const Cabin *cabin) {
    CabinLighting *lighting = NEW(CabinLighting, 1);
    const Mesh *mesh = &cabin->mesh;
    lighting->cabin = cabin;
    lighting->cell_m = glms_vec3_max(floats_of(vec3_sub(mesh->high, mesh->low))) / (SIDE - 8);
    lighting->low = glms_vec3_subs(floats_of(mesh->low), 4 * lighting->cell_m);
    for (int i = 0; i < RAYS; i++) {
        const float out = sqrtf(((float)i + 0.5f) / RAYS), angle = GOLDEN_ANGLE_RAD * (float)i;
        lighting->rays[i] = (vec3s){{out * cosf(angle), out * sinf(angle), sqrtf(1 - out * out)}};
    }
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count; index += 3) {
        vec3s corners[3];
        for (int i = 0; i < 3; i++) corners[i] = in_cells(lighting, mesh->vertices[index[i]].position);
        fill_triangle(lighting, corners[0], corners[1], corners[2]);
    }
    return lighting;
}

/* How far a ray runs before it meets something; INFINITY if it leaves the cabin. */
static float march(const CabinLighting *lighting, vec3s start, vec3s ray) {
    const float stride = 1 / glms_vec3_max(glms_vec3_abs(ray));
    for (int step = 1;; step++) {
        const float along = stride * (float)step;
        const int x = (int)(start.x + along * ray.x), y = (int)(start.y + along * ray.y),
                  z = (int)(start.z + along * ray.z);
        if ((x | y | z) & -SIDE) return INFINITY;
        if (lighting->solid[z][y][x]) return along * lighting->cell_m;
    }
}

static BakedLight bake(const CabinLighting *lighting, vec3s position, vec3s normal) {
    /* It starts clear of its own cell, on the side that the eye sees. */
    const vec3s clear = glms_vec3_sub(normal, glms_vec3_scale(glms_vec3_normalize(position), 0.7f));
    const vec3s start = glms_vec3_muladds(clear, 1.1f, in_cells(lighting, position));
    const vec3s x = glms_vec3_normalize(glms_vec3_cross(normal, (vec3s){{0.36f, 0.48f, 0.8f}})),
                y = glms_vec3_cross(normal, x);
    vec4s outside = GLMS_VEC4_ZERO_INIT;
    float open = 0;
    for (const vec3s *own = lighting->rays; own < lighting->rays + RAYS; own++) {
        const vec3s ray =
            glms_vec3_muladds(x, own->x, glms_vec3_muladds(y, own->y, glms_vec3_scale(normal, own->z)));
        const float reach_m = march(lighting, start, ray);
        if (isinf(reach_m)) outside = glms_vec4_muladds(glms_vec4(ray, 1), 1.0f / RAYS, outside);
        open += fminf(reach_m / CLOSE_M, 1) / RAYS;
    }
    vec3s lamps = GLMS_VEC3_ZERO_INIT;
    for (const CabinLamp *lamp = lighting->cabin->lamps;
         lamp < lighting->cabin->lamps + lighting->cabin->lamp_count; lamp++) {
        const vec3s way = glms_vec3_divs(glms_vec3_sub(floats_of(lamp->position), position), LAMP_REACH_M);
        const float facing = fmaxf(0, 0.15f + 0.85f * glms_vec3_dot(glms_vec3_normalize(way), normal));
        lamps = glms_vec3_muladds(floats_of(lamp->light), open * facing / (1 + glms_vec3_norm2(way)), lamps);
    }
    return (BakedLight){outside, glms_vec4(lamps, open)};
}

BakedLight lighting_bake(CabinLighting *lighting, vec3s position, vec3s normal) {
    uint64_t key = 1;
    for (int i = 0; i < 3; i++)
        key = random_mix(key + (uint64_t)(lrintf(200 * position.raw[i]) * 64 + lrintf(8 * normal.raw[i])));
    const size_t slot = key % REMEMBERED;
    if (lighting->keys[slot] != key) lighting->lights[slot] = bake(lighting, position, normal);
    lighting->keys[slot] = key;
    return lighting->lights[slot];
}
