#include "client/online/hosting.h"

#include "base/archive.h"
#include "base/document.h"
#include "base/field.h"
#include "net/transport/address.h"
#include "net/transport/digest.h"
#include "os/files.h"
#include "os/paths.h"

static const DocumentFormat HOSTING_FORMAT = {"hosting", 1};

static void describe_line(Archive archive, const char *name, LineEdit *line) {
    LineEdit kept = *line;
    archive_text(archive, name, kept.text, sizeof kept.text);
    line_edit_set(line, kept.text);
}

static void describe(Archive archive, HostChoices *choices) {
    static const char *const NAMES[AUDIENCES] = {"this machine", "friends"};
    describe_line(archive, "pilot", &choices->pilot);
    describe_line(archive, "port", &choices->port);
    describe_line(archive, "password", &choices->password);
    archive_enum(archive, "open_to", ENUM_AT(&choices->audience), NAMES, AUDIENCES);
}

bool hosting_make_password(LineEdit *password, Error *error) {
    enum { SYLLABLES = 6 };
    static const char CONSONANTS[] = "bdfghjklmnprstvz", VOWELS[] = "aeou";
    Digest random;
    if (!digest_random(&random, error)) return false;
    LineEdit made = {""};
    for (int i = 0; i < SYLLABLES; i++) {
        if (i && i % 2 == 0) made.text[made.cursor++] = '-';
        made.text[made.cursor++] = CONSONANTS[random.bytes[i] & 15];
        made.text[made.cursor++] = VOWELS[random.bytes[i] >> 6];
    }
    *password = made;
    return true;
}

bool hosting_load(HostChoices *choices, Error *error) {
    SCOPED char *path = paths_user_data(HOSTING_FORMAT.name);
    *choices = (HostChoices){0};
    line_edit_set(&choices->port, FORMAT("%d", USUAL_PORT));
    if (!hosting_make_password(&choices->password, error)) return false;
    if (!files_exist(path)) return true;
    SCOPED_JSON cJSON *document = document_read(path, HOSTING_FORMAT, error);
    if (!document) return false;
    HostChoices read = *choices;
    ArchivePass pass = {ARCHIVE_LOAD};
    describe((Archive){&pass, document}, &read);
    if (!archive_check(&pass, error)) return error_context(error, "%s", path);
    *choices = read;
    return true;
}

bool hosting_save(HostChoices *choices, Error *error) {
    SCOPED char *path = paths_user_data(HOSTING_FORMAT.name);
    if (!files_make_parents(path, error) || !files_make_private(path, error)) return false;
    cJSON *document = document_new(HOSTING_FORMAT);
    describe((Archive){&(ArchivePass){ARCHIVE_SAVE}, document}, choices);
    return document_write(path, document, error);
}
