/* The formulas are from Meeus, Astronomical Algorithms (2nd edition), by the chapters named. */
#include "planet/sun.h"

#include "math/exact.h"
#include "os/memory.h"

static const double DAY_S = 86400, CENTURY_S = 36525 * 86400.0;
static const double ASTRONOMICAL_UNIT_M = 149597870700, MEAN_EARTH_DISTANCE_M = 385000560;
static const double LUNAR_EQUATOR_TILT_DEG = 1.54242, OBLIQUITY_DEG = 23.43929;

/* Degrees within one turn, as radians. */
static double angle_rad(double angle_deg) { return radians(angle_deg - 360 * floor(angle_deg / 360)); }
static double sin_deg(double angle_deg) { return exact_sin(angle_rad(angle_deg)); }
static double cos_deg(double angle_deg) { return exact_cos(angle_rad(angle_deg)); }

/* The same vector, in a frame that is turned about z or about x. */
static Vec3 in_frame_about_z(Vec3 v, double angle_deg) {
    const double c = cos_deg(angle_deg), s = sin_deg(angle_deg);
    return (Vec3){c * v.x + s * v.y, c * v.y - s * v.x, v.z};
}
static Vec3 in_frame_about_x(Vec3 v, double angle_deg) {
    const double c = cos_deg(angle_deg), s = sin_deg(angle_deg);
    return (Vec3){v.x, c * v.y + s * v.z, c * v.z - s * v.y};
}

static Vec3 from_spherical(double longitude_deg, double latitude_deg, double distance_m) {
    const double across_m = distance_m * cos_deg(latitude_deg);
    return (Vec3){across_m * cos_deg(longitude_deg), across_m * sin_deg(longitude_deg),
                  distance_m * sin_deg(latitude_deg)};
}

/* The mean angles of the Moon's orbit, in degrees (chapter 47). */
typedef struct {
    double longitude, elongation, sun_anomaly, anomaly, from_node;
} LunarElements;

static LunarElements orbit_at(double centuries) {
    const double t = centuries;
    return (LunarElements){
        .longitude = 218.3164477 + t * (481267.88123421 - t * 0.0015786),
        .elongation = 297.8501921 + t * (445267.1114034 - t * 0.0018819),
        .sun_anomaly = 357.5291092 + t * (35999.0502909 - t * 0.0001536),
        .anomaly = 134.9633964 + t * (477198.8675055 + t * 0.0087414),
        .from_node = 93.2720950 + t * (483202.0175233 - t * 0.0036539),
    };
}

/* A periodic term: multiples of the four mean angles, and amplitudes. */
typedef struct {
    int elongation, sun_anomaly, anomaly, from_node;
    double longitude_deg, distance_km, latitude_deg;
} LunarTerm;

/* From the Earth, in the ecliptic frame of the date: the terms of chapter 47 above 0.03 degree. */
static Vec3 moon_position(const LunarElements *orbit) {
    static const LunarTerm TERMS[] = {
        {0, 0, 1, 0, 6.288774, -20905.355}, {2, 0, -1, 0, 1.274027, -3699.111},
        {2, 0, 0, 0, 0.658314, -2955.968},  {0, 0, 2, 0, 0.213618, -569.925},
        {0, 1, 0, 0, -0.185116, 48.888},    {0, 0, 0, 2, -0.114332, -3.149},
        {2, 0, -2, 0, 0.058793, 246.158},   {2, -1, -1, 0, 0.057066, -152.138},
        {2, 0, 1, 0, 0.053322, -170.733},   {2, -1, 0, 0, 0.045758, -204.586},
        {0, 1, -1, 0, -0.040923, -129.620}, {1, 0, 0, 0, -0.034720, 108.743},
        {0, 1, 1, 0, -0.030383, 104.755},   {0, 0, 0, 1, 0, 0, 5.128122},
        {0, 0, 1, 1, 0, 0, 0.280602},       {0, 0, 1, -1, 0, 0, 0.277693},
        {2, 0, 0, -1, 0, 0, 0.173237},      {2, 0, -1, 1, 0, 0, 0.055413},
        {2, 0, -1, -1, 0, 0, 0.046271},     {2, 0, 0, 1, 0, 0, 0.032573},
    };
    double longitude_deg = orbit->longitude, latitude_deg = 0, distance_m = MEAN_EARTH_DISTANCE_M;
    for (int i = 0; i < COUNT_OF(TERMS); i++) {
        const LunarTerm *term = &TERMS[i];
        const double angle_deg = term->elongation * orbit->elongation + term->anomaly * orbit->anomaly +
                                 term->sun_anomaly * orbit->sun_anomaly + term->from_node * orbit->from_node;
        const double sine = sin_deg(angle_deg);
        longitude_deg += term->longitude_deg * sine;
        latitude_deg += term->latitude_deg * sine;
        distance_m += 1000 * term->distance_km * cos_deg(angle_deg);
    }
    return from_spherical(longitude_deg, latitude_deg, distance_m);
}

