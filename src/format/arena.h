/* The shared memory in which a tree of processes counts for the iosync command.
 *
 * It is a System V segment, marked for removal at once. So it needs no descriptor, file or /proc,
 * and goes when its last user does. Only the pages that are touched take memory. */
#ifndef FORMAT_ARENA_H
#define FORMAT_ARENA_H

#include "format/events.h"
#include "format/thread_block.h"

/* Holds "SEGMENT:COOKIE", in hexadecimal. */
#define ARENA_VARIABLE "IOSYNC_ARENA"
/* AddressSanitizer stops a program in which another library is preloaded, unless told not to. */
#define SANITIZER_VARIABLE "ASAN_OPTIONS"
#define SANITIZER_SETTING "verify_asan_link_order=0"

enum {
    ARENA_THREADS = 32768, /* at once: the command frees the places of processes that have ended */
    ARENA_PROCESSES = 8192,
    LISTED_THREADS = 1024, /* past these, a process adds up its exited threads */
    ARENA_POINTS = 256,
    ARENA_MARKS = 1024,
    POINT_SHARDS = 16,
    LABEL_SIZE = 256,
    RUNTIME_PATH_SIZE = 1024,
};

/* What a child takes over from its parent. */
struct inheritance {
    uint32_t request;
    uint32_t mark;
};

struct shared_process {
    uint32_t is_ready;
    uint32_t is_note; /* a parent's note that it spawned this program, which may never attach */
    int32_t parent_id;
    uint32_t request;
    uint64_t id_namespace;
    uint64_t started_at;
    uint64_t mark_since;
    uint32_t mark;
    struct inheritance at_last_spawn;
    uint32_t awaits_program; /* it has called exec, and the new program has not attached */
    uint32_t exited_threads;
    char command[LABEL_SIZE];
    char next_program[LABEL_SIZE];
    uint64_t exited[COUNTER_COUNT];
};

/* Place 0 of the points takes those that did not fit. Of the marks, place 0 is the time before any
 * mark, and place 1 takes those that did not fit. */
struct label {
    uint64_t hash; /* 0 while the place is free */
    uint64_t first_at;
    char text[LABEL_SIZE];
};

enum { MARK_NONE, MARK_OTHER, FIRST_MARK, FIRST_POINT = 1 };

struct shared_mark {
    struct label label;
    uint64_t visits;
    uint64_t ticks;
    uint64_t counters[COUNTER_COUNT];
};

/* The layout that coz.h increments. */
struct coz_counter {
    uint64_t count;
    uint64_t unused;
};

struct shared_point {
    struct label label;
    uint32_t is_latency;
    struct coz_counter coz_begins;
    struct coz_counter coz_ends;
    /* A throughput point has only ends. */
    struct point_shard {
        _Alignas(CACHE_LINE) uint64_t started; /* begins plus ends, counted first */
        uint64_t begins;
        uint64_t ends;
        uint64_t ticks; /* the moments of ends minus those of begins */
    } shards[POINT_SHARDS];
};

struct arena {
    /* Written by the command. */
    uint64_t cookie;
    needs_t needs;
    tick_scale_t clock_scale;
    int32_t records_segment; /* records.h, with NEED(RECORD) */
    int32_t only_process;    /* 0 to follow children, and -1 once the command has ended */
    uint32_t is_paused;
    uint32_t awaits_resume; /* paused until the program or the user resumes */
    char runtime_path[RUNTIME_PATH_SIZE];

    /* Written by the programs. */
    uint32_t was_paused_by_program;
    uint32_t uses_points;
    uint32_t uses_marks;
    uint32_t lost_threads; /* found no place */
    uint32_t failed_bindings;
    uint32_t loaded_objects; /* at the starts of all programs */
    uint32_t process_end;    /* no place at or past these has been used */
    uint32_t thread_end;

    /* A place is free while its word is 0. Place 0 of the processes is never used. */
    int32_t process_ids[ARENA_PROCESSES];
    int32_t thread_processes[ARENA_THREADS];

    struct shared_process processes[ARENA_PROCESSES];
    struct shared_point points[ARENA_POINTS];
    struct shared_mark marks[ARENA_MARKS];
    struct thread_block threads[ARENA_THREADS];
};

#endif
