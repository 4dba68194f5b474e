/* The gazetteer: a body's named craters, seas, mountains and so on, from data/features/BODY.txt. It is
 * immutable once loaded, and any thread may read it. */
#pragma once

#include "planet/body.h"
#include "planet/geo.h"

typedef enum {
    FEATURE_CRATER,
    FEATURE_SATELLITE, /* a crater lettered after a neighbour, such as "Tycho A" */
    FEATURE_SEA,       /* mare, oceanus, lacus, sinus, palus, planitia */
    FEATURE_MOUNTAIN,  /* mons, montes, promontorium */
    FEATURE_VALLEY,    /* vallis, rima, catena */
    FEATURE_RIDGE,     /* dorsum, rupes */
    FEATURE_OTHER,
    FEATURE_KINDS,
} FeatureKind;

typedef struct {
    const char *name; /* UTF-8 */
    const char *key;  /* the name in lower-case ASCII, for matching and for fonts without accents */
    FeatureKind kind;
    LatLon place;
    Vec3 direction;    /* a unit vector */
    double diameter_m; /* for a long feature, its length */
} Feature;

typedef struct {
    Feature *items; /* largest first */
    int count;
    double radius_m; /* the body's */
    char *text;      /* holds the names */
} Features;

/* A body without a gazetteer has no features, which is no error. */
bool features_load(Features *features, const Body *body, Error *error);
/* `origin` names the text in errors. */
bool features_parse(Features *features, const char *text, const char *origin, double radius_m, Error *error);
void features_free(Features *features);

const char *features_kind_name(FeatureKind kind);

/* Writes the name in lower-case ASCII, which is never longer. */
void features_fold(const char *name, char *key);
/* Ignores letter case, accents, spaces and punctuation. NULL if there is none. */
const Feature *features_find(const Features *features, const char *name);
/* The smallest feature that holds the point, leaving out long and narrow ones. NULL if there is none. */
const Feature *features_at(const Features *features, Vec3 direction);
