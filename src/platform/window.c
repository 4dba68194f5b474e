#include "platform/window.h"

#include <stdlib.h>

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/memory.h"

struct Window {
    GLFWwindow *handle;
};

static Window *fail(const char *what, Error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    error_set(error, "%s (%s)", what, cause ? cause : "no cause given");
    glfwTerminate();
    return NULL;
}

Window *window_open(const char *title, int width, int height, Error *error) {
    if (!glfwInit()) return fail("cannot open a display", error);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *handle = glfwCreateWindow(width, height, title, NULL, NULL);
    if (!handle) return fail("the window needs OpenGL 3.3, which this display lacks", error);
    glfwMakeContextCurrent(handle);
    if (!gladLoadGL(glfwGetProcAddress)) return fail("cannot load OpenGL 3.3", error);
    Window *window = NEW(Window, 1);
    window->handle = handle;
    return window;
}

void window_close(Window *window) {
    if (!window) return;
    glfwTerminate();
    free(window);
}

void window_size(const Window *window, int *width, int *height) {
    glfwGetFramebufferSize(window->handle, width, height);
}

void window_swap(Window *window) { glfwSwapBuffers(window->handle); }
