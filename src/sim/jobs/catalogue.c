#include "sim/jobs/catalogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/ini.h"
#include "base/spelling.h"
#include "flight/failure.h"
#include "os/memory.h"

#define SHARE .min = 0, .max = 10
#define CHANCE .min = 0, .max = 1

typedef struct {
    JobCatalogue *catalogue;
    const Sites *sites;
    const Economy *economy;
    int last_contract;
    char *last_file; /* which that was in; NULL before the first */
} JobReader;

/* Where the index of a name goes. */
typedef struct {
    NameTable table;
    const char *what;
    int *index;
} NamedIndex;

static bool parse_named(const char *value, void *target, Error *error) {
    const NamedIndex *named = target;
    *named->index = names_find(named->table, value);
    return *named->index != NONE || error_set(error, "no %s is called '%s'", named->what, value);
}

#define FIELD_NAMED(what, records, count, index)                                                             \
    .parse = parse_named, .target = &(NamedIndex) { NAME_TABLE(records, count), what, index }
#define FIELD_RANK(reader, index)                                                                            \
    FIELD_NAMED("rank", (reader)->economy->ranks, (reader)->economy->rank_count, index)
#define FIELD_PAD(reader, index) FIELD_NAMED("pad", (reader)->sites->pads, (reader)->sites->pad_count, index)

static bool parse_kind(const char *value, void *target, Error *error) {
    JobKind *kind = target;
    for (*kind = 0; *kind < JOB_KINDS; ++*kind)
        if (!strcasecmp(value, JOB_KIND_NAMES[*kind])) return true;
    return error_set(error,
                     "the kinds are freight, fragile, urgent, cave supply, field drop, survey, rescue, "
                     "salvage and construction, not '%s'",
                     value);
}

static bool parse_note(const char *value, void *target, Error *error) {
    JobTerms *terms = target;
    if (terms->note_count == JOB_NOTES) return error_set(error, "more than %d notes", JOB_NOTES);
    snprintf(terms->notes[terms->note_count++], SENTENCE_SIZE, "%s", value);
    return true;
}

static bool parse_failure(const char *value, void *kind, Error *error) {
    return failure_find(value, kind, error);
}

static bool read_board(const IniSection *section, void *context, Error *error) {
    const JobReader *reader = context;
    BoardTerms *board = &reader->catalogue->board;
    const Field fields[] = {{"sorties", .integer = &board->sorties, .min = 0, .max = 4},
                            {"lesson_ease", .number = &board->lesson_ease, .min = 1, .max = 3},
                            {"forfeit_share", .number = &board->forfeit_share, CHANCE},
                            {"contract_pay", .number = &board->contract_pay, SHARE},
                            {"failure_rank", FIELD_RANK(reader, &board->failure_rank)},
                            {"failure_chance", .number = &board->failure_chance, CHANCE},
                            {"failure_pay", .number = &board->failure_pay, SHARE},
                            {0}};
    return ini_fill(section, fields, error);
}

static bool check_range(const IniSection *section, const char *key, const double range[2], Error *error) {
    return range[0] <= range[1] || ini_refuse(section, key, error, "give the least first");
}

static bool read_kind(const IniSection *section, void *context, Error *error) {
    const JobReader *reader = context;
    JobKind kind;
    if (!parse_kind(section->label, &kind, error)) return ini_blame(section, NULL, error);
    JobTerms *terms = &reader->catalogue->kinds[kind];
    const Field fields[] = {
        {"title", FIELD_TEXT(terms->title)},
        {"load", FIELD_TEXT(terms->load)},
        {"about", .repeats = true, FIELD_TEXT(terms->about)},
        {"rank", FIELD_RANK(reader, &terms->rank)},
        {"after_flights", .integer = &terms->after_flights, .min = 0, .max = 1e6},
        {"chance", .number = &terms->chance, CHANCE},
        {"pay", .number = &terms->pay, SHARE},
        {"counts", .number = &terms->counts, SHARE},
        {"bonus", .number = &terms->bonus, SHARE},
        {"kg", .number = terms->kg, .count = 2, .min = 1, .max = 1e5},
        {"reach_m", .number = &terms->reach_m, .min = 0, .max = 1e8},
        {"out_m", .number = terms->out_m, .count = 2, .min = 200, .max = 2e5},
        {"radius_m", .number = &terms->radius_m, .min = 0.2, .max = 5000},
        {"land_within_m", .number = &terms->land_within_m, .min = 10, .max = 200},
        {"work_s", .number = &terms->work_s, .min = 0, .max = 3600},
        {"slack", .number = &terms->slack, SHARE},
        {"grace_s", .number = &terms->grace_s, .min = 0, .max = 1e5},
        {"needs_sun", .flag = &terms->needs_sun},
        {"gates", .integer = &terms->gates, .min = 2, .max = GATE_MAX},
        {"gate_spacing_m", .number = &terms->gate_spacing_m, .min = 100, .max = 2000},
        {"size_m", .number = terms->size_m, .count = 3, .min = 0.5, .max = 8},
        {"note", .repeats = true, .parse = parse_note, .target = terms},
        {"accepted", .repeats = true, FIELD_TEXT(terms->lines[STAGE_OUTBOUND])},
        {"near", .repeats = true, FIELD_TEXT(terms->lines[STAGE_NEAR])},
        {"working", .repeats = true, FIELD_TEXT(terms->lines[STAGE_WORKING])},
        {"done", .repeats = true, FIELD_TEXT(terms->lines[STAGE_RETURN])},
        {"lesson_accepted", .repeats = true, FIELD_TEXT(terms->lesson_lines[STAGE_OUTBOUND])},
        {"lesson_near", .repeats = true, FIELD_TEXT(terms->lesson_lines[STAGE_NEAR])},
        {"lesson_working", .repeats = true, FIELD_TEXT(terms->lesson_lines[STAGE_WORKING])},
        {"lesson_done", .repeats = true, FIELD_TEXT(terms->lesson_lines[STAGE_RETURN])},
        {0}};
    return ini_fill(section, fields, error) && check_range(section, "kg", terms->kg, error) &&
           check_range(section, "out_m", terms->out_m, error);
}

