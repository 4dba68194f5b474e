/* What tells one base from another, read from data/landmarks.ini. A landmark belongs to a pad. It is made of
 * parts, each a list of solids that stands still or moves as one, and of tracks and paint on the ground.
 *
 * Lengths are metres in the pad's frame: y runs along its lane, x to the right and z up. */
#pragma once

#include "base/colour.h"
#include "flight/obstacle.h"
#include "sim/founding/modules.h"

enum { LANDMARK_MAX = 64 + FOUNDED_MAX, LANDMARK_PARTS = 32, LANDMARK_TRACKS = 4, LANDMARK_PLOTS = 16 };
enum { LANDMARK_STAGES = 8, LANDMARK_OBSTACLES = 512, TRACK_POINTS = 12, SOLID_MAX = 6144 };

typedef enum {
    SOLID_PLAIN, /* drawn as its shape is */
    SOLID_DISH,  /* a paraboloid from the cone's point to its rim */
    SOLID_TRUSS, /* a lattice in the cone's surface */
    /* The rest stop nothing. */
    SOLID_NAME, /* the pad's, in letters that fill the box and face -y */
    SOLID_LAMP,
    SOLID_GLOW,
    SOLID_JET,
} SolidKind;

typedef struct {
    Colour colour;
    double glow, metal, crinkle, seams; /* 0..1 */
} Finish;

typedef struct {
    SolidKind kind;
    Obstacle shape; /* in its part's frame */
    Finish finish;
    double flash_s; /* a lamp's period; 0 is steady */
} Solid;

static inline bool solid_is_matter(const Solid *solid) { return solid->kind < SOLID_NAME; }

/* A loop that rounds the corners of a polygon. */
typedef struct {
    Vec3 corners[TRACK_POINTS];
    int count;
} RoverTrack;

typedef enum {
    MOVEMENT_NONE,
    MOVEMENT_SPIN,    /* `by` is the rotation in a period, about the part's own axes */
    MOVEMENT_SWING,   /* `by` is the rotation to each side */
    MOVEMENT_SHUTTLE, /* `by` is the way out */
    MOVEMENT_FIRE,    /* `by` is the barrel. It is too fast to be met, and stops nothing. */
    MOVEMENT_DRIVE,   /* once round the track in a period */
} MovementKind;

typedef struct {
    MovementKind kind;
    Vec3 by;
    double period_s, phase; /* the share of a period that has run at time 0 */
    const RoverTrack *track;
} Movement;

typedef struct {
    Vec3 position;
    Quat attitude;
} Stance;

typedef struct {
    const Solid *solids;
    int solid_count;
    const char *pad_name;
    Vec3 middle; /* of a ball around its matter, in its own frame */
    double radius_m;
    Stance rest;
    Movement movement;
    int deliveries; /* that it takes to be built */
} LandmarkPart;

/* A strip of ground that is stained. */
typedef struct {
    Vec3 from, to;
    double width_m;
    Colour colour; /* mid grey leaves the ground as it is */
} GroundPlot;

typedef struct {
    int deliveries;
    char remark[INI_LINE_LIMIT]; /* the controller's, when it has been built */
} GrowthStage;

typedef struct {
    int pad;
    Quat lane; /* from the pad's frame to the body's */
    LandmarkPart parts[LANDMARK_PARTS];
    RoverTrack tracks[LANDMARK_TRACKS];
    GroundPlot plots[LANDMARK_PLOTS];
    GrowthStage stages[LANDMARK_STAGES];
    int part_count, track_count, plot_count, stage_count;
} Landmark;

typedef struct {
    Landmark items[LANDMARK_MAX];
    Solid solids[SOLID_MAX];
    int count, solid_count;
} Landmarks;

/* Fills zeroed `landmarks`, which must then stay where it is, and widens the level ground of their pads to
 * hold them. A founded base gets the parts of its modules. */
bool landmarks_load(Landmarks *landmarks, Sites *sites, const Modules *modules, Additions *additions,
                    Error *error);

/* `turns` counts laps. The attitude faces along the track. */
Stance landmark_track_at(const RoverTrack *track, double turns);
/* In the pad's frame, at a time on the game's clock. */
Stance landmark_part_at(const LandmarkPart *part, double time_s);
/* The same, body-fixed. */
Stance landmark_part_placed(const Landmark *landmark, const Sites *sites, const LandmarkPart *part,
                            double time_s);

static inline Vec3 stance_point(Stance stance, Vec3 point) {
    return vec3_add(stance.position, quat_rotate(stance.attitude, point));
}
Obstacle stance_shape(Stance stance, Obstacle shape);

/* Writes what a craft can strike of a part in this stance, and returns the number. */
int landmark_part_obstacles(const LandmarkPart *part, Stance stance, Obstacle *obstacles);
int landmark_part_obstacle_count(const LandmarkPart *part);
