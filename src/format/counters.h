/* The raw counters that each thread keeps, and the needs that switch counting on. */
#ifndef FORMAT_COUNTERS_H
#define FORMAT_COUNTERS_H

#include <stdint.h>

/* A family is a group of calls that are counted and timed together. */
enum family {
    /* Their times add up to IO_NS. */
    FAMILY_READ,
    FAMILY_WRITE,
    FAMILY_CONNECT,
    FAMILY_ACCEPT,
    FAMILY_OPEN,
    FAMILY_CLOSE,
    FAMILY_SEEK,
    FAMILY_FSYNC,
    FAMILY_STAT,
    FAMILY_META,
    FAMILY_FILE_LOCK,
    /* Their times add up to SYNC_WAIT_NS. */
    FAMILY_MUTEX,
    FAMILY_RWLOCK,
    FAMILY_SPIN,
    FAMILY_COND,
    FAMILY_BARRIER,
    FAMILY_SEM,
    FAMILY_JOIN,
    FAMILY_FUTEX,
    /* Their times are in neither total. */
    FAMILY_POLL,
    FAMILY_SIGWAIT,
    FAMILY_SLEEP,
    FAMILY_COUNT,
    FAMILY_NONE = FAMILY_COUNT, /* a call that is never timed */
};

/* Needs other than a family's calls. They continue its numbering. */
enum feature {
    FEATURE_ALWAYS = FAMILY_COUNT, /* set as soon as anything is counted */
    FEATURE_STDIO_READ,
    FEATURE_STDIO_WRITE,
    FEATURE_STDIO_FLUSH,
    FEATURE_MMAP,
    FEATURE_THREADS,
    FEATURE_PROGRESS,
    FEATURE_DESCRIPTORS, /* count descriptors opened and closed */
    FEATURE_KINDS,       /* tell files, sockets and pipes apart */
    FEATURE_READ_READY,  /* ask the kernel whether a read would block */
    FEATURE_WRITE_READY,
    FEATURE_HOLD,     /* time how long mutexes are held */
    FEATURE_OWN_CODE, /* leave out calls from a range of code */
    FEATURE_OVERFLOW,
    FEATURE_ATTENTION, /* the thread's phase may have ended */
    FEATURE_FOLLOW,    /* keep the runtime loaded through exec */
    FEATURE_RECORD,
    FEATURE_WHATIF,
    FEATURE_END,
};

/* A set of needs says which calls to wrap, and what their wrappers do beyond counting. */
typedef uint64_t needs_t;
enum { TIME_SHIFT = 64 - FAMILY_COUNT };
_Static_assert((int)FEATURE_END <= (int)TIME_SHIFT, "needs fit in one word");

#define CALLS_OF(family) ((needs_t)1 << FAMILY_##family)
#define TIME_OF(family) (CALLS_OF(family) | CALLS_OF(family) << TIME_SHIFT)
#define NEED(feature) ((needs_t)1 << FEATURE_##feature)
#define IO_CALLS (CALLS_OF(MUTEX) - 1)
#define SYNC_CALLS (CALLS_OF(POLL) - CALLS_OF(MUTEX))
#define ANY_TIME (~(needs_t)0 << TIME_SHIFT)

/* Every family has the first two fields. Times are in ticks of the runtime's clock. */
enum field {
    FIELD_CALLS,
    FIELD_TICKS,
    FIELD_CONTENDED, /* for a transfer: the descriptor was not ready */
    FAMILY_FIELDS,
    FIELD_ASKED = FAMILY_FIELDS,
    FIELD_BYTES,
    FIELD_ERRORS,
    FIELD_INTERRUPTED,
    FIELD_SHORT,
    FIELD_EOF,
    TRANSFER_FIELDS,
};

/* A transfer is counted in ROW_ALL, and again in each narrower row that it belongs to. */
enum row { ROW_ALL, ROW_FILE, ROW_SOCKET, ROW_PIPE, ROW_OTHER, ROW_RECEIVE, ROW_COUNT };

enum counter {
    COUNTER_IO_TICKS,
    COUNTER_SYNC_TICKS,
    COUNTER_STDIO_READ_CALLS,
    COUNTER_STDIO_READ_BYTES,
    COUNTER_STDIO_WRITE_CALLS,
    COUNTER_STDIO_WRITE_BYTES,
    COUNTER_STDIO_FLUSH_CALLS,
    COUNTER_OPEN_ERRORS,
    COUNTER_FDS_OPENED,
    COUNTER_FDS_CLOSED,
    COUNTER_FDS_NET,
    COUNTER_SEEK_DISTANCE,
    COUNTER_MMAP_CALLS,
    COUNTER_MMAP_BYTES,
    COUNTER_SELECT_TICKS,
    COUNTER_MUTEX_HOLD_TICKS,
    COUNTER_MUTEX_TRY_FAILED,
    COUNTER_MUTEX_TIMEOUTS,
    COUNTER_RWLOCK_WRITE_CALLS, /* the family's own field holds the read calls */
    COUNTER_COND_TIMEOUTS,
    COUNTER_COND_SIGNALS,
    COUNTER_COND_BROADCASTS,
    COUNTER_SEM_POSTS,
    COUNTER_THREADS_CREATED,
    COUNTER_PROGRESS_VISITS,
    COUNTERS_OF_TRANSFERS,
    COUNTERS_OF_FAMILIES = COUNTERS_OF_TRANSFERS + ROW_COUNT * 2 * TRANSFER_FIELDS,
    COUNTER_COUNT = COUNTERS_OF_FAMILIES + (FAMILY_COUNT - 2) * FAMILY_FIELDS,
};

/* Where a field lies among the counters. These are macros because the event table needs constants.
 */
#define ROW_OFFSET(row) (2 * TRANSFER_FIELDS * (int)(row))
#define FAMILY_COUNTER(family, field)                                              \
    ((int)(field) + ((family) <= FAMILY_WRITE                                      \
                         ? COUNTERS_OF_TRANSFERS + TRANSFER_FIELDS * (int)(family) \
                         : COUNTERS_OF_FAMILIES + FAMILY_FIELDS * ((int)(family)-2)))

#endif
