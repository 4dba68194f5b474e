/* Reads a [landmark], which stands models beside a pad, and sees that they keep out of its lane. */
#include <stdio.h>
#include <strings.h>

#include "base/number.h"
#include "sim/landmarks/reader.h"

static const double LANE_RADII = 2; /* of the pad, to each side */
static const double FARTHEST_M = 400, LEVELLED_MARGIN_M = 4, QUICKEST_S = 1;
enum { STANCES_CHECKED = 24, MOST_DELIVERIES = 1000 };

typedef struct {
    const LandmarkReader *file;
    Landmark *landmark;
    Pad *pad;
    LandmarkPart *latest; /* that a movement applies to, or NULL */
    int deliveries;       /* of the stage being read */
    Vec3 origin;          /* of its parts: a module's foundation */
} LandmarkSection;

typedef struct {
    LineForm form;
    bool (*read)(LandmarkSection *section, const Figures *figures, Error *error);
} LandmarkLine;

typedef struct {
    LandmarkSection *section;
    const LandmarkLine *line;
} LineTarget;

static bool level_out_to(Pad *pad, double reach_m, Error *error) {
    if (reach_m > FARTHEST_M) return error_set(error, "it reaches more than %g m from the pad", FARTHEST_M);
    pad->levelled_m = fmax(pad->levelled_m, ceil(reach_m + LEVELLED_MARGIN_M));
    return true;
}

static double level_range_m(Vec3 point) { return vec3_length((Vec3){point.x, point.y, 0}); }

static bool make_room_for(Pad *pad, Obstacle shape, Error *error) {
    const double lane_m = LANE_RADII * pad->radius_m;
    const Vec3 to_lane = {shape.centre.x > 0 ? -1 : 1, 0, 0},
               outward = vec3_unit((Vec3){shape.centre.x, shape.centre.y, 0});
    if (fabs(shape.centre.x) - obstacle_reach_m(&shape, to_lane) < lane_m)
        return error_set(error, "it comes into the lane: keep it %g m to one side", lane_m);
    if (shape.shape != OBSTACLE_BOX)
        return level_out_to(pad, level_range_m(shape.centre) + obstacle_reach_m(&shape, outward), error);
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 half = shape.half_size,
                   own = {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                          corner & 4 ? half.z : -half.z};
        if (!level_out_to(pad, level_range_m(stance_point((Stance){shape.centre, shape.attitude}, own)),
                          error))
            return false;
    }
    return true;
}

static bool make_room(Pad *pad, const LandmarkPart *part, Error *error) {
    const MovementKind kind = part->movement.kind;
    const int stances = kind == MOVEMENT_NONE || kind == MOVEMENT_FIRE ? 1 : STANCES_CHECKED;
    for (int i = 0; i < stances; i++) {
        const Stance stance = landmark_part_at(part, part->movement.period_s * i / stances);
        for (const Solid *solid = part->solids; solid < part->solids + part->solid_count; solid++)
            if (solid_is_matter(solid) && !make_room_for(pad, stance_shape(stance, solid->shape), error))
                return false;
    }
    return true;
}

/* How far a part's matter reaches along one of its own directions. */
static double extent_m(const LandmarkPart *part, Vec3 way) {
    double most_m = -INFINITY;
    for (const Solid *solid = part->solids; solid < part->solids + part->solid_count; solid++)
        if (solid_is_matter(solid))
            most_m = fmax(most_m, vec3_dot(solid->shape.centre, way) + obstacle_reach_m(&solid->shape, way));
    return most_m;
}

static void bound(LandmarkPart *part) {
    const Vec3 high = {extent_m(part, (Vec3){1, 0, 0}), extent_m(part, (Vec3){0, 1, 0}),
                       extent_m(part, (Vec3){0, 0, 1})},
               low = {-extent_m(part, (Vec3){-1, 0, 0}), -extent_m(part, (Vec3){0, -1, 0}),
                      fmax(-extent_m(part, (Vec3){0, 0, -1}), part->rest.position.z > 0 ? -INFINITY : 0)};
    if (high.x < low.x) return; /* it is all lights */
    part->middle = vec3_lerp(low, high, 0.5);
    part->radius_m = vec3_distance(low, high) / 2;
}

static bool add_part(LandmarkSection *section, const char *model, Stance rest, Movement movement,
                     Error *error) {
    Landmark *landmark = section->landmark;
    const Blueprint *blueprint = reader_blueprint(section->file, model, error);
    if (!blueprint) return false;
    if (landmark->part_count == LANDMARK_PARTS) return error_set(error, "more than %d parts", LANDMARK_PARTS);
    LandmarkPart *part = &landmark->parts[landmark->part_count++];
    *part = (LandmarkPart){section->file->landmarks->solids + blueprint->first,
                           blueprint->count,
                           section->pad->name,
                           .rest = rest,
                           movement,
                           section->deliveries};
    bound(part);
    section->latest = movement.kind == MOVEMENT_NONE ? part : NULL;
    int obstacles = 0;
    for (int i = 0; i < landmark->part_count; i++)
        obstacles += landmark_part_obstacle_count(&landmark->parts[i]);
    if (obstacles > LANDMARK_OBSTACLES)
        return error_set(error, "more than %d solids here", LANDMARK_OBSTACLES);
    return make_room(section->pad, part, error);
}

