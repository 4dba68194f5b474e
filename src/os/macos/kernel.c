/* Untested: this has never been compiled on a Mac. */
#include "os/posix/kernel.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <pthread/qos.h>
#include <sys/sysctl.h>

#include "os/machine.h"
#include "os/memory.h"
#include "os/paths.h"
#include "os/system.h"
#include "os/thread.h"

const char *const KERNEL_USER_FOLDERS[] = {
    [SYSTEM_CONFIG] = "Library/Application Support", [SYSTEM_DATA] = "Library/Application Support"};
const char KERNEL_DESCRIPTORS[] = "/dev/fd";

int kernel_open_nameless(const char *folder __attribute__((unused))) { return -1; }

/* fsync() stops at the drive's cache, but is all that some file systems have. */
bool kernel_flush(int descriptor) { return fcntl(descriptor, F_FULLFSYNC) == 0 || fsync(descriptor) == 0; }

bool kernel_pipe(int ends[2]) {
    if (pipe(ends) != 0) return false;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    return true;
}

char **kernel_environment(void) { return *_NSGetEnviron(); }

/* There are none to ask for once a block is made. */
void kernel_ask_for_huge_pages(void *block __attribute__((unused)), size_t bytes __attribute__((unused))) {}
void kernel_give_back_huge_pages(void *block __attribute__((unused))) {}

char *system_program_path(void) {
    char path[PATH_MAX];
    return paths_real(_NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path : "");
}

void thread_lower_priority(void) { pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0); }

int thread_core_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

void machine_cpu_name(char name[MACHINE_NAME_SIZE]) {
    if (sysctlbyname("machdep.cpu.brand_string", name, &(size_t){MACHINE_NAME_SIZE}, NULL, 0) != 0)
        snprintf(name, MACHINE_NAME_SIZE, "unknown");
}

double machine_peak_memory_mb(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (double)usage.ru_maxrss / 1e6 : 0;
}
