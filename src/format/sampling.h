/* How lines are sampled. The command tries it before it asks the program to. */
#ifndef FORMAT_SAMPLING_H
#define FORMAT_SAMPLING_H

#include "format/machine.h"

#include <linux/perf_event.h>

/* Returns a descriptor that samples the calling thread, or -errno. The task clock needs no PMU. */
static inline long sampling_open(uint64_t period_nsec)
{
    enum { CLOSE_ON_EXEC = 8 };
    struct perf_event_attr attributes = {
        .type = PERF_TYPE_SOFTWARE,
        .size = sizeof attributes,
        .config = PERF_COUNT_SW_TASK_CLOCK,
        .sample_period = period_nsec,
        .sample_type = PERF_SAMPLE_IP,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    return KERNEL(perf_event_open, &attributes, 0, -1, -1, CLOSE_ON_EXEC);
}

#endif
