/* Tells whether the program's threads had to queue for CPUs, which misleads experiments: a thread
 * that is delayed frees its CPU for the others. */
#ifndef CLI_WHATIF_CROWDING_H
#define CLI_WHATIF_CROWDING_H

#include "cli/run/run.h"

/* Start it zeroed. */
struct crowding {
    uint64_t running_nsec;
    uint64_t queueing_nsec;
};

/* Threads must be looked at while they live. */
void crowding_look(struct crowding *crowding, const struct run *run);
void crowding_add_note(const struct crowding *crowding, struct run *run);

#endif