/* From the Earth, in the ecliptic frame of the date (chapter 25). */
static Vec3 sun_position(const LunarElements *orbit, double centuries) {
    const double aberration_deg = 0.00569, anomaly = orbit->sun_anomaly;
    const double longitude_deg = 280.46646 + 36000.76983 * centuries - aberration_deg +
                                 (1.914602 - 0.004817 * centuries) * sin_deg(anomaly) +
                                 0.019993 * sin_deg(2 * anomaly);
    return from_spherical(longitude_deg, 0, ASTRONOMICAL_UNIT_M * (1 - 0.016709 * cos_deg(anomaly)));
}

/* By Cassini's laws (chapter 53). The physical libration, under 0.04 degree, is left out. */
static Vec3 body_from_ecliptic(const LunarElements *orbit, Vec3 v) {
    const Vec3 from_node = in_frame_about_z(v, orbit->longitude - orbit->from_node);
    return in_frame_about_z(in_frame_about_x(from_node, -LUNAR_EQUATOR_TILT_DEG), orbit->from_node + 180);
}

static Vec3 ecliptic_axis(int equatorial_axis) {
    const Vec3 axis = {equatorial_axis == 0, equatorial_axis == 1, equatorial_axis == 2};
    return in_frame_about_x(axis, OBLIQUITY_DEG);
}

Ephemeris sun_ephemeris(double date_s) {
    const double centuries = date_s / CENTURY_S, precession_deg = 1.396971 * centuries;
    const LunarElements orbit = orbit_at(centuries);
    const Vec3 moon = moon_position(&orbit);
    Ephemeris ephemeris = {
        .sun = body_from_ecliptic(&orbit, vec3_unit(vec3_sub(sun_position(&orbit, centuries), moon))),
        .earth = body_from_ecliptic(&orbit, vec3_scale(moon, -1)),
        .earth_turn_rad = angle_rad(280.46061837 + 360.98561229 * (date_s / DAY_S)),
    };
    for (int i = 0; i < 3; i++)
        ephemeris.sky_axes[i] =
            body_from_ecliptic(&orbit, in_frame_about_z(ecliptic_axis(i), -precession_deg));
    return ephemeris;
}

Ephemeris sun_ephemeris_under(Vec3 sun, bool with_earth) {
    Ephemeris ephemeris = {.sun = vec3_unit(sun), .earth = {with_earth ? MEAN_EARTH_DISTANCE_M : 0, 0, 0}};
    /* As at the March equinox, with the body's equator in the ecliptic. */
    const double longitude_deg = degrees(exact_atan2(sun.y, sun.x));
    for (int i = 0; i < 3; i++) ephemeris.sky_axes[i] = in_frame_about_z(ecliptic_axis(i), -longitude_deg);
    return ephemeris;
}
