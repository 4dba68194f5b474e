#include "base/colour.h"

#include <stdlib.h>
#include <string.h>

Colour colour_from_rgb(uint32_t rgb) {
    return (Colour){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255};
}

bool colour_parse(const char *text, void *colour, Error *error) {
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        return error_set(error, "takes a colour such as #c1440e, not '%s'", text);
    *(Colour *)colour = colour_from_rgb((uint32_t)strtoul(digits, NULL, 16));
    return true;
}
