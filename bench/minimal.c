/* The least that a tool can do and still count and time a call: the floor under the figures.
 *
 * It is preloaded, wraps only the commonest calls, and keeps one total for them all. With
 * MINIMAL_RESULT, the process that makes calls writes their number to that file as it exits. */
#include "format/machine.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

/* Not for each thread: only the count of a single-threaded probe is checked. */
static volatile struct {
    uint64_t calls;
    uint64_t ticks;
} totals;

typedef long call(long, long, long, long);

#define WRAP(name)                                         \
    call wrapper_of_##name __asm__(#name);                 \
    long wrapper_of_##name(long a, long b, long c, long d) \
    {                                                      \
        static call *real;                                 \
        if (unlikely(!real))                               \
            *(void **)&real = dlsym(RTLD_NEXT, #name);     \
        uint64_t start = cycle_counter();                  \
        long result = real(a, b, c, d);                    \
        totals.ticks += cycle_counter() - start;           \
        totals.calls++;                                    \
        return result;                                     \
    }

WRAP(read)
WRAP(write)
WRAP(pread)
WRAP(pread64)
WRAP(pwrite)
WRAP(pwrite64)
WRAP(open)
WRAP(openat)
WRAP(__openat_2)
WRAP(close)
WRAP(fstat)
WRAP(fstatat)

__attribute__((destructor)) static void write_result(void)
{
    const char *path = totals.calls ? getenv("MINIMAL_RESULT") : NULL;
    FILE *file = path ? fopen(path, "w") : NULL;
    if (file) {
        fprintf(file, "%llu\n", (unsigned long long)totals.calls);
        fclose(file);
    }
}
