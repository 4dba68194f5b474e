/* How a flight ended: a scenario's result, or a career's debrief, with plots of the flight. */
#include <string.h>

#include "client/screens/offers.h"
#include "client/screens/pages.h"
#include "math/scalar.h"
#include "sim/story/story.h"
#include "view/hud/hud.h"

#define PLOTS_HEIGHT 132.0
#define METERS_HEIGHT 226.0

static void draw_plots(const Card *card, const Telemetry *telemetry) {
    if (telemetry->count < 2) return;
    double times[TELEMETRY_SAMPLES], heights[TELEMETRY_SAMPLES], speeds[TELEMETRY_SAMPLES],
        fuels[TELEMETRY_SAMPLES];
    for (int i = 0; i < telemetry->count; i++) {
        const TelemetrySample *sample = &telemetry->samples[i];
        times[i] = sample->time_s;
        heights[i] = sample->agl_m;
        speeds[i] = sample->speed_m_s;
        fuels[i] = sample->fuel_kg;
    }
    const Series series[] = {{"Altitude", figure_distance, CYAN, times, heights, telemetry->count},
                             {"Speed", figure_speed, GREEN, times, speeds, telemetry->count},
                             {"Fuel", figure_mass, AMBER, times, fuels, telemetry->count}};
    const int count = fuels[0] > 0 ? 3 : 2;
    const double pitch = (card->area.width + 20) / count;
    for (int i = 0; i < count; i++)
        card_plot(card,
                  (Rect){card->area.x + i * pitch, rect_bottom(card->area) - PLOTS_HEIGHT, pitch - 20,
                         PLOTS_HEIGHT},
                  &series[i]);
}

static void draw_account_line(Card *card, const char *text, double hauled_kg, double credits, Ink ink) {
    const TextStyle style = {FACE_BODY, 11, ink, ALIGN_RIGHT};
    const double y = card->y + 10, right = rect_right(card->area);
    const bool figures = hauled_kg != 0 || credits != 0;
    text_draw(card->canvas,
              text_within(text_aligned(style, ALIGN_LEFT), card->area.width - (figures ? 190 : 0)),
              card->area.x, y, text);
    if (hauled_kg != 0)
        text_draw(card->canvas, text_inked(style, hauled_kg > 0 ? CYAN : RED), right - 100, y,
                  FORMAT("%s%s", hauled_kg > 0 ? "+" : "", figure_mass(hauled_kg).text));
    if (credits != 0)
        text_draw(card->canvas, text_inked(style, credits > 0 ? GREEN : RED), right, y,
                  FORMAT("%s%s cr", credits > 0 ? "+" : "", figure_count(credits).text));
    card->y += 22;
}

static void draw_rank(Card *card, const Career *career) {
    const Rank *rank = career_rank(career), *next = career_next_rank(career);
    const double kg = career->hauled_kg, from_kg = career_kg_for(career, rank),
                 to_kg = next ? career_kg_for(career, next) : kg;
    const Phrase text = career->awaited_rank ? phrase("Pass the check ride for %s", next->title)
                        : next               ? phrase("%s to %s", figure_mass(to_kg - kg).text, next->title)
                                             : phrase("%s hauled", figure_mass(kg).text);
    card_meter(card, rank->title, text.text, next ? clamp((kg - from_kg) / (to_kg - from_kg), 0, 1) : 1,
               AMBER);
}

/* It is left out unless it fits above `limit_y`. */
static void draw_quote(Card *card, const char *speaker, const char *words, double limit_y) {
    const TextStyle style = {FACE_BODY, 11, ink_mix(AMBER, PAPER, 0.5), .width = card->area.width - 16};
    const Rect bar = {card->area.x, card->y + 8, 2, 20 + text_wrapped_height(card->canvas, style, words)};
    if (rect_bottom(bar) > limit_y) return;
    canvas_fill(card->canvas, bar, ink_fade(AMBER, 0.6));
    text_draw(card->canvas, STYLE_LABEL, bar.x + 14, bar.y + 7, speaker);
    text_wrap(card->canvas, style, bar.x + 14, bar.y + 29, words);
    card->y = rect_bottom(bar) + 10;
}

