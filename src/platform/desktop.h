/* The connection to the desktop, and its monitors. */
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdbool.h>

/* Also names the windows to come, so that they match the desktop entry. */
bool desktop_connect(void);
/* After the last window's last use. */
void desktop_disconnect(void);
/* Wayland tells a window neither where it is nor whether it can be seen, and shows none that has no picture.
 */
bool desktop_is_wayland(GLFWwindow *window);

/* The monitor under the window's centre, or else the first. NULL if there is none. */
GLFWmonitor *desktop_monitor_of(GLFWwindow *window);
/* That of the window's monitor or, where that cannot be known, of the fastest. */
double desktop_refresh_hz(GLFWwindow *window);
