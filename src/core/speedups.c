/* Measures a thread's time under mutexes, in I/O and on lines. */
#include "core/speedups.h"

#include "core/delays.h"
#include "core/line_samples.h"
#include "core/lock_records.h"
#include "format/globs.h"

enum {
    HELD_TARGETS = 8,
    /* A notice starts this far behind, so that brief calls make nobody write the common delay. */
    NOTICE_LAG_NSEC = 5000,
    /* At each look that finds samples, a line's share fades by one part in this many. */
    FADING = 8,
};

static __thread struct {
    struct lock_record *held[HELD_TARGETS];
    /* A bit for each place in use. Unlike a count, it is none the worse if a signal handler frees
     * the place that the thread was about to. */
    unsigned int held_places;
    uint64_t held_since; /* in virtual time: what came before is credited */
    /* Of FULL_SPEEDUP: the highest share that the target line has lately had between two looks. */
    uint32_t line_share;
    bool gave_notice;
} own __attribute__((tls_model("initial-exec")));

static uint32_t speedup_of(targets_t targets)
{
    uint64_t experiment = load_counter(&records->experiment);
    return (targets & experiment >> 32) && command_is_watching() ? (uint32_t)experiment : 0;
}

static bool speed_up(struct thread_block *block, targets_t targets, uint64_t ticks)
{
    uint32_t speedup = speedup_of(targets);
    if (speedup)
        delay_gain(&block->delay, &records->delay, ticks, speedup);
    return speedup;
}

static void set_notice(const struct thread_block *block, uint32_t speedup)
{
    if (!speedup && !own.gave_notice)
        return;
    own.gave_notice = speedup;
    static uint64_t lag;
    if (!lag)
        lag = nsec_to_ticks(NOTICE_LAG_NSEC, clock_scale);
    __atomic_store_n(&records->notices[(size_t)(block - arena->threads) % NOTICE_CAPACITY],
                     speedup ? delay_notice(block->delay - lag, clock_ticks(), speedup) : 0,
                     __ATOMIC_RELAXED);
}

/* Forgets the mutexes that were unlocked, by whichever thread. */
static targets_t held_targets(const struct thread_block *block)
{
    targets_t targets = 0;
    for (unsigned int left = own.held_places; left; left &= left - 1) {
        int place = __builtin_ctz(left);
        if (own.held[place]->section_owner == (uintptr_t)block)
            targets |= own.held[place]->targets;
        else
            own.held_places &= ~(1U << place);
    }
    return targets;
}

static void collect_sections(struct thread_block *block)
{
    uint64_t now = clock_ticks();
    int64_t ticks = (int64_t)(now - block->delay - own.held_since);
    if (ticks > 0)
        speed_up(block, held_targets(block), (uint64_t)ticks);
    own.held_since = now - block->delay;
}

static void collect_samples(struct thread_block *block)
{
    if (!line_samples_are_on() && command_is_watching())
        line_samples_start();
    uint32_t samples = 0;
    uint32_t hits = 0;
    for (const struct sample_record *sample; (sample = line_samples_next()); samples++)
        hits += speed_up(block, sample->targets,
                         nsec_to_ticks(records->sample_period_nsec, clock_scale));
    if (!samples)
        return;
    /* One hit alone says nothing about how long the line runs at a stretch. */
    uint32_t share = hits > 1 ? hits * FULL_SPEEDUP / samples : 0;
    uint32_t faded = own.line_share * (FADING - 1) / FADING;
    own.line_share = share > faded ? share : faded;
    if (!command_is_watching())
        line_samples_stop();
}

void speedups_collect(struct thread_block *block)
{
    speedups_suspend(block);
    if (own.held_places)
        collect_sections(block);
    if (records->sample_period_nsec)
        collect_samples(block);
}

/* Samples tell only afterwards where a thread ran, so the notice for a line is a forecast. */
void speedups_resume(const struct thread_block *block)
{
    uint32_t speedup = own.held_places ? speedup_of(held_targets(block)) : 0;
    if (!speedup && own.line_share)
        speedup = speedup_of(records->line_targets) * own.line_share / FULL_SPEEDUP;
    set_notice(block, speedup);
}

void speedups_suspend(const struct thread_block *block)
{
    set_notice(block, 0);
}

void speedups_end(const struct thread_block *block)
{
    line_samples_end();
    own.line_share = 0;
    speedups_suspend(block);
}

/* The command marks files only now and then, by when a temporary one has come and gone. */
static targets_t targets_of(struct file_record *file)
{
    for (int i = 0; unlikely(!file->was_compared) && i < TARGET_CAPACITY; i++)
        if (records->file_globs[i][0] &&
            any_tail_matches(&records->text[file->name], records->file_globs[i], matches_stars))
            __atomic_or_fetch(&file->targets, (targets_t)1 << i, __ATOMIC_RELAXED);
    if (unlikely(!file->was_compared))
        file->was_compared = true;
    return file->targets;
}

void speedups_before_io(const struct thread_block *block, struct file_record *file)
{
    uint32_t speedup = speedup_of(targets_of(file));
    if (speedup)
        set_notice(block, speedup);
}

void speedups_after_io(struct thread_block *block, struct file_record *file, uint64_t ticks)
{
    if (speed_up(block, targets_of(file), ticks))
        speedups_suspend(block);
}

void speedups_after_locking(struct thread_block *block, struct lock_record *lock)
{
    held_targets(block);
    int place = __builtin_ctz(~own.held_places);
    if (lock->section_owner == (uintptr_t)block || place == HELD_TARGETS)
        return;
    collect_sections(block);
    lock->section_owner = (uintptr_t)block;
    own.held[place] = lock;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    own.held_places |= 1U << place;
    speedups_resume(block);
}

/* The wrapper has just collected the section. */
void speedups_before_unlocking(const struct thread_block *block, const void *mutex)
{
    struct lock_record *lock = &records->locks[lock_find(mutex, FAMILY_MUTEX)];
    if (lock->section_owner) {
        lock->section_owner = 0;
        speedups_resume(block);
    }
}
