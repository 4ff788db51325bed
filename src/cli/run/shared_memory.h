/* The run's shared memory, and the empty memory that stands in for it where it cannot be had. */
#ifndef CLI_RUN_SHARED_MEMORY_H
#define CLI_RUN_SHARED_MEMORY_H

#include "format/arena.h"
#include "format/records.h"

struct shared_memory {
    struct arena *arena;
    struct records *records; /* if they were asked for */
    int segment;             /* the arena's */
    char *failure;           /* to follow "cannot", or NULL. With it, no program may attach */
};

struct shared_memory shared_memory_make(bool with_records);

#endif
