#include "view/ui/figure.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "math/scalar.h"

Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Phrase figure_count(double value) {
    const long long whole = llround(clamp(fabs(value), 0, 1e15));
    Phrase digits = phrase("%lld", whole % 1000);
    if (whole >= 1000) digits = phrase("%03lld", whole % 1000);
    for (long long rest = whole / 1000; rest; rest /= 1000)
        digits = phrase(rest >= 1000 ? "%03lld,%s" : "%lld,%s", rest % 1000, digits.text);
    return value < 0 && whole ? phrase("−%s", digits.text) : digits;
}

Phrase figure_distance(double metres) {
    const double size = fabs(metres);
    if (size < 9.95) return phrase("%.1f m", metres);
    if (size < 999.5) return phrase("%s m", figure_count(metres).text);
    if (size < 99950) return phrase("%.1f km", metres / 1000);
    return phrase("%s km", figure_count(metres / 1000).text);
}

Phrase figure_speed(double m_s) {
    if (fabs(m_s) >= 99.95) return phrase("%s m/s", figure_count(m_s).text);
    return phrase("%s%.1f m/s", m_s <= -0.05 ? "−" : "", fabs(m_s));
}

Phrase figure_mass(double kg) {
    return fabs(kg) < 2500 ? phrase("%s kg", figure_count(kg).text) : phrase("%.1f t", kg / 1000);
}

Phrase figure_duration(double seconds) {
    const long whole = lround(clamp(seconds, 0, 1e9));
    return whole < 3600 ? phrase("%ld:%02ld", whole / 60, whole % 60)
                        : phrase("%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
}

Phrase figure_place(double lat_deg, double lon_deg) {
    return phrase("%.2f°%c %.2f°%c", fabs(lat_deg), lat_deg < 0 ? 'S' : 'N', fabs(lon_deg),
                  lon_deg < 0 ? 'W' : 'E');
}
