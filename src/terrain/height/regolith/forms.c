/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. Those
 * with no source were chosen by eye, beside Apollo and LROC photographs. */
#include "terrain/height/regolith/forms.h"

#include "math/random.h"
#include "math/scalar.h"
#include "terrain/height/internal.h"

/* Fainter markings are not worth the time that they take. */
static const float FAINTEST_WALL = 0.035f, FAINTEST_EJECTA = 0.1f;

/* Its size, a random turn, and how far it is out of round. */
static Landform outline(StampKind kind, int level, int cells, const LatticePoint *point) {
    uint64_t bits = random_mix(point->hash + 1), more = random_mix(point->hash + 2);
    Landform landform = {.kind = kind, .first_level = level, .centre = point->centre, .squash = 1};
    /* Inverts the size law over one doubling. */
    landform.radius_rad = cells * cube_cell_m(level, 0.5) / sqrt(1 - 0.75 * lattice_take(&bits));
    for (int i = 0; i < 2; i++) landform.lobes[i] = (float)((lattice_take(&bits) - 0.5) * 0.2);
    landform.across.x = lattice_take(&more) - 0.5;
    landform.across.y = lattice_take(&more) - 0.5;
    landform.across.z = lattice_take(&more) - 0.50001;
    landform.seed = (uint32_t)(bits << 16 | more);
    return landform;
}

static double diameter_m(const Terrain *terrain, const Landform *landform) {
    return 2 * landform->radius_rad * terrain->body.radius_m;
}

/* Depth over diameter, by age (Basilevsky's classes). */
static double depth_ratio(double age) {
    if (age < 0.03) return lerp(0.2, 0.15, age / 0.03);
    if (age < 0.2) return lerp(0.15, 0.1, (age - 0.03) / 0.17);
    if (age < 0.5) return lerp(0.1, 0.07, (age - 0.2) / 0.3);
    return lerp(0.07, 0.03, (age - 0.5) / 0.5);
}

double form_unweathered_share(double diameter_m) { return 0.12 + 0.88 * diameter_m / (diameter_m + 4); }

Landform form_crater(const Terrain *terrain, int level, const LatticePoint *point, double least_age,
                     double most_age) {
    Landform crater = outline(STAMP_CRATER, level, CRATER_CELLS, point);
    uint64_t bits = random_mix(point->hash + 4);
    const double age = lerp(least_age, most_age, lattice_take(&bits)), size_m = diameter_m(terrain, &crater);
    crater.squash = 1 + 0.15 * lattice_take(&bits) * age;
    crater.size_m = size_m * depth_ratio(age) * terrain->relief;
    crater.sharpness = (float)smoothstep(0.45, 0, age);
    crater.last_level = level + (age < 0.25 ? CRATER_SHARPENED_LEVELS : age < 0.4 ? 2 : 1);
    /* The very freshest have their ejecta's brightness too. */
    const double youth = age < FRESH_SHARE ? 0.85 : fmax(1 - age / 0.7, 0);
    crater.brightening = (float)(youth * youth * lerp(0.1, 0.55, lattice_take(&bits)) *
                                 form_unweathered_share(size_m) * terrain->body.ejecta);
    if (fabsf(crater.brightening) < FAINTEST_WALL) crater.brightening = 0;
    return crater;
}

