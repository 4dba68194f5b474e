#include "net/client/keyring.h"

#include <stdlib.h>
#include <string.h>

#include "base/archive.h"
#include "base/document.h"
#include "os/files.h"
#include "os/paths.h"

static const DocumentFormat FORMAT = {"keyring", 1};

static void describe(Archive archive, Keyring *keyring) {
    double secret[DIGEST_SIZE];
    for (int i = 0; i < DIGEST_SIZE; i++) secret[i] = keyring->secret.bytes[i];
    archive_numbers(archive, "secret", secret, DIGEST_SIZE, UINT8_MAX);
    for (int i = 0; i < DIGEST_SIZE; i++) keyring->secret.bytes[i] = (uint8_t)fabs(secret[i]);
    if (archive.pass->missing) archive_refuse(archive, "secret");
    Archive list = archive_list(archive, "servers", &keyring->count, KNOWN_SERVER_MAX);
    for (KnownServer *server = keyring->servers; server < keyring->servers + keyring->count; server++) {
        const Archive item = archive_item(&list);
        archive_text(item, "address", server->address, sizeof server->address);
        archive_text(item, "key", server->key.text, sizeof server->key.text);
        archive_text(item, "pilot", server->pilot, sizeof server->pilot);
    }
}

static bool write_file(Keyring *keyring, const char *path, Error *error) {
    if (!files_make_private(path, error)) return false;
    cJSON *document = document_new(FORMAT);
    describe((Archive){&(ArchivePass){ARCHIVE_SAVE}, document}, keyring);
    return document_write(path, document, error);
}

/* A kill while the file was first made leaves it empty. */
static bool read_file(Keyring *keyring, const char *path, Error *error) {
    size_t size = 0;
    SCOPED char *bytes = files_exist(path) ? files_read(path, DOCUMENT_LIMIT, &size, error) : NULL;
    if (!bytes && files_exist(path)) return false;
    if (!size) return digest_random(&keyring->secret, error) && write_file(keyring, path, error);
    SCOPED_JSON cJSON *document = document_unpack(bytes, size, FORMAT, error);
    ArchivePass pass = {ARCHIVE_LOAD};
    describe((Archive){&pass, document}, keyring);
    return (document && archive_check(&pass, error)) || error_context(error, "%s", path);
}

const KnownServer *keyring_find(const Keyring *keyring, const char *address) {
    for (int i = 0; i < keyring->count; i++)
        if (!strcmp(keyring->servers[i].address, address)) return &keyring->servers[i];
    return NULL;
}

static void replace(Keyring *keyring, const char *address, const KnownServer *server) {
    KnownServer *servers = keyring->servers;
    const KnownServer *old = keyring_find(keyring, address);
    if (!old && server && keyring->count == KNOWN_SERVER_MAX) old = &servers[keyring->count - 1];
    const ptrdiff_t index = old ? old - servers : 0;
    if (old) memmove(servers + index, old + 1, (size_t)(--keyring->count - index) * sizeof *old);
    if (!server) return;
    memmove(servers + 1, servers, (size_t)keyring->count++ * sizeof *servers);
    servers[0] = *server;
}

/* With an address, what the file has for it gives way to `server`, or to nothing. */
static Keyring *load_and_change(const char *address, const KnownServer *server, Error *error) {
    SCOPED char *path = paths_user_data("keyring");
    Keyring *keyring = NEW(Keyring, 1);
    File *lock = file_lock_beside(path, error);
    bool ok = lock && read_file(keyring, path, error);
    if (ok && address) {
        replace(keyring, address, server);
        ok = write_file(keyring, path, error);
    }
    file_close(lock);
    if (ok) return keyring;
    free(keyring);
    return NULL;
}

Keyring *keyring_load(Error *error) { return load_and_change(NULL, NULL, error); }

bool keyring_remember(const KnownServer *server, Error *error) {
    SCOPED Keyring *keyring = load_and_change(server->address, server, error);
    return keyring;
}

bool keyring_forget(const char *address, Error *error) {
    SCOPED Keyring *keyring = load_and_change(address, NULL, error);
    return keyring;
}
