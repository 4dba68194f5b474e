#include "planet/geo.h"

#include "base/number.h"
#include "math/exact.h"

Vec3 geo_direction(LatLon place) {
    const double lat = radians(place.lat_deg);
    const double lon = radians(place.lon_deg > 180 ? place.lon_deg - 360 : place.lon_deg);
    const double across = exact_cos(lat);
    return (Vec3){across * exact_cos(lon), across * exact_sin(lon), exact_sin(lat)};
}

LatLon geo_lat_lon(Vec3 direction) {
    const double across = sqrt(direction.x * direction.x + direction.y * direction.y);
    return (LatLon){degrees(exact_atan2(direction.z, across)),
                    degrees(exact_atan2(direction.y, direction.x))};
}

bool geo_from_degrees(double lat_deg, double lon_deg, LatLon *place, Error *error) {
    if (fabs(lat_deg) > 90) return error_set(error, "latitude %g is outside -90..90", lat_deg);
    if (lon_deg < -180 || lon_deg > 360)
        return error_set(error, "longitude %g is outside -180..360", lon_deg);
    *place = (LatLon){lat_deg, lon_deg > 180 ? lon_deg - 360 : lon_deg};
    return true;
}

bool geo_parse(const char *text, LatLon *place, Error *error) {
    double values[2];
    if (!number_parse_list(text, ',', values, 2))
        return error_set(error, "'%s' is not LAT,LON in degrees", text);
    return geo_from_degrees(values[0], values[1], place, error);
}

LocalFrame geo_frame(Vec3 direction) {
    const Vec3 up = vec3_unit(direction);
    const Vec3 east = up.x == 0 && up.y == 0 ? (Vec3){0, 1, 0} : vec3_unit((Vec3){-up.y, up.x, 0});
    return (LocalFrame){east, vec3_cross(up, east), up};
}

Quat geo_turned(Quat attitude, Angles angles) {
    attitude = quat_multiply(attitude, quat_from_rotation((Vec3){0, 0, -angles.heading_rad}));
    attitude = quat_multiply(attitude, quat_from_rotation((Vec3){angles.pitch_rad, 0, 0}));
    return quat_multiply(attitude, quat_from_rotation((Vec3){0, angles.roll_rad, 0}));
}

Quat geo_attitude(Vec3 direction, Angles angles) {
    const LocalFrame frame = geo_frame(direction);
    return geo_turned(quat_from_axes(frame.east, frame.north, frame.up), angles);
}

static double compass_rad(double east, double north) {
    const double angle = exact_atan2(east, north);
    return angle < -1e-12 ? angle + 2 * PI : fmax(angle, 0);
}

Angles geo_angles(Vec3 direction, Quat attitude) {
    const LocalFrame frame = geo_frame(direction);
    const Vec3 right = geo_to_local(&frame, quat_right(attitude));
    const Vec3 forward = geo_to_local(&frame, quat_forward(attitude));
    const double level = sqrt(forward.x * forward.x + forward.y * forward.y);
    const double pitch = exact_atan2(forward.z, level);
    if (level < 1e-9) return (Angles){compass_rad(-right.y, right.x), pitch, 0};
    return (Angles){compass_rad(forward.x, forward.y), pitch,
                    exact_atan2(-right.z, vec3_dot(quat_up(attitude), frame.up))};
}

double geo_arc_rad(Vec3 a, Vec3 b) { return exact_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)); }

double geo_bearing_rad(Vec3 from, Vec3 to) {
    const LocalFrame frame = geo_frame(from);
    return compass_rad(vec3_dot(to, frame.east), vec3_dot(to, frame.north));
}

Vec3 geo_offset(Vec3 from, double bearing_rad, double arc_rad) {
    const LocalFrame frame = geo_frame(from);
    const double out = exact_sin(arc_rad);
    return geo_from_local(
        &frame, (Vec3){out * exact_sin(bearing_rad), out * exact_cos(bearing_rad), exact_cos(arc_rad)});
}
