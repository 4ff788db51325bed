/* Keeps the deadlines of thresholds, and calls the handler. */
#include "core/overflow.h"

#include "format/clock.h"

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
    /* With several thresholds, every call must look at them all. */
    set->block->watched_counter = (uint64_t)set->events[threshold->position].counter;
    set->block->watched_deadline = set->threshold_count == 1 ? threshold->deadline : 0;
}

bool overflow_check(const struct thread_block *block)
{
    const struct iosync_set *set = block->set;
    for (int i = 0; set && i < set->threshold_count; i++)
        if (*set->thresholds[i].counter >= set->thresholds[i].deadline)
            return !block->is_delivering;
    return false;
}

void overflow_arm(struct iosync_set *set)
{
    for (int i = 0; i < set->threshold_count; i++) {
        struct threshold *threshold = &set->thresholds[i];
        const struct set_event *event = &set->events[threshold->position];
        threshold->counter = &event->source[event->counter];
        threshold->origin = event->last_read.sum;
        threshold->crossed = 0;
        set_deadline(set, threshold);
    }
}

static uint64_t value_of(const struct iosync_set *set, const struct threshold *threshold,
                         uint64_t movement)
{
    return event_value(set->events[threshold->position].unit, movement, 0, clock_scale);
}

/* What handlers count crosses thresholds too, unless it would cross at least one per call of a
 * handler, and so never end. Then the thresholds move past it. */
static void skip_runaway_counts(struct iosync_set *set, int count, const uint64_t *before,
                                uint64_t calls)
{
    double crossings = 0;
    for (int i = 0; i < count; i++) {
        const struct threshold *threshold = &set->thresholds[i];
        crossings += (double)value_of(set, threshold, *threshold->counter - before[i]) /
                     (double)threshold->step;
    }
    for (int i = 0; i < count; i++) {
        struct threshold *threshold = &set->thresholds[i];
        if (crossings >= (double)calls)
            threshold->origin += *threshold->counter - before[i];
        set_deadline(set, threshold);
    }
}

/* A handler may stop the set and start it again, and is then still owed the rest of its round. */
static bool is_armed(const struct thread_block *block, const struct iosync_set *set, int place,
                     int position)
{
    return block->set == set && place < set->threshold_count &&
           set->thresholds[place].position == position;
}

/* Reports the thresholds crossed so far. Returns false if there were none, or if a handler stopped
 * the set. */
static bool deliver_round(struct thread_block *block, void *call_site, ucontext_t *context)
{
    struct iosync_set *set = block->set;
    const unsigned int starts = set->starts;
    const int count = set->threshold_count;
    uint64_t before[IOSYNC_OVERFLOW_CAPACITY];
    uint64_t owed[IOSYNC_OVERFLOW_CAPACITY];
    for (int i = 0; i < count; i++) {
        const struct threshold *threshold = &set->thresholds[i];
        before[i] = load_counter(threshold->counter);
        owed[i] = value_of(set, threshold, before[i] - threshold->origin) / threshold->step -
                  threshold->crossed;
    }

    uint64_t calls = 0;
    for (int i = 0; i < count && i < set->threshold_count; i++) {
        const int position = set->thresholds[i].position;
        for (; owed[i] > 0; owed[i]--, calls++) {
            /* Before the call, since the handler may never return. */
            set->thresholds[i].crossed += set->starts == starts;
            set->handler(position, call_site, context);
            if (!is_armed(block, set, i, position))
                return false;
        }
    }
    if (!calls || set->starts != starts)
        return false;
    skip_runaway_counts(set, count, before, calls);
    return true;
}

/* glibc's longjmp runs the routines pushed with these, unlike those of pthread_cleanup_push. */
extern void _pthread_cleanup_push(struct _pthread_cleanup_buffer *buffer, void (*routine)(void *),
                                  void *argument);
extern void _pthread_cleanup_pop(struct _pthread_cleanup_buffer *buffer, int execute);

struct delivery {
    struct _pthread_cleanup_buffer cleanup;
    struct thread_block *block;
    int cancel_state;
};

static void end_delivery(void *argument)
{
    const struct delivery *delivery = argument;
    __atomic_store_n(&delivery->block->is_delivering, false, __ATOMIC_RELEASE);
    pthread_setcancelstate(delivery->cancel_state, NULL);
}

void overflow_deliver(struct thread_block *block, void *call_site)
{
    int saved_errno = errno;
    struct delivery delivery = { .block = block };
    /* The handler's I/O must not make a cancellation point of a call that is none. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &delivery.cancel_state);
    _pthread_cleanup_push(&delivery.cleanup, end_delivery, &delivery);
    __atomic_store_n(&block->is_delivering, true, __ATOMIC_RELAXED);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);

    ucontext_t context;
    getcontext(&context);
    /* A signal handler may have delivered, and stopped the set, since the caller looked. */
    while (block->set && deliver_round(block, call_site, &context))
        continue;

    _pthread_cleanup_pop(&delivery.cleanup, true);
    errno = saved_errno;
}
