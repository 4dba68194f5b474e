#include "server/dealing.h"

#include <stdio.h>
#include <string.h>

#include "sim/career/depot.h"
#include "sim/perform.h"
#include "sim/sites/daylight.h"

void dealing_begin(Seat *seat) {
    stocks_read(&seat->stocks, seat->vehicle);
    memcpy(seat->delivered_kg, seat->vehicle->career->work.delivered_kg, sizeof seat->delivered_kg);
    memcpy(seat->cues, seat->vehicle->cues, sizeof seat->cues);
}

/* Whatever changes the Moon is committed together with the pilot who did it. */
void dealing_follow(Seat *seat, SharedMoon *moon) {
    const Vehicle *vehicle = seat->vehicle;
    const double *delivered_kg = vehicle->career->work.delivered_kg;
    if (vehicle->career->pad == NONE) seat->dawn_s = 0;
    if (!memcmp(seat->cues, vehicle->cues, sizeof seat->cues)) return;
    seat->must_commit |= stocks_add_trade(&moon->stocks, &seat->stocks, vehicle) ||
                         seat->cues[CUE_DEBRIEF] != vehicle->cues[CUE_DEBRIEF];
    for (int base = 0; base < BASE_MAX; base++) {
        if (delivered_kg[base] <= seat->delivered_kg[base]) continue;
        moon_deliver(moon, seat->name, base, delivered_kg[base] - seat->delivered_kg[base]);
        seat->must_commit = true;
    }
    dealing_begin(seat);
}

static Digest tag_of(const Seat *seat, const SharedMoon *moon, const SignedUpdate *update) {
    SCOPED char *heading = memory_format("%s\n%lld\n", seat->name, (long long)update->number);
    SCOPED_QUEUE ByteQueue message = {0};
    queue_add(&message, heading, strlen(heading));
    queue_add(&message, update->text.data, update->text.size);
    return digest_keyed(&moon->secret, queue_front(&message).data, queue_size(&message));
}

static SignedUpdate sign(const Seat *seat, SharedMoon *moon, const char *text) {
    SignedUpdate update = {++moon->update_number, .text = {(const uint8_t *)text, strlen(text)}};
    update.tag = tag_of(seat, moon, &update);
    return update;
}

bool dealing_apply(Seat *seat, SharedMoon *moon, const SignedUpdate *update, Error *error) {
    const Digest tag = tag_of(seat, moon, update);
    if (update->number <= seat->applied || !digest_equal(&tag, &update->tag))
        return error_set(error, "an update is not the server's, or is out of its order");
    dealing_follow(seat, moon);
    if (!update_apply(seat->vehicle, (const char *)update->text.data, update->text.size, error)) return false;
    dealing_begin(seat);
    seat->applied = update->number;
    seat->update_unapplied = false;
    return true;
}

static void tell_contracts(Seat *seat, SharedMoon *moon) {
    const LargeContracts *contracts = &moon->contracts;
    if (seat->contracts_version == moon->contracts_version) return;
    seat->contracts_version = moon->contracts_version;
    seat->awarded = database_number(moon->database, "SELECT awarded FROM pilots WHERE folded = ?",
                                    SQL_VALUES(SQL_TEXT(plain_fold_name(seat->name).text)));
    for (int slot = 0; slot < contracts->open_count; slot++) {
        const LargeContract *contract = &contracts->open[slot];
        const LargeOrder *order = &contracts->orders[contract->order];
        Packet packet = {PACKET_CONTRACT,
                         .contract = {slot, .kg = order->kg, large_contract_delivered_kg(contract, NULL),
                                      order->pay, large_contract_delivered_kg(contract, seat->name),
                                      order->kg * contracts->most_share}};
        memcpy(packet.contract.name, order->name, sizeof order->name);
        memcpy(packet.contract.about, order->about, sizeof order->about);
        memcpy(packet.contract.base, seat->world->sites->bases[order->base].name, NAME_SIZE);
        packet_write(&seat->outbox, &packet);
    }
}

/* A client that has yet to apply one update gets no other until it asks, and then always a fresh one. */
void dealing_update(Seat *seat, SharedMoon *moon) {
    tell_contracts(seat, moon);
    if (seat->vehicle->career->pad == NONE || (seat->update_unapplied && !seat->checked)) return;
    Update update;
    moon_make_update(moon, seat->vehicle, seat->awarded, &update);
    if (!seat->update_unapplied && !update_is_news(&update, seat->vehicle)) return;
    SCOPED char *text = update_text(&update, seat->world);
    packet_write(&seat->outbox, &(Packet){PACKET_UPDATE, .update = sign(seat, moon, text)});
    seat->update_unapplied = true;
}

