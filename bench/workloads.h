/* A workload is one step, of one or two libc calls, that the probe repeats and times. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "fixture.h"
#include "libc.h"

#include <stdbool.h>

/* Returns whether the calls did what they should. */
typedef bool step_function(const struct libc *libc, struct fixture *fixture, size_t size);

struct workload {
    const char *name;
    const char *title;
    step_function *step;
    size_t size;
    const char *count_events; /* the first goes up by exactly one with each step */
    const char *time_events;
    /* For a step that no function pointer can make bare, such as one through the tables by which
     * stdio reaches the kernel. It is paired with this step, which makes the same system calls. */
    step_function *reference;
    void (*add_objects)(struct fixture *fixture);
};

const struct workload *find_workload(const char *name);

/* Prints the table, one JSON object a line. */
void list_workloads(void);

#endif
