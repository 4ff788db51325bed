/* Counts the users of each need, and keeps the process's needs in step. */
#include "core/process_needs.h"

#include "format/advice.h"

#include <stdbool.h>
#include <time.h>

union process_page process_page;

static int users[sizeof(needs_t) * 8] = { [FEATURE_ALWAYS] = 1 };

static bool is_used(int need)
{
    return __atomic_load_n(&users[need], __ATOMIC_SEQ_CST) > 0;
}

static void count_users(needs_t needs, int change)
{
    for (; needs; needs &= needs - 1) {
        int need = __builtin_ctzll(needs);
        needs_t bit = (needs_t)1 << need;
        __atomic_add_fetch(&users[need], change, __ATOMIC_SEQ_CST);
        /* Only the next call may end a wipe, or it would not notice the fork. */
        if (!__atomic_load_n(&process_page.needs, __ATOMIC_SEQ_CST))
            continue;
        /* Whoever writes the bit last has seen the final count. */
        bool used;
        do {
            used = is_used(need);
            if (used && !(process_needs() & bit))
                __atomic_or_fetch(&process_page.needs, bit, __ATOMIC_SEQ_CST);
            else if (!used && (process_needs() & bit))
                __atomic_and_fetch(&process_page.needs, ~bit, __ATOMIC_SEQ_CST);
        } while (used != is_used(need));
    }
}

static void count_users_and_clear(needs_t needs, int change)
{
    __atomic_add_fetch(&process_page.clearing, 1, __ATOMIC_SEQ_CST);
    count_users(needs, change);
    __atomic_sub_fetch(&process_page.clearing, 1, __ATOMIC_SEQ_CST);
}

void process_needs_add(needs_t needs)
{
    enum { PAUSE_NSEC = 50000, MOST_PAUSES = 10000 };
    count_users(needs, 1);
    /* A thread that saw no user may yet clear the need, until it looks again. The wait has an end,
     * since a signal handler may have interrupted that very thread. */
    struct timespec pause = { 0, PAUSE_NSEC };
    for (int i = 0;
         i < MOST_PAUSES && __atomic_load_n(&process_page.clearing, __ATOMIC_SEQ_CST) > 0; i++)
        KERNEL(clock_nanosleep, CLOCK_MONOTONIC, 0, &pause, NULL);
}

void process_needs_remove(needs_t needs)
{
    count_users_and_clear(needs, -1);
}

void process_needs_wipe(void)
{
    process_page.needs = process_page.generation = 0;
    process_page.clearing = 0;
}

void process_needs_restore(void)
{
    static uint64_t generations;
    /* Several threads can make a process's first call at once. */
    uint64_t wiped = 0;
    __atomic_compare_exchange_n(&process_page.generation, &wiped,
                                __atomic_add_fetch(&generations, 1, __ATOMIC_RELAXED), false,
                                __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    KERNEL(madvise, &process_page, sizeof process_page, MADV_WIPEONFORK);
    /* All at once, since a signal handler that saw some of them would count only in part. */
    needs_t needs = 0;
    for (size_t need = 0; need < sizeof users / sizeof *users; need++)
        needs |= (needs_t)is_used((int)need) << need;
    __atomic_or_fetch(&process_page.needs, needs, __ATOMIC_SEQ_CST);
    count_users_and_clear(~(needs_t)0, 0);
}
