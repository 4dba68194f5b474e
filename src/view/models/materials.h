/* What the models are made of. */
#pragma once

#include "view/models/mesh.h"

#define GOLD_FOIL ((Material){210, 142, 54, .metal = 235, .crinkle = 255})
#define AMBER_FOIL ((Material){176, 100, 38, .metal = 215, .crinkle = 220})
#define SILVER_FOIL ((Material){208, 208, 210, .metal = 190, .crinkle = 170})
#define BLACK_FOIL ((Material){36, 34, 34, .metal = 70, .crinkle = 130})
#define WHITE_CLOTH ((Material){226, 223, 214, .metal = 10, .crinkle = 55, .seams = 45})
#define WHITE_PANELS ((Material){222, 221, 215, .metal = 35, .crinkle = 12, .seams = 150})
#define GREY_PANELS ((Material){166, 167, 164, .metal = 100, .crinkle = 30, .seams = 200})
#define DARK_PANELS ((Material){84, 85, 87, .metal = 50, .crinkle = 10, .seams = 200})
#define DECK_PLATES ((Material){112, 112, 114, .crinkle = 12, .seams = 200})
#define ALLOY ((Material){196, 198, 200, .metal = 130})
#define NIOBIUM ((Material){96, 92, 94, .metal = 170})
#define WHITE_PAINT ((Material){230, 229, 224, .metal = 25})
#define ORANGE_PAINT ((Material){214, 88, 30, .metal = 20, .seams = 90})
#define RED_PAINT ((Material){178, 40, 34, .metal = 20})
#define BLUE_PAINT ((Material){44, 74, 132, .metal = 20, .seams = 90})
#define YELLOW_PAINT ((Material){222, 178, 48, .metal = 20, .seams = 90})
#define BLACK_PAINT ((Material){34, 34, 36, .metal = 30})
#define GLASS ((Material){52, 62, 76, .metal = 255})
#define SOLAR_CELLS ((Material){38, 46, 84, .metal = 130, .seams = 255})
#define SINTERED_SOIL ((Material){138, 135, 130, .crinkle = 70, .seams = 70})
#define LIT_WINDOW ((Material){250, 200, 130, .glow = 130})
#define WHITE_LAMP ((Material){255, 250, 235, .glow = 255})
#define RED_LAMP ((Material){255, 50, 36, .glow = 230})
