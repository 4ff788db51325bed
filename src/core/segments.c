/* Maps the command's shared memory, if it is the right one and there is room. */
#include "core/segments.h"

#include "format/machine.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>

struct arena *arena;
struct records *records;
uint32_t mapped_threads = ARENA_THREADS;

static void *attach_segment(long segment, size_t size)
{
    long address = KERNEL(shmat, segment, NULL, 0);
    if (address < 0)
        return NULL;
    /* A core dump would touch every page. */
    KERNEL(madvise, address, size, MADV_DONTDUMP);
    return (void *)address;
}

/* libc may not be initialised yet, and strtoul needs its locale. */
static uint64_t parse_hexadecimal(const char **text)
{
    uint64_t value = 0;
    for (; **text && **text != ':'; ++*text)
        value = value << 4 | (uint64_t)(**text <= '9' ? **text - '0' : **text - 'a' + 10);
    *text += **text == ':';
    return value;
}

/* The segments count against `ulimit -v`, and the program needs that room. So this gives up the
 * threads' places past a sixteenth of the limit, and fails if the rest is over a quarter. */
static bool fit_address_limit(struct arena *found)
{
    enum { FEWEST_THREADS = 256 };
    struct rlimit limit = { RLIM_INFINITY, RLIM_INFINITY };
    KERNEL(prlimit64, 0, RLIMIT_AS, NULL, &limit);
    size_t fixed =
        offsetof(struct arena, threads) + (found->needs & NEED(RECORD) ? sizeof *records : 0);
    size_t share = limit.rlim_cur / 16;
    size_t count = share > fixed ? (share - fixed) / sizeof *found->threads : 0;
    if (count >= ARENA_THREADS)
        return true;
    mapped_threads = count > FEWEST_THREADS ? (uint32_t)count : FEWEST_THREADS;
    uintptr_t cut = ((uintptr_t)&found->threads[mapped_threads] | (LARGEST_PAGE_SIZE - 1)) + 1;
    if (cut < (uintptr_t)(found + 1))
        KERNEL(munmap, cut, (uintptr_t)(found + 1) - cut);
    return fixed + mapped_threads * sizeof *found->threads <= limit.rlim_cur / 4;
}

/* The command may have gone, and its segment's number been given to another. */
bool segments_attach(const char *setting)
{
    long segment = (long)parse_hexadecimal(&setting);
    struct shmid_ds status = { 0 };
    if (KERNEL(shmctl, segment, IPC_STAT, &status) < 0 || status.shm_segsz != sizeof *arena)
        return false;
    struct arena *found = attach_segment(segment, sizeof *found);
    if (!found)
        return false;
    if (found->cookie == parse_hexadecimal(&setting) &&
        (!found->only_process || found->only_process == KERNEL(getpid, 0)) &&
        fit_address_limit(found)) {
        if (found->needs & NEED(RECORD))
            records = attach_segment(found->records_segment, sizeof *records);
        if (records || !(found->needs & NEED(RECORD))) {
            arena = found;
            return true;
        }
    }
    KERNEL(shmdt, found);
    return false;
}
