/* All that the PAPI component and the runtime (libiosync) know of each other. */
#ifndef IOSYNC_RUNTIME_INTERFACE_H
#define IOSYNC_RUNTIME_INTERFACE_H

#include <stdbool.h>
#include <stddef.h>

#define IOSYNC_RUNTIME_LIBRARY "libiosync.so.0"
#define IOSYNC_RUNTIME_SYMBOL "iosync_runtime"

enum {
    IOSYNC_INTERFACE_VERSION = 1, /* raise it with any change to this file */
    IOSYNC_SET_CAPACITY = 512,
    IOSYNC_OVERFLOW_CAPACITY = 64, /* PAPI reports overflows as bits of one word */
    IOSYNC_NO_EVENT = -1,
    IOSYNC_COUNTS_LOST = -5,
};

/* The caller provides set_size zeroed bytes, and empties the set before freeing them. */
struct iosync_set;

struct iosync_event_info {
    char name[64];
    const char *description;
    const char *qualifier_description; /* NULL without a qualifier */
    const char *units;
    bool is_summed;
    bool is_mean;
    bool is_process_wide;
};

/* Called on the counting thread, once per threshold crossed. `context` is a ucontext_t. */
typedef void iosync_overflow_handler(int position, void *address, void *context);

/* A function that returns text returns NULL on success, and otherwise why it failed. */
struct iosync_runtime {
    int interface_version; /* stays first in every version */
    const char *release;
    size_t set_size;

    /* Codes 0 to event_count - 1 are the events without qualifiers. */
    int event_count;
    int (*find_event)(const char *name);
    int (*next_qualifier)(int code);
    bool (*describe_event)(int code, struct iosync_event_info *info);

    /* Calls from this shared library, or this range of code, are left out from then on. */
    const char *(*exclude_library)(const void *address_inside);
    void (*exclude_code)(const void *start, const void *end);

    const char *(*set_events)(struct iosync_set *set, const int *codes, int count);
    /* One threshold per position, 0 for none. set_events clears them. */
    const char *(*set_thresholds)(struct iosync_set *set,
                                  const int thresholds[IOSYNC_OVERFLOW_CAPACITY],
                                  iosync_overflow_handler *handler);
    const char *(*start)(struct iosync_set *set);
    void (*stop)(struct iosync_set *set);
    /* Points `values` at one per event. Returns 0 or IOSYNC_COUNTS_LOST. */
    int (*read)(struct iosync_set *set, long long **values);
    /* Counts on from now, or from the moment of the last read, so that nothing falls between. */
    void (*reset)(struct iosync_set *set, bool from_last_read);
    /* Forgets all sets and exclusions, so that the caller can be unloaded. */
    void (*shutdown)(void);
};

extern const struct iosync_runtime iosync_runtime;

#endif
