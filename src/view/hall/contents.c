#include "view/hall/contents.h"

#include "math/scalar.h"
#include "os/memory.h"
#include "view/hall/layout.h"

/* These lie below the ids of all other props. */
enum { ID_HALL = 1, ID_DECK, ID_HATCH, ID_PARKED = ID_HATCH + 2, MOST_PROPS = ID_PARKED + HALL_BAYS };

/* The deck turns on its way down, and shows the craft's face. */
static const double TURN_RAD = 142 * PI / 180;
static const double BAY_TURNS_RAD[HALL_BAYS] = {150 * PI / 180, -150 * PI / 180, 165 * PI / 180};
static const Vec3 TO_LAMPS = {-0.28, -0.36, 0.89};

static Quat turned(Quat attitude, double left_rad) {
    return quat_multiply(attitude, quat_from_rotation((Vec3){0, 0, left_rad}));
}

static void add_fixture(Props *props, int id, Shape shape, Vec3 position, Quat attitude, double radius_m) {
    props->items[props->count++] = (Prop){id,       shape,           position,     attitude,      position,
                                          radius_m, .in_lift = true, .shelter = 1, .prelit = true};
}

static Prop standing(int id, const Craft *craft, Livery livery, Vec3 floor, Quat attitude) {
    const Vec3 centre = raised(floor, -craft->foot.z);
    return (Prop){id,
                  {SHAPE_CRAFT, .craft = craft, livery},
                  centre,
                  attitude,
                  centre,
                  1.1 * craft_radius_m(craft),
                  .in_lift = true,
                  .shelter = 1,
                  .floor_m = -craft->foot.z};
}

static void load_lift(Prop *own, const SceneState *state, Vec3 deck, Quat attitude) {
    const Exhibit *exhibit = &state->exhibit;
    if (exhibit->chosen && exhibit->craft != state->vehicle->career->fleet.flown) {
        *own = standing(own->id, state_shown_craft(state), exhibit->livery, deck, attitude);
        return;
    }
    if (exhibit->chosen) own->shape.livery = exhibit->livery;
    own->attitude = attitude;
    own->in_lift = true;
    own->shelter = smoothstep(0.5, 8, state->lift_depth_m);
    own->floor_m = state->clearance_m;
}

/* The last in the list, which are the largest, take the bays that are most in view. */
static void park_others(Props *props, const SceneState *state, const HallFrame *frame) {
    const Career *career = state->vehicle->career;
    const int shown = state->exhibit.chosen ? state->exhibit.craft : career->fleet.flown;
    for (int craft = career->economy->craft_count - 1, bay = 0; craft >= 0 && bay < HALL_BAYS; craft--) {
        if (craft == shown || !fleet_has(career, craft)) continue;
        props->items[props->count++] =
            standing(ID_PARKED + bay, &career->economy->craft[craft].craft, fleet_livery(career, craft),
                     hall_to_body(frame, HALL_BAY_PLACES[bay]), turned(frame->attitude, BAY_TURNS_RAD[bay]));
        bay++;
    }
}

/* Its leaves close once the camera is through. */
static void add_hatch(Props *props, const HallFrame *frame, double descent) {
    const double open_m = HALL_LIFT_RADIUS_M * smoothstep(1, 0.76, descent);
    for (int leaf = 0; leaf < 2 && open_m < HALL_LIFT_RADIUS_M; leaf++)
        add_fixture(props, ID_HATCH + leaf, (Shape){SHAPE_HATCH},
                    hall_to_body(frame, (Vec3){leaf ? -open_m : open_m, 0, 0}),
                    turned(frame->attitude, PI * leaf), 2 * LIFT_DEPTH_M);
}

void hall_gather(Props *props, const SceneState *state, bool indoors) {
    if (state->lift_depth_m == 0 || !props->own) return;
    props->count = indoors ? 1 : min_int(props->count, PROP_MAX - MOST_PROPS);
    const int first = props->count;
    const HallFrame frame = hall_frame(state);
    const double descent = hall_descent(state), turn_rad = TURN_RAD * smoothstep(0.1, 1, descent);
    const Vec3 deck = raised(frame.origin, LIFT_DEPTH_M - state->lift_depth_m);
    const Pad *pad = &state->sites->pads[state->vehicle->career->last_pad];
    const char *name = pad->base == NONE ? pad->name : state->sites->bases[pad->base].name;

    load_lift(props->own, state, deck, turned(state->pose.attitude, turn_rad));
    park_others(props, state, &frame);
    props->own->lamps = quat_rotate(frame.attitude, vec3_unit(TO_LAMPS));
    for (int i = first; i < props->count; i++) props->items[i].lamps = props->own->lamps;

    add_fixture(props, ID_DECK, (Shape){SHAPE_DECK}, deck, turned(frame.attitude, turn_rad),
                HALL_LIFT_RADIUS_M);
    add_hatch(props, &frame, descent);
    add_fixture(props, ID_HALL, (Shape){SHAPE_HALL, .text = name}, frame.origin, frame.attitude,
                2 * HALL_BACK_M);
    if (!indoors) props->cover = (Prop){ID_HALL, {SHAPE_COVER}, frame.origin, frame.attitude};
}
