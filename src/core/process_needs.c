/* Counts the users of each need, and keeps the process's needs in step. */
#include "core/process_needs.h"

#include <stdbool.h>
#include <sys/mman.h>

#ifndef MADV_WIPEONFORK
#define MADV_WIPEONFORK 18
#endif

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

void process_needs_add(needs_t needs)
{
    count_users(needs, 1);
}

void process_needs_remove(needs_t needs)
{
    count_users(needs, -1);
}

void process_needs_wipe(void)
{
    process_page.needs = process_page.generation = 0;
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
    count_users(~(needs_t)0, 0);
}
