/* One measured run of a command: what stat, record and whatif have in common. */
#ifndef CLI_RUN_RUN_H
#define CLI_RUN_RUN_H

#include "cli/run/child.h"
#include "cli/run/collector.h"
#include "cli/run/options.h"
#include "cli/run/points.h"
#include "cli/run/program.h"
#include "format/records.h"

#include <sys/resource.h>

/* Moments are nanoseconds since the program started. */
struct run {
    const struct run_options *options;
    needs_t needs;
    struct arena *arena;
    struct records *records; /* with NEED(RECORD) */
    struct obstacle obstacle;
    struct child child;
    struct collector collector;
    struct points points;
    uint64_t start_ticks;
    uint64_t start_nsec;

    /* Either may be NULL. on_tick returns the moment by which it must be called again. */
    void (*on_sample)(struct run *run, uint64_t moment, void *data);
    uint64_t (*on_tick)(struct run *run, uint64_t moment, void *data);
    void *data;

    bool is_collecting;
    bool was_paused;
    uint64_t collecting_nsec;

    /* Once the program has ended. */
    uint64_t wall_nsec;
    int wait_status;
    struct rusage usage;
    bool was_measured; /* any process counted */
    GArray *point_rows;
    GPtrArray *notes;
};

/* Lifts a soft limit of this process to the hard one, and returns it as it was. */
struct rlimit raise_limit(int resource);

/* Makes the shared memory and the child's process, which waits. */
void run_prepare(struct run *run, const struct run_options *options, needs_t extra_needs);

/* Starts the program. If it cannot be run, this says so and returns a shell's status for that. */
int run_start(struct run *run);

/* Returns when the program has ended, with all its counts collected. */
void run_to_end(struct run *run);

uint64_t run_moment(const struct run *run);

/* The clock of progress points, which stands still during what-if delays. */
uint64_t run_progress_ticks(const struct run *run);

void run_note(struct run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The total so far. */
struct counts run_total(struct run *run, bool by_thread);

/* The value of one of our events. */
int64_t value_in(const struct counts *counts, const struct event *event);
int64_t nsec_of(uint64_t ticks);
int64_t nsec_of_timeval(struct timeval time);

/* Why a chosen event has no total, or NULL, and then the total is in `value`. */
const char *run_event_total(const struct run *run, const struct chosen_event *chosen,
                            int64_t *value);

/* As in a recording. */
extern const char *const operation_names[FAMILY_COUNT];

#endif
