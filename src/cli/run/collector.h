/* Reads the arena's counters. A faulty program can write anything there, so nothing read from it is
 * trusted as an index, a length or a terminated string. */
#ifndef CLI_RUN_COLLECTOR_H
#define CLI_RUN_COLLECTOR_H

#include "format/arena.h"

#include <glib.h>

struct counts {
    uint64_t values[COUNTER_COUNT];
};

struct thread_row {
    int id; /* 0 for the exited threads of a process that had too many to list */
    char *name;
    /* Only the counters that are not zero, since there can be very many rows. */
    int moved_count;
    struct moved_counter {
        int counter;
        uint64_t value;
    } moved[];
};

struct process_row {
    int id;
    int parent_id;
    char *command;
    uint64_t started_at;
    uint64_t thread_count;
    GPtrArray *threads;
};

struct mark_row {
    char *label;
    uint64_t first_at;
    uint64_t visits;
    uint64_t ticks;
    struct counts counts;
};

typedef void thread_sample_handler(int process_id, int thread_id, const struct counts *change,
                                   void *data);

struct collector {
    struct arena *arena;
    uint64_t id_namespace;

    /* Of the processes that have ended, and after collector_finish of all. */
    struct counts total;
    GPtrArray *processes;
    GPtrArray *marks;      /* after collector_finish. Empty if the program made none */
    GPtrArray *unmeasured; /* the programs that were started and never attached */
    int still_running;

    /* If it is set, it gets what each thread counted since it was last called for that thread. */
    thread_sample_handler *on_thread_sample;
    void *data;

    int patience;
    GHashTable *ended_ids;
    GHashTable *sampled;
    struct mark_row *mark_rows[ARENA_MARKS];
};

void collector_init(struct collector *collector, struct arena *arena);

/* Takes the counts of processes that have ended, and frees their places. */
void collector_reap(struct collector *collector, uint64_t now);

/* The total so far. With `by_thread`, it also calls on_thread_sample. */
struct counts collector_sample(struct collector *collector, bool by_thread);

void collector_finish(struct collector *collector, uint64_t now);

/* Tells every thread that the command has paused or resumed. */
void collector_alert_threads(const struct collector *collector, uint64_t now);

/* Free the result. */
char *mark_label(const struct arena *arena, uint32_t place);

struct counts thread_counts(const struct thread_row *thread);
struct counts process_counts(const struct process_row *process);
struct counts counts_since(const struct counts *now, const struct counts *before);

#endif
