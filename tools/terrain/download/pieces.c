#include "pieces.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "math/scalar.h"
#include "os/memory.h"

void pieces_add(FilePieces *pieces, int64_t offset, int size, int64_t stored_at) {
    pieces->items = memory_resize(pieces->items, (size_t)pieces->count + 1, sizeof *pieces->items);
    pieces->items[pieces->count++] = (FilePiece){offset, stored_at, size};
    pieces->largest = max_int(pieces->largest, size);
    pieces->bytes += size;
}

bool pieces_open(FilePieces *pieces, const char *path, Error *error) {
    pieces->path = memory_format("%s", path);
    pieces->file = file_update(path, error);
    return pieces->file;
}

void pieces_free(FilePieces *pieces) {
    file_close(pieces->file);
    free(pieces->items);
    free(pieces->path);
    *pieces = (FilePieces){0};
}

static uint64_t checksum_of(const FilePieces *pieces, const FilePiece *piece, const void *bytes) {
    return XXH3_64bits_withSeed(bytes, (size_t)piece->size, pieces->version + (uint64_t)piece->offset);
}

static int64_t checksum_at(const FilePieces *pieces, int index) {
    return pieces->bytes + index * (int64_t)sizeof(uint64_t);
}

static void set_held(FilePieces *pieces, FilePiece *piece, bool held) {
    const int change = held - piece->held;
    pieces->held_count += change;
    pieces->held_bytes += (int64_t)change * piece->size;
    piece->held = held;
}

void pieces_take_up(FilePieces *pieces, uint64_t version) {
    SCOPED char *bytes = NEW(char, pieces->largest);
    pieces->version = version;
    for (int i = 0; i < pieces->count; i++) {
        FilePiece *piece = &pieces->items[i];
        const bool read =
            file_read_at(pieces->file, &piece->checksum, sizeof piece->checksum, checksum_at(pieces, i)) ==
                sizeof piece->checksum &&
            file_read_at(pieces->file, bytes, (size_t)piece->size, piece->stored_at) == piece->size;
        set_held(pieces, piece, read && piece->checksum == checksum_of(pieces, piece, bytes));
    }
}

bool pieces_store(FilePieces *pieces, int index, const void *bytes, Error *error) {
    FilePiece *piece = &pieces->items[index];
    if (piece->held) return true;
    piece->checksum = checksum_of(pieces, piece, bytes);
    if (!file_write_at(pieces->file, bytes, (size_t)piece->size, piece->stored_at) ||
        !file_write_at(pieces->file, &piece->checksum, sizeof piece->checksum, checksum_at(pieces, index)))
        return error_set(error, "%s: %s", pieces->path, strerror(errno));
    set_held(pieces, piece, true);
    return true;
}

void pieces_drop(FilePieces *pieces, int index) { set_held(pieces, &pieces->items[index], false); }
