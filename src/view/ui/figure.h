/* Quantities as a player reads them. Each is returned by value, to be used as `figure_distance(d).text`. */
#pragma once

typedef struct {
    char text[32];
} Figure;

Figure figure_count(double value);      /* 12,345 */
Figure figure_distance(double metres);  /* 3.2 m, 840 m, 2.1 km, 1,420 km */
Figure figure_speed(double m_s);        /* 2.5 m/s, 1,680 m/s */
Figure figure_mass(double kg);          /* 500 kg, 1.25 t */
Figure figure_duration(double seconds); /* 0:42, 1:05:00 */
Figure figure_place(double lat_deg, double lon_deg);
