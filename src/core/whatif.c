/* Applies the arithmetic of delays.h to what threads do. */
#include "core/whatif.h"

#include "core/channels.h"
#include "core/delays.h"
#include "core/descriptors.h"
#include "core/reminders.h"
#include "core/speedups.h"
#include "core/threads.h"
#include "format/clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    /* The kernel wakes a sleeper about this late, so the end of a delay is spent awake. */
    WAKING_NSEC = 100000,
    /* A debt can be forgiven while it is being paid. */
    LONGEST_SLEEP_NSEC = 10000000,
    /* Reminders outlast the command a little, since it may only have been stopped. */
    PATIENCE = 100,
};

static __thread struct {
    uint64_t address_space; /* in which the thread was set up */
    uintptr_t busy_at;      /* a frame, not a flag, so that a siglongjmp does not leave it set */
    uint64_t blocked_since;
    uint64_t delay_at_fork;
    int unwatched_reminders;
    bool has_called; /* since its last reminder */
    bool has_polled; /* since it last used a channel */
    bool polls_outside;
} own __attribute__((tls_model("initial-exec")));

static bool uses_coz_points;

static void heed_notices(void)
{
    for (int i = 0; i < NOTICE_CAPACITY; i++) {
        uint64_t notice = load_counter(&records->notices[i]);
        if (notice)
            delay_heed(&records->delay, notice, clock_ticks());
    }
}

bool whatif_is_in_debt(const struct thread_block *block)
{
    heed_notices();
    return block->process && delay_owed(&block->delay, &records->delay);
}

static void stand_still(struct thread_block *block)
{
    for (uint64_t start = 0; whatif_is_in_debt(block);) {
        start = start ? start : clock_ticks();
        delay_forgive(&block->delay,
                      command_is_watching() ? &records->forgiven_delay : &records->delay);
        uint64_t owed = delay_owed(&block->delay, &records->delay);
        uint64_t nsec = ticks_to_nsec(owed, clock_scale);
        if (nsec > WAKING_NSEC) {
            struct timespec pause = {
                0, (long)(nsec < LONGEST_SLEEP_NSEC ? nsec : LONGEST_SLEEP_NSEC) - WAKING_NSEC
            };
            KERNEL(clock_nanosleep, CLOCK_MONOTONIC, 0, &pause, NULL);
        } else {
            while (clock_ticks() - start < owed)
                continue;
        }
        /* Time overslept is kept, against the next delay. */
        uint64_t now = clock_ticks();
        add_to(&block->delay, now - start);
        start = now;
    }
}

static void bring_up_to_date(struct thread_block *block, bool pays)
{
    /* A signal handler that interrupts this must not count the same time again. */
    if (!block->process || (uintptr_t)&block < own.busy_at)
        return;
    own.busy_at = (uintptr_t)&block;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    speedups_collect(block);
    if (pays)
        stand_still(block);
    speedups_resume(block);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    own.busy_at = 0;
}

/* A thread that makes calls pays in them: here it may be just back from a wait, and not yet spared.
 * One that makes none may have waited where we cannot see, so it pays only if its progress must. */
static bool remind(void)
{
    bool pays = uses_coz_points && !own.has_called && !own.blocked_since;
    own.has_called = false;
    if (current_block)
        bring_up_to_date(current_block, pays);
    own.unwatched_reminders = command_is_watching() ? 0 : own.unwatched_reminders + 1;
    return own.unwatched_reminders < PATIENCE;
}

void whatif_catch_up(struct thread_block *block)
{
    if (unlikely(own.address_space != address_space)) {
        own.address_space = address_space;
        if (records->sample_period_nsec || __atomic_load_n(&uses_coz_points, __ATOMIC_SEQ_CST))
            reminders_start(block->thread_id, remind);
    }
    own.has_called = true;
    bring_up_to_date(block, true);
}

void whatif_start_reminders(void)
{
    if (__atomic_exchange_n(&uses_coz_points, true, __ATOMIC_SEQ_CST))
        return;
    for (size_t i = 0; i < block_count(); i++)
        if (block_at(i))
            reminders_start(block_at(i)->thread_id, remind);
}

