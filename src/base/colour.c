#include "base/colour.h"

#include <stdlib.h>
#include <string.h>

Colour colour_from_rgb(uint32_t rgb) {
    return (Colour){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255};
}

bool colour_parse_rgb(const char *text, void *rgb, Error *error) {
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        return error_set(error, "takes a colour such as #c1440e, not '%s'", text);
    *(uint32_t *)rgb = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

bool colour_parse(const char *text, void *colour, Error *error) {
    uint32_t rgb = 0;
    if (!colour_parse_rgb(text, &rgb, error)) return false;
    *(Colour *)colour = colour_from_rgb(rgb);
    return true;
}
