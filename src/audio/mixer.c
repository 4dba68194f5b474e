#include "audio/mixer.h"

#include <string.h>

#include "flight/readout.h"
#include "math/scalar.h"

static const double ATTACK_S = 0.04, RELEASE_S = 0.1, JOLT_S = 0.2, INAUDIBLE = 0.004, LOW_FUEL_SHARE = 0.1,
                    URGENT_LIFT_NEED = 0.75;

static double thruster_power(const Thrust *thrust) {
    return fmin(1, fabs(thrust->fore) + fabs(thrust->side) + 0.5 * vec3_length(thrust->turn));
}

static void find_loops(const Vehicle *vehicle, Voice loops[CLIP_LOOPS]) {
    const Flight *flight = &vehicle->flight;
    const Physics *physics = &vehicle->physics;
    if (flight->status == FLIGHT_CRASHED) return;
    const double main = flight->thrust.main, thrusters = thruster_power(&flight->thrust);
    loops[CLIP_ENGINE] = (Voice){sqrt(main), 0.75 + 0.4 * main};
    loops[CLIP_THRUSTERS] = (Voice){thrusters > 0.03 ? sqrt(thrusters) : 0, 0.9 + 0.2 * thrusters};

    const double density = physics_air_density(physics, physics_altitude_m(physics, flight->position));
    const double airspeed_m_s =
        vec3_distance(flight->velocity, physics_wind(physics, flight->position, flight_time_s(flight)));
    const double rush = tanh(airspeed_m_s * sqrt(density) / 20);
    loops[CLIP_WIND] = (Voice){rush, 0.7 + 0.9 * rush};

    const LiftState lift = vehicle->career ? vehicle->career->lift : LIFT_UP;
    if (lift == LIFT_LOWERING || lift == LIFT_RAISING)
        loops[CLIP_LIFT] = (Voice){1, lift == LIFT_RAISING ? 1.1 : 0.92};

    if (flight->status != FLIGHT_FLYING) return;
    const double lift_need = flight->autopilot.task == AUTOPILOT_OFF ? readout_lift_need(physics, flight) : 0;
    if (lift_need > URGENT_LIFT_NEED)
        loops[CLIP_DESCENT_ALARM] = (Voice){1, lift_need > 1 ? 1.2 : 1};
    else if (flight->fuel_kg <
             LOW_FUEL_SHARE * (vehicle->career ? vehicle->start_fuel_kg : physics->craft.fuel_kg))
        loops[CLIP_FUEL_ALARM] = (Voice){1, 1};
}

static void start(Mixer *mixer, Clip clip, double gain) { mixer->voices[clip] = (Voice){gain, 1}; }

static void start_clips(Mixer *mixer, const Vehicle *vehicle) {
    static const Clip CUED[CUE_COUNT] = {
        [CUE_LANDED] = CLIP_LANDED,    [CUE_CRASHED] = CLIP_CRASH, [CUE_PARACHUTE_TORN] = CLIP_PARACHUTE,
        [CUE_PROMOTED] = CLIP_FANFARE, [CUE_CARGO] = CLIP_LATCH,   [CUE_GATE] = CLIP_LANDED};
    for (Cue cue = 0; cue < CUE_COUNT; cue++)
        if (CUED[cue] >= CLIP_LOOPS && vehicle->cues[cue] != mixer->cues[cue]) start(mixer, CUED[cue], 1);
    if (vehicle->cues[CUE_CONTACT] != mixer->cues[CUE_CONTACT])
        start(mixer, CLIP_CONTACT, clamp(0.15 + mixer->descent_m_s / 4, 0.15, 1));

    const Flight *flight = &vehicle->flight;
    if (flight->thrust.main > 0.1 && mixer->voices[CLIP_ENGINE].gain < 0.05)
        start(mixer, CLIP_IGNITION, sqrt(flight->thrust.main));
    if (thruster_power(&flight->thrust) > 0.2 && mixer->voices[CLIP_THRUSTERS].gain < 0.05)
        start(mixer, CLIP_VALVE, 1);
    if (flight->parachute == PARACHUTE_OPEN && mixer->parachute != PARACHUTE_OPEN)
        start(mixer, CLIP_PARACHUTE, 1);
    if (vehicle->career && vehicle->career->lift != mixer->lift) start(mixer, CLIP_LATCH, 0.7);
    for (int64_t number = mixer->messages; number < vehicle->messages.count; number++) {
        const Message *message = messages_get(&vehicle->messages, number);
        if (message && message->kind == MESSAGE_RADIO) start(mixer, CLIP_RADIO, 1);
        if (message && message->kind == MESSAGE_CALL) start(mixer, CLIP_CALL, 1);
    }
    if (vehicle->calls.contact && !mixer->contact_light) start(mixer, CLIP_CONTACT_LIGHT, 1);
}

