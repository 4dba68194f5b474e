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
    InstalledPack installed = {.figure = {"Cannot be read"}};
    SCOPED char *name = paths_stem(path);
    snprintf(installed.name, sizeof installed.name, "%s", name);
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
    installed.sheet = *sheet;
    installed.figure = figure_distance(sheet->resolution_m);
    snprintf(installed.about, sizeof installed.about, "%s of %s, %.32s. %.0f MB.%s",
             sheet->layer == LAYER_HEIGHTS ? "Heights" : "Brightness", info->world.name,
             bounds_are_whole(sheet->bounds) ? "all of it"
                                             : figure_place(centre.lat_deg, centre.lon_deg).text,
             ceil((double)info->bytes / 1e6), installed.visitable ? " Choose it to fly there." : "");
    pack_close(pack);
    return installed;
}

void terrain_enter(Play *play) {
    TerrainList *list = &play->screens.terrain;
    FileList paths = {0};
    Error error;
    free(list->packs);
    free(list->products.items);
    list->products = (Products){0};
    if (!installed_list(&paths, &error) || !products_load(&list->products, &error)) play_report(play, &error);
    list->packs = NEW(InstalledPack, paths.count + 1);
    list->pack_count = paths.count;
    for (int i = 0; i < paths.count; i++) list->packs[i] = describe(paths.paths[i]);
    files_list_free(&paths);
}

void terrain_download(TerrainList *list, const Product *product, const char *title) {
    GroundDownload download = {.size_mb = product->size_mb};
    snprintf(download.pack, sizeof download.pack, "%s", product->name);
    snprintf(download.title, sizeof download.title, "%s", title);
    downloads_add(&list->downloads, &download);
}

bool terrain_is_installed(const TerrainList *list, const char *name) {
    for (int i = 0; i < list->pack_count; i++)
        if (!strcasecmp(list->packs[i].name, name)) return true;
    return false;
}

static void product_row(Play *play, Menu *menu, const Product *product) {
    TerrainList *list = &play->screens.terrain;
    const Phrase size = phrase("%s MB", figure_count(product->size_mb).text);
    if (downloads_have(&list->downloads, product->name)) {
        if (page_confirmed(play, menu, product->about, "Stop"))
            downloads_cancel(&list->downloads, product->name);
    } else if (terrain_is_installed(list, product->name)) {
        menu_entry(menu, product->about, "Installed");
    } else if (page_confirmed(play, menu, product->about, size.text)) {
        terrain_download(list, product, product->name);
    }
    const char *url = *list->products.mirror ? list->products.mirror : product->urls[0];
    const char *host = strstr(url, "//") + 2;
    menu_note(menu,
              FORMAT("Installs the pack “%s”, from %.*s.", product->name, (int)strcspn(host, "/"), host));
}

static void draw_progress(const Downloads *list, const Menu *menu) {
    const double left = rect_right(menu->list) + 64;
    const Rect plate = {left, menu->list.y, fmin(menu->bounds.width - left - menu->list.x, 600), 216};
    Card card = card_begin(menu->canvas, plate, "Downloading", list->queue->pack);
    card_meter(&card, "", *list->report.line ? list->report.line : "Starting", list->report.share, AMBER);
    card_paragraph(&card, "It goes on while you fly, and resumes if it is stopped.");
}

bool terrain_page(Play *play, Menu *menu) {
    TerrainList *list = &play->screens.terrain;
    menu_begin_wide(menu, "Terrain", "Where surveys overlap, the finest is used.");
    menu_heading(menu, "Installed");
    menu_entry(menu, "The built-in Moon", NULL);
    menu_note(menu, "Always there. To add a heightmap of your own, run moonhaul-terrain import FILE.");
    for (int i = 0; i < list->pack_count; i++) {
        const InstalledPack *pack = &list->packs[i];
        if (!pack->visitable)
            menu_entry(menu, pack->name, pack->figure.text);
        else if (menu_button(menu, pack->name, pack->figure.text))
            play_request(play, OPEN_PLACE, pack->name);
        menu_note(menu, pack->about);
    }
    menu_heading(menu, "Download");
    for (int i = 0; i < list->downloads.count; i++) {
        const GroundDownload *download = &list->downloads.queue[i];
        if (download->circle.arc_rad > 0 && page_confirmed(play, menu, download->pack, "Stop"))
            downloads_cancel(&list->downloads, download->pack);
    }
    for (int i = 0; i < list->products.count; i++) product_row(play, menu, &list->products.items[i]);
    if (list->downloads.count && menu->canvas) draw_progress(&list->downloads, menu);
    return menu_end(menu, "Back");
}
