/* The fuel to leave with, and what it means for range, mass and cost. */

#include "sim/fleet/fuel.h"
#include "client/screens/pages.h"
#include "math/scalar.h"

#define FIGURES_HEIGHT 170.0
enum { TANK_STEPS = 20 };

static void draw_fuel(const Vehicle *vehicle, const Menu *menu) {
    const FuelFacts facts = fuel_facts(vehicle);
    const Target target = vehicle_target(vehicle);
    const double tank_kg = vehicle->physics.craft.fuel_kg;
    const Phrase text =
        phrase("A lighter craft burns less, turns faster and stops sooner. The fuel is billed at the next "
               "depot, which buys back what is left at %.0f%% of the price.",
               100 * vehicle->career->economy->terms.fuel_return_share);
    Card card = card_begin_text(menu, vehicle->stock.name, FORMAT("%s of fuel", figure_mass(facts.kg).text),
                                text.text, FIGURES_HEIGHT);
    const bool anywhere = facts.range_m >= PI * vehicle->physics.body.radius_m;
    card_figures(&card, (const Fact[]){{"Range", anywhere ? "Anywhere" : figure_distance(facts.range_m).text},
                                       {"Mass", figure_mass(facts.mass_kg).text},
                                       {"Lift", FORMAT("%.1f g", facts.lift_ratio)},
                                       {"Cost", FORMAT("%s cr", figure_count(facts.cost).text)},
                                       {0}});
    card_meter(&card, "Tank", FORMAT("%s of %s", figure_mass(facts.kg).text, figure_mass(tank_kg).text),
               facts.kg / tank_kg, AMBER);
    if (!target.name) {
        card_meter(&card, "No target", "So the usual load is a full tank", 0, MUTED);
        return;
    }
    const bool reaches = fuel_reaches_target(vehicle), spare = facts.kg >= fuel_usual_kg(vehicle);
    card_meter(&card, FORMAT("To %s, %s", target.name, figure_distance(target.distance_m).text),
               !reaches ? "Out of reach"
               : spare  ? "Enough"
                        : "Less than the usual reserve",
               fmin(facts.kg / fuel_usual_kg(vehicle), 1),
               !reaches ? RED
               : spare  ? GREEN
                        : AMBER);
}

/* The next whole step of the tank, up or down. */
static double stepped_kg(const Vehicle *vehicle, int step) {
    const double step_kg = ceil(vehicle->physics.craft.fuel_kg / TANK_STEPS),
                 steps = vehicle->flight.fuel_kg / step_kg;
    return clamp(step_kg * (step > 0 ? floor(steps) + 1 : ceil(steps) - 1), step_kg,
                 vehicle->physics.craft.fuel_kg);
}

bool fuel_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const FuelOrder order = vehicle->career->fleet.fuel.order;
    menu_begin(menu, "Fuel", page_standing(vehicle->career).text);
    if (menu_button(menu, "Enough, and a reserve",
                    order == FUEL_AUTO ? "Chosen" : figure_mass(fuel_usual_kg(vehicle)).text))
        play_run(play, command_of(ACTION_FUEL_AUTO));
    menu_note(menu, FORMAT("For the target and the jobs aboard, with %.0f minutes of hovering to spare.",
                           career_rank(vehicle->career)->reserve_s / 60));
    if (menu_button(menu, "Always a full tank",
                    order == FUEL_FULL ? "Chosen" : figure_mass(vehicle->physics.craft.fuel_kg).text))
        play_run(play, command_of(ACTION_FUEL_FULL));
    const int step = menu_stepper(menu, "This time only", figure_mass(vehicle->flight.fuel_kg).text);
    if (step) play_run(play, command_number(ACTION_FUEL, stepped_kg(vehicle, step)));
    menu_note(menu, "Left takes less, and right takes more.");
    if (menu->canvas) draw_fuel(vehicle, menu);
    return menu_end(menu, "Back");
}
