/* Chooses the clock and measures its rate. */
#include "format/clock.h"

#include <fcntl.h>
#include <string.h>
#include <time.h>

tick_scale_t clock_scale;

enum {
    /* Each end is known to some 20 ns, which makes the rate good to about 0.01%. */
    CALIBRATION_NSEC = 250000,
    READING_ATTEMPTS = 16,
};

uint64_t monotonic_nsec(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NSEC_PER_SEC + (uint64_t)now.tv_nsec;
}

/* The kernel checks that the counter is steady and agrees between CPUs. */
static bool kernel_trusts_cycle_counter(void)
{
    char name[sizeof CYCLE_COUNTER_CLOCK_SOURCE] = "";
    long file =
        KERNEL(openat, AT_FDCWD, "/sys/devices/system/clocksource/clocksource0/current_clocksource",
               O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    KERNEL(read, file, name, sizeof name - 1);
    KERNEL(close, file);
    return strcmp(name, CYCLE_COUNTER_CLOCK_SOURCE) == 0;
}

struct reading {
    uint64_t ticks;
    uint64_t nsec;
};

/* Both clocks at one moment: the tightest of several attempts, since any can be interrupted. */
static struct reading read_both_clocks(void)
{
    struct reading best = { 0, 0 };
    uint64_t best_gap = UINT64_MAX;
    for (int i = 0; i < READING_ATTEMPTS; i++) {
        uint64_t before = cycle_counter();
        uint64_t nsec = monotonic_nsec();
        uint64_t gap = cycle_counter() - before;
        if (gap < best_gap) {
            best_gap = gap;
            best = (struct reading){ before + gap / 2, nsec };
        }
    }
    return best;
}

static tick_scale_t measure_scale(void)
{
    const tick_scale_t nanosecond_ticks = (tick_scale_t)1 << TICK_SCALE_SHIFT;
    if (!kernel_trusts_cycle_counter())
        return nanosecond_ticks;
    struct reading first = read_both_clocks();
    struct reading last;
    do
        last = read_both_clocks();
    while (last.nsec - first.nsec < CALIBRATION_NSEC);
    return nsec_to_ticks(last.nsec - first.nsec, last.ticks - first.ticks) | 1;
}

void clock_prepare(void)
{
    tick_scale_t unset = 0;
    if (!__atomic_load_n(&clock_scale, __ATOMIC_ACQUIRE))
        __atomic_compare_exchange_n(&clock_scale, &unset, measure_scale(), false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE);
}
