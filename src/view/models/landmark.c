/* The solids of a landmark's part. Its lights are drawn by the scene. */
#include "math/scalar.h"
#include "view/models/lettering.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static const double COARSER = 1.7;    /* than other models: facets show less on what is so large */
static const float PATTERN_SCALE = 4; /* so that panels and wrinkles show from the approach */

static uint8_t byte_of(double share) { return (uint8_t)lround(255 * share); }

static Material material_of(const Finish *finish) {
    return (Material){byte_of(finish->colour.r), byte_of(finish->colour.g), byte_of(finish->colour.b),
                      byte_of(finish->glow),     byte_of(finish->metal),    byte_of(finish->crinkle),
                      byte_of(finish->seams)};
}

/* One that stands on the ground has no floor. */
static void cone(Mesh *mesh, Material material, const Obstacle *shape, bool standing) {
    const double low_m = shape->half_size.x, high_m = shape->half_size.y, z = shape->half_size.z,
                 wall_m = shape->wall_m;
    const Ring solid[] = {{0, -z}, {low_m, -z}, {high_m, z}, {0, z}}, hollow[] = {{low_m - wall_m, -z},
                                                                                  {low_m, -z},
                                                                                  {high_m, z},
                                                                                  {high_m - wall_m, z},
                                                                                  {low_m - wall_m, -z}};
    if (wall_m > 0)
        solid_lathe(mesh, material, ORIGIN, UP, hollow + standing, COUNT_OF(hollow) - standing);
    else if (fmax(low_m, high_m) < 2 * mesh->tolerance_m) /* its ends are too small to see */
        solid_lathe(mesh, material, ORIGIN, UP, solid + 1, 2);
    else
        solid_lathe(mesh, material, ORIGIN, UP, solid + standing, COUNT_OF(solid) - standing - (high_m == 0));
}

static void dish(Mesh *mesh, Material material, Vec3 half) {
    enum { BANDS = 3 };
    Ring back[BANDS + 1], face[BANDS + 1];
    for (int i = 0; i <= BANDS; i++) {
        const double out = (double)i / BANDS;
        back[i] = face[BANDS - i] = (Ring){half.y * out, half.z * (2 * out * out - 1)};
    }
    solid_lathe(mesh, material, ORIGIN, UP, back, COUNT_OF(back));
    solid_lathe(mesh, material, ORIGIN, UP, face, COUNT_OF(face));
}

/* A strut has three sides however near it is. */
static void truss(Mesh *mesh, Material material, Vec3 half) {
    const double tolerance_m = mesh->tolerance_m, width_m = half.x + half.y, chord_m = 0.045 * width_m + 0.12;
    const int bays = tolerance_m > 2 * chord_m ? 0 : clamp_int((int)(1.6 * half.z / width_m), 2, 7);
    mesh->keep_all = true;
    mesh->tolerance_m = fmax(tolerance_m, chord_m);
    solid_girder(mesh, material, XYZ(0, 0, -half.z), XYZ(0, 0, half.z),
                 (Girder){{half.x / sqrt(2), half.y / sqrt(2)}, bays ? chord_m : 1.6 * chord_m, bays});
    mesh->keep_all = false;
    mesh->tolerance_m = tolerance_m;
}

static void letters(Mesh *mesh, Material material, Vec3 half, const char *name) {
    mesh->shift = vec3_add(mesh->shift, quat_rotate(mesh->turn, XYZ(0, -half.y, 0)));
    mesh->keep_all = half.z > 2 * mesh->tolerance_m; /* a stroke is thin, but the word can be read */
    lettering_add(mesh, material, name, 1.7 * half.z, 1.95 * half.x);
    mesh->keep_all = false;
}

static void plain(Mesh *mesh, Material material, const Obstacle *shape, bool on_ground) {
    const Vec3 half = shape->half_size;
    const bool upright = on_ground && quat_up(shape->attitude).z > 0.9999;
    if (shape->shape == OBSTACLE_BOX)
        solid_box(mesh, material, ORIGIN, vec3_scale(half, 2));
    else if (shape->shape == OBSTACLE_CONE)
        cone(mesh, material, shape, upright && shape->centre.z <= half.z);
    else if (upright && shape->centre.z <= 0)
        solid_dome(mesh, material, ORIGIN, half.x, half.x);
    else
        solid_capsule(mesh, material, ORIGIN, ORIGIN, half.x);
}

static bool is_buried(const Mesh *mesh, uint32_t vertex) { return mesh->vertices[vertex].position.z < 0.01f; }

/* Vertices that are no longer used come up to the ground, because a shadow's extent is taken from all. */
static void drop_what_is_buried(Mesh *mesh) {
    SCOPED bool *used = NEW(bool, mesh->vertex_count + 1);
    int kept = 0;
    for (int first = 0; first < mesh->index_count; first += 3) {
        const uint32_t *corners = mesh->indices + first;
        if (is_buried(mesh, corners[0]) && is_buried(mesh, corners[1]) && is_buried(mesh, corners[2]))
            continue;
        for (int i = 0; i < 3; i++) {
            used[corners[i]] = true;
            mesh->indices[kept++] = corners[i];
        }
    }
    mesh->index_count = kept;
    kept = 0;
    for (int i = 0; i < mesh->edge_count; i++) {
        const uint32_t from = mesh->edges[i].first_vertex;
        if (is_buried(mesh, from) && is_buried(mesh, from + 1)) continue;
        used[from] = used[from + 1] = true;
        mesh->edges[kept++] = mesh->edges[i];
    }
    mesh->edge_count = kept;
    for (int i = 0; i < mesh->vertex_count; i++)
        if (!used[i]) mesh->vertices[i].position.z = 0;
}

/* Its z = 0 never rises into view. */
static bool keeps_to_ground(const LandmarkPart *part) {
    const Movement *movement = &part->movement;
    const bool travels = movement->kind == MOVEMENT_SHUTTLE || movement->kind == MOVEMENT_FIRE;
    return part->rest.position.z <= 0 && (travels ? movement->by.z <= 0 : movement->by.y == 0);
}

void model_landmark(Mesh *mesh, const LandmarkPart *part) {
    const bool on_ground = keeps_to_ground(part);
    mesh->tolerance_m *= COARSER;
    for (const Solid *solid = part->solids; solid < part->solids + part->solid_count; solid++) {
        const Material material = material_of(&solid->finish);
        const Vec3 half = solid->shape.half_size;
        mesh->shift = solid->shape.centre;
        mesh->turn = solid->shape.attitude;
        switch (solid->kind) {
        case SOLID_PLAIN: plain(mesh, material, &solid->shape, on_ground); break;
        case SOLID_DISH: dish(mesh, material, half); break;
        case SOLID_TRUSS: truss(mesh, material, half); break;
        case SOLID_NAME: letters(mesh, material, half, part->pad_name); break;
        case SOLID_LAMP:
        case SOLID_GLOW:
        case SOLID_JET: break;
        }
    }
    for (int i = 0; i < mesh->vertex_count; i++)
        mesh->vertices[i].texture = glms_vec2_divs(mesh->vertices[i].texture, PATTERN_SCALE);
    if (on_ground) drop_what_is_buried(mesh);
}
