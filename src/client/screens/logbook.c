/* The logbook: best landings, the story so far and past flights. */

#include "base/date.h"
#include "client/screens/pages.h"
#include "math/scalar.h"
#include "sim/story/story.h"

static const Column COLUMNS[] = {
    {0}, {0.13}, {0.58, ALIGN_RIGHT}, {0.76, ALIGN_RIGHT}, {0.87, ALIGN_RIGHT}, {1, ALIGN_RIGHT}};
static const char *const HEADINGS[] = {"Date", "To", "Descent", "Off centre", "Score", "Credits"};

static void draw_log_line(Card *card, const Sites *sites, const LogEntry *entry) {
    const bool landed = entry->ending == ENDING_LANDED;
    char date[DATE_TEXT_SIZE];
    date_format(entry->date_s, date);
    date[10] = 0;
    const char *to = entry->ending == ENDING_CRASHED ? "Crashed"
                     : !landed                       ? "Rescued"
                     : entry->to == NONE             ? ""
                                                     : sites->pads[entry->to].name;
    const Phrase none = {""};
    const Phrase descent = landed ? figure_speed(entry->descent_m_s) : none;
    const Phrase offset = landed ? figure_distance(entry->offset_m) : none;
    const Phrase score = !landed               ? none
                         : entry->by_autopilot ? phrase("auto")
                                               : figure_count(entry->score),
                 credits = figure_count(entry->credits);
    const char *const cells[] = {date + 2, to, descent.text, offset.text, score.text, credits.text};
    card_columns(card, COLUMNS, cells, 6, text_inked(STYLE_SMALL, landed ? PAPER : RED));
}

/* `step` is 1 to go down `entries`, or -1 to go back through them. */
static void draw_log(const Vehicle *vehicle, const Menu *menu, const char *title, const LogEntry *entries,
                     int count, int step) {
    Card card = card_begin(menu->canvas, menu_pane(menu), vehicle->career->name, title);
    if (!count) card_paragraph(&card, "Nothing yet.");
    if (count) card_columns(&card, COLUMNS, HEADINGS, 6, STYLE_LABEL);
    for (int i = 0; i < count; i++)
        draw_log_line(&card, vehicle->world->sites, &entries[step > 0 ? i : count - 1 - i]);
}

static void draw_words(Card *card, const Sites *sites, int pad, const char *words) {
    const Base *base = &sites->bases[sites->pads[pad].base];
    if (!*words) return;
    card_heading(card, FORMAT("%s, %s", base->controller, base->name));
    card_paragraph(card, words);
}

/* Only as much as the pilot has heard. */
static void draw_contract(const Vehicle *vehicle, const Menu *menu, const FixedJob *contract) {
    const Career *career = vehicle->career;
    const Sites *sites = vehicle->world->sites;
    const JobOrder *order = &contract->order;
    const bool done = story_is_done(career, contract), open = story_is_open(career, contract);
    Card card = card_begin(menu->canvas, menu_pane(menu), done ? "The story so far" : "The next contract",
                           done || open ? order->title : "Not yet");
    if (done || open) card_paragraph(&card, contract->note);
    if (done || story_is_aboard(career, contract))
        draw_words(&card, sites, order->from, contract->lines[STAGE_OUTBOUND]);
    if (done) {
        draw_words(&card, sites, order->to, contract->lines[STAGE_RETURN]);
        draw_words(&card, sites, order->to, contract->paid);
        return;
    }
    char pointer[SENTENCE_SIZE];
    story_point(vehicle, pointer, sizeof pointer);
    card_rule(&card);
    card_paragraph(&card, pointer);
}

static void story_rows(const Vehicle *vehicle, Menu *menu) {
    const Career *career = vehicle->career;
    const FixedJob *first = career->catalogue->fixed, *next = story_next(career);
    menu_heading(menu, "The story");
    for (const FixedJob *job = first; job < first + career->catalogue->fixed_count; job++) {
        if (job->role != FIXED_CONTRACT || (job != next && !story_is_done(career, job))) continue;
        menu_topic(menu, job == next ? "Next" : job->order.title,
                   job == next && !job->founding ? vehicle->world->sites->pads[job->order.from].name : NULL);
        if (menu->focused && menu->canvas) draw_contract(vehicle, menu, job);
    }
}

bool logbook_page(Play *play, Menu *menu) {
    enum { PAGE = 18 };
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    menu_begin(menu, "Logbook", page_standing(career).text);
    menu_topic(menu, "Best landings", NULL);
    if (menu->focused && menu->canvas)
        draw_log(vehicle, menu, "Best landings", career->best, career->best_count, 1);
    for (int end = career->log_count; end > 0; end -= PAGE) {
        const int start = max_int(end - PAGE, 0), forgotten = career->flight_count - career->log_count;
        const Phrase title = phrase("Flights %d to %d", forgotten + start + 1, forgotten + end);
        menu_topic(menu, title.text, NULL);
        if (menu->focused && menu->canvas)
            draw_log(vehicle, menu, title.text, career->logbook + start, end - start, -1);
    }
    story_rows(vehicle, menu);
    return menu_end(menu, "Back");
}
