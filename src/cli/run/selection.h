/* The events that a run counts. */
#ifndef CLI_RUN_SELECTION_H
#define CLI_RUN_SELECTION_H

#include "cli/run/kernel_events.h"
#include "format/events.h"

#include <glib.h>

struct chosen_event {
    char *name;
    int code; /* NO_EVENT for one of the kernel's */
    struct event event;
    struct kernel_event *kernel; /* NULL for one of ours */
};

/* Start it zeroed. */
struct selection {
    struct chosen_event *events;
    int count;
    needs_t needs;
};

/* Takes a list with commas, and exits if an event is unknown. */
void selection_add(struct selection *selection, const char *list);

/* The defaults have no qualifier, and cost no more than counting and timing a call. */
bool is_default_event(int code);
void selection_add_defaults(struct selection *selection);

/* Returns the one that it added, or had. */
const struct chosen_event *selection_add_code(struct selection *selection, int code);

/* Takes any letter case, with or without "iosync:::". */
int find_own_event(const char *name);

/* The few that samples and breakdowns show when the user chose none. */
static inline bool is_headline(const struct chosen_event *chosen)
{
    int code = chosen->code;
    return code == EVENT_READ_BYTES || code == EVENT_WRITE_BYTES || code == EVENT_IO_NS ||
           code == EVENT_SYNC_WAIT_NS;
}

#endif
