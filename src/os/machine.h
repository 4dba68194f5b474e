/* What benchmarks say of the computer and the process. */
#pragma once

enum { MACHINE_NAME_SIZE = 96 };

void machine_cpu_name(char name[MACHINE_NAME_SIZE]);
double machine_peak_memory_mb(void); /* the most that has been resident, in millions of bytes */
