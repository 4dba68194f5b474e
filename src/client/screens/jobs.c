/* The jobs on offer, on the map. */

#include "client/screens/map_pane.h"
#include "client/screens/pages.h"
#include "math/scalar.h"
#include "sim/jobs/make.h"
#include "sim/jobs/sortie.h"
#include "sim/story/check_ride.h"
#include "sim/story/signing.h"
#include "sim/story/story.h"

static Vec3 destination_of(const Vehicle *vehicle, const Lot *job) { return jobs_facts(vehicle, job).place; }

/* `chosen` may be NULL. */
static void draw_routes(Play *play, const Menu *menu, const Lot *chosen) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Vec3 here = vehicle->flight.position;
    Chart chart = map_pane_chart(play, menu);
    for (int i = 0; i < career->offer_count; i++)
        chart_route(&chart, here, destination_of(vehicle, &career->offers[i]), 1, ink_fade(WHITE, 0.6));
    for (int i = 0; i < career->hold_count; i++)
        if (career->hold[i].kind == LOT_CONTRACT)
            chart_route(&chart, here, destination_of(vehicle, &career->hold[i]), 2, GREEN);
    if (career_sortie(career))
        chart_route(&chart, here, destination_of(vehicle, career_sortie(career)), 2, GREEN);
    if (story_next_pad(career) != NONE && story_next_pad(career) != career->pad) {
        const Vec3 contract = vehicle->world->sites->pads[story_next_pad(career)].position;
        chart_route(&chart, here, contract, 1.4, CYAN);
    }
    if (chosen) {
        chart_route(&chart, here, destination_of(vehicle, chosen), 2.2, AMBER);
        map_pane_mark(&chart, destination_of(vehicle, chosen));
    }
    map_pane_finish(play, &chart);
}

/* Why it cannot be taken now; NULL if it can. */
static const char *hindrance(const Vehicle *vehicle, const Lot *job) {
    const bool sortie = job_is_sortie(job->job.kind), lent = signing_craft(vehicle->career, job) != NONE;
    if (!signing_check(vehicle, job, &(Error){0}))
        return lent ? "Empty your hold first" : "Not in this craft";
    if (lent) return NULL;
    if (sortie ? sortie_check(vehicle, job, &(Error){0}) : job->kg <= career_room_kg(vehicle->career))
        return NULL;
    if (sortie && career_sortie(vehicle->career)) return "One sortie at a time";
    if (sortie && isinf(job_plan(vehicle, job).fuel_kg)) return "Too far for this craft";
    return job_is_slung(job->job.kind) && vehicle->physics.craft.cable_m == 0 ? "Needs the Crane" : "No room";
}

/* A fixed job's note is too long for the card, so it lies over the top of the map. */
static void draw_briefing(const Menu *menu, const char *note) {
    const double margin = 14;
    const Rect pane = menu_pane(menu);
    const TextStyle style = {FACE_BODY, 11, PAPER, .width = pane.width - 2 * margin};
    const double height = text_wrapped_height(menu->canvas, style, note) + margin;
    theme_plate(menu->canvas, (Rect){pane.x, pane.y, pane.width, height}, 0.92);
    text_wrap(menu->canvas, style, pane.x + margin, pane.y + margin + 2, note);
}

static void draw_job(const Vehicle *vehicle, const Menu *menu, const Lot *job) {
    const Career *career = vehicle->career;
    const JobFacts facts = jobs_facts(vehicle, job);
    const JobKind kind = job->job.kind;
    const Phrase title = job_is_sortie(kind) || *job->job.title
                             ? phrase("%s", job_title(career, job))
                             : phrase("%s of %s", figure_mass(job->kg).text, career_lot_name(career, job));
    const Phrase clock = phrase("%s %s",
                                kind == JOB_RESCUE   ? "Air for"
                                : kind == JOB_URGENT ? "Emergency: due in"
                                                     : "Allowed:",
                                figure_duration(job->allowed_s).text);
    const int lent = signing_craft(career, job);
    const Phrase change =
        lent == NONE ? (Phrase){""} : phrase("You change to the %s", career->economy->craft[lent].name);
    const char *hindered = hindrance(vehicle, job);
    const char *kicker = hindered             ? hindered
                         : lent != NONE       ? change.text
                         : job->allowed_s > 0 ? clock.text
                         : job->job.lesson    ? "Your first: the radio talks you through"
                         : facts.repeated     ? "A repeated route pays less"
                                              : "";
    const char *about = vehicle->world->sites->pads[job->destination].about;
    const bool briefed = story_source(career, job) && *facts.note;
    if (briefed) draw_briefing(menu, facts.note);
    Card card = map_pane_facts(menu, kicker, title.text,
                               briefed || (*about && !*job->job.title) ? about : facts.note);
    card_figures(&card, (const Fact[]){{"Distance", figure_distance(facts.distance_m).text},
                                       {"Pay", figure_count(facts.pay).text},
                                       {"Counts as", figure_mass(facts.hauled_kg).text},
                                       {"Fuel", figure_mass(facts.fuel_kg).text},
                                       {"Arrival", facts.sunlit ? "Daylight" : "Night"},
                                       {0}});
}

