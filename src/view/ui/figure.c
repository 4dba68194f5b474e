#include "view/ui/figure.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "math/scalar.h"

__attribute__((format(printf, 1, 2))) static Figure figure(const char *format, ...) {
    Figure result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Figure figure_count(double value) {
    const long long whole = llround(clamp(fabs(value), 0, 1e15));
    Figure digits = figure("%lld", whole % 1000);
    if (whole >= 1000) digits = figure("%03lld", whole % 1000);
    for (long long rest = whole / 1000; rest; rest /= 1000)
        digits = figure(rest >= 1000 ? "%03lld,%s" : "%lld,%s", rest % 1000, digits.text);
    return value < 0 && whole ? figure("−%s", digits.text) : digits;
}

Figure figure_distance(double metres) {
    const double size = fabs(metres);
    if (size < 9.95) return figure("%.1f m", metres);
    if (size < 999.5) return figure("%s m", figure_count(metres).text);
    if (size < 99950) return figure("%.1f km", metres / 1000);
    return figure("%s km", figure_count(metres / 1000).text);
}

Figure figure_speed(double m_s) {
    if (fabs(m_s) >= 99.95) return figure("%s m/s", figure_count(m_s).text);
    return figure("%s%.1f m/s", m_s <= -0.05 ? "−" : "", fabs(m_s));
}

Figure figure_mass(double kg) {
    return fabs(kg) < 2500 ? figure("%s kg", figure_count(kg).text) : figure("%.1f t", kg / 1000);
}

Figure figure_duration(double seconds) {
    const long whole = lround(clamp(seconds, 0, 1e9));
    return whole < 3600 ? figure("%ld:%02ld", whole / 60, whole % 60)
                        : figure("%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
}

Figure figure_place(double lat_deg, double lon_deg) {
    return figure("%.2f°%c %.2f°%c", fabs(lat_deg), lat_deg < 0 ? 'S' : 'N', fabs(lon_deg),
                  lon_deg < 0 ? 'W' : 'E');
}
