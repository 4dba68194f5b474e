/* Reads a [model] into solids. */
#include <stdio.h>

#include "math/exact.h"
#include "sim/landmarks/reader.h"

static const double THINNEST_M = 0.01;

typedef struct {
    LandmarkReader *reader;
    int latest; /* the first of the solids that `copies` repeats */
} ModelReader;

typedef struct {
    LineForm form;
    Obstacle (*shape)(const Figures *figures);
    SolidKind kind;
} SolidForm;

typedef struct {
    ModelReader *model;
    const SolidForm *row;
} SolidTarget;

/* Its z runs from the line's first point to its second, and its x is level. */
static Obstacle between(const Figures *figures, ObstacleShape shape, double x_m, double y_m) {
    const Vec3 from = figures_point(figures, 0), to = figures_point(figures, 3), way = vec3_sub(to, from);
    const Vec3 turn = {0, 0, -exact_atan2(way.x, way.y)},
               lean = {-exact_atan2(sqrt(way.x * way.x + way.y * way.y), way.z), 0, 0};
    return (Obstacle){shape,
                      vec3_lerp(from, to, 0.5),
                      quat_multiply(quat_from_rotation(turn), quat_from_rotation(lean)),
                      {x_m, y_m, vec3_length(way) / 2}};
}

static Obstacle box(const Figures *figures) {
    const Vec3 half = vec3_scale(figures_point(figures, 3), 0.5);
    const Quat pitch = quat_from_rotation((Vec3){radians(figures->n[7]), 0, 0});
    return (Obstacle){OBSTACLE_BOX, vec3_add(figures_point(figures, 0), (Vec3){0, 0, half.z}),
                      quat_multiply(figures_turn(figures, 6), pitch), half};
}

static Obstacle beam(const Figures *figures) {
    return between(figures, OBSTACLE_BOX, figures->n[6] / 2, figures->n[7] / 2);
}

static Obstacle ball(const Figures *figures) {
    const double radius_m = figures->n[3];
    return (Obstacle){
        OBSTACLE_SPHERE, figures_point(figures, 0), QUAT_IDENTITY, {radius_m, radius_m, radius_m}};
}

static Obstacle cone(const Figures *figures) {
    Obstacle shape = between(figures, OBSTACLE_CONE, figures->n[6], figures->n[figures->count > 7 ? 7 : 6]);
    shape.wall_m = figures->n[8];
    return shape;
}

static Obstacle drum(const Figures *figures) {
    const double *n = figures->n;
    return (Obstacle){OBSTACLE_CONE,
                      {n[0], n[1], n[2] + n[3] / 2},
                      QUAT_IDENTITY,
                      {n[4], n[figures->count > 5 ? 5 : 4], n[3] / 2},
                      .wall_m = n[6]};
}

static Obstacle dish(const Figures *figures) { return between(figures, OBSTACLE_CONE, 0, figures->n[6]); }

#define ENDS "material, x, y, z, x, y, z, "
static const SolidForm SOLIDS[] = {
    {{"box", "material, x, y, z, width, length, height [, turn, pitch]", true, 6, 8}, box},
    {{"beam", ENDS "width, height", true, 8, 8}, beam},
    {{"ball", "material, x, y, z, radius", true, 4, 4}, ball},
    {{"drum", "material, x, y, z, height, radius [, radius at the top, wall]", true, 5, 7}, drum},
    {{"cone", ENDS "radius [, radius at the end, wall]", true, 7, 9}, cone},
    {{"dish", ENDS "radius", true, 7, 7}, dish, SOLID_DISH},
    {{"truss", ENDS "radius [, radius at the end]", true, 7, 8}, cone, SOLID_TRUSS},
    {{"name", "material, x, y, z, width, length, height [, turn, pitch]", true, 6, 8}, box, SOLID_NAME},
    {{"lamp", "material, x, y, z, radius [, seconds between flashes]", true, 4, 5}, ball, SOLID_LAMP},
    {{"glow", "material, x, y, z, radius", true, 4, 4}, ball, SOLID_GLOW},
    {{"jet", ENDS "radius [, radius at the end]", true, 7, 8}, cone, SOLID_JET},
};

static bool has_bulk(const Obstacle *shape) {
    const Vec3 half = shape->half_size;
    const double least_m = fmin(half.x, half.y), most_m = fmax(half.x, half.y);
    return half.z >= THINNEST_M && least_m >= 0 && shape->wall_m >= 0 &&
           (shape->shape == OBSTACLE_CONE ? most_m : least_m) >= THINNEST_M;
}

