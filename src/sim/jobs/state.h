/* The saved form of jobs. */
#pragma once

#include "base/archive.h"
#include "sim/career/career.h"

void job_describe(Archive lot, Job *job);
/* All but the sortie's lot, which must have been loaded first. */
void work_describe(Archive archive, Career *career, NameTable bases);
