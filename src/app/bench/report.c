#include "app/bench/report.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "os/files.h"
#include "os/machine.h"
#include "os/memory.h"

enum { EARLIER_MAX_BYTES = 1 << 20 };

static double number_in(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}
static const char *scene_in(const cJSON *object) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, "scene"));
}

cJSON *report_read_earlier(const char *path, Error *error) {
    SCOPED char *text = files_read(path, EARLIER_MAX_BYTES, NULL, error);
    if (!text) return NULL;
    cJSON *results = cJSON_CreateArray();
    const char *at = text;
    do {
        cJSON *result = cJSON_ParseWithOpts(at, &at, false);
        cJSON_AddItemToArray(results, result);
        if (!scene_in(result) || !(number_in(result, "median_ms") > 0)) {
            error_set(error, "%s: result %d is not one that `bench --json` prints", path,
                      cJSON_GetArraySize(results) + !result);
            cJSON_Delete(results);
            results = NULL;
        }
    } while (results && at[strspn(at, " \t\r\n")]);
    return results;
}

/* The earlier time over this one; NAN if that run lacks the scene at this size and thread count. */
static double speedup(const Timing *timing, const cJSON *earlier) {
    for (const cJSON *result = earlier ? earlier->child : NULL; result; result = result->next)
        if (!strcmp(scene_in(result), timing->scene) && number_in(result, "threads") == timing->threads &&
            number_in(result, "width") == timing->width && number_in(result, "height") == timing->height)
            return number_in(result, "median_ms") / timing->median_ms;
    return NAN;
}

void report_json(const Timing *timing, const cJSON *earlier) {
    char cpu[MACHINE_NAME_SIZE];
    machine_cpu_name(cpu);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "scene", timing->scene);
    cJSON_AddNumberToObject(object, "width", timing->width);
    cJSON_AddNumberToObject(object, "height", timing->height);
    cJSON_AddNumberToObject(object, "threads", timing->threads);
    cJSON_AddStringToObject(object, "isa", isa_name(timing->isa));
    cJSON_AddNumberToObject(object, "frames", timing->frames);
    json_add_rounded(object, "median_ms", timing->median_ms, 3);
    json_add_rounded(object, "p99_ms", timing->p99_ms, 3);
    json_add_rounded(object, "max_ms", timing->max_ms, 3);
    json_add_rounded(object, "sharp_share", timing->sharp_share, 4);
    json_add_rounded(object, "sharp_after_s", timing->sharp_after_s, 2);
    json_add_rounded(object, "depth_share", timing->depth_share, 4);
    json_add_rounded(object, "finest_cell_m", timing->finest_cell_m, 4);
    json_add_rounded(object, "frames_per_s", timing->frames_per_s, 0);
    json_add_rounded(object, "ratio", timing->ratio, 2);
    if (earlier) json_add_rounded(object, "speedup", speedup(timing, earlier), 2);
    json_add_rounded(object, "peak_rss_mb", timing->peak_rss_mb, 0);
    cJSON_AddStringToObject(object, "cpu", cpu);
    cJSON_AddStringToObject(object, "version", MOONHAUL_VERSION);
    json_print_line(object, stdout);
}

static void print_cell(double value, int decimals, const char *unit) {
    if (isnan(value))
        printf(" %9s", "-");
    else
        printf(" %*.*f%s", 9 - (int)strlen(unit), decimals, value, unit);
}

void report_table(const Timing *timings, int count, const cJSON *earlier) {
    char cpu[MACHINE_NAME_SIZE];
    machine_cpu_name(cpu);
    printf("Moonhaul %s on %s, %s\n\n", MOONHAUL_VERSION, cpu, isa_name(timings[count - 1].isa));
    printf("%-15s %9s %7s %9s %9s %9s %9s %9s %9s%s\n", "scene", "size", "threads", "median ms", "p99 ms",
           "max ms", "sharp", "sharp in", "peak MB", earlier ? "   speedup" : "");
    for (const Timing *timing = timings; timing < timings + count; timing++) {
        printf("%-15s %4dx%-4d %7d", timing->scene, timing->width, timing->height, timing->threads);
        print_cell(timing->median_ms, 2, "");
        print_cell(timing->p99_ms, 2, "");
        print_cell(timing->max_ms, 2, "");
        print_cell(100 * timing->sharp_share, 1, "%");
        print_cell(timing->sharp_after_s, 2, " s");
        print_cell(timing->peak_rss_mb, 0, "");
        if (earlier) print_cell(speedup(timing, earlier), 2, "x");
        putchar('\n');
    }
    const char *gap = "\n";
    for (const Timing *timing = timings; timing < timings + count; timing++) {
        if (!isnan(timing->ratio))
            printf("%sratio %.2f: the textbook caster's time over Moonhaul's on %d thread%s\n", gap,
                   timing->ratio, timing->threads, timing->threads > 1 ? "s" : "");
        else if (!isnan(timing->frames_per_s))
            printf("%sscore %.0f: frames a second over the recorded flight\n", gap, timing->frames_per_s);
        else
            continue;
        gap = "";
    }
}

bool report_plot(const char *path, const Timing *timings, int count, Error *error) {
    enum { WIDTH = 900, LEFT = 20, ROW = 110, CHART = 72 };
    TextBuffer svg = {0};
    text_add(&svg,
             "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
             "font-size='13'>\n"
             "<rect width='100%%' height='100%%' fill='white'/>\n",
             WIDTH + 2 * LEFT, ROW * count + 10);
    for (int i = 0; i < count; i++) {
        const Timing *timing = &timings[i];
        const double top_ms = fmax(timing->max_ms, 2.2 * timing->median_ms), base = ROW * (i + 1),
                     per_ms = CHART / top_ms;
        text_add(&svg,
                 "<text x='%d' y='%g'>%s, threads %d: median %.2f ms, worst %.2f ms; the red line is twice "
                 "the median</text>\n",
                 LEFT, base - CHART - 8, timing->scene, timing->threads, timing->median_ms, timing->max_ms);
        text_add(&svg, "<path fill='steelblue' d='M%d %g", LEFT, base);
        for (int frame = 0; frame < timing->frames; frame++)
            text_add(&svg, "V%.1fh%g", base - timing->frame_ms[frame] * per_ms,
                     (double)WIDTH / timing->frames);
        text_add(&svg, "V%g'/>\n<path stroke='firebrick' d='M%d %.1fh%d'/>\n", base, LEFT,
                 base - 2 * timing->median_ms * per_ms, WIDTH);
    }
    text_add(&svg, "</svg>\n");
    const bool ok = files_replace(path, svg.bytes, svg.length, error);
    free(svg.bytes);
    return ok;
}
