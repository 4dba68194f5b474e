/* What a pack holds, for people and for scripts. */
#pragma once

#include "base/json.h"
#include "terrain/offset.h"
#include "terrain/pack/pack.h"

void describe_sheet(const SheetInfo *sheet, FILE *stream); /* within one line */
void describe_pack(const PackInfo *info);
cJSON *describe_as_json(const PackInfo *info);

void describe_offset(const PackOffset *offset);
void describe_offset_as_json(const PackOffset *offset, cJSON *object); /* adds its keys */