static void remember(Mixer *mixer, const Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    mixer->tick = flight->tick;
    mixer->messages = vehicle->messages.count;
    memcpy(mixer->cues, vehicle->cues, sizeof mixer->cues);
    mixer->lift = vehicle->career ? vehicle->career->lift : LIFT_UP;
    mixer->parachute = flight->parachute;
    mixer->contact_light = vehicle->calls.contact;
    mixer->descent_m_s = -vec3_dot(flight->velocity, vec3_unit(flight->position));
}

/* The hands feel what the hull carries. */
static void shake(Mixer *mixer, double elapsed_s) {
    static const double JOLTS[CLIP_COUNT] = {[CLIP_IGNITION] = 0.3,
                                             [CLIP_CONTACT] = 1,
                                             [CLIP_CRASH] = 5,
                                             [CLIP_LATCH] = 0.4,
                                             [CLIP_PARACHUTE] = 1};
    const Voice *voices = mixer->voices;
    mixer->jolt *= exp(-elapsed_s / JOLT_S);
    for (Clip clip = CLIP_LOOPS; clip < CLIP_COUNT; clip++)
        mixer->jolt = fmax(mixer->jolt, JOLTS[clip] * voices[clip].gain);
    mixer->rumble =
        (Rumble){fmin(1, mixer->jolt + 0.25 * voices[CLIP_ENGINE].gain + 0.1 * voices[CLIP_LIFT].gain),
                 fmin(1, mixer->jolt / 2 + 0.2 * voices[CLIP_THRUSTERS].gain)};
}

void mixer_update(Mixer *mixer, const Vehicle *vehicle, double elapsed_s) {
    for (Clip clip = CLIP_LOOPS; clip < CLIP_COUNT; clip++) mixer->voices[clip].gain = 0;
    Voice loops[CLIP_LOOPS] = {0};
    if (vehicle) {
        const bool continues = mixer->listening && vehicle->flight.tick >= mixer->tick;
        if (continues && !vehicle->paused) start_clips(mixer, vehicle);
        if (!vehicle->paused) find_loops(vehicle, loops);
        remember(mixer, vehicle);
    }
    mixer->listening = vehicle;

    for (Clip clip = 0; clip < CLIP_LOOPS; clip++) {
        Voice *voice = &mixer->voices[clip];
        const Voice goal = loops[clip];
        const double kept = exp(-elapsed_s / (goal.gain > voice->gain ? ATTACK_S : RELEASE_S));
        if (goal.gain > 0) voice->pitch = voice->gain > 0 ? lerp(goal.pitch, voice->pitch, kept) : goal.pitch;
        voice->gain = lerp(goal.gain, voice->gain, kept);
        /* A paused program may stop calling, so it gets no tail to fade out. */
        if (voice->gain < INAUDIBLE || !vehicle || vehicle->paused) voice->gain = 0;
    }
    if (!vehicle || vehicle->paused) mixer->jolt = 0;
    shake(mixer, elapsed_s);
}
