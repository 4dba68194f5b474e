/* Where Linux and macOS differ. linux/ and macos/ each hold these, machine.h, system_program_path(),
 * thread_lower_priority() and thread_core_count(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { KERNEL_HUGE_PAGE = 2 << 20 };

extern const char *const KERNEL_USER_FOLDERS[]; /* in the home folder, by SystemFolder */
extern const char KERNEL_DESCRIPTORS[];         /* the folder that has a name for each open file */

int kernel_open_nameless(const char *folder); /* -1 if it cannot */
bool kernel_flush(int descriptor);
bool kernel_pipe(int ends[2]); /* that other programs do not inherit */
char **kernel_environment(void);
void kernel_ask_for_huge_pages(void *block, size_t bytes);
void kernel_give_back_huge_pages(void *block); /* of a block from system_aligned(), or NULL */