static bool add(Landmarks *landmarks, Solid solid, Error *error) {
    if (!has_bulk(&solid.shape)) return error_set(error, "its sizes must be 2 cm or more");
    if (solid.shape.wall_m > fmin(solid.shape.half_size.x, solid.shape.half_size.y))
        return error_set(error, "its wall is thicker than its radius");
    if (landmarks->solid_count == SOLID_MAX) return error_set(error, "more than %d solids in all", SOLID_MAX);
    landmarks->solids[landmarks->solid_count++] = solid;
    return true;
}

static bool parse_solid(const char *value, void *context, Error *error) {
    const SolidTarget *target = context;
    const LandmarkReader *reader = target->model->reader;
    const SolidForm *row = target->row;
    Figures figures;
    if (!reader_figures(&row->form, value, &figures, error)) return false;
    const Finish *finish = reader_finish(reader, figures.name, error);
    target->model->latest = reader->landmarks->solid_count;
    const double flash_s = row->kind == SOLID_LAMP ? fabs(figures.n[4]) : 0;
    return finish &&
           add(reader->landmarks, (Solid){row->kind, row->shape(&figures), *finish, flash_s}, error);
}

static bool add_again(Landmarks *landmarks, Blueprint run, Stance stance, double scale, Error *error) {
    for (int i = run.first; i < run.first + run.count; i++) {
        Solid solid = landmarks->solids[i];
        solid.shape.centre = vec3_scale(solid.shape.centre, scale);
        solid.shape.half_size = vec3_scale(solid.shape.half_size, scale);
        solid.shape.wall_m *= scale;
        solid.shape = stance_shape(stance, solid.shape);
        if (!add(landmarks, solid, error)) return false;
    }
    return true;
}

static bool parse_with(const char *value, void *context, Error *error) {
    static const LineForm form = {"with", "model, x, y, z [, turn, scale]", true, 3, 5};
    ModelReader *model = context;
    Landmarks *landmarks = model->reader->landmarks;
    Figures figures;
    if (!reader_figures(&form, value, &figures, error)) return false;
    const Blueprint *other = reader_blueprint(model->reader, figures.name, error);
    model->latest = landmarks->solid_count;
    return other &&
           add_again(landmarks, *other, (Stance){figures_point(&figures, 0), figures_turn(&figures, 3)},
                     figures.count > 4 ? figures.n[4] : 1, error);
}

static bool parse_copies(const char *value, void *context, Error *error) {
    static const LineForm form = {"copies", "how many in all, x, y, z [, turn]", false, 4, 5};
    const ModelReader *model = context;
    Landmarks *landmarks = model->reader->landmarks;
    Figures figures;
    if (!reader_figures(&form, value, &figures, error)) return false;
    if (figures.n[0] < 1 || figures.n[0] != floor(figures.n[0]))
        return error_set(error, "expected %s", form.usage);
    Blueprint run = {.first = model->latest, .count = landmarks->solid_count - model->latest};
    if (!run.count) return error_set(error, "there is nothing above it to copy");
    const Stance step = {figures_point(&figures, 1), figures_turn(&figures, 4)};
    for (int copy = 1; copy < (int)figures.n[0]; copy++, run.first += run.count)
        if (!add_again(landmarks, run, step, 1, error)) return false;
    return true;
}

bool reader_read_model(const IniSection *section, void *context, Error *error) {
    enum { KINDS = COUNT_OF(SOLIDS) };
    LandmarkReader *reader = context;
    if (reader->blueprint_count == BLUEPRINT_MAX)
        return ini_refuse(section, NULL, error, "more than %d models", BLUEPRINT_MAX);
    const int first = reader->landmarks->solid_count;
    ModelReader model = {reader, first};
    SolidTarget targets[KINDS];
    Field fields[KINDS + 3] = {{"with", .repeats = true, .parse = parse_with, .target = &model},
                               {"copies", .repeats = true, .parse = parse_copies, .target = &model}};
    for (int i = 0; i < KINDS; i++) {
        targets[i] = (SolidTarget){&model, &SOLIDS[i]};
        fields[i + 2] =
            (Field){SOLIDS[i].form.key, .repeats = true, .parse = parse_solid, .target = &targets[i]};
    }
    if (!ini_fill(section, fields, error)) return false;
    Blueprint *blueprint = &reader->blueprints[reader->blueprint_count++];
    *blueprint = (Blueprint){.first = first, .count = reader->landmarks->solid_count - first};
    snprintf(blueprint->name, sizeof blueprint->name, "%s", section->label);
    return true;
}
