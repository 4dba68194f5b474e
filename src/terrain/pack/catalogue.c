#include "terrain/pack/catalogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/paths.h"

#define WORLD_COLUMNS "name, radius_m, generated, gravity_m_s2, craters, roughness, ground_colour, sky_colour"
#define SHEET_COLUMNS "layer, level, resolution_m, west, south, east, north, source"
#define TILE_COLUMNS "sheet, level, key, blob, checksum, low, high, shift, whole"

enum { MAX_SHIFT = 16 };

Sheet *catalogue_add_sheet(Catalogue *catalogue, const SheetInfo *info, PackStore *store) {
    const int index = catalogue->sheet_count++;
    catalogue->infos = memory_resize(catalogue->infos, (size_t)index + 1, sizeof *info);
    catalogue->infos[index] = *info;
    catalogue->sheets = memory_resize(catalogue->sheets, (size_t)index + 1, sizeof(Sheet));
    for (int i = 0; i <= index; i++) catalogue->sheets[i].info = &catalogue->infos[i];
    Sheet *sheet = &catalogue->sheets[index];
    for (int level = 0; level <= PACK_MAX_LEVEL; level++) sheet->levels[level] = (SheetLevel){.store = store};
    return sheet;
}

void catalogue_free(Catalogue *catalogue) {
    for (int i = 0; i < catalogue->sheet_count; i++)
        for (int level = 0; level <= PACK_MAX_LEVEL; level++) level_free(&catalogue->sheets[i].levels[level]);
    free(catalogue->infos);
    free(catalogue->sheets);
    free(catalogue);
}

static void bind_numbers(sqlite3_stmt *statement, int first, const double *numbers, int count) {
    for (int i = 0; i < count; i++) sqlite3_bind_double(statement, first + i, numbers[i]);
}

static void bind_world(sqlite3_stmt *statement, const void *context, int index) {
    const PackWorld *world = (const PackWorld *)context + index;
    const double numbers[] = {world->radius_m,  world->generated,     world->gravity_m_s2, world->craters,
                              world->roughness, world->ground_colour, world->sky_colour};
    sqlite3_bind_text(statement, 1, world->name, -1, SQLITE_STATIC);
    bind_numbers(statement, 2, numbers, COUNT_OF(numbers));
}

static void bind_sheet(sqlite3_stmt *statement, const void *context, int index) {
    const SheetInfo *info = (const SheetInfo *)context + index;
    const double numbers[] = {info->layer,        info->level,       info->resolution_m, info->bounds.west,
                              info->bounds.south, info->bounds.east, info->bounds.north};
    bind_numbers(statement, 1, numbers, COUNT_OF(numbers));
    sqlite3_bind_text(statement, 1 + COUNT_OF(numbers), info->source, -1, SQLITE_STATIC);
}

typedef struct {
    int sheet, level;
    const PackEntry *entries;
} LevelRows;

static void bind_tile(sqlite3_stmt *statement, const void *context, int index) {
    const LevelRows *rows = context;
    const PackEntry *tile = &rows->entries[index];
    const int64_t numbers[] = {
        rows->sheet, rows->level, (int64_t)tile->key, tile->blob, (int64_t)tile->checksum,
        tile->low,   tile->high,  tile->shift,        tile->whole};
    for (int i = 0; i < COUNT_OF(numbers); i++) sqlite3_bind_int64(statement, i + 1, numbers[i]);
}

bool catalogue_write(const Catalogue *catalogue, PackStore *store, Error *error) {
    bool ok = store_write(store, "CREATE TABLE world (" WORLD_COLUMNS ")", 1, NULL, NULL, error) &&
              store_write(store, "CREATE TABLE sheets (" SHEET_COLUMNS ")", 1, NULL, NULL, error) &&
              store_write(store, "CREATE TABLE tiles (" TILE_COLUMNS ")", 1, NULL, NULL, error) &&
              store_write(store, "INSERT INTO world VALUES (?,?,?,?,?,?,?,?)", 1, bind_world,
                          &catalogue->world, error) &&
              store_write(store, "INSERT INTO sheets VALUES (?,?,?,?,?,?,?,?)", catalogue->sheet_count,
                          bind_sheet, catalogue->infos, error);
    for (int sheet = 0; sheet < catalogue->sheet_count; sheet++)
        for (int level = 0; ok && level <= catalogue->infos[sheet].level; level++) {
            const SheetLevel *tiles = &catalogue->sheets[sheet].levels[level];
            ok = store_write(store, "INSERT INTO tiles VALUES (?,?,?,?,?,?,?,?,?)", (int)tiles->all.count,
                             bind_tile, &(LevelRows){sheet, level, tiles->entries}, error);
        }
    return ok;
}

typedef struct {
    Catalogue *catalogue;
    PackStore *store;
    int tile_count;
} CatalogueReader;

