#include "sim/shared/update.h"

#include <string.h>

#include "base/document.h"
#include "sim/save/career_state.h"
#include "sim/shared/job_pool.h"

#define CLOCK_SLACK_S 3600.0

static bool has_offers(const Update *update, const Career *career) {
    int matched = 0;
    for (const Lot *offer = career->offers; offer < career->offers + career->offer_count; offer++) {
        if (job_pool_is_personal(offer)) continue;
        if (matched == update->offer_count || !job_pool_same_job(offer, &update->offers[matched++]))
            return false;
    }
    return matched == update->offer_count;
}

bool update_is_news(const Update *update, const Vehicle *vehicle) {
    return fabs(vehicle_clock_s(vehicle) - update->stocks.clock_s) > CLOCK_SLACK_S ||
           update->awarded > vehicle->shared.awarded || !has_offers(update, vehicle->career) ||
           stocks_differ(&update->stocks, vehicle);
}

static void describe(Archive archive, Update *update, const World *world) {
    stocks_describe(archive, &update->stocks, world);
    archive_number(archive, "awarded", &update->awarded, 0, 1e12);
    archive_name(archive, "pad", &update->pad, NAME_TABLE(world->sites->pads, world->sites->pad_count));
    Archive list = archive_list(archive, "offers", &update->offer_count, OFFER_MAX);
    for (int i = 0; i < update->offer_count; i++)
        career_describe_offer(archive_item(&list), &update->offers[i], world);
}

char *update_text(Update *update, const World *world) {
    SCOPED_JSON cJSON *object = cJSON_CreateObject();
    describe((Archive){&(ArchivePass){ARCHIVE_SAVE}, object}, update, world);
    return cJSON_PrintUnformatted(object);
}

/* Personal offers keep their places on the board, as far as they can. */
static void replace_offers(Career *career, const Update *update) {
    int kept = 0, used = 0;
    for (int i = 0; i < career->offer_count; i++)
        if (job_pool_is_personal(&career->offers[i]))
            career->offers[kept++] = career->offers[i];
        else if (used < update->offer_count)
            career->offers[kept++] = update->offers[used++];
    while (used < update->offer_count && kept < OFFER_MAX) career->offers[kept++] = update->offers[used++];
    career->offer_count = kept;
}

bool update_apply(Vehicle *vehicle, const char *text, size_t length, Error *error) {
    Career *career = vehicle->career;
    SCOPED_JSON cJSON *object = cJSON_ParseWithLength(text, length);
    if (!career || !cJSON_IsObject(object)) return error_set(error, "not an update of a career");
    ArchivePass pass = {ARCHIVE_LOAD};
    Update update = {.pad = NONE};
    describe((Archive){&pass, object}, &update, vehicle->world);
    if (!archive_check(&pass, error)) return false;

    vehicle->shared.clock_offset_s = update.stocks.clock_s - vehicle_time_s(vehicle);
    career->market_s = update.stocks.clock_s;
    memcpy(career->glut, update.stocks.glut, sizeof career->glut);
    if (update.pad != NONE && update.pad == career->pad) replace_offers(career, &update);
    const double award = update.awarded - vehicle->shared.awarded;
    if (award <= 0) return true;
    career->credits += award;
    vehicle->shared.awarded = update.awarded;
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "Your share of a large contract: %.0f credits.", award);
    return true;
}

/* A free name could be a file's, so each action that takes one is listed. */
bool update_allows(ActionId action) {
    const ActionGroup group = ACTIONS[action].group;
    return (group == GROUP_BOOSTERS || group == GROUP_FLYING || group == GROUP_CAREER) &&
           (ACTIONS[action].takes != TAKES_NAME || action == ACTION_FOUND || action == ACTION_BUILD) &&
           action != ACTION_PLACE && action != ACTION_HALT && action != ACTION_GRAVITY;
}

bool update_precedes(ActionId action) {
    return action == ACTION_ACCEPT || action == ACTION_BUY || action == ACTION_SELL || action == ACTION_SLEEP;
}
