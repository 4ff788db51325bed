/* An event set: some events, and where their counters stood when counting began. */
#ifndef CORE_EVENT_SET_H
#define CORE_EVENT_SET_H

#include "core/threads.h"
#include "format/events.h"
#include "runtime_interface.h"

struct sample {
    uint64_t sum;
    uint64_t calls;
};

struct set_event {
    enum unit unit;
    int counter; /* in the set's source */
    int calls;
    const uint64_t *source;
    struct sample origin;
    struct sample last_read;
    /* A reset subtracts here, and leaves the origin, so that rounding never adds up. */
    uint64_t value_at_reset;
};

struct threshold {
    const uint64_t *counter;
    uint64_t deadline; /* the counter crosses no threshold below this */
    uint64_t origin;
    uint64_t step;
    uint64_t crossed; /* how many have been reported */
    int position;
};

struct iosync_set {
    struct thread_block *block; /* NULL while stopped */
    uint64_t generation;        /* of the process in which it was last used */
    bool block_is_shared;
    bool is_plain; /* it has no time, mean or :process event */
    int count;
    int wanted_count;
    int threshold_count;
    unsigned int starts;
    needs_t thread_needs;
    needs_t process_needs;
    iosync_overflow_handler *handler;
    struct threshold thresholds[IOSYNC_OVERFLOW_CAPACITY];
    long long values[IOSYNC_SET_CAPACITY];
    struct set_event events[IOSYNC_SET_CAPACITY];
    /* The counters that its :process events use, and their totals when last summed. */
    int wanted[COUNTER_COUNT];
    uint64_t totals[COUNTER_COUNT];
};

#pragma GCC visibility push(hidden)

/* These do what runtime_interface.h says, once the calls that they need are bound. */
void event_set_fill(struct iosync_set *set, const int *codes, int count);
const char *event_set_start(struct iosync_set *set);
void event_set_stop(struct iosync_set *set);
int event_set_read(struct iosync_set *set, long long **values);
void event_set_reset(struct iosync_set *set, bool from_last_read);
void event_sets_stop_all(void);

#pragma GCC visibility pop

#endif
