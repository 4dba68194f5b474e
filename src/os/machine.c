#include "os/machine.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/utsname.h>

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
