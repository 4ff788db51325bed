/* What one or more recordings say, merged and ranked. Every format prints from this. */
#ifndef CLI_REPORT_MODEL_H
#define CLI_REPORT_MODEL_H

#include "cli/report/database.h"
#include "cli/report/operations.h"
#include "cli/report/rows.h"

/* Strings are interned and hold the recording's own bytes. Numbers may be UNKNOWN where the schema
 * allows NULL, and pointers NULL. */

/* A damaged recording can hold any number, so sums stop at the limit. */
static inline int64_t plus(int64_t a, int64_t b)
{
    int64_t sum;
    return !__builtin_add_overflow(a, b, &sum) && sum != INT64_MIN ? sum
           : b > 0                                                 ? INT64_MAX
                                                                   : -INT64_MAX;
}

static inline void add(int64_t *sum, int64_t amount)
{
    *sum = plus(*sum, amount);
}

static inline double share(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* How a figure varies over the recordings that have it. Read it through spread_settled. */
struct spread {
    int64_t least, most, sum, recordings;
    const struct run *most_in;
    const struct run *pending_in; /* one recording can add several amounts */
    int64_t pending;
};

void spread_add(struct spread *spread, const struct run *run, int64_t amount);
struct spread spread_settled(const struct spread *spread);

struct total {
    struct keyed row;
    const char *event;
    int64_t value;
    bool counted;
    struct spread spread; /* in the report's own totals */
};

/* 0 if the list does not have the event. */
int64_t total_of(const struct total *list, const char *event);
/* Whether the event is a mean, such as READ_BLOCK_SIZE:file, and so cannot be summed. */
bool is_mean(const char *event);

struct run {
    const char *path, *command, *host, *started, *progress;
    const char *label; /* "rank 3", or else the path */
    int64_t rank, started_unix_ns, wall_ns, user_ns, system_ns, exit_status, signal;
    int64_t threshold_ns, timeline_dropped, invalid_cells;
    int64_t offset_ns; /* from the start of the earliest recording */
    bool complete;
    struct total *totals;
};

struct process {
    struct keyed row;
    const struct run *run;
    int64_t pid, number; /* unlike the pid, the number is unique among recordings */
    const char *command;
};

struct thread {
    struct keyed row;
    const struct process *process;
    int64_t tid;
    const char *name;
    struct total *totals;
};

struct mark {
    struct keyed row;
    const char *label;
    struct total *totals;
};

struct progress_point {
    struct keyed row;
    const char *name;
    int64_t visits;
    double latency_ns; /* summed over the visits */
    bool has_latency;
};

struct frame {
    struct keyed row;
    const char *function; /* or MODULE+0xADDRESS */
    const char *label;    /* FUNCTION (FILE:LINE) */
    const char *module, *source;
    int64_t line;
    bool inlined, system, has_symbol;
};

/* Stacks that share callers share their rows, which makes a tree. */
struct stack {
    struct keyed row;
    const struct stack *caller;
    const struct frame *frame, *site;
    size_t depth, index; /* the index in report.stacks, where callers come first */
};

static inline const struct frame *site_of(const struct stack *stack)
{
    return stack ? stack->site : NULL;
}

static inline const char *label_of(const struct frame *site)
{
    return site ? site->label : "(unknown)";
}

/* The kind of the file or lock that stands for those the program's table had no room for. */
static inline bool is_other(const char *kind)
{
    return g_str_equal(kind, "other");
}

/* The summed columns of the table of files. */
/* clang-format off */
#define FILE_COUNTERS(X)                                             \
    X(read_calls) X(read_bytes) X(read_ns) X(sequential_reads)       \
    X(write_calls) X(write_bytes) X(write_ns) X(sequential_writes)   \
    X(sync_calls) X(sync_ns) X(meta_calls) X(meta_ns) X(opens)
/* clang-format on */

/* Class 0 is for 0 bytes, and each later one starts at four times the one before. */
enum { SIZE_CLASSES = 14 };

static inline int64_t size_class_start(int size_class)
{
    return size_class ? INT64_C(1) << 2 * (size_class - 1) : 0;
}

struct file {
    struct keyed row;
    const char *path, *kind, *peer;
#define DECLARE(name) int64_t name;
    FILE_COUNTERS(DECLARE)
#undef DECLARE
    int64_t ns, left_open;
    int64_t slowest_ns, first_at, last_at;
    const char *slowest_operation;
    const struct frame *slowest_site;
    int64_t sizes[2][SIZE_CLASSES]; /* by OPERATION_READ and OPERATION_WRITE */
    struct busiest {
        const struct frame *site;
        int64_t calls;
    } busiest[WATCHED_OPERATIONS];
    struct opening *openings;
    struct spread ns_spread, bytes_spread;
};

struct opening {
    struct keyed row;
    const struct file *file;
    const struct frame *site;
    int64_t opened, left_open;
};

struct lock {
    struct keyed row;
    const char *name, *kind;
    bool excludes; /* unlike a wait for a condition, a wait for this is never idleness */
    int64_t pid, address, acquisitions, contended, wait_ns, longest_ns;
    const struct frame *first_site;
    struct lock_wait *sites, *threads;
    struct spread wait_spread;
    int64_t namesakes; /* how many objects of the current recording have had this name */
};

/* A lock's waits by one thread, or else at one site while the holder came from another. */
struct lock_wait {
    struct keyed row;
    const struct thread *thread;
    const struct frame *site, *holder;
    int64_t waits, wait_ns;
};

/* One operation's calls from one stack. A line sums the paths of a site, and has their heaviest
 * stack. */
struct call_path {
    struct keyed row;
    const struct stack *stack;
    const struct operation *operation;
    const struct file *file; /* NULL unless every call was on this one */
    int64_t amounts[MEASURE_COUNT];
    bool estimated;
    struct spread ns_spread;
};

/* The name of the calls that have no stack, because the program's table was full. */
#define OTHER_PATHS "(other call paths)"

static inline const char *call_path_label(const struct call_path *path)
{
    return path->stack ? label_of(path->stack->site) : OTHER_PATHS;
}

struct moment {
    const struct thread *thread;
    const struct operation *operation;
    int64_t start_at, ns, bytes;
    const char *subject; /* a file's path, a lock's name or a mark's label */
    const struct stack *stack;
};

struct sample {
    const struct thread *thread;
    const char *event;
    int64_t taken_at, value;
};

struct experiment {
    const struct run *run;
    const char *target;
    double speedup, ns, visits; /* the virtual time, or the summed latency */
    bool is_latency;
};

struct note {
    struct keyed row;
    const char *text;
};

struct finding {
    const char *kind, *subject, *text, *advice;
    const struct frame *site;
    int64_t count, ns;
};

struct report {
    struct rows runs, processes, threads, marks, progress_points, frames, stacks;
    struct rows files, locks, call_paths, lines;
    struct rows moments, samples, experiments;
    struct rows totals, openings, lock_waits; /* reached through the lists of their owners */
    struct rows notes, findings;
    struct rows targets; /* of struct target, in predictions.h */
    struct total *merged_totals;
    int64_t wall_ns;           /* summed, as every other time is */
    const char *whatif_advice; /* why targets have no answer; NULL if they all do */
};

/* Ends the command if a recording cannot be read. Moments and samples need `with_timeline`. */
struct report *report_load(char *const *paths, size_t count, bool with_timeline);
void report_free(struct report *report);

/* The steps of report_load, in their order. */
void read_recording(struct report *report, const char *path, bool with_timeline);
void merge_totals(struct report *report);
void add_notes(struct report *report);
void add_findings(struct report *report);
void add_predictions(struct report *report);

/* Whether any recording has a total for the event. */
bool report_counted(const struct report *report, const char *event);
/* As in "worker (4711)", after its recording's label if there are several. */
const char *thread_label(const struct report *report, const struct thread *thread);
/* The same text is noted only once. */
void report_note(struct report *report, const char *text);
/* Adds calls to a path or a line. */
void call_path_add(struct call_path *sum, const struct call_path *calls);
/* Like the model's other strings, the result is interned. */
const char *phrase(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
