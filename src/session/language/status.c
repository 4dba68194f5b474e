#include "session/language/status.h"

#include <inttypes.h>

#include "base/json.h"
#include "flight/guidance/autopilot.h"
#include "flight/readout.h"
#include "sim/save/snapshot.h"

static void add_name(cJSON *status, const char *field, const char *name) {
    if (name)
        cJSON_AddStringToObject(status, field, name);
    else
        cJSON_AddNullToObject(status, field);
}

static void add_motion(cJSON *status, const Readout *readout) {
    const double *criteria = readout->criteria.values;
    json_add_rounded(status, "lat", readout->place.lat_deg, 9);
    json_add_rounded(status, "lon", readout->place.lon_deg, 9);
    json_add_rounded(status, "alt_m", readout->altitude_m, 4);
    json_add_rounded(status, "agl_m", criteria[CRITERION_ALTITUDE], 4);
    json_add_rounded(status, "v_north", readout->velocity.y, 5);
    json_add_rounded(status, "v_east", readout->velocity.x, 5);
    json_add_rounded(status, "v_up", readout->velocity.z, 5);
    json_add_rounded(status, "heading", fmod(round(degrees(readout->angles.heading_rad) * 1e4) / 1e4, 360),
                     4);
    json_add_rounded(status, "pitch", degrees(readout->angles.pitch_rad), 4);
    json_add_rounded(status, "roll", degrees(readout->angles.roll_rad), 4);
    json_add_rounded(status, "tilt_deg", degrees(criteria[CRITERION_TILT]), 4);
    json_add_rounded(status, "slope_deg", degrees(criteria[CRITERION_SLOPE]), 4);
    cJSON *failing = cJSON_AddArrayToObject(status, "failing");
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++)
        if (readout->failing & 1u << criterion)
            cJSON_AddItemToArray(failing, cJSON_CreateString(criterion_name(criterion)));
}

static void add_touchdown(cJSON *status, const Game *game) {
    const Touchdown *touchdown = &game->flight.touchdown;
    if (touchdown->outcome == OUTCOME_NONE) return;
    char verdict[SENTENCE_SIZE];
    landing_describe(touchdown, &game->physics.rules, verdict, sizeof verdict);
    json_add_rounded(status, "impact_t", touchdown->time_s, 4);
    json_add_rounded(status, "impact_descent", touchdown->criteria.values[CRITERION_DESCENT], 5);
    cJSON_AddStringToObject(status, "verdict", verdict);
    if (game->result.success) cJSON_AddNumberToObject(status, "score", game->result.score);
}

static void add_career(cJSON *status, const Game *game) {
    const Career *career = game->career;
    cJSON_AddStringToObject(status, "rank", career_rank(career)->name);
    json_add_rounded(status, "hauled_kg", career->hauled_kg, 3);
    json_add_rounded(status, "cargo_kg", career_cargo_kg(career), 3);
    json_add_rounded(status, "credits", career->credits, 0);
    json_add_rounded(status, "capacity_kg", career_rank(career)->capacity_kg, 3);
    cJSON *jobs = cJSON_AddArrayToObject(status, "jobs");
    for (int i = 0; career->pad != NONE && i < career->offer_count; i++) {
        const Lot *offer = &career->offers[i];
        const JobFacts facts = career_job_facts(game, offer);
        cJSON *job = cJSON_CreateObject();
        cJSON_AddStringToObject(job, "to", game->landscape.sites->pads[offer->destination].name);
        json_add_rounded(job, "kg", offer->kg, 3);
        json_add_rounded(job, "distance_m", facts.distance_m, 0);
        json_add_rounded(job, "pay", facts.pay, 0);
        cJSON_AddItemToArray(jobs, job);
    }
}

cJSON *status_json(const Game *game) {
    const Readout readout = readout_take(&game->physics, &game->flight);
    const int pad = game_pad(game);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, snapshot_hash(game));
    cJSON *status = cJSON_CreateObject();
    json_add_rounded(status, "t", flight_time_s(&game->flight), 2);
    cJSON_AddStringToObject(status, "state", game_state_name(game_state(game)));
    add_motion(status, &readout);
    json_add_rounded(status, "fuel_kg", game->flight.fuel_kg, 4);
    json_add_rounded(status, "mass_kg", readout.mass_kg, 4);
    add_name(status, "pad", pad == NONE ? NULL : game->landscape.sites->pads[pad].name);
    add_name(status, "target", game_target(game).name);
    cJSON_AddStringToObject(status, "autopilot", autopilot_activity(&game->flight));
    add_touchdown(status, game);
    if (game->career) add_career(status, game);
    cJSON_AddStringToObject(status, "hash", hash);
    return status;
}

void status_post(Game *game) {
    const Readout readout = readout_take(&game->physics, &game->flight);
    messages_post(&game->messages, MESSAGE_REPLY,
                  "%s at %.4f,%.4f, %.1f m up, %.1f m/s across, %+.1f m/s up, %.0f kg of fuel",
                  game_state_name(game_state(game)), readout.place.lat_deg, readout.place.lon_deg,
                  readout.criteria.values[CRITERION_ALTITUDE], readout.criteria.values[CRITERION_DRIFT],
                  readout.velocity.z, game->flight.fuel_kg);
}
