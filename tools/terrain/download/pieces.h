/* Pieces of a remote file, kept in a local one. Each is stored with a checksum that also covers the remote
 * file's version, so whatever happens to the program or the disk, a later run holds only pieces that are
 * whole and of the version that it sees. */
#pragma once

#include "os/files.h"

typedef struct {
    int64_t offset, stored_at; /* in the remote file, and in the local one */
    int size;
    bool held;
    uint64_t checksum; /* if it is held */
} FilePiece;

typedef struct {
    FilePiece *items; /* in the remote file's order, and none overlapping */
    int count, held_count, largest;
    int64_t bytes, held_bytes; /* the checksums follow `bytes` in the local file */
    char *path;
    File *file;
    uint64_t version;
} FilePieces;

void pieces_add(FilePieces *pieces, int64_t offset, int size, int64_t stored_at);
bool pieces_open(FilePieces *pieces, const char *path, Error *error);
void pieces_free(FilePieces *pieces);

/* Holds those on the disk that are of this version, and no others. */
void pieces_take_up(FilePieces *pieces, uint64_t version);
bool pieces_store(FilePieces *pieces, int index, const void *bytes, Error *error);
void pieces_drop(FilePieces *pieces, int index);