static bool read_part(LandmarkSection *section, const Figures *figures, Error *error) {
    const Vec3 position = vec3_add(section->origin, figures_point(figures, 0));
    return add_part(section, figures->name, (Stance){position, figures_turn(figures, 3)},
                    (Movement){MOVEMENT_NONE}, error);
}

static bool check_period(double period_s, Error *error) {
    return period_s >= QUICKEST_S || error_set(error, "it must take %g s or more", QUICKEST_S);
}

static bool move(LandmarkSection *section, MovementKind kind, Vec3 by, double period_s, Error *error) {
    LandmarkPart *part = section->latest;
    if (!part) return error_set(error, "it must follow a part that has no other movement");
    section->latest = NULL;
    part->movement = (Movement){kind, by, period_s};
    return check_period(period_s, error) && make_room(section->pad, part, error);
}

static bool read_spin(LandmarkSection *section, const Figures *figures, Error *error) {
    return move(section, MOVEMENT_SPIN, (Vec3){0, 0, -2 * PI}, figures->n[0], error);
}

static bool read_roll(LandmarkSection *section, const Figures *figures, Error *error) {
    return move(section, MOVEMENT_SPIN, (Vec3){0, 2 * PI, 0}, figures->n[0], error);
}

static bool read_swing(LandmarkSection *section, const Figures *figures, Error *error) {
    return move(section, MOVEMENT_SWING, (Vec3){0, 0, -radians(figures->n[1])}, figures->n[0], error);
}

static bool read_shuttle(LandmarkSection *section, const Figures *figures, Error *error) {
    return move(section, MOVEMENT_SHUTTLE, figures_point(figures, 1), figures->n[0], error);
}

static bool read_fire(LandmarkSection *section, const Figures *figures, Error *error) {
    return move(section, MOVEMENT_FIRE, figures_point(figures, 1), figures->n[0], error);
}

static bool read_track(LandmarkSection *section, const Figures *figures, Error *error) {
    Landmark *landmark = section->landmark;
    if (figures->count % 2) return error_set(error, "its last corner has an x and no y");
    if (landmark->track_count == LANDMARK_TRACKS)
        return error_set(error, "more than %d tracks", LANDMARK_TRACKS);
    RoverTrack *track = &landmark->tracks[landmark->track_count++];
    for (int i = 0; i < figures->count; i += 2)
        track->corners[track->count++] = (Vec3){figures->n[i], figures->n[i + 1], 0};
    for (int i = 0; i < STANCES_CHECKED; i++)
        if (!level_out_to(section->pad,
                          level_range_m(landmark_track_at(track, (double)i / STANCES_CHECKED).position),
                          error))
            return false;
    return true;
}

static bool read_drive(LandmarkSection *section, const Figures *figures, Error *error) {
    const Landmark *landmark = section->landmark;
    if (!landmark->track_count) return error_set(error, "it must follow a track");
    const Movement movement = {MOVEMENT_DRIVE, .period_s = figures->n[0], figures->n[1],
                               &landmark->tracks[landmark->track_count - 1]};
    return check_period(movement.period_s, error) &&
           add_part(section, figures->name, (Stance){.attitude = QUAT_IDENTITY}, movement, error);
}

static bool read_plot(LandmarkSection *section, const Figures *figures, Error *error) {
    Landmark *landmark = section->landmark;
    const double *n = figures->n;
    GroundPlot plot = {{n[0], n[1], 0}, {n[2], n[3], 0}, n[4]};
    if (!colour_parse(figures->name, &plot.colour, error)) return false;
    if (plot.width_m <= 0 || vec3_distance(plot.from, plot.to) <= 0)
        return error_set(error, "it has no area");
    if (landmark->plot_count == LANDMARK_PLOTS) return error_set(error, "more than %d plots", LANDMARK_PLOTS);
    landmark->plots[landmark->plot_count++] = plot;
    return level_out_to(section->pad, fmax(vec3_length(plot.from), vec3_length(plot.to)), error);
}

static const LandmarkLine LINES[] = {
    {{"part", "model, x, y [, z, turn]", true, 2, 4}, read_part},
    {{"spin", "seconds", false, 1, 1}, read_spin},
    {{"roll", "seconds", false, 1, 1}, read_roll},
    {{"swing", "seconds, degrees", false, 2, 2}, read_swing},
    {{"shuttle", "seconds, x, y, z", false, 4, 4}, read_shuttle},
    {{"fire", "seconds, x, y, z", false, 4, 4}, read_fire},
    {{"track", "x, y for each of 3 to 12 corners", false, 6, FIGURES_MAX}, read_track},
    {{"drive", "model, seconds [, share of a lap ahead]", true, 1, 2}, read_drive},
    {{"plot", "RRGGBB, x, y, x, y, width", true, 5, 5}, read_plot},
};