static bool check_job(const IniSection *section, const Sites *sites, const FixedJob *job, Error *error) {
    const JobOrder *order = &job->order;
    const bool sortie = job_is_sortie(order->kind);
    if (sites->pads[order->from].base == NONE || sites->pads[order->to].base == NONE)
        return ini_refuse(section, NULL, error, "a job's pads must belong to bases");
    if (!sortie && order->to == order->from && !job->founding)
        return ini_refuse(section, "to", error, "a delivery must go to another pad");
    if (!sortie && vec3_length(order->at) > 0)
        return ini_refuse(section, "at", error, "a delivery has no site in the field");
    return !sortie || order->good == NONE || ini_refuse(section, "good", error, "only a delivery has one");
}

static bool check_ride(const IniSection *section, const JobCatalogue *catalogue, const FixedJob *ride,
                       Error *error) {
    if (ride->order.from != NONE || ride->order.to != NONE || ride->lends != NONE)
        return ini_refuse(section, NULL, error, "a check ride is flown from any pad, in the pilot's craft");
    if (!job_is_sortie(ride->order.kind) || job_is_slung(ride->order.kind))
        return ini_refuse(section, "kind", error, "a check ride is a sortie with no slung load");
    return (ride->rank > 0 && catalogue_check_ride(catalogue, ride->rank) == NONE) ||
           ini_refuse(section, "rank", error, "name a rank above the first that has no check ride yet");
}

static bool check_pads(const IniSection *section, const Sites *sites, const FixedJob *job, Error *error) {
    if (job->order.from == NONE) return ini_refuse(section, "from", error, "name the pad that offers it");
    if (job->lends != NONE && !sites_pad_has_lift(&sites->pads[job->order.from]))
        return ini_refuse(section, "lends", error, "craft are changed only at a pad with a lift");
    return check_job(section, sites, job, error);
}

static NameTable titles_of(const JobCatalogue *catalogue) {
    return (NameTable){catalogue->fixed[0].order.title, sizeof(FixedJob), catalogue->fixed_count};
}

static bool fill_fixed(const IniSection *section, const JobReader *reader, FixedJob *job, Error *error) {
    JobOrder *order = &job->order;
    LatLon at = {0};
    bool sited = false, has_kind = false;
    const Economy *economy = reader->economy;
    NamedIndex after = {titles_of(reader->catalogue), "job above", &job->after};
    const Field fields[] = {
        {"kind", .given = &has_kind, .parse = parse_kind, .target = &order->kind},
        {"founding", .flag = &job->founding},
        {"from", FIELD_PAD(reader, &order->from)},
        {"to", FIELD_PAD(reader, &order->to)},
        {"at", .given = &sited, .parse = sites_parse_place, .target = &at},
        {"good", FIELD_NAMED("good", economy->goods, economy->good_count, &order->good)},
        {"kg", .number = &order->kg, .min = 1, .max = 1e5},
        {"pay", .number = &order->pay, .min = 1, .max = 1e7},
        {"allowed_s", .number = &order->allowed_s, .min = 1, .max = 1e6},
        {"failure", .parse = parse_failure, .target = &order->failure},
        {"lesson", .flag = &order->lesson},
        {"gates", .integer = &order->gates, .min = 2, .max = GATE_MAX},
        {"radius_m", .number = &order->radius_m, .min = 0.2, .max = 5000},
        {"out_m", .number = order->out_m, .count = 2, .min = 200, .max = 2e5},
        {"rank", FIELD_RANK(reader, &job->rank)},
        {"after", .parse = parse_named, .target = &after},
        {"lends", FIELD_NAMED("craft", economy->craft, economy->craft_count, &job->lends)},
        {"charter", .flag = &job->charter},
        {"score", .number = &job->least_score, .min = 0, .max = 100},
        {"note", .repeats = true, FIELD_TEXT(job->note)},
        {"accepted", .repeats = true, FIELD_TEXT(job->lines[STAGE_OUTBOUND])},
        {"near", .repeats = true, FIELD_TEXT(job->lines[STAGE_NEAR])},
        {"working", .repeats = true, FIELD_TEXT(job->lines[STAGE_WORKING])},
        {"done", .repeats = true, FIELD_TEXT(job->lines[STAGE_RETURN])},
        {"paid", .repeats = true, FIELD_TEXT(job->paid)},
        {0}};
    if (!ini_fill(section, fields, error)) return false;
    if (job->founding && job->role != FIXED_CONTRACT)
        return ini_refuse(section, "founding", error, "only a contract ends in a founding");
    if (has_kind == job->founding)
        return ini_refuse(section, "kind", error, has_kind ? "a founding has none" : "name the kind of job");
    if (order->to == NONE) order->to = order->from;
    if (sited) order->at = geo_direction(at);
    return check_range(section, "out_m", order->out_m, error);
}

