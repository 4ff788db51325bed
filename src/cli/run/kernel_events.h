/* Hardware and kernel events, counted through perf_event_open. */
#ifndef CLI_RUN_KERNEL_EVENTS_H
#define CLI_RUN_KERNEL_EVENTS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct kernel_event;
struct perf_event_attr;

struct kernel_reading {
    const char *absence; /* why there is no value, or NULL */
    uint64_t value;
    double share; /* of the time that it had a counter. The value is scaled up from that */
    bool is_user_only;
};

/* With no attributes, it reads as not supported. */
struct kernel_event *kernel_event_new(const struct perf_event_attr *attributes);

/* For a process that has not yet called exec. */
void kernel_event_open(struct kernel_event *event, int process_id, bool follows,
                       bool starts_paused);
void kernel_event_set_paused(const struct kernel_event *event, bool is_paused);
struct kernel_reading kernel_event_read(const struct kernel_event *event);

#endif
