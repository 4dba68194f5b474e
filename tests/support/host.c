#include "support/host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/system.h"
#include "os/temporary.h"

char *host_own_path(void) { return system_program_path(); }

ProcessReport host_await(Process *process) {
    while (process_poll(process)->state == PROCESS_RUNNING) clock_sleep_s(0.001);
    const ProcessReport report = *process_poll(process);
    process_destroy(process);
    return report;
}

void host_remove_tree(const char *path) {
    SCOPED_LIST FileList names = {0};
    if (files_remove(path) || !system_list(path, &names)) return;
    for (int i = 0; i < names.count; i++) {
        SCOPED char *inside = memory_format("%s/%s", path, names.paths[i]);
        if (strcmp(names.paths[i], ".") != 0 && strcmp(names.paths[i], "..") != 0) host_remove_tree(inside);
    }
    files_remove(path);
}

static char *home;

static void remove_home(void) { host_remove_tree(home); }

void host_make_home(void) {
    if (home)
        remove_home();
    else
        atexit(remove_home);
    free(home);
    home = temporary_folder(&(Error){0});
    if (!home) abort();
    setenv("XDG_DATA_HOME", home, 1);
    setenv("XDG_CONFIG_HOME", home, 1);
}

#ifdef _WIN32

int setenv(const char *name, const char *value, int replace) {
    return replace || !getenv(name) ? _putenv_s(name, value) : 0;
}
int unsetenv(const char *name) { return _putenv_s(name, ""); }

static _Atomic int64_t size_limit = INT64_MAX;

/* The linker's --wrap sends every call of file_write_at() through here. */
bool write_unlimited(File *file, const void *data, size_t size,
                     int64_t offset) __asm__("__real_file_write_at");
bool write_limited(File *file, const void *data, size_t size, int64_t offset) __asm__("__wrap_file_write_at");

bool write_limited(File *file, const void *data, size_t size, int64_t offset) {
    if (offset + (int64_t)size <= size_limit) return write_unlimited(file, data, size, offset);
    errno = EFBIG;
    return false;
}

void host_limit_file_size(int bytes) { size_limit = bytes; }
void host_limit_open_files(int count) { (void)count; }
void host_lift_limits(void) { size_limit = INT64_MAX; }
bool host_find_display(int argc __attribute__((unused)), char **argv __attribute__((unused))) { return true; }

#else

#include <signal.h>
#include <sys/resource.h>

static struct rlimit usual;
typedef unsigned LimitedResource;
static LimitedResource limited;

static void limit(LimitedResource resource, int value) {
    limited = resource;
    if (getrlimit(resource, &usual) != 0 ||
        setrlimit(resource, &(struct rlimit){(rlim_t)value, usual.rlim_max}) != 0)
        abort();
}

void host_limit_file_size(int bytes) {
    signal(SIGXFSZ, SIG_IGN);
    limit(RLIMIT_FSIZE, bytes);
}

void host_limit_open_files(int count) { limit(RLIMIT_NOFILE, count); }
void host_lift_limits(void) { setrlimit(limited, &usual); }

bool host_find_display(int argc, char **argv) {
    if (argc == 1)
        execlp("xvfb-run", "xvfb-run", "--auto-servernum", "--server-num=300", argv[0], "--on-own-display",
               NULL);
    return argc > 1;
}

#endif
