#include <stddef.h>

#include "base/options.h"

int main(int argc, char **argv) {
    const Program program = {"moonhaul", "A lunar lander game on the real Moon, at true scale.", NULL, 0,
                             NULL};
    return options_main(&program, argc, argv);
}