/* Takes a row's columns in turn, and remembers whether all were in range. */
typedef struct {
    sqlite3_stmt *row;
    int column;
    bool ok;
} RowCursor;

static double next_number(RowCursor *columns, double low, double high) {
    const double number = sqlite3_column_double(columns->row, columns->column++);
    if (number >= low && number <= high) return number;
    columns->ok = false;
    return low;
}

static int64_t next_bits(RowCursor *columns) { return sqlite3_column_int64(columns->row, columns->column++); }

/* Control characters would reach the user's terminal. */
static void next_text(RowCursor *columns, char *text, size_t size) {
    const char *stored = (const char *)sqlite3_column_text(columns->row, columns->column++);
    snprintf(text, size, "%s", stored ? stored : "");
    for (; *text; text++)
        if ((unsigned char)*text < ' ') *text = '?';
}

static bool read_world(sqlite3_stmt *row, void *context) {
    PackWorld *world = &((CatalogueReader *)context)->catalogue->world;
    RowCursor columns = {row, 0, true};
    next_text(&columns, world->name, sizeof world->name);
    world->radius_m = next_number(&columns, 1e3, 1e8);
    world->generated = next_number(&columns, 0, 1) > 0;
    world->gravity_m_s2 = next_number(&columns, 0, 1000);
    world->craters = next_number(&columns, 0, 10);
    world->roughness = next_number(&columns, 0, 10);
    world->ground_colour = (uint32_t)next_number(&columns, 0, 0xffffff);
    world->sky_colour = (uint32_t)next_number(&columns, 0, 0xffffff);
    return columns.ok && paths_name(world->name) == world->name;
}

static bool read_sheet(sqlite3_stmt *row, void *context) {
    const CatalogueReader *reading = context;
    RowCursor columns = {row, 0, reading->catalogue->sheet_count < PACK_MAX_SHEETS};
    SheetInfo info;
    info.layer = (Layer)next_number(&columns, 0, LAYER_COUNT - 1);
    info.level = (int)next_number(&columns, 0, PACK_MAX_LEVEL);
    info.resolution_m = next_number(&columns, 1e-6, 1e9);
    info.bounds.west = next_number(&columns, -720, 720);
    info.bounds.south = next_number(&columns, -90, 90);
    info.bounds.east = next_number(&columns, info.bounds.west, 720);
    info.bounds.north = next_number(&columns, info.bounds.south, 90);
    next_text(&columns, info.source, sizeof info.source);
    if (columns.ok) catalogue_add_sheet(reading->catalogue, &info, reading->store);
    return columns.ok;
}

static bool read_tile(sqlite3_stmt *row, void *context) {
    CatalogueReader *reading = context;
    RowCursor columns = {row, 0, ++reading->tile_count <= PACK_MAX_TILES};
    Sheet *sheet =
        &reading->catalogue->sheets[(int)next_number(&columns, 0, reading->catalogue->sheet_count - 1)];
    const int level = (int)next_number(&columns, 0, sheet->info->level);
    const bool heights = sheet->info->layer == LAYER_HEIGHTS;
    const double limit = heights ? (double)PACK_MAX_HEIGHT_M * HEIGHT_STEPS_PER_M : UINT16_MAX;
    PackEntry entry;
    entry.key = (uint64_t)next_bits(&columns);
    entry.blob = next_bits(&columns);
    entry.checksum = (uint64_t)next_bits(&columns);
    entry.low = (int32_t)next_number(&columns, heights ? -limit : 0, limit);
    entry.high = (int32_t)next_number(&columns, entry.low, limit);
    entry.shift = (uint8_t)next_number(&columns, 0, MAX_SHIFT);
    entry.whole = next_number(&columns, 0, 1) > 0;
    const TileKey key = pack_key_of(entry.key, level);
    SheetLevel *tiles = &sheet->levels[level];
    const bool in_order = tiles->all.count == 0 || tiles->entries[tiles->all.count - 1].key < entry.key;
    if (!columns.ok || !in_order || key.face >= CUBE_FACES || (key.x | key.y) >> level) return false;
    level_add(tiles, &entry);
    return true;
}

bool catalogue_read(Catalogue *catalogue, PackStore *store, Error *error) {
    CatalogueReader reading = {catalogue, store, 0};
    return store_read_rows(store, "SELECT " WORLD_COLUMNS " FROM world LIMIT 1", read_world, &reading,
                           error) &&
           store_read_rows(store, "SELECT " SHEET_COLUMNS " FROM sheets ORDER BY rowid", read_sheet, &reading,
                           error) &&
           ((catalogue->world.name[0] && catalogue->sheet_count > 0) ||
            store_damaged(store, "it is empty", error)) &&
           store_read_rows(store, "SELECT " TILE_COLUMNS " FROM tiles ORDER BY rowid", read_tile, &reading,
                           error);
}
