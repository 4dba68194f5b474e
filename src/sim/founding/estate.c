#include "sim/founding/estate.h"

void estate_describe(Archive career, Estate *estate) {
    static const char *const STAGES[ESTATE_STAGES] = {"idle", "claimed", "ordered", "delivered"};
    if (!archive_has(career, "estate", estate->stage != ESTATE_IDLE || estate->deposit > 0)) return;
    const Archive archive = archive_object(career, "estate");
    ARCHIVE_ENUM(archive, "stage", &estate->stage, STAGES);
    archive_text(archive, "base", estate->base, sizeof estate->base);
    archive_text(archive, "module", estate->module, sizeof estate->module);
    archive_number(archive, "deposit", &estate->deposit, 0, 1e9);
    if (estate->stage != ESTATE_IDLE && !*estate->base) archive_refuse(archive, "base");
}
