/* Says what a run's counts leave out. */
#ifndef CLI_RUN_COVERAGE_H
#define CLI_RUN_COVERAGE_H

#include "cli/run/run.h"

/* The kernel's totals for the program and the children that were waited for, by family. */
struct kernel_io {
    uint64_t transferred[2]; /* by system calls of the read and write kinds */
    uint64_t stored[2];      /* to and from storage, by any means */
};

/* Waits for the program, which has ended. */
struct kernel_io coverage_wait(struct run *run);

void coverage_add_notes(struct run *run, struct kernel_io kernel);

#endif
