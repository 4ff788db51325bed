/* Locks the program's mappings one by one. mlockall itself would fill hundreds of MiB of ours, or
 * fail because they exceed RLIMIT_MEMLOCK. */
#include "core/memory_locking.h"

#include "core/arena.h"
#include "format/machine.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* Older headers lack these. */
enum { ALL_ON_FAULT = 4, RANGE_ON_FAULT = 1 };

/* The linker marks the runtime's zeroed tables, which take 10 MiB. */
#pragma GCC visibility push(hidden)
extern char tables_start[] __asm__("__bss_start");
extern char tables_end[] __asm__("_end");
#pragma GCC visibility pop

struct range {
    uintptr_t start;
    uintptr_t end;
};

/* Returns its size. As mlockall does, it passes over what cannot be locked. */
static size_t lock_range(struct range range, int flags)
{
    if (range.start >= range.end)
        return 0;
#ifdef SYS_mlock2
    if (flags & ALL_ON_FAULT)
        KERNEL(mlock2, range.start, range.end - range.start, RANGE_ON_FAULT);
#endif
    if (flags == MCL_CURRENT)
        KERNEL(mlock, range.start, range.end - range.start);
    return range.end - range.start;
}

static size_t lock_mapping(struct range mapping, int flags)
{
    if (mapping.start == (uintptr_t)arena || mapping.start == (uintptr_t)records)
        return 0;
    const struct range tables = { (uintptr_t)tables_start, (uintptr_t)tables_end };
    if (tables.end <= mapping.start || tables.start >= mapping.end)
        return lock_range(mapping, flags);
    return lock_range((struct range){ mapping.start, tables.start }, flags) +
           lock_range((struct range){ tables.end, mapping.end }, flags);
}

/* Returns their size, or 0 without /proc. With no flags it only measures. */
static size_t lock_mappings(int flags)
{
    long file = KERNEL(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    size_t total = 0;
    uintptr_t bounds[2] = { 0, 0 };
    size_t field = 0;
    char text[512] = "";
    for (long size; (size = KERNEL(read, file, text, sizeof text)) > 0;) {
        /* Each line begins "START-END ", in hexadecimal. */
        for (const char *next = text; next < text + size; next++) {
            if (*next == '\n') {
                total += lock_mapping((struct range){ bounds[0], bounds[1] }, flags);
                bounds[0] = bounds[1] = field = 0;
            } else if (*next == '-' || *next == ' ') {
                field++;
            } else if (field < 2) {
                bounds[field] =
                    bounds[field] << 4 | (*next <= '9' ? *next - '0' : *next - 'a' + 10);
            }
        }
    }
    KERNEL(close, file);
    return total;
}

int lock_program_memory(int flags)
{
    static bool may_lock_future;
    may_lock_future |= (flags & MCL_FUTURE) != 0;
    bool is_valid = !(flags & ~(MCL_CURRENT | MCL_FUTURE | ALL_ON_FAULT));
    size_t size = arena && is_valid && (flags & MCL_CURRENT) ? lock_mappings(0) : 0;
    struct rlimit limit = { 0 };
    KERNEL(prlimit64, 0, RLIMIT_MEMLOCK, NULL, &limit);
    if (!size)
        return flags;
    /* Over the limit it takes a privilege, which the kernel checks here without filling a page. */
    if (size > limit.rlim_cur) {
        if (KERNEL(mlockall, MCL_CURRENT | ALL_ON_FAULT) != 0)
            return flags;
        KERNEL(munlockall, 0);
    } else if (may_lock_future && !(flags & MCL_FUTURE)) {
        /* The real call would end that, and nothing else does. */
        KERNEL(munlockall, 0);
    }
    lock_mappings(flags & ~MCL_FUTURE);
    return flags & MCL_FUTURE ? flags & ~MCL_CURRENT : 0;
}
