/* Passes on the signals that were meant for the program and did not reach it. */
#ifndef CLI_RUN_FORWARDING_H
#define CLI_RUN_FORWARDING_H

#include "cli/run/child.h"

#include <glib.h>

/* Times are as from monotonic_nsec. */
struct forwarding {
    struct child *child;
    uint64_t quiet_at; /* every signal that iosync has yet to take came after this */
    GQueue held;
};

/* For a signal that iosync has just taken. */
void forwarding_consider(struct forwarding *forwarding, const siginfo_t *signal);

/* Does what is due. Returns the nanoseconds within which it must be called again. */
uint64_t forwarding_tick(struct forwarding *forwarding);

#endif
