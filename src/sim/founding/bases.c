#include "sim/founding/bases.h"

#include <stdio.h>
#include <string.h>

static void describe_base(Archive archive, FoundedBase *base) {
    archive_text(archive, "name", base->name, sizeof base->name);
    if (!*base->name) archive_refuse(archive, "name");
    archive_text(archive, "founder", base->founder, sizeof base->founder);
    archive_number(archive, "lat", &base->place.lat_deg, -90, 90);
    archive_number(archive, "lon", &base->place.lon_deg, -180, 360);
    archive_number(archive, "heading_deg", &base->heading_deg, -360, 360);
    Archive list = archive_list(archive, "modules", &base->module_count, MODULE_MAX);
    for (int i = 0; i < base->module_count; i++)
        archive_text(archive_item(&list), "name", base->modules[i], NAME_SIZE);
}

void founded_describe(Archive archive, FoundedBases *founded) {
    if (!archive_has(archive, "founded", founded->count > 0)) return;
    Archive list = archive_list(archive, "founded", &founded->count, FOUNDED_MAX);
    for (int i = 0; i < founded->count; i++) describe_base(archive_item(&list), &founded->items[i]);
}

Vec3 founded_beside(const Pad *pad, double sphere_m, const double point_m[2]) {
    const Quat lane = geo_attitude(pad->direction, (Angles){.heading_rad = pad->heading_rad});
    return vec3_unit(
        vec3_add_scaled(quat_rotate(lane, (Vec3){point_m[0], point_m[1], 0}), pad->direction, sphere_m));
}

static void fit_module(Base *base, Pad *pad, const Module *module) {
    pad->lacks_lift &= !module->lift;
    pad->premium += module->premium;
    base->lacks_board &= !module->board;
    base->served |= module->freighters;
    base->fuel_markup -= module->fuel_cut;
    base->spread_cut += module->spread_cut;
    base->income += module->income;
    if (*module->trade) memcpy(base->role, module->trade, sizeof base->role);
}

/* By its name, so that a base keeps its controller whatever else is founded. */
static const char *controller_of(const Modules *modules, const char *name) {
    unsigned sum = 0;
    for (; *name; name++) sum += (unsigned char)*name;
    return modules->controllers[sum % (unsigned)modules->controller_count];
}

static void add_base(const FoundedBase *founded, const Modules *modules, double sphere_m, Sites *sites) {
    const FoundingTerms *terms = &modules->terms;
    const int index = sites_add_pad(sites, founded->name, geo_direction(founded->place), PAD_RADIUS_M);
    Pad *pad = &sites->pads[index];
    pad->base = sites->base_count++;
    pad->heading_rad = radians(founded->heading_deg);
    pad->levelled_m = terms->level_m;
    pad->has_apron = pad->lacks_lift = true;
    pad->apron = founded_beside(pad, sphere_m, terms->apron_m);

    Base *base = &sites->bases[pad->base];
    *base = (Base){.role = "camp",
                   .pad = index,
                   .pad_count = 1,
                   .founded = true,
                   .lacks_board = true,
                   .fuel_markup = terms->fuel_markup};
    memcpy(base->name, founded->name, sizeof base->name);
    memcpy(base->founder, founded->founder, sizeof base->founder);
    memcpy(base->welcome, terms->welcome, sizeof base->welcome);
    snprintf(base->controller, sizeof base->controller, "%s", controller_of(modules, base->name));
    snprintf(base->about, sizeof base->about, "Founded by %s, who has flown in %d module%s so far.",
             founded->founder, founded->module_count, founded->module_count == 1 ? "" : "s");
    for (int i = 0; i < founded->module_count; i++) {
        const int module = modules_find(modules, founded->modules[i]);
        if (module == NONE || base_has_module(base, module)) continue;
        base->modules |= 1u << module;
        fit_module(base, pad, &modules->items[module]);
    }
    base->fuel_markup = fmax(base->fuel_markup, -1);
    base->spread_cut = fmin(base->spread_cut, 1);
}

void founded_add_sites(const FoundedBases *founded, const Modules *modules, double sphere_m, Sites *sites) {
    for (int i = 0; i < founded->count; i++) add_base(&founded->items[i], modules, sphere_m, sites);
}
