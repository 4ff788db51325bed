/* The names of hardware and kernel events, which are libpfm4's. */
#ifndef CLI_RUN_KERNEL_NAMES_H
#define CLI_RUN_KERNEL_NAMES_H

#include "cli/run/kernel_events.h"

/* Returns NULL if no CPU has such an event. One that this machine lacks reads as not supported. */
struct kernel_event *kernel_event_find(const char *name);

/* The names of the perf:: events, to suggest one. */
GPtrArray *kernel_generic_names(void);

#endif
