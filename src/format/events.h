/* Events: their names, qualifiers and codes, and how counters become their values. */
#ifndef FORMAT_EVENTS_H
#define FORMAT_EVENTS_H

#include "format/counters.h"

#include <stdbool.h>
#include <stddef.h>

enum unit {
    UNIT_BYTES,
    UNIT_CALLS,
    UNIT_DESCRIPTORS,
    UNIT_THREADS,
    UNIT_VISITS,
    UNIT_NET_DESCRIPTORS, /* can fall */
    UNIT_MEAN_BYTES,
    UNIT_NSEC,
    UNIT_USEC,
};

enum event_index {
#define EVENT(group, name, ...) EVENT_##name,
#include "format/events.def"
#undef EVENT
    EVENT_COUNT
};

struct event {
    const char *group;
    const char *name;
    const char *description;
    enum unit unit;
    needs_t needs;
    int counter;
    int calls; /* for a mean: the counter to divide by */
};

extern const struct event events[EVENT_COUNT];

/* An event code is an event's index with its qualifiers above it. */
enum {
    NO_EVENT = -1,
    CODE_INDEX_MASK = 0xff,
    CODE_ROW_SHIFT = 8,
    CODE_ROW_MASK = 7 << CODE_ROW_SHIFT,
    CODE_PROCESS = 1 << 11,
    EVENT_NAME_SIZE = 64,
};

/* Takes NAME[:QUALIFIER]..., in any letter case and with any spaces around the words. */
int event_find(const char *name);
bool event_exists(int code);
void event_name(int code, char *name, size_t size);
const char *event_units(int code);
/* The same event with its next single qualifier, or NO_EVENT after the last. */
int event_next_qualifier(int code);
/* What the code's last qualifier means, or NULL if it has none. */
const char *event_qualifier_description(int code);

/* The event of a code, with its counters and needs narrowed by the qualifiers. */
struct event event_resolve(int code);

/* Whether the event is a sum that only grows. */
static inline bool event_is_summed(const struct event *event)
{
    return event->unit != UNIT_NET_DESCRIPTORS && event->unit != UNIT_MEAN_BYTES;
}

static inline bool unit_is_time(enum unit unit)
{
    return unit >= UNIT_NSEC;
}

/* Nanoseconds per tick, in fixed point. */
typedef uint64_t tick_scale_t;
enum { TICK_SCALE_SHIFT = 32 };
enum { NSEC_PER_USEC = 1000, NSEC_PER_MSEC = 1000000, NSEC_PER_SEC = 1000000000 };
__extension__ typedef unsigned __int128 wide_t;

static inline uint64_t ticks_to_nsec(uint64_t ticks, tick_scale_t scale)
{
    return (uint64_t)((wide_t)ticks * scale >> TICK_SCALE_SHIFT);
}

static inline uint64_t nsec_to_ticks(uint64_t nsec, tick_scale_t scale)
{
    return (uint64_t)(((wide_t)nsec << TICK_SCALE_SHIFT) / scale);
}

/* An event's value, given how far its counters have moved. */
static inline uint64_t event_value(enum unit unit, uint64_t sum, uint64_t calls, tick_scale_t scale)
{
    if (unit < UNIT_MEAN_BYTES)
        return sum;
    if (unit == UNIT_MEAN_BYTES)
        return calls ? sum / calls : 0;
    uint64_t nsec = ticks_to_nsec(sum, scale);
    return unit == UNIT_USEC ? nsec / NSEC_PER_USEC : nsec;
}

#endif
