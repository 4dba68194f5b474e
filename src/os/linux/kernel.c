#include "os/posix/kernel.h"

#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "os/machine.h"
#include "os/memory.h"
#include "os/system.h"
#include "os/thread.h"

enum { BACKGROUND_NICENESS = 5 };

const char *const KERNEL_USER_FOLDERS[] = {[SYSTEM_CONFIG] = ".config", [SYSTEM_DATA] = ".local/share"};
const char KERNEL_DESCRIPTORS[] = "/proc/self/fd";

int kernel_open_nameless(const char *folder) { return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666); }
bool kernel_flush(int descriptor) { return fsync(descriptor) == 0; }
bool kernel_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC) == 0; }
char **kernel_environment(void) { return environ; }
void kernel_ask_for_huge_pages(void *block, size_t bytes) { madvise(block, bytes, MADV_HUGEPAGE); }

/* glibc keeps freed blocks of up to 32 MB, and seldom finds an aligned place for another among them. */
void kernel_give_back_huge_pages(void *block) {
    const size_t pages = malloc_usable_size(block) / KERNEL_HUGE_PAGE;
    if (pages > 0) madvise(block, pages * KERNEL_HUGE_PAGE, MADV_DONTNEED);
}

char *system_program_path(void) {
    char path[PATH_MAX] = "";
    return memory_format("%s", readlink("/proc/self/exe", path, sizeof path - 1) < 0 ? "" : path);
}

/* Here a thread has a niceness of its own. */
void thread_lower_priority(void) {
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
}

int thread_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void machine_cpu_name(char name[MACHINE_NAME_SIZE]) {
    struct utsname system;
    snprintf(name, MACHINE_NAME_SIZE, "%s", uname(&system) == 0 ? system.machine : "unknown");
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file) return;
    char line[256];
    while (fgets(line, sizeof line, file) && sscanf(line, "model name : %95[^\n]", name) != 1) continue;
    fclose(file);
}

double machine_peak_memory_mb(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (double)usage.ru_maxrss * 1024 / 1e6 : 0;
}