/* The monitor is out of sight here. */
static void draw_latest_radio(Card *card, const Messages *messages, double limit_y) {
    const Message *message = NULL;
    int64_t number = messages->count;
    do message = messages_get(messages, --number);
    while (message && message->kind != MESSAGE_RADIO);
    if (message) draw_quote(card, message->sender, message->text, limit_y);
}

static void draw_closing_words(Card *card, const Vehicle *vehicle, const FixedJob *finished) {
    const Sites *sites = vehicle->world->sites;
    const int pad = finished->order.to == NONE ? vehicle->career->last_pad : finished->order.to;
    const Base *base = &sites->bases[sites->pads[pad].base];
    card->y -= 8;
    draw_quote(card, FORMAT("%s, %s", base->controller, base->name), finished->paid, INFINITY);
    char pointer[SENTENCE_SIZE];
    story_point(vehicle, pointer, sizeof pointer);
    if (*pointer) draw_account_line(card, pointer, 0, 0, CYAN);
    card_rule(card);
}

void page_draw_debrief(const Play *play, const Menu *menu) {
    static const char *const HEADLINES[] = {
        [ENDING_LANDED] = "Down safely", [ENDING_RESCUED] = "Rescued", [ENDING_CRASHED] = "Craft lost"};
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Debrief *debrief = &career->debrief;
    const LogEntry *entry = &debrief->entry;
    const Phrase kicker = phrase("Debrief  ·  %s in %s", figure_distance(entry->distance_m).text,
                                 figure_duration(entry->duration_s).text);
    const int finished = catalogue_find(career->catalogue, debrief->finished);
    const double plots_height = finished == NONE ? PLOTS_HEIGHT : -20; /* the story takes their room */
    const char *ending = finished != NONE     ? debrief->finished
                         : debrief->delivered ? "Delivered"
                                              : HEADLINES[entry->ending];
    Card card = card_begin(menu->canvas, menu_pane(menu), kicker.text,
                           debrief->promoted ? FORMAT("Promoted to %s", career_rank(career)->title) : ending);
    if (debrief->promoted) card_paragraph(&card, career_rank(career)->citation);
    if (vehicle->flight.status == FLIGHT_CRASHED) card_paragraph(&card, play_verdict(play).text);
    if (finished != NONE) draw_closing_words(&card, vehicle, &career->catalogue->fixed[finished]);
    const double last_y = rect_bottom(card.area) - plots_height - 130;
    for (int i = 0; i < debrief->line_count && card.y < last_y; i++)
        draw_account_line(&card, debrief->lines[i].text, debrief->lines[i].hauled_kg,
                          debrief->lines[i].credits, ink_fade(PAPER, 0.86));
    card_rule(&card);
    const bool even = entry->hauled_kg == 0 && entry->credits == 0;
    draw_account_line(&card, even ? "In all: nothing gained or lost" : "In all", entry->hauled_kg,
                      entry->credits, WHITE);
    const double rank_y = rect_bottom(card.area) - plots_height - 62;
    if (finished == NONE) draw_latest_radio(&card, &vehicle->messages, rank_y);
    card.y = rank_y;
    draw_rank(&card, career);
    if (finished == NONE) draw_plots(&card, &vehicle->telemetry);
}

static void draw_criteria(Card *card, const Vehicle *vehicle) {
    const Criteria *criteria = &vehicle->flight.touchdown.criteria;
    for (Criterion i = CRITERION_SLOPE; i < CRITERION_COUNT; i++) {
        const double limit = vehicle->physics.rules.limits[i], value = criteria->values[i];
        const Phrase text =
            phrase("%.1f%s, limit %s", criterion_shown(i, value), hud_unit(i).text, hud_limit(i, limit).text);
        card_meter(card, criterion_name(i), text.text, value / limit, value > limit ? RED : GREEN);
    }
}

