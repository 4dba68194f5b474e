#include "platform/window.h"

#include <stdlib.h>
#include <string.h>

#include <epoxy/gl.h>

#include "os/memory.h"
#include "platform/desktop.h"

enum { X11_LINE_FEED = 109 };

struct Window {
    GLFWwindow *handle;
    int windowed[4]; /* x, y, width and height, to return to from fullscreen */
    bool software, wayland;
    double refresh_hz; /* 0 when it may have changed */
    double pointer_x, pointer_y;
    InputEvent *events;
    int event_count, event_capacity;
};

#define AS_KEY_CODE(id, name) [KEY_##id] = GLFW_KEY_##id,
static const int KEY_CODES[KEY_MOUSE_LEFT] = {KEYBOARD_KEYS(AS_KEY_CODE)};

static void push(GLFWwindow *handle, InputEvent event) {
    Window *window = glfwGetWindowUserPointer(handle);
    if (window->event_count == window->event_capacity) {
        window->event_capacity = 2 * window->event_capacity + 64;
        window->events = memory_resize(window->events, (size_t)window->event_capacity, sizeof(InputEvent));
    }
    event.x = window->pointer_x;
    event.y = window->pointer_y;
    window->events[window->event_count++] = event;
}

static void push_key(GLFWwindow *handle, Key key, int action, int modifiers) {
    push(handle, (InputEvent){INPUT_KEY, key, .level = action != GLFW_RELEASE, .before = action != GLFW_PRESS,
                              .shift = modifiers & GLFW_MOD_SHIFT, .control = modifiers & GLFW_MOD_CONTROL});
}

static void on_key(GLFWwindow *handle, int code, int scancode, int action, int modifiers) {
    if (code == GLFW_KEY_UNKNOWN &&
        scancode == X11_LINE_FEED) { /* a scanner's LF, which GLFW has no name for */
        push_key(handle, KEY_J, action, GLFW_MOD_CONTROL);
        return;
    }
    Key key = KEY_NONE;
    for (int i = 1; i < COUNT_OF(KEY_CODES); i++)
        if (KEY_CODES[i] == code) key = (Key)i;
    push_key(handle, key, action, modifiers);
}

