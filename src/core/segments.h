/* The command's shared memory, as mapped into this process. */
#ifndef CORE_SEGMENTS_H
#define CORE_SEGMENTS_H

#include "format/arena.h"
#include "format/records.h"

#pragma GCC visibility push(hidden)

/* NULL unless the command measures this process, and for `records`, records it. */
extern struct arena *arena;
extern struct records *records;

/* How many of the arena's places for threads are mapped. */
extern uint32_t mapped_threads;

/* `setting` is the value of ARENA_VARIABLE. */
bool segments_attach(const char *setting);

#pragma GCC visibility pop

#endif
