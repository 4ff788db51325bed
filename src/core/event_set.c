/* Starts, reads, resets and stops event sets. */
#include "core/event_set.h"

#include "core/overflow.h"
#include "format/clock.h"

#include <string.h>

/* Returns the counter's place among the set's totals. */
static int want_total(struct iosync_set *set, int counter)
{
    int place = 0;
    while (place < set->wanted_count && set->wanted[place] != counter)
        place++;
    if (place == set->wanted_count)
        set->wanted[set->wanted_count++] = counter;
    return place;
}

void event_set_fill(struct iosync_set *set, const int *codes, int count)
{
    event_set_stop(set);
    set->count = count;
    set->wanted_count = set->threshold_count = 0;
    set->thread_needs = set->process_needs = 0;
    set->is_plain = true;
    for (int i = 0; i < count; i++) {
        struct event event = event_resolve(codes[i]);
        struct set_event *entry = &set->events[i];
        *entry = (struct set_event){ .unit = event.unit, .counter = event.counter };
        entry->calls = event.unit == UNIT_MEAN_BYTES ? event.calls : event.counter;
        set->is_plain &= event.unit < UNIT_MEAN_BYTES && !(codes[i] & CODE_PROCESS);
        if (codes[i] & CODE_PROCESS) {
            entry->source = set->totals;
            entry->counter = want_total(set, entry->counter);
            entry->calls = want_total(set, entry->calls);
            set->process_needs |= event.needs;
        } else {
            set->thread_needs |= event.needs;
        }
    }
}

static __attribute__((noinline)) void refresh_totals(struct iosync_set *set)
{
    /* Summed apart, so that a signal handler that reads the set meanwhile does no harm. */
    uint64_t totals[COUNTER_COUNT];
    size_t size = (size_t)set->wanted_count * sizeof *totals;
    memset(totals, 0, size);
    sum_over_threads(set->wanted, set->wanted_count, totals);
    memcpy(set->totals, totals, size);
}

static inline void take_sample(struct set_event *event)
{
    event->last_read.sum = load_counter(&event->source[event->counter]);
    if (event->unit == UNIT_MEAN_BYTES)
        event->last_read.calls = load_counter(&event->source[event->calls]);
}

static inline uint64_t value_since_start(const struct set_event *event)
{
    return event_value(event->unit, event->last_read.sum - event->origin.sum,
                       event->last_read.calls - event->origin.calls, clock_scale);
}

static void occupy(struct iosync_set *set, struct thread_block *block)
{
    set->block = block;
    set->block_is_shared = block->process;
    set->generation = process_generation();
    for (int i = 0; i < set->count; i++)
        if (set->events[i].source != set->totals)
            set->events[i].source = block->counters;
}

static void switch_on(struct iosync_set *set)
{
    overflow_arm(set);
    __atomic_store_n(&set->block->set, set, __ATOMIC_RELEASE);
    __atomic_or_fetch(&set->block->needs,
                      set->thread_needs | (set->threshold_count ? NEED(OVERFLOW) : 0),
                      __ATOMIC_RELEASE);
}

/* Under the command, the child of a fork has new counters, which start at zero. A set that it
 * inherited goes on from its last read. */
static __attribute__((noinline)) void follow_fork(struct iosync_set *set)
{
    struct thread_block *block = this_thread().block;
    set->generation = process_generation();
    if (!set->block_is_shared)
        return;
    occupy(set, block);
    for (int i = 0; i < set->count; i++) {
        struct set_event *event = &set->events[i];
        event->origin.sum -= event->last_read.sum;
        event->origin.calls -= event->last_read.calls;
        event->last_read = (struct sample){ 0, 0 };
    }
    switch_on(set);
}

const char *event_set_start(struct iosync_set *set)
{
    struct thread_block *block = this_thread().block;
    if (block == &discarded)
        return "there is no memory for this thread's counters";
    if (block->set)
        event_set_stop(block->set);
    occupy(set, block);
    set->starts++;
    if (set->wanted_count) {
        process_needs_add(set->process_needs);
        refresh_totals(set);
    }
    for (int i = 0; i < set->count; i++) {
        struct set_event *event = &set->events[i];
        take_sample(event);
        event->origin = event->last_read;
        event->value_at_reset = 0;
    }
    switch_on(set);
    return NULL;
}

void event_set_stop(struct iosync_set *set)
{
    struct thread_block *block = set->block;
    if (!block)
        return;
    set->block = NULL;
    if (!set->block_is_shared || set->generation == process_generation()) {
        __atomic_and_fetch(&block->needs, NEED(ATTENTION), __ATOMIC_RELEASE);
        __atomic_store_n(&block->set, NULL, __ATOMIC_RELEASE);
    }
    if (set->wanted_count)
        process_needs_remove(set->process_needs);
}

void event_sets_stop_all(void)
{
    /* The child of a fork must not take its parent's blocks for its own. */
    this_thread();
    for (size_t i = 0; i < block_count(); i++) {
        struct thread_block *block = block_at(i);
        if (block && block->set)
            event_set_stop(block->set);
    }
}

static __attribute__((noinline)) int read_in_full(struct iosync_set *set)
{
    if (unlikely(set->generation != process_generation()))
        follow_fork(set);
    if (unlikely(set->wanted_count)) {
        if (__atomic_load_n(&counts_were_lost, __ATOMIC_RELAXED))
            return IOSYNC_COUNTS_LOST;
        refresh_totals(set);
    }
    for (int i = 0; i < set->count; i++) {
        struct set_event *event = &set->events[i];
        take_sample(event);
        set->values[i] = (long long)(value_since_start(event) - event->value_at_reset);
    }
    return 0;
}

int event_set_read(struct iosync_set *set, long long **values)
{
    *values = set->values;
    if (unlikely(!set->is_plain || set->generation != process_generation()))
        return read_in_full(set);
    struct set_event *event = set->events;
    long long *value = set->values;
    for (int left = set->count; left > 0; left--, event++) {
        event->last_read.sum = load_counter(&event->source[event->counter]);
        *value++ = (long long)(event->last_read.sum - event->origin.sum);
    }
    return 0;
}

void event_set_reset(struct iosync_set *set, bool from_last_read)
{
    if (!from_last_read)
        read_in_full(set);
    for (int i = 0; i < set->count; i++) {
        struct set_event *event = &set->events[i];
        if (unit_is_time(event->unit))
            event->value_at_reset = value_since_start(event);
        else
            event->origin = event->last_read;
    }
}