/* A letter joins the press that typed it, so that the press is either text or a hotkey, never both. */
static void on_letter(GLFWwindow *handle, unsigned letter) {
    Window *window = glfwGetWindowUserPointer(handle);
    InputEvent *last = window->event_count ? &window->events[window->event_count - 1] : NULL;
    if (last && last->kind == INPUT_KEY && last->level > 0 && !last->letter && last->key < KEY_MOUSE_LEFT)
        last->letter = letter;
    else
        push(handle, (InputEvent){INPUT_KEY, KEY_NONE, letter, .level = 1});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
#define AS_MOUSE_PRESS(id, name)                                                                             \
    if (button == GLFW_MOUSE_BUTTON_##id) push_key(handle, KEY_MOUSE_##id, action, modifiers);
    MOUSE_BUTTONS(AS_MOUSE_PRESS)
}

static void on_pointer(GLFWwindow *handle, double x, double y) {
    Window *window = glfwGetWindowUserPointer(handle);
    int width = 0, width_px = 0;
    glfwGetWindowSize(handle, &width, NULL);
    glfwGetFramebufferSize(handle, &width_px, NULL);
    const double scale = width ? (double)width_px / width : 1;
    window->pointer_x = x * scale;
    window->pointer_y = y * scale;
    push(handle, (InputEvent){INPUT_POINTER});
}

static void on_wheel(GLFWwindow *handle, double across __attribute__((unused)), double forward) {
    const bool shift = glfwGetKey(handle, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(handle, GLFW_KEY_RIGHT_SHIFT);
    push(handle, (InputEvent){INPUT_WHEEL, .shift = shift, .level = forward});
}

static void forget_monitor(GLFWwindow *handle) {
    ((Window *)glfwGetWindowUserPointer(handle))->refresh_hz = 0;
}

static void on_move(GLFWwindow *handle, int x __attribute__((unused)), int y __attribute__((unused))) {
    forget_monitor(handle);
}

static void on_focus(GLFWwindow *handle, int focused) {
    forget_monitor(handle); /* the player may be back from changing its mode */
    push(handle, (InputEvent){focused ? INPUT_FOCUS_GAINED : INPUT_FOCUS_LOST});
}

static void on_minimise(GLFWwindow *handle, int minimised) { on_focus(handle, !minimised); }
static void on_redraw(GLFWwindow *handle) { push(handle, (InputEvent){INPUT_REDRAW}); }
static void on_close(GLFWwindow *handle) { push(handle, (InputEvent){INPUT_CLOSE}); }

static void on_resize(GLFWwindow *handle, int width __attribute__((unused)),
                      int height __attribute__((unused))) {
    forget_monitor(handle);
    on_redraw(handle);
}

static void listen(GLFWwindow *handle) {
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_letter);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetCursorPosCallback(handle, on_pointer);
    glfwSetScrollCallback(handle, on_wheel);
    glfwSetWindowPosCallback(handle, on_move);
    glfwSetWindowFocusCallback(handle, on_focus);
    glfwSetWindowIconifyCallback(handle, on_minimise);
    glfwSetWindowRefreshCallback(handle, on_redraw);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowCloseCallback(handle, on_close);
}

static Window *fail(const char *what, Error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    error_set(error, "%s (%s); render and sim need no window", what, cause ? cause : "no cause given");
    glfwTerminate();
    return NULL;
}

Window *window_open(const char *title, int width, int height, bool scaled, Error *error) {
    if (!desktop_connect()) return fail("cannot open a display", error);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled);
    glfwWindowHint(GLFW_ALPHA_BITS, 0); /* the frame's alpha is no transparency */
    GLFWwindow *handle = glfwCreateWindow(width, height, title, NULL, NULL);
    if (!handle) return fail("the window needs OpenGL 3.3, which this display lacks", error);
    glfwMakeContextCurrent(handle);
    Window *window = NEW(Window, 1);
    window->handle = handle;
    window->software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    window->wayland = desktop_is_wayland(handle);
    glfwSetWindowUserPointer(handle, window);
    listen(handle);
    return window;
}

void window_close(Window *window) {
    if (!window) return;
    desktop_disconnect();
    free(window->events);
    free(window);
}

void window_size(const Window *window, int *width, int *height) {
    glfwGetFramebufferSize(window->handle, width, height);
    if (glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED)) *width = *height = 0;
}

double window_refresh_hz(Window *window) {
    if (window->refresh_hz == 0) window->refresh_hz = desktop_refresh_hz(window->handle);
    return window->refresh_hz;
}

bool window_is_software(const Window *window) { return window->software; }

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen == (glfwGetWindowMonitor(window->handle) != NULL)) return;
    forget_monitor(window->handle);
    int *place = window->windowed;
    if (!fullscreen) {
        glfwSetWindowMonitor(window->handle, NULL, place[0], place[1], place[2], place[3], GLFW_DONT_CARE);
        return;
    }
    GLFWmonitor *monitor = desktop_monitor_of(window->handle);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode) return;
    glfwGetWindowPos(window->handle, &place[0], &place[1]);
    glfwGetWindowSize(window->handle, &place[2], &place[3]);
    glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void window_set_vsync(Window *window, bool vsync) {
    glfwMakeContextCurrent(window->handle);
    /* Wayland never tears, and there a swap that waits for the screen lasts as long as the window is hidden.
     */
    glfwSwapInterval(vsync && !window->wayland);
}

void window_swap(Window *window) { glfwSwapBuffers(window->handle); }

const InputEvent *window_events(Window *window, double wait_s, int *count) {
    if (wait_s > 0 && !window->event_count)
        glfwWaitEventsTimeout(wait_s);
    else
        glfwPollEvents();
    *count = window->event_count;
    window->event_count = 0;
    return window->events;
}

const char *window_printed_letter(Key key) {
    const bool printed = key > KEY_NONE && key < KEY_LEFT_CONTROL;
    return printed ? glfwGetKeyName(KEY_CODES[key], 0) : NULL;
}
