#include "platform/alert.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <epoxy/gl.h>
#include <stb_easy_font.h>

#include "os/interrupt.h"
#include "os/memory.h"
#include "platform/desktop.h"

#define UNATTENDED_S 15.0
#define GUARD_S 1.0 /* a key so soon was meant for the game */
#define REDRAW_S 0.25

/* Lengths are in the font's pixels. */
enum { ZOOM = 2, WIDTH = 400, MARGIN = 14, LINE = 12, TITLE_ONLY_WIDTH = 1200, TITLE_ONLY_HEIGHT = 40 };

typedef struct {
    double opened_s, touched_s;
} Attention;

/* The font has only printable ASCII, so any other letter becomes a '?'. Returns a new string. */
static char *printable(const char *message) {
    char *text = NEW(char, strlen(message) + 1), *end = text;
    for (const unsigned char *at = (const unsigned char *)message; *at; at++)
        if ((*at & 0xc0) != 0x80) *end++ = (char)(*at < ' ' ? ' ' : *at > '~' ? '?' : *at);
    return text;
}

/* Breaks lines at spaces, or within a word that has none. Returns a new string. */
static char *wrapped(const char *text) {
    char *lines = NEW(char, 2 * strlen(text) + 1), *line = lines, *end = lines;
    while (*text) {
        *end++ = *text++;
        if (stb_easy_font_width(line) <= WIDTH - 2 * MARGIN) continue;
        const char *space = strrchr(line, ' ');
        const size_t carried = space ? (size_t)(end - space - 1) : 1;
        text -= carried;
        end = memset(end - carried, 0, carried);
        *end++ = '\n';
        line = end;
    }
    return lines;
}

static void draw_text(int y, char *text) {
    enum { VERTEX_BYTES = 16, LETTER_BYTES = 1024 };
    const size_t size = strlen(text) * LETTER_BYTES;
    SCOPED char *vertices = NEW(char, size);
    const int quads = stb_easy_font_print(MARGIN, (float)y, text, NULL, vertices, (int)size);
    glVertexPointer(2, GL_FLOAT, VERTEX_BYTES, vertices);
    glDrawArrays(GL_QUADS, 0, 4 * quads);
}

static void draw(GLFWwindow *window, char *lines, int height, double left_s) {
    int width_px = 0, height_px = 0;
    glfwGetFramebufferSize(window, &width_px, &height_px);
    glViewport(0, 0, width_px, height_px);
    glLoadIdentity();
    glOrtho(0, WIDTH, height, 0, -1, 1);
    glClearColor(0.03f, 0.04f, 0.06f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnableClientState(GL_VERTEX_ARRAY);
    char heading[] = "Moonhaul has had to stop.", footer[64];
    snprintf(footer, sizeof footer, "Press Esc to close this, or wait %.0f s.", ceil(left_s));
    glColor3ub(0xff, 0xb3, 0x47);
    draw_text(MARGIN, heading);
    glColor3ub(0xec, 0xe7, 0xda);
    draw_text(MARGIN + 2 * LINE, lines);
    glColor3ub(0x9a, 0xa1, 0xa8);
    draw_text(height - MARGIN - LINE, footer);
    glfwSwapBuffers(window);
}

static void on_key(GLFWwindow *window, int key, int scancode __attribute__((unused)), int action,
                   int modifiers __attribute__((unused))) {
    Attention *attention = glfwGetWindowUserPointer(window);
    attention->touched_s = glfwGetTime();
    if (action == GLFW_PRESS && (key == GLFW_KEY_ESCAPE || key == GLFW_KEY_ENTER) &&
        attention->touched_s > attention->opened_s + GUARD_S)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
}

static void on_pointer(GLFWwindow *window, double x __attribute__((unused)),
                       double y __attribute__((unused))) {
    ((Attention *)glfwGetWindowUserPointer(window))->touched_s = glfwGetTime();
}

/* `lines` is NULL if the window cannot be drawn in. */
static void wait_for_reader(GLFWwindow *window, char *lines, int height) {
    Attention attention = {glfwGetTime(), glfwGetTime()};
    glfwSetWindowUserPointer(window, &attention);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_pointer);
    while (!glfwWindowShouldClose(window) && !interrupt_came()) {
        const double left_s = attention.touched_s + UNATTENDED_S - glfwGetTime();
        if (left_s <= 0) break;
        if (lines) draw(window, lines, height, left_s);
        glfwWaitEventsTimeout(REDRAW_S);
    }
    glfwSetKeyCallback(window, NULL);
    glfwSetCursorPosCallback(window, NULL);
}

void alert_show(const char *message) {
    if (interrupt_came() || !desktop_connect()) return;
    SCOPED char *text = printable(message);
    SCOPED char *lines = wrapped(text);
    SCOPED char *title = memory_format("Moonhaul: %s", text);
    const int height = 2 * MARGIN + 4 * LINE + stb_easy_font_height(lines);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(ZOOM * WIDTH, ZOOM * height, title, NULL, NULL);
    if (window) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(0);
        wait_for_reader(window, lines, height);
    } else {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        window = glfwCreateWindow(TITLE_ONLY_WIDTH, TITLE_ONLY_HEIGHT, title, NULL, NULL);
        if (window && !desktop_is_wayland(window)) wait_for_reader(window, NULL, 0);
    }
    desktop_disconnect();
}
