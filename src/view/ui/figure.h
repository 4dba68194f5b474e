/* Short texts, and quantities as a player reads them. Each is returned by value, to be used as
 * `figure_distance(d).text`. */
#pragma once

typedef struct {
    char text[512];
} Phrase;

/* As printf() would write it. FORMAT's text lasts to the end of the full expression that it is in. */
Phrase phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define FORMAT(...) phrase(__VA_ARGS__).text

Phrase figure_count(double value);      /* 12,345 */
Phrase figure_distance(double metres);  /* 3.2 m, 840 m, 2.1 km, 1,420 km */
Phrase figure_speed(double m_s);        /* 2.5 m/s, 1,680 m/s */
Phrase figure_mass(double kg);          /* 500 kg, 3.5 t */
Phrase figure_duration(double seconds); /* 0:42, 1:05:00 */
Phrase figure_place(double lat_deg, double lon_deg);
