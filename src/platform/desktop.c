#include "platform/desktop.h"

#include <math.h>
#include <stddef.h>

#define APPLICATION_ID "moonhaul"
enum { SLOWEST_HZ = 24, USUAL_HZ = 60 };

static bool initialise(void) {
#ifdef GLFW_PLATFORM
    /* Through XWayland, a window on a Wayland desktop knows its monitor and when it is minimised. */
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    if (glfwInit()) return true;
    glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
#endif
    return glfwInit();
}

bool desktop_connect(void) {
    if (!initialise()) return false;
    glfwWindowHintString(GLFW_X11_CLASS_NAME, APPLICATION_ID);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, APPLICATION_ID);
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, APPLICATION_ID);
#endif
    return true;
}

void desktop_disconnect(void) {
    glfwPollEvents(); /* on Wayland, GLFW 3.4 can crash over those left from the last swap */
    glfwTerminate();
}

/* GLFW 3.3 cannot be asked for its platform, but it too has no position to give there. */
bool desktop_is_wayland(GLFWwindow *window) {
    int x = 0, y = 0;
    glfwGetError(NULL);
    glfwGetWindowPos(window, &x, &y);
    return glfwGetError(NULL) != GLFW_NO_ERROR;
}

GLFWmonitor *desktop_monitor_of(GLFWwindow *window) {
    if (glfwGetWindowMonitor(window)) return glfwGetWindowMonitor(window);
    int x = 0, y = 0, width = 0, height = 0, count = 0;
    glfwGetWindowPos(window, &x, &y);
    glfwGetWindowSize(window, &width, &height);
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int left = 0, top = 0;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const int dx = x + width / 2 - left, dy = y + height / 2 - top;
        if (mode && dx >= 0 && dx < mode->width && dy >= 0 && dy < mode->height) return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static int refresh_hz(GLFWmonitor *monitor) {
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return mode && mode->refreshRate >= SLOWEST_HZ ? mode->refreshRate : USUAL_HZ;
}

double desktop_refresh_hz(GLFWwindow *window) {
    double hz = refresh_hz(desktop_monitor_of(window));
    if (glfwGetWindowMonitor(window) || !desktop_is_wayland(window)) return hz;
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) hz = fmax(hz, refresh_hz(monitors[i]));
    return hz;
}
