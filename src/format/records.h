/* The shared memory in which programs say which file, lock and call path, for iosync record.
 *
 * Each table is an array that only grows, with a hash index. Record 0 of each takes what does not
 * fit. Times are in ticks. */
#ifndef FORMAT_RECORDS_H
#define FORMAT_RECORDS_H

#include "format/thread_block.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_DEPTH = 96,
    SIZE_CLASSES = 14,
    BUILD_ID_SIZE = 32,
    PEER_SIZE = 112,
    LOCK_CAPACITY = 1500000,
    TEXT_CAPACITY = 48 << 20,
    LOCATION_CAPACITY = 4 << 20,
    TIMELINE_CAPACITY = 1 << 18, /* between two of the command's visits */
    TARGET_CAPACITY = 32,
    NOTICE_CAPACITY = 7, /* they share the delay's cache line */
    GLOB_SIZE = 1024,
    FULL_SPEEDUP = 256,
    MODULE_SHIFT = 48,
};

/* A module's index above an address in its file. Module 0 is none: the address is absolute. */
typedef uint64_t location_t;

static inline uint64_t location_address(location_t location)
{
    return location & (((location_t)1 << MODULE_SHIFT) - 1);
}

/* An offset in `text`. Offset 0 is the empty string. */
typedef uint32_t text_t;
/* One bit for each what-if target that something belongs to. The command sets them. */
typedef uint32_t targets_t;

struct module_record {
    uint64_t key;
    text_t path;
    uint32_t is_program;
    uint32_t build_id_size;
    uint8_t build_id[BUILD_ID_SIZE];
};

/* Return addresses, innermost first. */
struct stack_record {
    uint64_t key;
    uint32_t first_location;
    uint32_t depth;
    uint32_t late_records; /* that it asked for once their tables were crowded */
};

/* The name of the record for files that found no room. */
#define OTHER_FILES "(other)"

struct file_record {
    uint64_t key;
    text_t name;
    uint32_t row; /* its kind, or ROW_ALL if it was only ever named */
    targets_t targets;
    text_t peers[2]; /* a pipe's reader and writer, or in [0] a socket's address */
    uint32_t address_size;
    uint32_t is_group; /* of the pipes or sockets that `stack` made once there were too many */
    uint32_t stack;
    uint32_t far_end;     /* for channels.c */
    uint32_t first_usage; /* these two for tables.h */
    uint32_t first_opening;
    uint8_t is_link;          /* that O_PATH opened without following it */
    uint8_t was_seen_regular; /* by lstat */
    uint8_t was_compared;     /* with file_globs */
};

/* What the threads in one place of the arena did with one file. */
struct usage_record {
    _Alignas(CACHE_LINE) uint64_t key;
    uint32_t file;
    uint32_t slowest_stack;
    uint64_t slowest_ticks;
    uint64_t slowest_family;
    uint64_t first_at;
    uint64_t last_at;
    struct transfer_usage {
        uint64_t bytes;
        uint64_t ticks;
        uint64_t out_of_sequence;
        uint64_t sizes[SIZE_CLASSES]; /* calls. A failed one moved 0 */
    } transfers[2];                   /* by family */
    struct call_usage {
        uint64_t calls;
        uint64_t ticks;
    } syncs, metadata;
    uint64_t opens;
};

/* 0, then powers of four. */
static inline int size_class(uint64_t bytes)
{
    int size = bytes ? 1 + (63 - __builtin_clzll(bytes)) / 2 : 0;
    return size < SIZE_CLASSES ? size : SIZE_CLASSES - 1;
}

struct opening_record {
    uint64_t key;
    uint32_t file;
    uint32_t stack;
    uint64_t opened;
    uint64_t closed;
};

enum lock_state { LOCK_LIVE, LOCK_DESTROYED, LOCK_BEING_RENEWED };
enum { LOCK_WAS_CONTENDED = 1, LOCK_IS_REFERRED_TO = 2 /* by waits, and by the timeline */ };

/* A cache line each, so that threads with locks of their own share none. Its waits are apart.
 * One with no process is a group: it sums the locks of one stack that have no record to themselves.
 */
