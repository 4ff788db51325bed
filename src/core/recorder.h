/* Puts each call down to its file or lock and its call path, for iosync record. */
#ifndef CORE_RECORDER_H
#define CORE_RECORDER_H

#include "core/call_paths.h"
#include "format/machine.h"
#include "format/thread_block.h"

#include <stdbool.h>
#include <sys/stat.h>

enum { AT_POSITION = -1, KNOWN_MUTEX_BITS = 6, KNOWN_DESCRIPTORS = 1024 };

/* One thread's caches. Only the pages that it uses take memory. */
struct recorder {
    uintptr_t busy_at; /* the anchor of the call being recorded */
    struct known_mutex {
        const void *address;
        struct lock_record *record;
    } mutexes[1 << KNOWN_MUTEX_BITS];
    struct known_descriptor {
        uint32_t file;
        int descriptor;
        struct usage_record *usage;
        int64_t position; /* the file's offset, as far as this thread's own calls show */
        int64_t next;     /* where the last transfer ended */
    } descriptors[KNOWN_DESCRIPTORS];
    struct path_cache paths;
};

WRAPPER_INLINE struct known_mutex *known_mutex_at(struct recorder *recorder, const void *address)
{
    return &recorder->mutexes[(uint32_t)(uintptr_t)address * 0x9e3779b9 >> (32 - KNOWN_MUTEX_BITS)];
}

/* A call that has returned. It must lie in the wrapper's own frame: its address says how deep in
 * the stack the call was made. */
struct observation {
    struct thread_block *block;
    void *site;
    enum family family;
    int descriptor;
    uint64_t ticks;
    uint64_t ended_at;
    long result;
    union {
        const char *path; /* relative to the descriptor */
        const void *object;
        int64_t offset; /* of a transfer, or AT_POSITION */
    };
    const struct stat *link_status; /* what an lstat fills in */
    union {
        uint32_t file;  /* where the descriptor is gone */
        uint32_t frame; /* of a mutex that was won: see lock_record */
    };
    uint32_t holder_stack; /* from record_holder */
};

#pragma GCC visibility push(hidden)

/* The result is the bytes moved. */
void record_transfer(const struct observation *call);

/* The result is 0 if the lock was won. `waited` says that it was not free. */
void record_lock(const struct observation *call, bool waited);

/* Any other timed call. */
void record_call(const struct observation *call);

/* A descriptor was made, which is the result. An open also gives its path, if it has one. */
void record_descriptor(const struct observation *call);

/* A condition wait took the mutex back. */
void record_relock(const struct observation *call);

/* Where the mutex's holder took it. */
uint32_t record_holder(const void *mutex);

#pragma GCC visibility pop

#endif