Landform form_ejecta(const Terrain *terrain, const Landform *crater, const LatticePoint *point) {
    uint64_t bits = random_mix(point->hash + 5);
    const double fresh = lattice_take(&bits),
                 reach = lerp(4.5, LONGEST_RAY_RADII, fresh * lattice_take(&bits));
    /* Rays fade long before the blanket does. */
    const bool has_rays = reach > SHORTEST_RAY_RADII;
    const double reach_radii = has_rays ? reach : BLANKET_RADII;
    /* One in eight has dug up something darker than the surface. */
    const double brightening = lattice_take(&bits) < 0.125 ? -0.25 : lerp(0.25, 0.7, fresh);
    Landform ejecta = *crater;
    ejecta.kind = STAMP_EJECTA;
    ejecta.first_level = crater->first_level - EJECTA_LEAD_LEVELS;
    ejecta.last_level = ejecta.first_level + EJECTA_SHARPENED_LEVELS - !has_rays;
    ejecta.radius_rad = crater->radius_rad * reach_radii / 2;
    ejecta.size_m = 0;
    ejecta.sharpness = (float)(2 / reach_radii);
    ejecta.brightening =
        (float)(brightening * form_unweathered_share(diameter_m(terrain, crater)) * terrain->body.ejecta);
    if (fabsf(ejecta.brightening) < FAINTEST_EJECTA) ejecta.brightening = 0;
    return ejecta;
}

Landform form_rock(const Terrain *terrain, int level, const LatticePoint *point) {
    Landform rock = outline(STAMP_BOULDER, level, ROCK_CELLS, point);
    uint64_t bits = random_mix(point->hash + 4);
    const double size_m = diameter_m(terrain, &rock), exposed = lattice_take(&bits),
                 bare = lattice_take(&bits);
    rock.last_level = level + ROCK_SHARPENED_LEVELS;
    rock.squash = 1 + 0.7 * lattice_take(&bits);
    /* From slabs that are nearly buried to blocks that sit on the surface. */
    rock.size_m = size_m * lerp(0.17, 0.42, exposed) * terrain->relief;
    /* Most of the smallest are clods of the soil itself. */
    const double stony = size_m / (size_m + 0.1);
    rock.brightening =
        (float)(lerp(0.5 * bare * bare, lerp(0.2, 0.55, bare), stony) * terrain->body.rock_brightness);
    return rock;
}

Landform form_dunes(const Terrain *terrain, int level, const LatticePoint *point, double brightening) {
    Landform dunes = outline(STAMP_DUNES, level, DUNE_FIELD_CELLS, point);
    uint64_t bits = random_mix(point->hash + 4);
    dunes.last_level = level + DUNE_SHARPENED_LEVELS;
    /* The wind circles a tilted axis, and each field veers a little from it. */
    dunes.across = vec3_add_scaled((Vec3){0.3, 0.2, 0.93}, dunes.across, 0.25);
    dunes.squash = 1 + 0.8 * lattice_take(&bits);
    const double wavelength_m = diameter_m(terrain, &dunes) / 2 / DUNE_CRESTS_PER_RADIUS;
    dunes.size_m = wavelength_m * lerp(0.1, 0.16, lattice_take(&bits)) * terrain->relief;
    dunes.brightening = (float)(brightening * lerp(0.6, 1, lattice_take(&bits)));
    return dunes;
}

BlockField form_block_field(const Terrain *terrain, const Landform *crater, const LatticePoint *point) {
    uint64_t bits = random_mix(point->hash + 5);
    const double size_m = diameter_m(terrain, crater), fresh = lattice_take(&bits);
    /* A crater must be some metres deep to reach the bedrock. Smaller ones throw out fewer clods. */
    const double bedrock = 0.35 + 0.65 * size_m / (size_m + 10);
    return (BlockField){crater->centre, crater->radius_rad, fmin(0.45 * sqrt(size_m), size_m / 6),
                        lerp(0.02, 0.12, fresh) * bedrock * fmin(terrain->body.boulders, 1)};
}

double block_field_k(const BlockField *field, double size_m) {
    const double smaller = clamp(1 - size_m / field->largest_m, 0, 1);
    return field->most_k * smaller * smaller;
}

/* Outside the rim, ejecta thins as the cube of the distance (McGetchin 1973). */
double block_field_share(const BlockField *field, Vec3 direction) {
    const double radii = vec3_distance(direction, field->centre) / field->rim_rad;
    if (radii >= BLOCK_FIELD_RADII) return 0;
    return radii < 1.1 ? 0.4 + 0.6 * radii * radii / 1.21 : 1.331 / (radii * radii * radii);
}