static void draw_load(const Career *career, const Menu *menu, const Target *target) {
    Card card = map_pane_facts(menu, "", career_has_load(career) ? "Ready to launch" : "Nothing is loaded",
                               "The lift turns you toward the first stop.");
    const Lot *sortie = career_sortie(career);
    const double slung_kg = sortie && sortie->job.kind == JOB_CONSTRUCTION ? sortie->kg : 0;
    card_figures(&card, (const Fact[]){{"Load", figure_mass(career_cargo_kg(career) + slung_kg).text},
                                       {"First stop", target->name ? target->name : "None"},
                                       {0}});
}

/* Returns true if it is taken. */
static bool job_row(Play *play, Menu *menu, const Lot *job) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Pad *pad = &vehicle->world->sites->pads[job->destination];
    const JobFacts facts = jobs_facts(vehicle, job);
    const bool fits = !hindrance(vehicle, job), sortie = job_is_sortie(job->job.kind);
    const Phrase pay = phrase("%s cr", figure_count(facts.pay).text);
    const char *label = sortie || *job->job.title ? job_title(career, job) : pad->name;
    const Phrase load = sortie ? phrase("near %s", pad->name)
                        : *job->job.title
                            ? phrase("%s to %s", figure_mass(job->kg).text, pad->name)
                            : phrase("%s of %s", figure_mass(job->kg).text, career_lot_name(career, job));
    const Phrase place = pad->kind == PAD_PAVED ? (Phrase){0} : phrase("%s  ·  ", sites_kind_name(pad->kind));
    if (map_pane_clicked(play, menu, facts.place)) menu->state->focus = menu->rows;
    if (!fits) menu_entry(menu, label, pay.text);
    const bool taken = fits && menu_button(menu, label, pay.text);
    menu_detail(menu,
                FORMAT("%s%s  ·  %s%s%s%s", place.text, figure_distance(facts.distance_m).text, load.text,
                       job->allowed_s > 0 ? "  ·  timed" : "",
                       career_lot_is_fragile(career, job) ? "  ·  fragile" : "",
                       job->destination == story_next_pad(career) && !*job->job.title ? "  ·  to the contract"
                       : job->job.lesson                                              ? "  ·  new"
                       : facts.first_visit                                            ? "  ·  first visit"
                                                                                      : ""));
    const FixedJob *source = story_source(career, job);
    if (source && source->role == FIXED_CHECK_RIDE) {
        char rules[SENTENCE_SIZE];
        check_ride_explain(source, rules, sizeof rules);
        menu_note(menu, rules);
    } else if (job->job.kind != JOB_FREIGHT) {
        menu_note(menu, career_job_terms(career, job->job.kind)->about);
    }
    return taken;
}

/* What is out of the ordinary comes early, where it needs no scrolling. */
typedef enum { ROW_CHECK_RIDE, ROW_CONTRACT, ROW_NEAREST, ROW_SPECIAL, ROW_DELIVERY, ROW_GROUPS } RowGroup;

static RowGroup group_of(const Career *career, int offer) {
    const Job *job = &career->offers[offer].job;
    const FixedJob *source = story_source(career, &career->offers[offer]);
    if (source && source->role != FIXED_JOB)
        return source->role == FIXED_CONTRACT ? ROW_CONTRACT : ROW_CHECK_RIDE;
    return job_is_sortie(job->kind) || *job->title ? ROW_SPECIAL : offer ? ROW_DELIVERY : ROW_NEAREST;
}

bool jobs_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Target target = vehicle_target(vehicle);
    const int contract = story_next_pad(career);
    const Phrase advice = contract == NONE || contract == career->pad
                              ? phrase("Loads can share a flight.")
                              : phrase("Next contract: %s.", vehicle->world->sites->pads[contract].name);
    map_pane_begin(play, menu, "Jobs",
                   FORMAT("Room for %s. %s", figure_mass(career_room_kg(career)).text, advice.text));
    const Lot *chosen = NULL;
    int taken = NONE;
    const char *heading = NULL;
    for (RowGroup group = 0; group < ROW_GROUPS; group++)
        for (int i = 0; i < career->offer_count; i++) {
            if (group_of(career, i) != group) continue;
            static const char *const HEADINGS[] = {"Check ride", "Contract", "Other jobs"};
            const char *wanted = HEADINGS[min_int((int)group, ROW_NEAREST)];
            if (wanted != heading && (heading || group < ROW_NEAREST)) menu_heading(menu, heading = wanted);
            if (job_row(play, menu, &career->offers[i])) taken = i;
            if (menu->focused) chosen = &career->offers[i];
        }
    const Vec3 here = vehicle->flight.position;
    const Vec3 there = chosen ? destination_of(vehicle, chosen) : target.name ? target.position : here;
    globe_frame_route(&play->screens.globe, chosen ? (const void *)chosen : career, here, there);
    if (menu->canvas) draw_routes(play, menu, chosen);
    if (menu->canvas && chosen) draw_job(vehicle, menu, chosen);
    if (menu->canvas && !chosen) draw_load(career, menu, &target);
    const bool launch =
        menu_button(menu, "Launch", career_has_load(career) ? target.name : "The hold is empty");
    char pointer[SENTENCE_SIZE];
    story_point(vehicle, pointer, sizeof pointer);
    if (*pointer) menu_note(menu, pointer);
    const bool back = menu_end(menu, "Back");
    if (taken != NONE && play_run(play, command_number(ACTION_ACCEPT, taken + 1)))
        menu->state->focus = career->offer_count;
    if (launch) play_run(play, command_of(ACTION_LAUNCH));
    return back;
}
