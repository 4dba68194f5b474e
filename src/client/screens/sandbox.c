/* The sandbox: a generated world, shaped and previewed here and then flown. */

#include "base/field.h"
#include "client/screens/pages.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/build/worldgen.h"

typedef struct {
    const char *name;
    uint32_t colour;
} NamedColour;

static const NamedColour GROUNDS[] = {{"Sand", 0xccbd9e},   {"Ash", 0xd1d1d1}, {"Rust", 0xe68552},
                                      {"Moss", 0x85c270},   {"Ice", 0xc7e6ff}, {"Sulphur", 0xf5db5c},
                                      {"Heather", 0xc794d6}};
static const NamedColour SKIES[] = {
    {"None", 0}, {"Blue", 0x8cb8f2}, {"Butterscotch", 0xdba875}, {"Rose", 0xeb9ea8}, {"Green", 0x8fd1a8}};
static const double RADII_KM[] = {10, 15, 20, 30, 40, 60, 100, 150, 250, 500, 1000, 1737, 3390, 6371};

WorldRecipe sandbox_first_world(void) {
    WorldRecipe recipe = worldgen_default(WORLD_CRATERED);
    recipe.ground_colour = GROUNDS[0].colour;
    recipe.sky_colour = SKIES[0].colour;
    return recipe;
}

static bool colour_row(Menu *menu, const char *label, uint32_t *colour, const NamedColour *colours,
                       int count) {
    int chosen = 0;
    for (int i = 0; i < count; i++)
        if (colours[i].colour == *colour) chosen = i;
    const int step = menu_stepper(menu, label, colours[chosen].name);
    if (step) *colour = colours[(chosen + step + count) % count].colour;
    return step;
}

static bool radius_row(Menu *menu, double *radius_m) {
    int chosen = 0;
    while (chosen + 1 < COUNT_OF(RADII_KM) && 1000 * RADII_KM[chosen] < *radius_m) chosen++;
    const int step = menu_stepper(menu, "Radius", figure_distance(*radius_m).text);
    if (step) *radius_m = 1000 * RADII_KM[clamp_int(chosen + step, 0, COUNT_OF(RADII_KM) - 1)];
    return step;
}

static void cave_rows(Menu *menu, CaveRecipe *caves) {
    double count = caves->count;
    menu_number(menu, "Caves", &count, (MenuRange){0, INVENTED_PITS_MAX, 1, 0, ""});
    menu_note(menu, "The first is just ahead of where you start.");
    caves->count = (int)count;
    menu_number(menu, "Their mean length", &caves->mean_length_m,
                (MenuRange){CAVE_SHORTEST_M, CAVE_LONGEST_M, 100, 0, " m"});
}

static void draw_preview(Screens *screens, const Menu *menu) {
    const WorldRecipe *sandbox = &screens->sandbox;
    Card card = card_begin(menu->canvas, menu_pane(menu), "Preview", FORMAT("World %d", (int)sandbox->seed));
    const double side = rect_bottom(card.area) - card.y - 64;
    const int size = min_int((int)lround(side * canvas_scale(menu->canvas)), 640);
    if (!screens->previewed || screens->preview.width != size) {
        SCOPED uint32_t *pixels = NEW(uint32_t, size * size);
        worldgen_preview(sandbox, 0, pixels, size);
        picture_upload(&screens->preview, size, size, pixels);
        screens->previewed = true;
    }
    canvas_picture(card.canvas, &screens->preview,
                   (Rect){rect_centre(card.area).x - side / 2, card.y, side, side}, WHITE);
    card.y += side + 16;
    const double orbit_m_s = sqrt(sandbox->gravity_m_s2 * sandbox->radius_m),
                 round_m = 2 * PI * sandbox->radius_m;
    card_figures(&card, (const Fact[]){{"Once round", figure_distance(round_m).text},
                                       {"Orbital speed", figure_speed(orbit_m_s).text},
                                       {"One orbit", figure_duration(round_m / orbit_m_s).text},
                                       {0}});
}

bool sandbox_page(Play *play, Menu *menu) {
    static const char *const STYLES[] = {
        [WORLD_ROCKY] = "Rocky", [WORLD_ROLLING] = "Rolling", [WORLD_CRATERED] = "Cratered"};
    WorldRecipe *sandbox = &play->screens.sandbox;
    double seed = (double)sandbox->seed;
    menu_begin(menu, "Sandbox", "Here the craft only bounces. Nothing can hurt it.");
    if (menu_button(menu, "Fly this world", NULL)) play_request(play, OPEN_SANDBOX, "");
    menu_heading(menu, "Shape");
    bool changed = menu_choice(menu, "Ground", ENUM_AT(&sandbox->style), STYLES, COUNT_OF(STYLES));
    changed |= menu_number(menu, "Seed", &seed, (MenuRange){0, 999999, 1, 0, ""});
    changed |= radius_row(menu, &sandbox->radius_m);
    const double most_m = fmin(sandbox->radius_m / 5, 1e4);
    changed |= menu_number(menu, "Relief", &sandbox->relief_m, (MenuRange){0, most_m, 300, 0, " m"});
    changed |= menu_number(menu, "Mean height", &sandbox->mean_m, (MenuRange){-most_m, most_m, 250, 0, " m"});
    menu_number(menu, "Gravity", &sandbox->gravity_m_s2, (MenuRange){0.2, GRAVITY_MAX, 0.2, 1, " m/s²"});
    menu_note(menu, "It can be changed in flight too, from the menu.");
    cave_rows(menu, &play->screens.sandbox_caves);
    menu_heading(menu, "Colours");
    changed |= colour_row(menu, "Ground", &sandbox->ground_colour, GROUNDS, COUNT_OF(GROUNDS));
    changed |= colour_row(menu, "Sky", &sandbox->sky_colour, SKIES, COUNT_OF(SKIES));
    sandbox->seed = (uint64_t)seed;
    sandbox->relief_m = fmin(sandbox->relief_m, most_m);
    sandbox->mean_m = clamp(sandbox->mean_m, -most_m, most_m);
    play->screens.previewed &= !changed;
    if (menu->canvas) draw_preview(&play->screens, menu);
    return menu_end(menu, "Back");
}