static void draw_score(Card *card, const Vehicle *vehicle) {
    const Result *result = &vehicle->result;
    const int touch = result->touch_points, accuracy = result->accuracy_points,
              thrift = result->thrift_points;
    const int lost =
        (int)(5 * landing_touch(&vehicle->flight.touchdown.criteria, &vehicle->physics.rules)) - touch;
    const Phrase aids = landing_is_aided(&vehicle->flight.touchdown) && lost > 0
                            ? phrase("Aids cost %d: ", lost)
                            : (Phrase){""};
    card_meter(card, "Touch", FORMAT("%s%d of 500", aids.text, touch), touch / 500.0, AMBER);
    card_meter(card, "Accuracy",
               FORMAT("%s off: %d of 300", figure_distance(result->offset_m).text, accuracy),
               accuracy / 300.0, AMBER);
    const bool quickest =
        result->unaided && (result->best_time_s == 0 || result->time_s < result->best_time_s);
    const Phrase record = quickest                  ? (Phrase){", a new best"}
                          : result->best_time_s > 0 ? phrase(", best %.2f", result->best_time_s)
                                                    : (Phrase){""};
    if (result->time_s > 0)
        card_meter(card, "Time", FORMAT("%.2f s%s: %d of 200", result->time_s, record.text, thrift),
                   thrift / 200.0, AMBER);
    else
        card_meter(card, "Thrift", FORMAT("%d of 200", thrift), thrift / 200.0, AMBER);
    const Phrase best =
        phrase(result->score > result->best_score ? "A new best" : "Your best is %d", result->best_score);
    card_meter(card, "Score", result->unaided ? best.text : "Aided, so not counted", result->score / 1000.0,
               PAPER);
}

static void draw_result(const Vehicle *vehicle, const Menu *menu) {
    const Result *result = &vehicle->result;
    const Phrase title = phrase(result->success ? "%d points" : "What went wrong", result->score);
    Card card = card_begin_text(menu, "Debrief", title.text, result->headline, METERS_HEIGHT + PLOTS_HEIGHT);
    Card right = card_split(&card, result->success);
    draw_criteria(&card, vehicle);
    if (result->success) draw_score(&right, vehicle);
    card.area.width = rect_right(right.area) - card.area.x;
    draw_plots(&card, &vehicle->telemetry);
}

/* The one after the present scenario in its category, or NULL. */
static const ScenarioEntry *next_scenario(const Screens *screens, const Scenario *scenario) {
    for (int i = 0; i + 1 < screens->scenario_count; i++) {
        const ScenarioEntry *entry = &screens->scenarios[i];
        if (!strcmp(entry->title, scenario->title) && entry[1].category == entry->category &&
            !entry[1].broken)
            return entry + 1;
    }
    return NULL;
}

static bool career_result(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const bool crashed = vehicle->flight.status == FLIGHT_CRASHED;
    menu_begin(menu, crashed ? "Crashed" : "Rescued", page_standing(vehicle->career).text);
    if (menu->canvas) page_draw_debrief(play, menu);
    const bool go_on = menu_button(menu, crashed ? "Take out a new craft" : "Go on", NULL);
    if (menu_button(menu, "Watch the replay", NULL)) play_request_replay(play);
    if (!menu_end(menu, "Go on") && !go_on) return false;
    if (crashed) play_run(play, command_of(ACTION_RESTART));
    return true;
}

bool result_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    if (vehicle->career) return career_result(play, menu);
    const bool success = vehicle->result.success && vehicle->flight.status != FLIGHT_CRASHED;
    const ScenarioEntry *next = success ? next_scenario(&play->screens, &vehicle->world->scenario) : NULL;
    const bool wrecked = vehicle->flight.status == FLIGHT_CRASHED;
    menu_begin(menu, success ? "Landed" : wrecked ? "Crashed" : "No landing", vehicle->world->scenario.title);
    if (menu->canvas) draw_result(vehicle, menu);
    if (next && menu_button(menu, "Next", next->title)) play_request(play, OPEN_SCENARIO, next->name);
    if (menu_button(menu, "Try again", NULL)) play_run(play, command_of(ACTION_RESTART));
    if (menu_button(menu, "Watch the replay", NULL)) play_request_replay(play);
    if (vehicle->world->scenario.coached && menu_button(menu, "Watch the demonstration", NULL))
        play_run(play, command_of(ACTION_DEMO));
    const bool stay = menu_button(menu, wrecked ? "Look at the wreck" : "Fly on", NULL);
    page_link(play, menu, "Scenarios", NULL, SCREEN_SCENARIOS);
    page_link(play, menu, "Main menu", NULL, SCREEN_TITLE);
    offers_row(play, menu);
    return menu_end(menu, "Close") || stay;
}
