#include "view/hall/contents.h"

#include "math/scalar.h"
#include "view/hall/layout.h"

/* These lie below the ids of all other props. */
enum { ID_HALL = 1, ID_DECK, ID_HATCH, ID_PARKED = ID_HATCH + 2, MOST_PROPS = ID_PARKED + HALL_BAYS };

/* The deck turns on its way down, and shows the craft's face, or else its stern. */
static const double TURN_RAD = 142 * PI / 180, ASTERN_RAD = 32 * PI / 180;
static const double FADING_M =
    0.8; /* the pad's paint gives way to the deck's over this much of the descent */
static const Vec3 TO_LAMPS = {-0.42, -0.34, 0.84};

static Quat turned(Quat attitude, double left_rad) {
    return quat_multiply(attitude, quat_from_rotation((Vec3){0, 0, left_rad}));
}

static Prop fixture(int id, ShapeKind kind, const HallFrame *frame, double radius_m) {
    return (Prop){id,       {kind},          frame->origin, frame->attitude, frame->origin,
                  radius_m, .in_lift = true, .shelter = 1,  .prelit = true};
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
    const Showcase *showcase = &state->showcase;
    if (showcase->shown && showcase->craft != state->vehicle->career->fleet.flown) {
        *own = standing(own->id, state_shown_craft(state), showcase->livery, deck, attitude);
        return;
    }
    own->attitude = attitude;
    own->in_lift = true;
    own->shelter = smoothstep(0.5, 8, state->lift_depth_m);
    own->floor_m = state->clearance_m;
}

/* Each takes the first free bay that it fits, starting with the last in the list, which is the largest. */
static void park_others(Props *props, const SceneState *state, const HallFrame *frame) {
    const Career *career = state->vehicle->career;
    const int shown = state->showcase.shown ? state->showcase.craft : career->fleet.flown;
    bool taken[HALL_BAYS] = {0};
    for (int index = career->economy->craft_count - 1; index >= 0; index--) {
        if (index == shown || !fleet_has(career, index)) continue;
        const Craft *craft = &career->economy->craft[index].craft;
        int bay = 0;
        while (bay < HALL_BAYS &&
               (taken[bay] || fmax(craft->foot.x, craft->foot.y) > HALL_BAY_LIST[bay].half_m))
            bay++;
        if (bay == HALL_BAYS) continue;
        taken[bay] = true;
        props->items[props->count++] =
            standing(ID_PARKED + bay, craft, fleet_livery(career, index),
                     hall_to_body(frame, HALL_BAY_LIST[bay].middle),
                     turned(frame->attitude, radians(HALL_BAY_LIST[bay].turn_deg)));
    }
}

/* Its leaves close once the camera is through. */
static void add_hatch(Props *props, const HallFrame *frame, double descent) {
    const double open_m = HALL_LIFT_RADIUS_M * smoothstep(1, 0.76, descent);
    for (int side = 0; side < 2 && open_m < HALL_LIFT_RADIUS_M; side++) {
        Prop leaf = fixture(ID_HATCH + side, SHAPE_HATCH, frame, 2 * LIFT_DEPTH_M);
        leaf.position = hall_to_body(frame, (Vec3){side ? -open_m : open_m, 0, 0});
        leaf.attitude = turned(frame->attitude, PI * side);
        props->items[props->count++] = leaf;
    }
}

static void add_room(Props *props, const SceneState *state, const HallFrame *frame) {
    Prop room = fixture(ID_HALL, SHAPE_HALL, frame, 2 * HALL_BACK_M);
    room.shape.text = state->sites->pads[state->vehicle->career->last_pad].name;
    props->items[props->count++] = room;
}

void hall_gather(Props *props, const SceneState *state, bool indoors) {
    if (state->lift_depth_m == 0 || !props->own) return;
    props->count = indoors ? 1 : min_int(props->count, PROP_MAX - MOST_PROPS);
    const int first = props->count;
    const HallFrame frame = hall_frame(state);
    const double descent = hall_descent(state),
                 turn_rad = lerp(TURN_RAD, ASTERN_RAD, state->astern) * smoothstep(0.1, 1, descent);
    Prop deck = fixture(ID_DECK, SHAPE_DECK, &frame, HALL_LIFT_RADIUS_M);
    deck.position = deck.centre = raised(frame.origin, LIFT_DEPTH_M - state->lift_depth_m);
    deck.attitude = turned(frame.attitude, turn_rad);
    deck.faded = smoothstep(FADING_M, 0, state->lift_depth_m);

    load_lift(props->own, state, deck.position, turned(state->pose.attitude, turn_rad));
    park_others(props, state, &frame);
    props->own->lamps = quat_rotate(frame.attitude, vec3_unit(TO_LAMPS));
    for (int i = first; i < props->count; i++) props->items[i].lamps = props->own->lamps;

    props->items[props->count++] = deck;
    add_hatch(props, &frame, descent);
    add_room(props, state, &frame);
    if (!indoors) props->cover = fixture(ID_HALL, SHAPE_COVER, &frame, 0);
}
