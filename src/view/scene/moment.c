#include "view/scene/moment.h"

#include "view/scene/sunlight.h"

Moment moment_of(const Game *game, Pose pose) {
    Moment moment = {game, pose, game_heavens(game)};
    if (game->career && game->career->lift_depth_m > 0)
        moment.lift_depth_m = fmax(1e-3, vec3_length(game->flight.position) - vec3_length(pose.position));
    /* Fine ground is costly to make, and from high up it makes no difference. */
    const double roughly_m = sunlight_clearance_m(game->stage.ground, pose.position, 500);
    moment.clearance_m =
        roughly_m > 1500 ? roughly_m
                         : sunlight_clearance_m(game->stage.ground, moment_surface_position(&moment), 0.5);
    return moment;
}