static bool read_fixed(const IniSection *section, const JobReader *reader, FixedRole role, int after,
                       Error *error) {
    JobCatalogue *catalogue = reader->catalogue;
    FixedJob job = {job_order(JOB_FREIGHT, NONE, NONE), role, .after = after, .lends = NONE};
    if (!*section->label || strlen(section->label) >= NAME_SIZE)
        return ini_refuse(section, NULL, error, "give it a title of up to %d letters", NAME_SIZE - 1);
    if (catalogue_find(catalogue, section->label) != NONE)
        return ini_refuse(section, NULL, error, "another job has this title");
    if (catalogue->fixed_count == FIXED_JOB_MAX)
        return ini_refuse(section, NULL, error, "more than %d of these", FIXED_JOB_MAX);
    snprintf(job.order.title, sizeof job.order.title, "%s", section->label);
    job.order.contract = role == FIXED_CONTRACT;
    if (!fill_fixed(section, reader, &job, error) ||
        !(role == FIXED_CHECK_RIDE ? check_ride(section, catalogue, &job, error)
                                   : check_pads(section, reader->sites, &job, error)))
        return false;
    catalogue->fixed[catalogue->fixed_count++] = job;
    return true;
}

static bool read_job(const IniSection *section, void *reader, Error *error) {
    return read_fixed(section, reader, FIXED_JOB, NONE, error);
}

static bool read_check_ride(const IniSection *section, void *reader, Error *error) {
    const size_t word = strlen("ride ");
    if (strncasecmp(section->label, "ride ", word) != 0)
        return ini_refuse(section, NULL, error, "write [check ride TITLE]");
    IniSection ride = *section;
    ride.label += word;
    return read_fixed(&ride, reader, FIXED_CHECK_RIDE, NONE, error);
}

/* The first in each file begins a story of its own. */
static bool read_contract(const IniSection *section, void *context, Error *error) {
    JobReader *reader = context;
    const bool follows = reader->last_file && !strcmp(reader->last_file, section->file);
    const int after = follows ? reader->last_contract : NONE;
    free(reader->last_file);
    reader->last_file = memory_format("%s", section->file);
    reader->last_contract = reader->catalogue->fixed_count;
    return read_fixed(section, reader, FIXED_CONTRACT, after, error);
}

JobCatalogue *catalogue_load(const Sites *sites, const Economy *economy, Additions *additions, Error *error) {
    static const IniRule rules[] = {{"board", .read = read_board},
                                    {"kind", .repeats = true, .read = read_kind},
                                    {"job", .repeats = true, .read = read_job},
                                    {"contract", .repeats = true, .read = read_contract},
                                    {"check", .repeats = true, .read = read_check_ride},
                                    {0}};
    JobReader reader = {NEW(JobCatalogue, 1), sites, economy};
    const bool ok = additions_read(additions, "story.ini", rules, &reader, error) &&
                    additions_read(additions, "jobs.ini", rules, &reader, error);
    free(reader.last_file);
    if (!ok) free(reader.catalogue);
    return ok ? reader.catalogue : NULL;
}

int catalogue_find(const JobCatalogue *catalogue, const char *title) {
    return *title ? names_find(titles_of(catalogue), title) : NONE;
}

int catalogue_check_ride(const JobCatalogue *catalogue, int rank) {
    for (int i = 0; i < catalogue->fixed_count; i++)
        if (catalogue->fixed[i].role == FIXED_CHECK_RIDE && catalogue->fixed[i].rank == rank) return i;
    return NONE;
}