void whatif_after_waking(struct thread_block *block, uint64_t ticks)
{
    if (!block->process)
        return;
    heed_notices();
    delay_waited(&block->delay, &records->delay, ticks);
    speedups_resume(block);
}

/* A poll does not say whom it waited for, so it is taken to be like the thread's last. */
void whatif_after_polling(struct thread_block *block, uint64_t ticks)
{
    own.has_polled = true;
    if (!own.polls_outside)
        whatif_after_waking(block, ticks);
}

void whatif_after_child(struct thread_block *block, uint64_t ticks)
{
    if (!arena->only_process)
        whatif_after_waking(block, ticks);
}

void whatif_before_timing(const struct thread_block *block, enum family family, int descriptor)
{
    if (!block->process || !load_counter(&records->experiment))
        return;
    if (family < FAMILY_MUTEX && descriptor >= 0)
        speedups_before_io(block, &records->files[descriptor_remembered_file(descriptor)]);
    else if (family >= FAMILY_MUTEX && family < FAMILY_POLL)
        speedups_suspend(block);
}

void whatif_after_io(const struct observation *call, uint32_t file)
{
    struct file_record *record = &records->files[file];
    uint64_t before = call->block->delay;
    enum far_end far_end = channel_far_end(call, record);
    if (far_end == FAR_END_INSIDE)
        whatif_after_waking(call->block, call->ticks);
    if (far_end != FAR_END_NONE && own.has_polled) {
        own.has_polled = false;
        own.polls_outside = far_end == FAR_END_OUTSIDE;
    }
    speedups_after_io(call->block, record, call->ticks - (call->block->delay - before));
}

struct thread_start {
    void *(*function)(void *);
    void *argument;
    uint64_t delay;
};

/* A key's destructor runs however the thread ends. */
static pthread_key_t ending;

static void end_thread(void *unused)
{
    (void)unused;
    reminders_stop();
    _coz_add_delays();
    speedups_end(this_thread().block);
}

static void make_key(void)
{
    pthread_key_create(&ending, end_thread);
}

void *whatif_prepare_thread(const struct thread_block *creator, void *(*function)(void *),
                            void *argument)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    struct thread_start *start = malloc(sizeof *start);
    if (start)
        *start = (struct thread_start){ function, argument, creator->delay };
    return start;
}

static void inherit_delay(uint64_t delay)
{
    struct thread thread = this_thread();
    if (thread.needs & NEED(WHATIF)) {
        thread.block->delay = delay;
        whatif_catch_up(thread.block);
    }
}

void *whatif_run_thread(void *prepared)
{
    struct thread_start start = *(struct thread_start *)prepared;
    inherit_delay(start.delay);
    free(prepared);
    pthread_setspecific(ending, &ending);
    return start.function(start.argument);
}

static bool is_under_whatif(void)
{
    return records && (arena->needs & NEED(WHATIF));
}

static void before_fork(void)
{
    if (is_under_whatif()) {
        _coz_add_delays();
        own.delay_at_fork = this_thread().block->delay;
    }
}

/* Left to attach at its first call, the child would escape every delay until then. */
static void in_child_of_fork(void)
{
    if (is_under_whatif())
        inherit_delay(own.delay_at_fork);
}

/* A child's handlers run in order, and this one must follow that of threads.c. */
__attribute__((constructor)) static void follow_forks(void)
{
    pthread_atfork(before_fork, NULL, in_child_of_fork);
}

/* The end of a process wakes its parent, and closes its pipes. */
__attribute__((destructor)) static void end_process(void)
{
    if (is_under_whatif())
        end_thread(NULL);
}

void _coz_add_delays(void)
{
    struct thread thread = this_thread();
    if ((thread.needs & NEED(WHATIF)) && !own.blocked_since)
        whatif_catch_up(thread.block);
}

void _coz_pre_block(void)
{
    _coz_add_delays();
    own.blocked_since = clock_ticks();
}

void _coz_post_block(int was_woken)
{
    struct thread thread = this_thread();
    if ((thread.needs & NEED(WHATIF)) && was_woken && own.blocked_since)
        whatif_after_waking(thread.block, clock_ticks() - own.blocked_since);
    own.blocked_since = 0;
}
