/* Keeps the deadlines of thresholds, and calls the handler. */
#include "core/overflow.h"

#include "core/clock.h"

#include <errno.h>
#include <pthread.h>
#include <ucontext.h>

void overflow_configure(struct iosync_set *set, const int *thresholds,
                        iosync_overflow_handler *handler)
{
    set->handler = handler;
    set->threshold_count = 0;
    for (int position = 0; position < IOSYNC_OVERFLOW_CAPACITY; position++)
        if (thresholds[position] > 0)
            set->thresholds[set->threshold_count++] =
                (struct threshold){ .step = (uint64_t)thresholds[position], .position = position };
}

static void set_deadline(const struct iosync_set *set, struct threshold *threshold)
{
    enum unit unit = set->events[threshold->position].unit;
    uint64_t next = (threshold->crossed + 1) * threshold->step;
    if (unit_is_time(unit))
        next = nsec_to_ticks(unit == UNIT_USEC ? next * NSEC_PER_USEC : next, clock_scale);
    threshold->deadline = threshold->origin + next;
}

void overflow_arm(struct iosync_set *set)
{
    for (int i = 0; i < set->threshold_count; i++) {
        struct threshold *threshold = &set->thresholds[i];
        const struct set_event *event = &set->events[threshold->position];
        threshold->counter = &event->source[event->counter];
        threshold->origin = event->origin.sum;
        threshold->crossed = 0;
        set_deadline(set, threshold);
    }
}

/* A flag would stay set for good after a handler left by siglongjmp. A frame above the handler's
 * shows that it is gone. */
__attribute__((noinline)) bool overflow_is_delivering(const struct thread_block *block)
{
    return (uintptr_t)__builtin_frame_address(0) < block->overflow_frame;
}

static uint64_t value_of(const struct iosync_set *set, const struct threshold *threshold,
                         uint64_t movement)
{
    return event_value(set->events[threshold->position].unit, movement, 0, clock_scale);
}

/* What handlers count crosses thresholds too, unless it would cross at least one per call of a
 * handler, and so never end. Then the thresholds move past it. */
static void skip_runaway_counts(struct iosync_set *set, const uint64_t *before, uint64_t calls)
{
    double crossings = 0;
    for (int i = 0; i < set->threshold_count; i++) {
        const struct threshold *threshold = &set->thresholds[i];
        crossings += (double)value_of(set, threshold, *threshold->counter - before[i]) /
                     (double)threshold->step;
    }
    for (int i = 0; i < set->threshold_count; i++) {
        struct threshold *threshold = &set->thresholds[i];
        if (crossings >= (double)calls)
            threshold->origin += *threshold->counter - before[i];
        set_deadline(set, threshold);
    }
}

/* Reports the thresholds crossed so far. Returns false if there were none, or if a handler stopped
 * the set, which may then be gone. */
static bool deliver_round(struct thread_block *block, void *call_site, ucontext_t *context)
{
    struct iosync_set *set = block->set;
    const unsigned int starts = set->starts;
    uint64_t before[IOSYNC_OVERFLOW_CAPACITY] = { 0 };
    uint64_t calls = 0;
    for (int i = 0; i < set->threshold_count; i++)
        before[i] = *set->thresholds[i].counter;
    for (int i = 0; i < set->threshold_count; i++) {
        struct threshold *threshold = &set->thresholds[i];
        uint64_t crossed =
            value_of(set, threshold, before[i] - threshold->origin) / threshold->step;
        for (; threshold->crossed < crossed; calls++) {
            threshold->crossed++;
            set->handler(threshold->position, call_site, context);
            if (block->set != set || set->starts != starts)
                return false;
        }
    }
    if (calls)
        skip_runaway_counts(set, before, calls);
    return calls;
}

void overflow_deliver(struct thread_block *block, void *call_site)
{
    int saved_errno = errno;
    /* The handler's I/O must not make a cancellation point of a call that is none. */
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    ucontext_t context;
    getcontext(&context);

    block->overflow_frame = (uintptr_t)&context;
    while (block->set && deliver_round(block, call_site, &context))
        continue;
    block->overflow_frame = 0;

    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
}
