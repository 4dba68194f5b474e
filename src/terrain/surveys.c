#include "terrain/surveys.h"

#include <ctype.h>
#include <string.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "planet/features.h"

/* A summit of 4 km shows above the horizon from this far. */
static const double SKYLINE_M = 120e3;
static const double LEAST_RADIUS_M = 30e3, GREATEST_RADIUS_M = 100e3, RADIUS_PER_DIAMETER = 0.75;

GeoCircle survey_circle(LatLon centre, double size_m) {
    const double radius_m = clamp(RADIUS_PER_DIAMETER * size_m, LEAST_RADIUS_M, GREATEST_RADIUS_M);
    return (GeoCircle){centre, radius_m / SURVEYED_RADIUS_M};
}

GeoCircle survey_reach(const GlobalSurvey *survey, GeoCircle circle) {
    if (survey->surround) circle.arc_rad += SKYLINE_M / SURVEYED_RADIUS_M;
    return circle;
}

/* A circle is widest where sin(latitude) = sin(its centre's) / cos(its radius), and its half width there
 * follows from the law of cosines. */
GeoBounds survey_bounds(const GlobalSurvey *survey, GeoCircle circle) {
    const double arc_rad = survey_reach(survey, circle).arc_rad, centre_rad = radians(circle.centre.lat_deg);
    const double south = fmax(degrees(centre_rad - arc_rad), survey->latitudes_deg[0]),
                 north = fmin(degrees(centre_rad + arc_rad), survey->latitudes_deg[1]);
    const double widest_rad =
        fmin(fmax(asin(clamp(sin(centre_rad) / cos(arc_rad), -1, 1)), radians(south)), radians(north));
    const double cosine =
        (cos(arc_rad) - sin(centre_rad) * sin(widest_rad)) / (cos(centre_rad) * cos(widest_rad));
    const double half_deg = degrees(acos(clamp(cosine, -1, 1)));
    if (half_deg >= 180) return (GeoBounds){-180, south, 180, north};
    return (GeoBounds){circle.centre.lon_deg - half_deg, south, circle.centre.lon_deg + half_deg, north};
}

static void add_tile(const GlobalSurvey *survey, double south, double west, FileList *urls) {
    const double north = south + survey->tile_deg[0];
    SCOPED char *tile = memory_format("%02.0f%c_%02.0f%c_%03.0f_%03.0f", fabs(south), south < 0 ? 's' : 'n',
                                      fabs(north), north <= 0 ? 's' : 'n', west, west + survey->tile_deg[1]);
    for (char *at = tile; strstr(survey->url, ".LBL") && *at; at++) *at = (char)toupper((unsigned char)*at);
    const char *mark = strstr(survey->url, SURVEY_TILE_MARK);
    SCOPED char *url = memory_format("%.*s%s%s", (int)(mark - survey->url), survey->url, tile,
                                     mark + strlen(SURVEY_TILE_MARK));
    files_list_add(urls, url);
}

void survey_list_labels(const GlobalSurvey *survey, GeoCircle circle, FileList *urls) {
    const GeoBounds bounds = survey_bounds(survey, circle);
    const double high_deg = survey->tile_deg[0], wide_deg = survey->tile_deg[1];
    if (bounds.north <= bounds.south) return;
    if (high_deg == 0) files_list_add(urls, survey->url);
    for (int row = 0; high_deg > 0 && survey->latitudes_deg[0] + row * high_deg < bounds.north; row++) {
        const double south = survey->latitudes_deg[0] + row * high_deg;
        for (int column = 0; south + high_deg > bounds.south && column * wide_deg < 360; column++) {
            const double apart_deg =
                remainder((column + 0.5) * wide_deg - (bounds.west + bounds.east) / 2, 360);
            if (2 * fabs(apart_deg) < wide_deg + bounds.east - bounds.west)
                add_tile(survey, south, column * wide_deg, urls);
        }
    }
}

double survey_size_mb(const GlobalSurvey *survey, GeoCircle circle) {
    const GeoBounds bounds = survey_bounds(survey, circle);
    if (bounds.north <= bounds.south) return 0;
    double high_rad = radians(bounds.north - bounds.south), wide_rad = radians(bounds.east - bounds.west);
    if (survey->polar) {
        const double scale = 2 / (1 + fabs(sin(radians(circle.centre.lat_deg))));
        wide_rad = 2 * survey_reach(survey, circle).arc_rad * scale;
        high_rad = bounds.east - bounds.west < 360 ? high_rad * scale : wide_rad;
    }
    const double pixel_rad = survey->pixel_m / SURVEYED_RADIUS_M;
    return high_rad / pixel_rad * wide_rad / pixel_rad * survey->pixel_bytes / 1e6;
}

char *survey_pack_name(const char *place_name, LatLon centre) {
    const double lon_deg = remainder(centre.lon_deg, 360);
    if (!*place_name)
        return memory_format("around-%.2f%c-%.2f%c", fabs(centre.lat_deg), centre.lat_deg < 0 ? 's' : 'n',
                             fabs(lon_deg), lon_deg < 0 ? 'w' : 'e');
    SCOPED char *key = NEW(char, strlen(place_name) + 1);
    features_fold(place_name, key);
    for (char *at = key; *at; at++)
        if (!isalnum((unsigned char)*at)) *at = '-';
    return memory_format("around-%.40s", key);
}
