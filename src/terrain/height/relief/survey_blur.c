/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. */
#include "terrain/height/relief/survey_blur.h"

#include <stdatomic.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/stack.h"

enum { OCTAVES = 7, MOST_TILES = 6, SIDE = TILE_CELLS + 1, LINE_SPACING = 8 };

struct SurveyBlur {
    Survey *survey;
    atomic_int levels[]; /* of each sheet, plus 1; or 0 until it is measured */
};

SurveyBlur *survey_blur_create(Survey *survey) {
    SurveyBlur *blur =
        memory_zeroed(1, sizeof *blur + (size_t)survey_heights(survey)->count * sizeof(atomic_int));
    blur->survey = survey;
    return blur;
}

/* For each spacing, the sum of how far samples lie off the cubic through four neighbours. */
typedef struct {
    double sums[OCTAVES], counts[OCTAVES];
} Departures;

static void add_line(const Height *heights, const uint8_t *cover, int stride, Departures *departures) {
    static const double FOURTH_DIFFERENCE[] = {1, -4, 6, -4, 1};
    for (int octave = 0; octave < OCTAVES; octave++)
        for (int first = 0; first + (4 << octave) < SIDE; first += 4) {
            double sum = 0;
            bool covered = true;
            for (int i = 0; i < COUNT_OF(FOURTH_DIFFERENCE); i++) {
                const int index = (first + (i << octave)) * stride;
                sum += FOURTH_DIFFERENCE[i] * heights[index];
                covered &= cover[index] == COVER_FULL;
            }
            departures->sums[octave] += covered ? fabs(sum) : 0;
            departures->counts[octave] += covered;
        }
}

static Departures measure_departures(Survey *survey, int sheet) {
    const Stacked *item = &survey_heights(survey)->items[sheet];
    const SheetLevel *tiles = &item->sheet->levels[item->level];
    const int64_t count = tiles->all.count < MOST_TILES ? tiles->all.count : MOST_TILES;
    SCOPED Height *heights = NEW(Height, SIDE * SIDE);
    SCOPED uint8_t *cover = NEW(uint8_t, SIDE * SIDE);
    Departures departures = {0};
    for (int64_t i = 0; i < count; i++) {
        const PackEntry *entry = &tiles->entries[(2 * i + 1) * tiles->all.count / (2 * count)];
        survey_gather_heights(survey, sheet,
                              grid_rect_of(pack_key_of(entry->key, item->level), TILE_CELLS, 0, SIDE),
                              heights, cover);
        for (int line = 0; line < SIDE; line += LINE_SPACING) {
            add_line(heights + line * SIDE, cover + line * SIDE, 1, &departures);
            add_line(heights + line, cover + line, SIDE, &departures);
        }
    }
    return departures;
}

/* Real ground departs from a smooth curve by about the same share of the spacing at every scale, and blurred
 * ground by far less at the finest. Resampling alone empties one level. Ground that is smooth through five
 * octaves is no blurred survey, and is taken as it is. */
static int measure_levels(Survey *survey, int sheet) {
    static const double EMPTY_SHARE = 0.4;
    const Departures departures = measure_departures(survey, sheet);
    double shares[OCTAVES], most = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
        shares[octave] = departures.sums[octave] / fmax(departures.counts[octave], 1) / (1 << octave);
        most = fmax(most, shares[octave]);
    }
    int empty = 0;
    while (empty < OCTAVES && shares[empty] < EMPTY_SHARE * most) empty++;
    return empty >= 5 ? 0 : clamp_int(empty - 1, 0, MOST_BLURRED_LEVELS);
}

int survey_blur_levels(SurveyBlur *blur, int sheet) {
    if (survey_heights(blur->survey)->items[sheet].built_in) return 0;
    if (atomic_load(&blur->levels[sheet]) == 0)
        atomic_store(&blur->levels[sheet], measure_levels(blur->survey, sheet) + 1);
    return atomic_load(&blur->levels[sheet]) - 1;
}