static bool parse_line(const char *value, void *context, Error *error) {
    const LineTarget *target = context;
    Figures figures;
    return reader_figures(&target->line->form, value, &figures, error) &&
           target->line->read(target->section, &figures, error);
}

static bool parse_stage(const char *value, void *context, Error *error) {
    LandmarkSection *section = context;
    Landmark *landmark = section->landmark;
    GrowthStage stage;
    char figure[32];
    double deliveries;
    if (sscanf(value, "%31[^,], %195[^\n]", figure, stage.remark) != 2 ||
        !number_parse(figure, &deliveries) || deliveries < 1 || deliveries > MOST_DELIVERIES ||
        deliveries != floor(deliveries))
        return error_set(error, "expected deliveries (1 to %d), what the controller says", MOST_DELIVERIES);
    if (landmark->stage_count == LANDMARK_STAGES)
        return error_set(error, "more than %d stages", LANDMARK_STAGES);
    section->deliveries = stage.deliveries = (int)deliveries;
    landmark->stages[landmark->stage_count++] = stage;
    return true;
}

/* A scenario's own pad may share its name. */
static int find_base_pad(const Sites *sites, const char *name, Error *error) {
    for (int i = 0; i < sites->pad_count; i++)
        if (sites->pads[i].base != NONE && sites->pads[i].kind == PAD_PAVED &&
            !strcasecmp(sites->pads[i].name, name))
            return i;
    if (sites_find_pad(sites, name, error) != NONE) error_set(error, "'%s' is no paved pad of a base", name);
    return NONE;
}

/* A second section for a pad adds to the first. */
static Landmark *landmark_of(Landmarks *landmarks, const Sites *sites, int index) {
    for (int i = 0; i < landmarks->count; i++)
        if (landmarks->items[i].pad == index) return &landmarks->items[i];
    if (landmarks->count == LANDMARK_MAX) return NULL;
    const Pad *pad = &sites->pads[index];
    Landmark *landmark = &landmarks->items[landmarks->count++];
    landmark->pad = index;
    landmark->lane = geo_attitude(pad->direction, (Angles){.heading_rad = pad->heading_rad});
    return landmark;
}

static bool read_onto(const IniSection *text, const LandmarkReader *reader, int pad, Vec3 origin,
                      Error *error) {
    enum { KINDS = COUNT_OF(LINES) };
    LandmarkSection section = {reader, landmark_of(reader->landmarks, reader->sites, pad),
                               &reader->sites->pads[pad], .origin = origin};
    if (!section.landmark) return ini_refuse(text, NULL, error, "more than %d landmarks", LANDMARK_MAX);
    LineTarget targets[KINDS];
    Field fields[KINDS + 2] = {{"stage", .repeats = true, .parse = parse_stage, .target = &section}};
    for (int i = 0; i < KINDS; i++) {
        targets[i] = (LineTarget){&section, &LINES[i]};
        fields[i + 1] =
            (Field){LINES[i].form.key, .repeats = true, .parse = parse_line, .target = &targets[i]};
    }
    return ini_fill(text, fields, error);
}

static bool read_landmark(const IniSection *text, void *context, Error *error) {
    const LandmarkReader *reader = context;
    const int pad = find_base_pad(reader->sites, text->label, error);
    return pad == NONE ? ini_blame(text, NULL, error) : read_onto(text, reader, pad, (Vec3){0}, error);
}

/* For each founded base that has the module or, if none is named, for each. */
static bool read_founded(const IniSection *text, void *context, Error *error) {
    const LandmarkReader *reader = context;
    const int module = modules_find(reader->modules, text->label);
    if (module == NONE && *text->label)
        return ini_refuse(text, NULL, error, "founding.ini has no such module");
    const double *at_m = module == NONE ? (double[2]){0} : reader->modules->items[module].foundation_m;
    for (const Base *base = reader->sites->bases; base < reader->sites->bases + reader->sites->base_count;
         base++)
        if (base->founded && (module == NONE || base_has_module(base, module)) &&
            !read_onto(text, reader, base->pad, (Vec3){at_m[0], at_m[1], 0}, error))
            return false;
    return true;
}

bool landmarks_load(Landmarks *landmarks, Sites *sites, const Modules *modules, Additions *additions,
                    Error *error) {
    static const IniRule rules[] = {{"materials", .repeats = true, .read = reader_read_materials},
                                    {"model", .repeats = true, .read = reader_read_model},
                                    {"landmark", .repeats = true, .read = read_landmark},
                                    {"founded", .repeats = true, .read = read_founded},
                                    {0}};
    SCOPED LandmarkReader *reader = NEW(LandmarkReader, 1);
    reader->landmarks = landmarks;
    reader->sites = sites;
    reader->modules = modules;
    return additions_read(additions, "landmarks.ini", rules, reader, error);
}
