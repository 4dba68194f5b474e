/* The installed terrain, and downloads. Only a confirmed choice touches the network, through
 * moonhaul-terrain. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "client/screens/pages.h"
#include "os/memory.h"
#include "os/paths.h"
#include "terrain/pack/installed.h"

static InstalledPack describe(const char *path) {
    InstalledPack installed = {.figure = "Cannot be read"};
    char *name = paths_stem(path);
    snprintf(installed.name, sizeof installed.name, "%s", name);
    free(name);
    Error error;
    Pack *pack = pack_open(path, &error);
    if (!pack) {
        snprintf(installed.about, sizeof installed.about, "%.250s", error.message);
        return installed;
    }
    const PackInfo *info = pack_info(pack);
    const SheetInfo *sheet = pack_main_sheet(info);
    const LatLon centre = bounds_centre(sheet->bounds);
    installed.visitable = !strcmp(info->world.name, "moon");
    snprintf(installed.figure, sizeof installed.figure, "%s", figure_distance(sheet->resolution_m).text);
    snprintf(installed.about, sizeof installed.about, "%s of %s, %s. %.0f MB.%s",
             sheet->layer == LAYER_HEIGHTS ? "Heights" : "Brightness", info->world.name,
             bounds_are_whole(sheet->bounds) ? "all of it"
                                             : figure_place(centre.lat_deg, centre.lon_deg).text,
             ceil((double)info->bytes / 1e6), installed.visitable ? " Choose it to fly there." : "");
    pack_close(pack);
    return installed;
}

void terrain_enter(Play *play) {
    TerrainShelf *shelf = &play->screens.shelf;
    FileList paths = {0};
    Error error;
    free(shelf->packs);
    free(shelf->products.items);
    shelf->products = (Products){0};
    if (!installed_list(&paths, &error) || !products_load(&shelf->products, &error))
        notices_post(&play->notices, MESSAGE_ERROR, "%s", error.message);
    shelf->packs = NEW(InstalledPack, paths.count + 1);
    shelf->pack_count = paths.count;
    for (int i = 0; i < paths.count; i++) shelf->packs[i] = describe(paths.paths[i]);
    files_list_free(&paths);
}

static void end_download(TerrainShelf *shelf) {
    process_destroy(shelf->download);
    shelf->download = NULL;
}

void terrain_follow(Play *play) {
    TerrainShelf *shelf = &play->screens.shelf;
    if (!shelf->download) return;
    const ProcessReport *report = process_poll(shelf->download);
    play->changed |= strcmp(report->line, shelf->report.line) != 0;
    shelf->report = *report;
    if (report->state == PROCESS_RUNNING) return;
    if (report->state == PROCESS_SUCCEEDED)
        notices_post(&play->notices, MESSAGE_NOTICE,
                     "Installed %s. The next flight or career that you open uses it.", shelf->downloading);
    else
        notices_post(&play->notices, MESSAGE_ERROR, "%s", report->line);
    end_download(shelf);
    terrain_enter(play);
    play->changed = true;
}

static void start_download(Play *play, const Product *product) {
    TerrainShelf *shelf = &play->screens.shelf;
    char *program = paths_program("moonhaul-terrain");
    Error error;
    shelf->download = process_start((const char *const[]){program, "download", product->name, NULL}, &error);
    shelf->report = (ProcessReport){0};
    snprintf(shelf->downloading, sizeof shelf->downloading, "%s", product->name);
    if (!shelf->download) notices_post(&play->notices, MESSAGE_ERROR, "%s", error.message);
    free(program);
}

static bool is_installed(const TerrainShelf *shelf, const char *name) {
    for (int i = 0; i < shelf->pack_count; i++)
        if (!strcasecmp(shelf->packs[i].name, name)) return true;
    return false;
}

static void product_row(Play *play, Menu *menu, const Product *product) {
    TerrainShelf *shelf = &play->screens.shelf;
    char size[48], note[SENTENCE_SIZE];
    snprintf(size, sizeof size, "%s MB", figure_count(product->size_mb).text);
    if (shelf->download && !strcmp(shelf->downloading, product->name)) {
        if (page_confirmed(play, menu, product->about, "Stop")) end_download(shelf);
    } else if (shelf->download || is_installed(shelf, product->name)) {
        menu_entry(menu, product->about, is_installed(shelf, product->name) ? "Installed" : size);
    } else if (page_confirmed(play, menu, product->about, size)) {
        start_download(play, product);
    }
    const char *host = strstr(product->urls[0], "//");
    host = host ? host + 2 : product->urls[0];
    snprintf(note, sizeof note, "Installs the pack “%s”, from %.*s.", product->name, (int)strcspn(host, "/"),
             host);
    menu_note(menu, note);
}

static void draw_progress(const TerrainShelf *shelf, const Menu *menu) {
    const double left = rect_right(menu->list) + 64;
    const Rect plate = {left, menu->list.y, fmin(menu->bounds.width - left - menu->list.x, 600), 216};
    Card card = card_begin(menu->canvas, plate, "Downloading", shelf->downloading);
    card_meter(&card, "", *shelf->report.line ? shelf->report.line : "Starting", shelf->report.share, AMBER);
    card_paragraph(&card, "It goes on while you fly, and resumes if it is stopped.");
}

bool terrain_page(Play *play, Menu *menu) {
    const TerrainShelf *shelf = &play->screens.shelf;
    menu_begin_wide(menu, "Terrain", "Where surveys overlap, the finest is used.");
    menu_heading(menu, "Installed");
    menu_entry(menu, "The built-in Moon", NULL);
    menu_note(menu, "Always there. To add a heightmap of your own, run moonhaul-terrain import FILE.");
    for (int i = 0; i < shelf->pack_count; i++) {
        const InstalledPack *pack = &shelf->packs[i];
        if (!pack->visitable)
            menu_entry(menu, pack->name, pack->figure);
        else if (menu_button(menu, pack->name, pack->figure))
            play_ask_to_open(play, OPEN_PLACE, pack->name);
        menu_note(menu, pack->about);
    }
    menu_heading(menu, "Download");
    for (int i = 0; i < shelf->products.count; i++) product_row(play, menu, &shelf->products.items[i]);
    if (shelf->download && menu->canvas) draw_progress(shelf, menu);
    return menu_end(menu, "Back");
}
