/* Places and bearings on a sphere. Directions are body-fixed and may have any length, unless said otherwise.
 * Results are the same bits on every machine. */
#pragma once

#include "math/quat.h"
#include "os/error.h"

/* Planetocentric, east-positive. */
typedef struct {
    double lat_deg, lon_deg;
} LatLon;

/* Unit vectors. At a pole they are those met on arriving along longitude 0. */
typedef struct {
    Vec3 east, north, up;
} LocalFrame;

/* Applied in this order. Heading 0 is north and pi/2 east; positive pitch is nose up; positive roll is right
 * side down. */
typedef struct {
    double heading_rad, pitch_rad, roll_rad;
} Angles;

Vec3 geo_direction(LatLon place);   /* a unit vector */
LatLon geo_lat_lon(Vec3 direction); /* longitude in -180..180 */
/* Refuses a latitude outside -90..90, or a longitude outside -180..360. */
bool geo_from_degrees(double lat_deg, double lon_deg, LatLon *place, Error *error);
/* Reads "LAT,LON" in degrees, with longitude in -180..360. */
bool geo_parse(const char *text, LatLon *place, Error *error);

LocalFrame geo_frame(Vec3 direction);
/* Between a body-fixed vector and its (east, north, up) components. */
static inline Vec3 geo_to_local(const LocalFrame *frame, Vec3 v) {
    return (Vec3){vec3_dot(v, frame->east), vec3_dot(v, frame->north), vec3_dot(v, frame->up)};
}
static inline Vec3 geo_from_local(const LocalFrame *frame, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(frame->east, v.x), frame->north, v.y), frame->up, v.z);
}

Quat geo_attitude(Vec3 direction, Angles angles);
Quat geo_turned(Quat attitude, Angles angles); /* about its own axes */
/* The heading is in 0..2 pi. Pointing straight up or down, the roll is 0. */
Angles geo_angles(Vec3 direction, Quat attitude);

double geo_arc_rad(Vec3 a, Vec3 b); /* the angle between two vectors */
static inline double geo_distance_m(Vec3 a, Vec3 b, double radius_m) { return geo_arc_rad(a, b) * radius_m; }
/* The heading at `from` of the great circle to `to`, in 0..2 pi. `to` may also be a velocity. */
double geo_bearing_rad(Vec3 from, Vec3 to);
/* The unit vector reached by following a great circle for `arc_rad` (distance over radius). */
Vec3 geo_offset(Vec3 from, double bearing_rad, double arc_rad);
