/* Applies the arithmetic of delays.h to what threads do. */
#include "core/whatif.h"

#include "core/delays.h"
#include "core/line_samples.h"
#include "core/lock_records.h"
#include "core/threads.h"
#include "format/clock.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum {
    /* The kernel wakes a sleeper about this late, so the end of a delay is spent awake. */
    WAKING_NSEC = 100000,
    LONGEST_SLEEP_NSEC = 50000000,
    REMINDER_NSEC = 1000000,
    /* It is ignored by default, so one that outlives our handler does no harm. */
    REMINDER_SIGNAL = SIGURG,
};

static __thread struct {
    bool is_taking_samples;
    int reminder; /* the timer's id plus one */
    uint64_t blocked_since;
    uintptr_t standing_at; /* a frame, not a flag, so that a siglongjmp does not leave it set */
} own __attribute__((tls_model("initial-exec")));

static bool reminds;

static void speed_up(struct thread_block *block, targets_t targets, uint64_t ticks)
{
    uint64_t experiment = load_counter(&records->experiment);
    if ((targets & experiment >> 32) && clock_ticks() < load_counter(&records->experiment_ends))
        delay_gain(&block->delay, &records->delay, ticks, (uint32_t)experiment);
}

static void stand_still(struct thread_block *block)
{
    for (uint64_t owed; (owed = delay_owed(&block->delay, &records->delay));) {
        uint64_t start = clock_ticks();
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
        add_to(&block->delay, clock_ticks() - start);
    }
}

static void take_samples(struct thread_block *block)
{
    own.is_taking_samples = true;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    for (const struct sample_record *sample; (sample = line_samples_next());)
        speed_up(block, sample->targets, nsec_to_ticks(records->sample_period_nsec, clock_scale));
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    own.is_taking_samples = false;
}

void whatif_catch_up(struct thread_block *block)
{
    /* A reminder that comes during a delay must not count the same time again. */
    if (!block->process || (uintptr_t)&block < own.standing_at)
        return;
    if (records->sample_period_nsec && !own.is_taking_samples)
        take_samples(block);
    own.standing_at = (uintptr_t)&block;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    stand_still(block);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    own.standing_at = 0;
}

void whatif_after_waking(struct thread_block *block, uint64_t ticks)
{
    delay_waited(&block->delay, &records->delay, ticks);
}

void whatif_after_io(const struct observation *call, uint32_t file)
{
    const struct file_record *record = &records->files[file];
    uint64_t before = call->block->delay;
    /* A pipe, a socket or a file lock waits for its other user. A disk takes its own time. */
    if (record->row == ROW_PIPE || record->row == ROW_SOCKET || record->row == ROW_OTHER ||
        call->family == FAMILY_FILE_LOCK)
        whatif_after_waking(call->block, call->ticks);
    speed_up(call->block, record->targets, call->ticks - (call->block->delay - before));
}

void whatif_after_locking(const struct thread_block *block, struct lock_record *lock)
{
    if (!lock->held_since)
        lock->held_since = clock_ticks() - block->delay;
}

void whatif_before_unlocking(struct thread_block *block, const void *mutex)
{
    struct lock_record *lock = &records->locks[lock_find(mutex, FAMILY_MUTEX)];
    if (!lock->held_since)
        return;
    int64_t ticks = (int64_t)(clock_ticks() - block->delay - lock->held_since);
    lock->held_since = 0;
    if (ticks > 0)
        speed_up(block, lock->targets, (uint64_t)ticks);
}

static int start_reminder(int thread_id)
{
    /* The kernel's name for a thread's clock of CPU time. */
    const unsigned int clock = ~(unsigned int)thread_id << 3 | 6;
    struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = REMINDER_SIGNAL };
    event._sigev_un._tid = thread_id;
    struct itimerspec period = { { 0, REMINDER_NSEC }, { 0, REMINDER_NSEC } };
    int timer = -1;
    if (KERNEL(timer_create, (int)clock, &event, &timer) == 0)
        KERNEL(timer_settime, timer, 0, &period, NULL);
    return timer;
}

static void remind(int number)
{
    (void)number;
    _coz_add_delays();
}

void whatif_start_reminders(void)
{
    struct sigaction action;
    if (reminds || sigaction(REMINDER_SIGNAL, NULL, &action) != 0 || action.sa_handler != SIG_DFL ||
        __atomic_exchange_n(&reminds, true, __ATOMIC_SEQ_CST))
        return;
    action = (struct sigaction){ .sa_handler = remind, .sa_flags = SA_RESTART };
    sigaction(REMINDER_SIGNAL, &action, NULL);
    for (size_t i = 0; i < block_count(); i++)
        if (block_at(i))
            start_reminder(block_at(i)->thread_id);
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
    _coz_add_delays();
    if (own.reminder)
        KERNEL(timer_delete, own.reminder - 1);
    own.reminder = 0;
    line_samples_stop();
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

void *whatif_run_thread(void *prepared)
{
    struct thread_start start = *(struct thread_start *)prepared;
    struct thread_block *block = this_thread().block;
    block->delay = start.delay;
    free(prepared);
    pthread_setspecific(ending, &ending);
    if (__atomic_load_n(&reminds, __ATOMIC_SEQ_CST))
        own.reminder = start_reminder(block->thread_id) + 1;
    whatif_catch_up(block);
    return start.function(start.argument);
}

/* The end of a process wakes its parent, and closes its pipes. */
__attribute__((destructor)) static void end_process(void)
{
    if (records)
        _coz_add_delays();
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
