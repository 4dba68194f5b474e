#include "os/machine.h"

#include <stdio.h>

#include "os/windows/win32.h"

#include <psapi.h>

void machine_cpu_name(char name[MACHINE_NAME_SIZE]) {
    if (RegGetValueA(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                     "ProcessorNameString", RRF_RT_REG_SZ, NULL, name,
                     &(DWORD){MACHINE_NAME_SIZE}) != ERROR_SUCCESS)
        snprintf(name, MACHINE_NAME_SIZE, "unknown");
}

double machine_peak_memory_mb(void) {
    PROCESS_MEMORY_COUNTERS memory;
    return GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory)
               ? (double)memory.PeakWorkingSetSize / 1e6
               : 0;
}
