/* A terrain pack: one immutable, versioned, checksummed file. It holds sheets, each a pyramid of height or
 * albedo tiles made from one source. sheet.h reads their samples; docs/terrain.md gives the format. */
#pragma once

#include "base/progress.h"
#include "terrain/pack/info.h"

typedef struct Sheet Sheet; /* see sheet.h */
typedef struct Pack Pack;

/* Checks the pack's catalogue; each tile is checked when it is read. */
Pack *pack_open(const char *path, Error *error);
void pack_close(Pack *pack);
/* Gives up its file descriptor. The file is then opened for each tile, and pack_verify() may not be called.
 */
void pack_release_file(Pack *pack);
const PackInfo *pack_info(const Pack *pack);
const Sheet *pack_sheet(const Pack *pack, int index);

/* Decodes every tile and checks every byte of the file. `progress` may be NULL. */
bool pack_verify(Pack *pack, Progress *progress, Error *error);
