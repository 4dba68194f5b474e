#include "input/controller.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "math/scalar.h"

#define END_ZONE 0.02 /* worn axes do not quite reach their ends */
#define LEVER_JITTER 0.02
#define LEVER_FOLLOW_S 1.0
enum { SPRING_STEPS = 32 /* a resting thumb then sends no stream of events */, LEVER_STEPS = 100 };

void controller_copy_name(char name[CONTROLLER_NAME_SIZE], const char *from) {
    int length = 0;
    for (; from && *from && length + 1 < CONTROLLER_NAME_SIZE; from++) {
        const bool plain = isalnum((unsigned char)*from) || strchr("-+./()&,", *from);
        if (plain || (length && name[length - 1] != ' ')) name[length++] = (char)(plain ? *from : ' ');
    }
    name[length - (length && name[length - 1] == ' ')] = '\0';
}

static double share_between(double value, double from, double to) {
    return clamp((value - from) / (to - from), 0, 1);
}

void control_follow_spring(Control *control, double travel, double dead_zone) {
    const double level = round(share_between(travel, dead_zone, 1 - END_ZONE) * SPRING_STEPS) / SPRING_STEPS;
    control->known |= level == 0;
    control->level = control->known ? level : 0;
}

void control_follow_lever(Control *control, double position, double now_s) {
    position = share_between(position, END_ZONE, 1 - END_ZONE);
    const double level = round(position * LEVER_STEPS) / LEVER_STEPS;
    if (!control->known) *control = (Control){level, true, position, -INFINITY};
    const bool closes = position == 0 && control->level > 0; /* off must be off, however short the way */
    if (fabs(position - control->anchor) >= LEVER_JITTER || closes) {
        control->anchor = position;
        control->moving_until_s = now_s + LEVER_FOLLOW_S;
    }
    if (now_s < control->moving_until_s) control->level = level;
}
