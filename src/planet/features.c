#include "planet/features.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "base/text.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { FILE_LIMIT = 16 << 20 };

static const char *const KIND_NAMES[FEATURE_KINDS] = {"crater", "satellite", "sea",  "mountain",
                                                      "valley", "ridge",     "other"};

const char *features_kind_name(FeatureKind kind) { return KIND_NAMES[kind]; }

void features_fold(const char *name, char *key) {
    /* The letters from U+00C0 to U+017F without their accents. */
    static const char PLAIN[] = "aaaaaaaceeeeiiiidnoooooxouuuuyts"
                                "aaaaaaaceeeeiiiidnooooo/ouuuuyty"
                                "aaaaaaccccccccddddeeeeeeeeeegggg"
                                "gggghhhhiiiiiiiiiiiijjkkklllllll"
                                "lllnnnnnnnnnoooooooorrrrrrssssss"
                                "ssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (*at < 0x80) *key++ = (char)tolower(*at);
        if (*at >= 0xc3 && *at <= 0xc5 && at[1]) *key++ = PLAIN[(*at - 0xc3) * 64 + (at[1] & 63)];
    }
    *key = '\0';
}

/* "NAME, KIND, LAT, LON, DIAMETER_KM". The key is written `key_offset` bytes after the name. */
static bool parse_line(char *line, size_t key_offset, Feature *feature, Error *error) {
    char *name = text_trim(text_split(&line, ",")), *kind = text_split(&line, ",");
    double numbers[3];
    if (!*name || !line || !number_parse_list(line, ',', numbers, COUNT_OF(numbers)))
        return error_set(error, "expected NAME, KIND, LAT, LON, DIAMETER_KM");
    if (fabs(numbers[0]) > 90 || numbers[1] < -180 || numbers[1] > 360 || numbers[2] < 0 || numbers[2] > 1e5)
        return error_set(error, "the latitude, longitude or diameter is out of range");
    const LatLon place = {numbers[0], numbers[1] > 180 ? numbers[1] - 360 : numbers[1]};
    features_fold(name, name + key_offset);
    *feature = (Feature){name, name + key_offset, 0, place, geo_direction(place), numbers[2] * 1000};
    for (kind = text_trim(kind); feature->kind < FEATURE_KINDS; feature->kind++)
        if (!strcasecmp(kind, KIND_NAMES[feature->kind])) return true;
    return error_set(error, "'%s' is not crater, satellite, sea, mountain, valley, ridge or other", kind);
}

static int compare_sizes(const void *a, const void *b) {
    const Feature *first = a, *second = b;
    if (first->diameter_m != second->diameter_m) return first->diameter_m < second->diameter_m ? 1 : -1;
    return (first->name > second->name) - (first->name < second->name);
}

bool features_parse(Features *features, const char *text, const char *origin, double radius_m, Error *error) {
    text += text_mark_length(text, strlen(text));
    const size_t size = strlen(text) + 1;
    *features = (Features){.radius_m = radius_m, .text = memcpy(NEW(char, 2 * size), text, size)};
    features->items = NEW(Feature, size / sizeof "a,sea,0,0,0" + 2);
    char *rest = features->text;
    for (int number = 1; rest; number++) {
        char *line = text_trim(text_split_line(&rest));
        if (!*line || *line == '#') continue;
        if (!parse_line(line, size, &features->items[features->count++], error)) {
            features_free(features);
            return error_context(error, "%s:%d", origin, number);
        }
    }
    qsort(features->items, (size_t)features->count, sizeof *features->items, compare_sizes);
    return true;
}

bool features_load(Features *features, const Body *body, Error *error) {
    SCOPED char *relative = memory_format("features/%s.txt", body->name), *path = paths_shipped(relative);
    *features = (Features){.radius_m = body->radius_m};
    const bool exists = files_exist(path);
    SCOPED char *text = exists ? files_read(path, FILE_LIMIT, NULL, error) : NULL;
    return !exists || (text && features_parse(features, text, path, body->radius_m, error));
}

void features_free(Features *features) {
    free(features->items);
    free(features->text);
    *features = (Features){0};
}

static bool same_letters(const char *a, const char *b) {
    for (;; a++, b++) {
        while (*a && !isalnum((unsigned char)*a)) a++;
        while (*b && !isalnum((unsigned char)*b)) b++;
        if (*a != *b || !*a) return *a == *b;
    }
}

const Feature *features_find(const Features *features, const char *name) {
    SCOPED char *key = NEW(char, strlen(name) + 1);
    features_fold(name, key);
    /* "Abel E" and "Abele" would be the same without their spaces, so an exact key goes first. */
    const Feature *found = NULL;
    for (int i = features->count - 1; i >= 0; i--) {
        const Feature *feature = &features->items[i];
        if (same_letters(feature->key, key) &&
            (!found || strcmp(found->key, key) != 0 || !strcmp(feature->key, key)))
            found = feature;
    }
    return found;
}

/* Of the other features, the small ones are the astronauts' landmarks, and many of those are lines too. */
static bool is_area(const Feature *feature) {
    return feature->kind <= FEATURE_MOUNTAIN ||
           (feature->kind == FEATURE_OTHER && feature->diameter_m >= 20e3);
}

const Feature *features_at(const Features *features, Vec3 direction) {
    direction = vec3_unit(direction);
    for (int i = features->count - 1; i >= 0; i--) {
        const Feature *feature = &features->items[i];
        if (!is_area(feature)) continue;
        /* A sea's or a range's size is its greatest extent, so the rim of that circle is mostly something
         * else. */
        const double share = feature->kind == FEATURE_SEA || feature->kind == FEATURE_MOUNTAIN ? 0.8 : 1;
        const double radius_rad = share * feature->diameter_m / 2 / features->radius_m;
        /* A chord is never longer than its arc, and much quicker to find. */
        if (vec3_distance(feature->direction, direction) <= radius_rad &&
            geo_arc_rad(feature->direction, direction) <= radius_rad)
            return feature;
    }
    return NULL;
}
