/* The player's settings, kept in settings.ini in the configuration folder. */
#pragma once

#include "os/error.h"
#include "view/scene/camera_controller.h"

#define FOV_MIN_DEG 40.0
#define FOV_MAX_DEG 120.0
#define RELIEF_MIN 1.0
#define RELIEF_MAX 4.0
#define DEAD_ZONE_MAX_PERCENT 50.0

typedef struct {
    bool frame_time, pixel_doubling, fog, interpolation, long_distance;
    bool automatic_resolution, fullscreen, vsync;
    bool camera_roll, panel, flight_aids, hints, mouse_flight;
    double fov_deg, relief, volume_percent;
    double gamepad_dead_zone_percent, joystick_dead_zone_percent, rumble_percent;
    CameraMode camera; /* one of the four that the camera key steps through */
} Settings;

Settings settings_default(void);

/* The defaults, with the good lines of the file over them. It fails if there are others. */
bool settings_load(Settings *settings, Error *error);
/* Lays a file's text over what is there. `file` is the name that errors give. */
bool settings_read(Settings *settings, const char *file, const char *text, size_t size, Error *error);
/* Writes what differs between the two, and keeps the rest of the file, which another window may have changed.
 */
bool settings_save(const Settings *before, const Settings *after, Error *error);