/* Brings the vehicle up to date, as the client will when it has the answer. `kept` holds its text. */
static void update_now(Seat *seat, SharedMoon *moon, Answer *answer, char **kept) {
    Update update;
    tell_contracts(seat, moon);
    moon_make_update(moon, seat->vehicle, seat->awarded, &update);
    *kept = update_text(&update, seat->world);
    answer->update = sign(seat, moon, *kept);
    if (!dealing_apply(seat, moon, &answer->update, &(Error){0})) answer->update.number = 0;
}

static bool take_job(Seat *seat, SharedMoon *moon, const Command *command, Error *error) {
    const Career *career = seat->vehicle->career;
    const int offer = (int)command->number - 1, pad = career->pad;
    JobPool *pool = &moon->pools[pad];
    if (!pool->begun) job_pool_restock(pool, seat->vehicle, &moon->random, moon_clock_s(moon));
    const bool shared = offer < career->offer_count && !job_pool_is_personal(&career->offers[offer]);
    const int index = shared ? job_pool_find(pool, &career->offers[offer]) : NONE;
    if (shared && index == NONE)
        return error_set(error, "that job has been taken, or withdrawn: look at the board again");
    if (!perform(seat->world, command, error)) return false;
    if (shared) job_pool_remove(pool, index);
    moon->pool_changed[pad] = true;
    return true;
}

static bool fall_asleep(Seat *seat, SharedMoon *moon, Error *error) {
    const Vehicle *vehicle = seat->vehicle;
    const Pad *pad = &seat->world->sites->pads[vehicle->career->pad];
    const double now_s = seat->world->epoch_s + moon_clock_s(moon),
                 night_s = daylight_next_sunlit_s(vehicle->ground, pad->position, now_s) - now_s;
    if (night_s == 0) return error_set(error, "the Sun is up already");
    if (isinf(night_s)) return error_set(error, "the Sun will not shine on %s within a year", pad->name);
    if (seat->dawn_s == 0)
        moon_announce(moon, "%s is asleep at %s. The night passes when every pilot sleeps.", seat->name,
                      pad->name);
    seat->dawn_s = moon_clock_s(moon) + night_s;
    return true;
}

/* A job is taken by its place on the board that the pilot saw, so no update comes before it. A trade is at
 * the prices of this moment. */
void dealing_answer(Seat *seat, SharedMoon *moon, const Command *command) {
    Answer answer = {seat->place.sequence};
    SCOPED char *text = NULL;
    Error error;
    bool ok = depot_check(seat->vehicle, &error);
    if (ok && command->action == ACTION_SLEEP) {
        ok = fall_asleep(seat, moon, &error);
    } else if (ok && command->action == ACTION_ACCEPT) {
        ok = answer.performed = take_job(seat, moon, command, &error);
        if (!ok) update_now(seat, moon, &answer, &text);
    } else if (ok) {
        update_now(seat, moon, &answer, &text);
        ok = answer.performed = perform(seat->world, command, &error);
    }
    answer.failed = !ok;
    if (!ok) snprintf(answer.remark, sizeof answer.remark, "%.*s", CHAT_SIZE - 1, error.message);
    plain_make(answer.remark);
    queue_clear(&seat->answer);
    packet_write(&seat->answer, &(Packet){PACKET_ANSWER, .answer = answer});
    queue_add(&seat->outbox, queue_front(&seat->answer).data, queue_size(&seat->answer));
    seat->update_unapplied = false; /* the client drops it */
    seat->must_commit = true;
}

void dealing_take_back(Seat *seat, SharedMoon *moon, ActionId action, int offers_before) {
    const Career *career = seat->vehicle->career;
    if (career->pad == NONE || (action != ACTION_UNLOAD && action != ACTION_ABANDON)) return;
    for (int i = offers_before; i < career->offer_count; i++) {
        job_pool_add(&moon->pools[career->pad], seat->vehicle, &career->offers[i], moon_clock_s(moon));
        moon->pool_changed[career->pad] = seat->must_commit = true;
    }
}
