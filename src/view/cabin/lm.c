/* The Lunar Module's cabin. The commander stands on the left, close to a triangular window that leans out. */
#include "view/cabin/boards.h"
#include "view/cabin/designs.h"
#include "view/cabin/furniture.h"
#include "view/cabin/shell.h"
#include "view/models/materials.h"

#define GULL_GREY ((Material){138, 142, 142, .metal = 30})
#define ANODISED ((Material){58, 60, 62, .metal = 90})
#define BETA_CLOTH ((Material){200, 196, 182})

static const double MIDDLE_M = 0.55;

static const BoardPlan MAIN_BOARD = BOARD_PLAN(
    398, 612, {LAMP_CONTACT, {24, 12, 36, 36}}, {LAMP_DESCENT, {96, 16, 68, 28}},
    {LAMP_ALTITUDE, {169, 16, 68, 28}}, {LAMP_FUEL, {242, 16, 68, 28}}, {LAMP_TOUCHDOWN, {315, 16, 68, 28}},
    {DIAL_ATTITUDE, {16, 76, 176, 176}}, {NIXIE_ALTITUDE, {218, 68, 154, 49}},
    {NIXIE_CLIMB, {218, 136, 154, 49}}, {NIXIE_SPEED, {218, 204, 154, 49}}, {DIAL_DRIFT, {16, 282, 124, 124}},
    {DIAL_ENGINE, {152, 282, 96, 124}}, {DIAL_COURSE, {260, 282, 124, 124}},
    {TUBE_CAMERA, {18, 438, 164, 148}}, {NIXIE_FUEL, {218, 434, 154, 49}},
    {FITTING_SWITCHES, {198, 514, 188, 32}, "Eng arm,Thr cont,Ldg rdr,"},
    {FITTING_SWITCHES, {198, 560, 188, 32}, "Att hold,Guid,He mon,"});

static const BoardPlan CARD =
    BOARD_PLAN(128, 92, {FITTING_PLACARD, {6, 6, 116, 66}, "BLUE LIGHT\nENGINE OFF\nHANDS OFF\nBREATHE"});

static void build_shell(Cabin *cabin) {
    const ShellStyle style = {GULL_GREY,       BETA_CLOTH,          ANODISED, ALLOY, ALLOY, 0.03, 0.03,
                              .riveted = true, .middle_m = MIDDLE_M};
    /* The window's corners, and then the left half of the front wall's rim, from the top down. */
    const Vec3 outer = cabin_sight(cabin, -130, -26, 0.47), inner = cabin_sight(cabin, 890, -20, 0.66),
               apex = cabin_sight(cabin, 676, 950, 0.54);
    const Vec3 rim[] = {{MIDDLE_M, 0.5, 0.55}, {-0.3, 0.36, 0.48},  {-0.68, 0.36, 0.05},
                        {-0.68, 0.36, -0.8},   {-0.2, 0.36, -1.55}, {MIDDLE_M, 0.4, -1.55}};
    const Vec3 brow = {MIDDLE_M, inner.y, inner.z}, waist = {MIDDLE_M, 0.42, -0.72};
    FACETS(cabin, &style, WINDOW, outer, inner, apex);
    FACETS(cabin, &style, WALL, inner, brow, waist);
    FACETS(cabin, &style, WALL, inner, waist, apex);
    FACETS(cabin, &style, WALL, inner, brow, rim[0]);
    FACETS(cabin, &style, PADDED, inner, rim[0], rim[1], outer);
    FACETS(cabin, &style, WALL, outer, rim[1], rim[2]);
    FACETS(cabin, &style, WALL, outer, rim[2], rim[3]);
    FACETS(cabin, &style, WALL, outer, rim[3], apex);
    FACETS(cabin, &style, WALL, apex, rim[3], rim[4]);
    FACETS(cabin, &style, PADDED, apex, rim[4], rim[5], waist);
    for (int i = 0; i + 1 < COUNT_OF(rim); i++) {
        const Vec3 back = {rim[i].x, -0.6, rim[i].z}, next = {rim[i + 1].x, -0.6, rim[i + 1].z};
        FACETS(cabin, &style, i == 0 ? NO_FACET : i < 4 ? PADDED : WALL, rim[i], rim[i + 1], next, back);
        FACETS(cabin, &style, WALL, back, next, {MIDDLE_M, -0.6, -0.5});
    }
    /* The roof has the docking window, over the commander's head. */
    const Vec3 ridge = {MIDDLE_M, -0.6, rim[0].z}, eave = {rim[1].x, -0.6, rim[1].z};
    const Vec3 front = vec3_lerp(rim[0], rim[1], 0.45), back = vec3_lerp(ridge, eave, 0.45);
    FACETS(cabin, &style, PADDED, rim[0], front, back, ridge);
    FACET(cabin, &style, WINDOW, front, rim[1], eave, back);
    const Vec3 across = {2 * MIDDLE_M, 0, 0};
    FACET(cabin, &style, PADDED, vec3_add(mirrored(front), across), vec3_add(mirrored(rim[1]), across),
          vec3_add(mirrored(eave), across), vec3_add(mirrored(back), across));
}

static void build(Cabin *cabin) {
    const BoardStyle main = {ANODISED, RUBBER, 0.03}, box = {ANODISED, .depth_m = 0.018};
    const Vec3 up = cabin_upright(cabin, 0);
    build_shell(cabin);
    board_hang(cabin, &main, &MAIN_BOARD, cabin_sight(cabin, 872, 366, 0.44),
               cabin_sight(cabin, 1264, 366, 0.425), up);
    board_hang(cabin, &box, &RADIO_BOARD, cabin_sight(cabin, 14, 480, 0.39),
               cabin_sight(cabin, 310, 480, 0.4), up);
    board_hang(cabin, &box, &CHART_BOARD, cabin_sight(cabin, 70, 640, 0.39),
               cabin_sight(cabin, 392, 640, 0.4), up);
    board_hang(cabin, &box, &CARD, cabin_sight(cabin, 14, 340, 0.43), cabin_sight(cabin, 138, 332, 0.44), up);
    TUBE(cabin, BETA_CLOTH, 0.007, cabin_sight(cabin, -120, 110, 0.44), cabin_sight(cabin, 40, 230, 0.46),
         cabin_sight(cabin, 190, 330, 0.47), cabin_sight(cabin, 210, 440, 0.43));
    board_hang(cabin, &box, &BREAKER_BOARD, XYZ(-0.62, -0.2, -0.25), XYZ(-0.62, 0.26, -0.25), UP);
    board_hang(cabin, &box, &SWITCH_BOARD, XYZ(-0.56, -0.2, -0.52), XYZ(-0.56, 0.26, -0.52), XYZ(-1, 0, 1));
    furniture_stick(cabin, BETA_CLOTH, XYZ(0.26, 0.16, -0.72), -1.55);
    furniture_stick(cabin, BETA_CLOTH, XYZ(-0.26, 0.16, -0.72), -1.55);
    furniture_light(cabin, XYZ(0.2, 0.3, 0.48), XYZ(0.4, 0.3, 0.5), XYZ(0.36, 0.33, 0.26));
    furniture_light(cabin, XYZ(-0.64, 0, 0), XYZ(-0.64, 0.2, 0), XYZ(0.2, 0.18, 0.14));
}

const CabinDesign LM_CABIN = {build, 25, 4, 394, INK(0x545a5d), .landing_marks = true};
