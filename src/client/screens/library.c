/* The lists of things to open: careers, saved flights, lessons and scenarios. */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

#include "client/screens/offers.h"
#include "client/screens/pages.h"
#include "os/clock.h"

static void list_saves(Screens *screens, SaveKind kind) {
    free(screens->saves);
    screens->saves = saves_list(kind, &screens->save_count);
}

void careers_enter(Play *play) { list_saves(&play->screens, SAVE_CAREER); }
void saves_enter(Play *play) { list_saves(&play->screens, SAVE_FLIGHT); }

static bool is_taken(const Screens *screens, const char *name) {
    for (int i = 0; i < screens->save_count; i++)
        if (!strcasecmp(screens->saves[i].name, name)) return true;
    return false;
}

/* What was typed or, for a player with no keyboard, the first free numbered name. */
static LineEdit chosen_name(const Screens *screens, const char *stem) {
    LineEdit name = screens->field;
    for (int number = 1; !*screens->field.text && (number == 1 || is_taken(screens, name.text)); number++)
        snprintf(name.text, sizeof name.text, "%s %d", stem, number);
    return name;
}

static void save_rows(Play *play, Menu *menu, OpenKind kind) {
    const Career *present = play_vehicle(play)->career;
    for (int i = 0; i < play->screens.save_count; i++) {
        const SaveEntry *save = &play->screens.saves[i];
        char when[32];
        const struct tm saved = clock_local_time((time_t)save->saved_s);
        strftime(when, sizeof when, "%Y-%m-%d %H:%M", &saved);
        const bool flying = kind == OPEN_CAREER && present && !session_replay(play->session) &&
                            !session_visit(play->session) && !strcasecmp(present->name, save->name);
        if (save->broken) menu_entry(menu, save->name, "Cannot be read");
        if (!save->broken && menu_button(menu, save->name, flying ? "Flying now" : when))
            play_request(play, kind, save->name);
        menu_note(menu, save->summary);
    }
}

bool careers_page(Play *play, Menu *menu) {
    Screens *screens = &play->screens;
    menu_begin(menu, "Careers", "Saved on every pad, and when you leave.");
    const bool taken = is_taken(screens, screens->field.text);
    if (menu_field(menu, "New pilot", &screens->field) && !taken)
        play_request(play, OPEN_CAREER, chosen_name(screens, "Pilot").text);
    menu_note(menu, taken ? "There is a pilot of that name already." : "Type a name, and press Enter.");
    if (screens->save_count) menu_heading(menu, "Go on with");
    save_rows(play, menu, OPEN_CAREER);
    return menu_end(menu, "Back");
}

bool saves_page(Play *play, Menu *menu) {
    Screens *screens = &play->screens;
    menu_begin(menu, "Saved flights", "A save goes on exactly where it was left.");
    if (!play_vehicle(play)->career && !session_replay(play->session)) {
        if (menu_field(menu, "Save as", &screens->field) &&
            play_run(play, command_named(ACTION_SAVE, chosen_name(screens, "Flight").text))) {
            line_edit_set(&screens->field, "");
            session_finish_saving(play->session); /* so that the list has it */
            saves_enter(play);
        }
        menu_note(menu, is_taken(screens, screens->field.text) ? "This replaces the save of that name."
                                                               : "Type a name, and press Enter.");
    }
    if (menu_button(menu, "Replay the last flight", NULL)) play_request_replay(play);
    if (screens->save_count) menu_heading(menu, "Go on from");
    save_rows(play, menu, OPEN_SAVE);
    return menu_end(menu, "Back");
}

void scenarios_enter(Play *play) {
    free(play->screens.scenarios);
    play->screens.scenarios = scenario_list(&play->screens.scenario_count);
}

static void draw_scenario(const Menu *menu, const ScenarioEntry *entry) {
    const char *category = scenario_category_name(entry->category);
    Card card = card_begin_text(menu, category, entry->title, entry->about, entry->best_score ? 56 : 0);
    if (entry->best_score)
        card_meter(&card,
                   entry->best_time_s > 0 ? FORMAT("Best time %.2f s, and score", entry->best_time_s)
                                          : "Best score",
                   figure_count(entry->best_score).text, entry->best_score / 1000.0, AMBER);
}

static void scenario_row(Play *play, Menu *menu, const ScenarioEntry *entry, const char *label) {
    if (entry->broken)
        menu_entry(menu, label, "Cannot be read");
    else if (menu_button(menu, label, entry->best_score ? figure_count(entry->best_score).text : NULL))
        offers_open_scenario(play, entry);
    if (menu->focused && menu->canvas) draw_scenario(menu, entry);
}

bool lessons_page(Play *play, Menu *menu) {
    menu_begin(menu, "Lessons", "A minute or two each. Nothing is lost by crashing.");
    for (int i = 0; i < play->screens.scenario_count; i++) {
        const ScenarioEntry *entry = &play->screens.scenarios[i];
        if (entry->category != CATEGORY_LESSONS) continue;
        menu_heading(menu, entry->title);
        scenario_row(play, menu, entry, "Fly it");
        if (!entry->has_demo) continue;
        if (menu_button(menu, "Watch the demonstration", NULL)) play_request(play, OPEN_DEMO, entry->name);
        if (menu->focused && menu->canvas) draw_scenario(menu, entry);
    }
    return menu_end(menu, "Back");
}

bool scenarios_page(Play *play, Menu *menu) {
    menu_begin(menu, "Scenarios", "Scored out of 1,000 for touch, accuracy and thrift.");
    Category category = CATEGORY_HIDDEN;
    for (int i = 0; i < play->screens.scenario_count; i++) {
        const ScenarioEntry *entry = &play->screens.scenarios[i];
        if (entry->category == CATEGORY_LESSONS || entry->category == CATEGORY_HIDDEN) continue;
        if (entry->category != category) menu_heading(menu, scenario_category_name(entry->category));
        category = entry->category;
        scenario_row(play, menu, entry, entry->title);
    }
    return menu_end(menu, "Back");
}