struct lock_record {
    _Alignas(CACHE_LINE) uint64_t key;
    uint64_t acquisitions;
    uint64_t holder_site;   /* an address in the process */
    uint64_t section_owner; /* while a what-if target is held: the address of that thread's block */
    uint32_t holder_stack;  /* 0 if only the site is known */
    targets_t targets;
    uint32_t first_stack;
    int32_t process_id;
    location_t location;
    uint32_t holder_frame; /* the low half of the holder's stack pointer */
    uint8_t family;
    uint8_t state;
    uint8_t flags;
    uint8_t unloadings; /* as of when `location` was last checked */
};
_Static_assert(sizeof(struct lock_record) == CACHE_LINE, "the memory promised per lock");

struct wait_total {
    uint64_t waits;
    uint64_t ticks;
    uint64_t longest_ticks;
};

/* The waits of one thread for one lock, from one place, behind one holder. */
struct wait_record {
    _Alignas(CACHE_LINE) uint64_t key;
    uint32_t lock;
    uint32_t stack;
    uint32_t holder_stack;
    int32_t thread_id;
    uint64_t waits;
    uint64_t ticks;
};

enum { SEVERAL_FILES = -1 };

struct path_record {
    _Alignas(CACHE_LINE) uint64_t key;
    uint32_t stack;
    uint32_t family;
    int32_t file;
    uint64_t calls;
    uint64_t bytes;
    uint64_t ticks;
};

/* How often threads were found running at one address. */
struct sample_record {
    uint64_t key;
    location_t location;
    uint64_t count;
    targets_t targets;
};

/* A slow call, or with FAMILY_NONE a mark. */
struct timeline_entry {
    uint64_t turn; /* its position in the timeline plus one, once it is written */
    uint64_t start;
    uint64_t ticks;
    uint64_t bytes;
    int32_t process_id;
    int32_t thread_id;
    uint32_t family;
    uint32_t stack;
    uint32_t file;
    uint32_t lock;
    uint32_t mark;
};

/* TABLE(name, record, capacity, bits of its index) */
#define RECORD_TABLES(TABLE)                     \
    TABLE(modules, module_record, 4000, 13)      \
    TABLE(stacks, stack_record, 131072, 18)      \
    TABLE(files, file_record, 262144, 19)        \
    TABLE(usages, usage_record, 400000, 20)      \
    TABLE(openings, opening_record, 400000, 20)  \
    TABLE(locks, lock_record, LOCK_CAPACITY, 22) \
    TABLE(waits, wait_record, 262144, 19)        \
    TABLE(paths, path_record, 262144, 19)        \
    TABLE(samples, sample_record, 131072, 18)

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): writers keep to their cache lines */
struct records {
    /* Written by the command. */
    uint64_t slow_ticks;
    uint32_t takes_every_stack;
    uint32_t sample_period_nsec; /* 0 not to sample lines */
    uint64_t experiment;         /* targets_t above a speedup out of FULL_SPEEDUP */
    /* In ticks, and renewed, so that a command that is killed slows nothing for long. It is 0 only
     * if there are no experiments. */
    uint64_t experiment_ends;
    uint64_t forgiven_delay; /* `delay` when the experiment began */
    targets_t line_targets;
    char file_globs[TARGET_CAPACITY][GLOB_SIZE]; /* by target: empty, or for globs.h */

    _Alignas(CACHE_LINE) uint64_t delay; /* what every thread must have paid or been spared */
    uint64_t notices[NOTICE_CAPACITY];   /* of gains that are under way (delays.h), or 0 */

    _Alignas(CACHE_LINE) uint64_t timeline_written;
    uint64_t timeline_read;
    uint64_t timeline_dropped;

    _Alignas(CACHE_LINE) uint32_t text_used;
    uint32_t locations_used;
    uint32_t unnamed_files;    /* pipes and sockets with a record to themselves */
    uint32_t replaced_locks;   /* that kept their record when their address was used again */
    uint32_t sampled_families; /* a bit for each in which some call was passed over */
    int32_t sampling_error;    /* an errno value */
    /* Each can pass the capacity. It does not include record 0. */
#define TABLE(name, ...) uint32_t name##_used;
    RECORD_TABLES(TABLE)
#undef TABLE

#define TABLE(name, record, capacity, bits) \
    uint32_t name##_index[1 << (bits)];     \
    struct record name[capacity];
    RECORD_TABLES(TABLE)
#undef TABLE

    struct wait_total wait_totals[LOCK_CAPACITY]; /* by lock */
    uint8_t ports[1 << 16];                       /* for channels.c */
    char text[TEXT_CAPACITY];
    location_t locations[LOCATION_CAPACITY];
    struct timeline_entry timeline[TIMELINE_CAPACITY];
};

#endif
