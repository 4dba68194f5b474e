#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/cells.h"
#include "os/console.h"
#include "os/memory.h"
#include "planet/points.h"
#include "region.h"
#include "terrain/options.h"
#include "terrain/pack/tile.h"

enum { BATCH = 1 << 20, CHUNK = 1024, ANSWER_LIMIT = 128, ORDER_LEVEL = 20, PAUSE_MS = 50 };

typedef struct {
    LatLon place;
    Vec3 direction;
    double height_m;
} ProbePoint;

/* Points are read in batches, and visited along a Z curve so that each tile is decoded once. */
typedef struct {
    Readers readers;
    bool json;
    PointReader reader;
    ProbePoint *points;
    uint64_t *order; /* a point's place on the curve, above its index */
    int count;
    char **texts; /* the output of each chunk */
} Probe;

static void rank_chunk(void *context, int chunk, int worker) {
    (void)worker;
    Probe *probe = context;
    for (int i = chunk * CHUNK; i < min_int(probe->count, (chunk + 1) * CHUNK); i++) {
        probe->points[i].direction = geo_direction(probe->points[i].place);
        const CubePoint point = cube_point(probe->points[i].direction);
        probe->order[i] = tile_curve_rank(pack_key_at(point, ORDER_LEVEL)) * BATCH + (uint64_t)i;
    }
}

static void measure_chunk(void *context, int chunk, int worker) {
    Probe *probe = context;
    for (int i = chunk * CHUNK; i < min_int(probe->count, (chunk + 1) * CHUNK); i++) {
        ProbePoint *point = &probe->points[probe->order[i] % BATCH];
        point->height_m = ground_height_m(probe->readers.grounds[worker], point->direction);
    }
}

static void format_chunk(void *context, int chunk, int worker) {
    (void)worker;
    Probe *probe = context;
    char *end = probe->texts[chunk] = NEW(char, CHUNK *ANSWER_LIMIT);
    for (int i = chunk * CHUNK; i < min_int(probe->count, (chunk + 1) * CHUNK); i++) {
        const ProbePoint *point = &probe->points[i];
        end += sprintf(
            end, probe->json ? "{\"lat\":%.12g,\"lon\":%.12g,\"height_m\":%.3f}\n" : "%.12g,%.12g,%.3f\n",
            point->place.lat_deg, point->place.lon_deg, point->height_m);
    }
}

static int compare_ranks(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool answer_batch(Probe *probe, Error *error) {
    const int chunks = (probe->count + CHUNK - 1) / CHUNK;
    pool_for(probe->readers.pool, chunks, rank_chunk, probe);
    qsort(probe->order, (size_t)probe->count, sizeof *probe->order, compare_ranks);
    pool_for(probe->readers.pool, chunks, measure_chunk, probe);
    if (!terrain_check(probe->readers.terrain, error)) return false;
    pool_for(probe->readers.pool, chunks, format_chunk, probe);
    for (int i = 0; i < chunks; i++) {
        fputs(probe->texts[i], stdout);
        free(probe->texts[i]);
    }
    probe->count = 0;
    return fflush(stdout) == 0 || error_set(error, "standard output: %s", strerror(errno));
}

/* The points before a wrong line are still answered. */
static bool input_failed(Probe *probe, const Error *mistake, Error *error) {
    return answer_batch(probe, error) && error_set(error, "standard input, %s", mistake->message);
}

static bool take_line(Probe *probe, CellLines *lines, CellStep step, Error *mistake, Error *error) {
    const PointLine kind = step == CELLS_WRONG ? LINE_WRONG
                                               : points_read(&probe->reader, lines->line, lines->number,
                                                             &probe->points[probe->count].place, mistake);
    if (kind == LINE_WRONG) return input_failed(probe, mistake, error);
    return kind == LINE_NO_POINT || ++probe->count < BATCH || answer_batch(probe, error);
}

/* Answers whenever the input pauses, so another program can ask one point at a time. */
static bool answer_input(Probe *probe, Error *error) {
    char bytes[1 << 16];
    CellLines lines = {0};
    Error mistake;
    for (int count; (count = console_read(bytes, sizeof bytes)) != 0;) {
        if (count < 0) return error_set(error, "standard input: %s", strerror(errno));
        for (int i = 0; i < count; i++) {
            const CellStep step = cells_take_byte(&lines, bytes[i], &mistake);
            if (step != CELLS_MORE && !take_line(probe, &lines, step, &mistake, error)) return false;
        }
        if (!console_input_arrives(PAUSE_MS) && !answer_batch(probe, error)) return false;
    }
    return take_line(probe, &lines, cells_take_end(&lines, &mistake), &mistake, error) &&
           (points_finish(&probe->reader, &mistake) || input_failed(probe, &mistake, error));
}

static bool take_arguments(Probe *probe, const Arguments *arguments, Error *error) {
    for (; probe->count < arguments->count; probe->count++)
        if (!geo_parse(arguments->values[probe->count], &probe->points[probe->count].place, error)) {
            error->kind = ERROR_USAGE;
            return false;
        }
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    Probe probe = {0};
    TerrainOptions world;
    terrain_options_init(&world, false);
    const char *body_name = "moon";
    const Field options[] = {
        {"body", 0, "NAME", "Without --terrain, the body to probe (default: moon)", .string = &body_name},
        {"json", .help = "Print lat, lon and height_m as JSON", .flag = &probe.json},
        {0},
    };
    Body body;
    if (!options_parse(arguments, (const Field *[]){options, world.table, NULL}, error)) return false;
    probe.points = NEW(ProbePoint, BATCH);
    probe.order = NEW(uint64_t, BATCH);
    probe.texts = NEW(char *, BATCH / CHUNK);
    const bool ok = take_arguments(&probe, arguments, error) &&
                    terrain_options_body(&world, body_name, &body, error) &&
                    readers_open(&probe.readers, terrain_options_spec(&world, &body), world.threads, error) &&
                    (arguments->count > 0 || answer_input(&probe, error)) && answer_batch(&probe, error);
    readers_close(&probe.readers);
    free(probe.texts);
    free(probe.order);
    free(probe.points);
    return ok;
}

const Subcommand probe_command = {"probe",
                                  "[LAT,LON...]",
                                  "Print the ground's height at each point, or at each line of the input.\n"
                                  "Each line of the output is LAT,LON,METRES.",
                                  0,
                                  BATCH,
                                  run};
