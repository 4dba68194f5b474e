#include "view/models/lettering.h"

#include <ctype.h>
#include <string.h>

#include "os/memory.h"
#include "view/models/solids.h"

static const double WIDTH = 4, HEIGHT = 6, PITCH = 5.8, STROKE = 0.9;

/* Each pair of digits is a point, across and up. A space lifts the pen. */
static const char *const GLYPHS[128] = {['A'] = "000516364540 0242",
                                        ['B'] = "000636454433 0333424130 3000",
                                        ['C'] = "4536160501103041",
                                        ['D'] = "00063645413000",
                                        ['E'] = "46060040 0333",
                                        ['F'] = "460600 0333",
                                        ['G'] = "45361605011030414323",
                                        ['H'] = "0006 4046 0343",
                                        ['I'] = "2026 1030 1636",
                                        ['J'] = "4641301001",
                                        ['K'] = "0006 461340 0313",
                                        ['L'] = "060040",
                                        ['M'] = "0006234640",
                                        ['N'] = "00064046",
                                        ['O'] = "100105163645413010",
                                        ['P'] = "00063645443303",
                                        ['Q'] = "100105163645413010 2240",
                                        ['R'] = "00063645443303 2340",
                                        ['S'] = "453616050413334241301001",
                                        ['T'] = "0646 2026",
                                        ['U'] = "060110304146",
                                        ['V'] = "062046",
                                        ['W'] = "0610233046",
                                        ['X'] = "0046 0640",
                                        ['Y'] = "062346 2320",
                                        ['Z'] = "06460040",
                                        ['0'] = "100105163645413010",
                                        ['1'] = "152620 1030",
                                        ['2'] = "05163645440100 0040",
                                        ['3'] = "05163645443323 334241301001",
                                        ['4'] = "30360242",
                                        ['5'] = "460603334241301001",
                                        ['6'] = "36160501103041423303",
                                        ['7'] = "064610",
                                        ['8'] = "13040516364544331302011030414233",
                                        ['9'] = "10304145361605041343",
                                        ['-'] = "1333",
                                        ['\''] = "2625"};

static void stroke(Mesh *mesh, Material material, Vec3 from, Vec3 to, double width_m) {
    const Vec3 along = vec3_scale(vec3_unit(vec3_sub(to, from)), 0.36 * width_m),
               left = vec3_scale(vec3_unit(XYZ(-along.z, 0, along.x)), width_m / 2);
    from = vec3_sub(from, along), to = vec3_add(to, along);
    FACE(mesh, material, vec3_sub(from, left), vec3_sub(to, left), vec3_add(to, left), vec3_add(from, left));
}

static Vec3 point_of(const char *digits, Vec3 corner, double unit_m) {
    return vec3_add_scaled(corner, XYZ(digits[0] - '0', 0, digits[1] - '0'), unit_m);
}

/* One ASCII capital for each letter of UTF-8. Those of Latin-1 lose their accents, and others are blank. */
static char *capitals_of(const char *text) {
    static const char LATIN_1[] =
        "AAAAAAACEEEEIIIIDNOOOOO OUUUUYPS"; /* after the byte 0xC3, in either case */
    char *capitals = NEW(char, strlen(text) + 1), *end = capitals;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (*at < 0x80 || *at >= 0xC0)
            *end++ = (char)(*at < 0x80 ? toupper(*at) : *at == 0xC3 ? LATIN_1[at[1] % 32] : ' ');
    return capitals;
}

void lettering_add(Mesh *mesh, Material material, const char *words, double height_m, double width_m) {
    SCOPED char *text = capitals_of(words);
    const double units = PITCH * ((double)strlen(text) - 1) + WIDTH;
    const double unit_m = fmin(height_m / HEIGHT, width_m / units);
    for (int i = 0; text[i]; i++) {
        const Vec3 corner = vec3_scale(XYZ(PITCH * i - units / 2, 0, -HEIGHT / 2), unit_m);
        for (const char *at = GLYPHS[(int)text[i]]; at && at[2];) {
            const bool lifted = at[2] == ' ';
            if (!lifted)
                stroke(mesh, material, point_of(at, corner, unit_m), point_of(at + 2, corner, unit_m),
                       STROKE * unit_m);
            at += lifted ? 3 : 2;
        }
    }
}
