/* Asks the kernel about descriptors. */
#include "core/descriptors.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>

uint32_t descriptor_entries[REMEMBERED_DESCRIPTORS];

/* No descriptor at or above this has an entry. */
static unsigned int remembered_end;

static void remember(int descriptor, uint32_t mask, uint32_t bits)
{
    if (descriptor >= REMEMBERED_DESCRIPTORS)
        return;
    RAISE_TO(&remembered_end, (unsigned int)descriptor + 1);
    __atomic_store_n(&descriptor_entries[descriptor], (descriptor_entry(descriptor) & ~mask) | bits,
                     __ATOMIC_RELAXED);
}

void descriptor_remember_file(int descriptor, uint32_t file)
{
    remember(descriptor, UINT32_MAX << ROW_BITS, file << ROW_BITS);
}

enum row row_of_mode(mode_t mode)
{
    if (S_ISREG(mode) || S_ISBLK(mode))
        return ROW_FILE;
    if (S_ISSOCK(mode))
        return ROW_SOCKET;
    return S_ISFIFO(mode) ? ROW_PIPE : ROW_OTHER;
}

mode_t descriptor_learn_mode(int descriptor)
{
    struct stat status = { 0 };
    if (KERNEL(fstat, descriptor, &status) < 0)
        return 0;
    remember(descriptor, (1 << ROW_BITS) - 1, row_of_mode(status.st_mode));
    return status.st_mode;
}

enum row descriptor_classify(int descriptor)
{
    return row_of_mode(descriptor_learn_mode(descriptor));
}

void descriptors_forget_between(unsigned int first, unsigned int last)
{
    unsigned int end = __atomic_load_n(&remembered_end, __ATOMIC_RELAXED);
    for (unsigned int descriptor = first; descriptor <= last && descriptor < end; descriptor++)
        descriptor_forget((int)descriptor);
}

bool descriptor_is_open(int descriptor)
{
    return KERNEL(fcntl, descriptor, F_GETFD) >= 0;
}

bool descriptor_is_read_only(int descriptor)
{
    return (KERNEL(fcntl, descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
}

bool descriptor_is_ready(int descriptor, short poll_event)
{
    struct pollfd request = { .fd = descriptor, .events = poll_event };
    struct timespec no_wait = { 0, 0 };
    /* A sandbox can refuse the question, which says nothing of the descriptor. */
    long ready = descriptor < 0 ? 1 : KERNEL(ppoll, &request, 1, &no_wait);
    return ready != 0 && ready != -EINTR;
}

static uint64_t count_listed(long directory, unsigned int first, unsigned int last)
{
    uint64_t count = 0;
    struct dirent64 entries[4] = { 0 };
    long size;
    while ((size = KERNEL(getdents64, directory, entries, sizeof entries)) > 0) {
        for (long offset = 0; offset < size;) {
            const struct dirent64 *entry = (const void *)((const char *)entries + offset);
            long number = 0;
            for (const char *digit = entry->d_name; *digit; digit++)
                number = 10 * number + (*digit - '0');
            count +=
                entry->d_name[0] != '.' && number != directory && number >= first && number <= last;
            offset += entry->d_reclen;
        }
    }
    return count;
}

/* select fails for a closed descriptor, but ignores one past the end of the kernel's table. */
static bool is_past_table(unsigned int descriptor)
{
    const size_t size = descriptor / CHAR_BIT + sizeof(long);
    long address =
        KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (address < 0)
        return descriptor >= REMEMBERED_DESCRIPTORS;
    unsigned long *bits = (unsigned long *)address;
    bits[descriptor / LONG_BIT] = 1UL << descriptor % LONG_BIT;
    struct timespec no_wait = { 0, 0 };
    long result = KERNEL(pselect6, descriptor + 1, bits, NULL, NULL, &no_wait);
    KERNEL(munmap, bits, size);
    return result != -EBADF && !descriptor_is_open((int)descriptor);
}

/* No descriptor at or above this is open. */
static uint64_t end_of_table(void)
{
    unsigned int end = LONG_BIT;
    while (end <= INT_MAX && !is_past_table(end))
        end *= 2;
    return end;
}

uint64_t descriptors_open_between(unsigned int first, unsigned int last)
{
    /* Ranges often end at INT_MAX, and the limit on descriptors can be as high. */
    enum { FEW = 256 };
    long directory = last - first > FEW ? KERNEL(openat, AT_FDCWD, "/proc/self/fd",
                                                 O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                                        : -1;
    uint64_t count = 0;
    if (directory >= 0) {
        count = count_listed(directory, first, last);
        KERNEL(close, directory);
        return count;
    }
    uint64_t end = last - first > FEW ? end_of_table() : UINT64_MAX;
    for (uint64_t descriptor = first; descriptor <= last && descriptor < end; descriptor++)
        count += descriptor_is_open((int)descriptor);
    return count;
}
