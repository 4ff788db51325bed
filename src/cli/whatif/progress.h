/* What experiments measure progress by: a progress point, or an event. */
#ifndef CLI_WHATIF_PROGRESS_H
#define CLI_WHATIF_PROGRESS_H

#include "cli/run/run.h"

/* Start it zeroed, with or without a name. */
struct progress {
    char *name;
    bool is_event;
    struct event event;
    bool is_known;
    uint32_t point;
};

struct progress_reading {
    uint64_t visits;
    bool is_latency;
    uint64_t request_ticks;
};

/* If the name is an event's, this adds it to the selection. */
void progress_prepare(struct progress *progress, struct selection *selection);

/* Returns false while there has been none. With no name, it settles on the busiest point. */
bool progress_find(struct progress *progress, struct run *run);

/* `now` is in virtual ticks. */
struct progress_reading progress_read(const struct progress *progress, struct run *run,
                                      uint64_t now);

#endif
