/* `moonhaul barcodes`: a sheet of Code 128 barcodes, each of which types one command into the prompt. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <zint.h>

#include "app/subcommands.h"
#include "base/image.h"
#include "os/memory.h"
#include "session/language/parse.h"
#include "view/ui/sprite.h"

/* A4 at 200 dots to the inch. Two columns leave each barcode its quiet zone. */
enum { SHEET_WIDTH = 1654, SHEET_HEIGHT = 2339, COLUMNS = 2, ROWS = 7, TOP = 330, ROW_HEIGHT = 276 };
enum { MODULE_PX = 3, MODULES_MAX = 250, BAR_HEIGHT = 130 };

static const char *const DEFAULT_COMMANDS[] = {
    "accelerate", "back",       "rotate left",    "rotate right", "slide left", "slide right", "forward",
    "hover",      "kill drift", "autopilot land", "pause",        "camera",     "restart",     "explode",
};

typedef struct {
    uint32_t *pixels;
    Fonts *fonts;
} BarcodePage;

static void darken(const BarcodePage *sheet, int x, int y, unsigned coverage) {
    if (x < 0 || x >= SHEET_WIDTH || y < 0 || y >= SHEET_HEIGHT) return;
    uint32_t *pixel = &sheet->pixels[y * SHEET_WIDTH + x];
    *pixel = (*pixel & 255) * (255 - coverage) / 255 * 0x010101;
}

static void write_centred(const BarcodePage *sheet, Face face, int height, double x, int baseline,
                          const char *text) {
    for (const char *c = text; *c; c++) x -= fonts_advance(sheet->fonts, face, (uint8_t)*c) * height / 2;
    for (const char *c = text; *c; c++) {
        const Sprite letter = sprite_letter(sheet->fonts, face, (uint8_t)*c, height, x - floor(x), 0);
        for (int i = 0; i < letter.width * letter.height; i++)
            darken(sheet, (int)floor(x) + letter.left + i % letter.width,
                   baseline + letter.top + i / letter.width, letter.coverage[i]);
        free(letter.coverage);
        x += fonts_advance(sheet->fonts, face, (uint8_t)*c) * height;
    }
}

static bool draw_bars(const BarcodePage *sheet, const char *line, int centre, int top, Error *error) {
    struct zint_symbol *symbol = ZBarcode_Create();
    symbol->symbology = BARCODE_CODE128;
    symbol->scale = 0.5f; /* one pixel to a module */
    symbol->show_hrt = 0;
    SCOPED char *data = memory_format("/%s", line); /* the slash opens the prompt */
    bool ok = ZBarcode_Encode_and_Buffer(symbol, (const unsigned char *)data, 0, 0) < ZINT_ERROR ||
              error_usage(error, "\"%s\": %s", line, symbol->errtxt);
    if (ok && symbol->bitmap_width > MODULES_MAX)
        ok = error_usage(error, "\"%s\" is too long for the sheet", line);
    const int width = ok ? symbol->bitmap_width * MODULE_PX : 0;
    for (int x = 0; x < width; x++)
        for (int y = 0; y < BAR_HEIGHT; y++)
            darken(sheet, centre - width / 2 + x, top + y, 255u - symbol->bitmap[3 * (x / MODULE_PX)]);
    ZBarcode_Delete(symbol);
    return ok;
}

static bool draw_sheet(const BarcodePage *sheet, const char *const *lines, int count, Error *error) {
    memset(sheet->pixels, 255, sizeof *sheet->pixels * SHEET_WIDTH * SHEET_HEIGHT);
    write_centred(sheet, FACE_HEADING, 64, SHEET_WIDTH / 2.0, 170, "M O O N H A U L");
    write_centred(sheet, FACE_BODY, 22, SHEET_WIDTH / 2.0, 235,
                  "Start the game, then scan a barcode to run its command.");
    for (int i = 0; i < count; i++) {
        const int centre = SHEET_WIDTH * (2 * (i % COLUMNS) + 1) / (2 * COLUMNS),
                  top = TOP + i / COLUMNS * ROW_HEIGHT;
        Command command;
        if (!command_parse(lines[i], &command, error) ||
            !draw_bars(sheet, command_format(&command).text, centre, top, error))
            return false;
        write_centred(sheet, FACE_BODY, 30, centre, top + BAR_HEIGHT + 56, command_format(&command).text);
    }
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    const char *output = "barcodes.png";
    const Field table[] = {
        {"output", 'o', "F.png", "Where to write the sheet (default: barcodes.png)", .string = &output}, {0}};
    if (!options_parse(arguments, (const Field *const[]){table, NULL}, error)) return false;
    const BarcodePage sheet = {NEW(uint32_t, SHEET_WIDTH * SHEET_HEIGHT), fonts_load(error)};
    const char *const *lines = arguments->count ? (const char *const *)arguments->values : DEFAULT_COMMANDS;
    const int count = arguments->count ? arguments->count : COUNT_OF(DEFAULT_COMMANDS);
    const bool ok = sheet.fonts && draw_sheet(&sheet, lines, count, error) &&
                    image_write_png(output, sheet.pixels, SHEET_WIDTH, SHEET_HEIGHT, error);
    if (ok && !image_is_piped(output)) printf("%s\n", output);
    fonts_destroy(sheet.fonts);
    free(sheet.pixels);
    return ok;
}

const Subcommand barcodes_command = {
    "barcodes", "[COMMAND...]", "Write a printable A4 sheet of barcodes that fly the game",
    0,          COLUMNS *ROWS,  run};
