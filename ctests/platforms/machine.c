/* The assembly in machine.h, and the clock built on it, do what they say on this CPU. */
#include "support/case.h"

#include "format/clock.h"

#include <sys/mman.h>

static void system_calls(void)
{
    long page = sysconf(_SC_PAGESIZE);
    expect_between("page size", page, 1, LARGEST_PAGE_SIZE);
    int file = open("pages", O_RDWR | O_CREAT, 0600);
    REQUIRE(pwrite(file, "x", 1, page) == 1);
    long mapped = KERNEL(mmap, NULL, 1, PROT_READ, MAP_SHARED, file, page);
    REQUIRE(mapped > 0);
    expect("what six arguments map", *(const char *)mapped, 'x');

    errno = 0;
    long result = KERNEL(close, -1);
    expect("errno after a failure", errno, 0);
    expect("a failure", result, -EBADF);
}

static void additions(void)
{
    static uint64_t counter = UINT32_MAX;
    add_to(&counter, 1);
    add_to(&counter, UINT32_MAX);
    add_to(&counter, (uint64_t)-2);
    expect("sum", (long long)load_counter(&counter), 2LL * UINT32_MAX - 1);
}

static void *saved_return_address;
static int result_seen;

/* Overwrites the wrapper's frame, as the child of vfork does. */
static __attribute__((noinline)) int overwrite_frame(void)
{
    void *volatile *callers_stack = __builtin_dwarf_cfa();
    callers_stack[0] = callers_stack[1] = NULL;
    return -7;
}

__attribute__((used)) static void *before(void *return_address)
{
    saved_return_address = return_address;
    return (void *)overwrite_frame;
}

__attribute__((used)) static void *after(int result)
{
    result_seen = result;
    return saved_return_address;
}

int stackless(void);
DEFINE_STACKLESS_WRAPPER(stackless, before, after);

/* However late the thread runs, the ticks lie between an inner and an outer interval. */
static void clock_rate(void)
{
    clock_prepare();
    long long outer = now_ns();
    uint64_t cycles = cycle_counter(), ticks = clock_ticks();
    long long inner = now_ns();
    usleep(20000);
    inner = now_ns() - inner;
    ticks = clock_ticks() - ticks;
    outer = now_ns() - outer;
    expect("the CPU's counter advances", cycle_counter() > cycles, true);
    expect_between("nanoseconds", (long long)ticks_to_nsec(ticks, clock_scale), inner - inner / 100,
                   outer + outer / 100);
}

int main(void)
{
    system_calls();
    additions();
    expect("the stackless wrapper's result", stackless(), -7);
    expect("the result that it passed on", result_seen, -7);
    clock_rate();
    return failed;
}
