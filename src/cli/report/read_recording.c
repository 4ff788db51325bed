/* Reads a recording's run, totals, timeline and experiments into a report. */
#include "cli/report/reading.h"

#include <inttypes.h>

const struct operation *cell_operation(struct database *database, int column)
{
    const struct operation *operation = operation_find(cell_text(database, column));
    database->invalid_cells += !operation;
    return operation;
}

static struct process *get_process(struct reading *reading, int64_t pid)
{
    struct rows *processes = &reading->report->processes;
    struct process *process =
        rows_get(processes, sizeof *process, (struct key){ .owner = reading->run, .number = pid });
    if (!process->run)
        *process = (struct process){ process->row, reading->run, pid, processes->count,
                                     reading->run->command };
    return process;
}

struct thread *reading_thread(struct reading *reading, int64_t pid, int64_t tid)
{
    void *tid_key = (void *)(intptr_t)tid;
    struct thread *thread =
        pid == UNKNOWN ? g_hash_table_lookup(reading->threads_by_tid, tid_key) : NULL;
    if (thread)
        return thread;
    struct process *process = get_process(reading, MAX(pid, 0));
    thread = rows_get(&reading->report->threads, sizeof *thread,
                      (struct key){ .owner = process, .number = tid });
    if (!thread->process) {
        *thread =
            (struct thread){ thread->row, process, tid, tid ? "thread" : "other threads", NULL };
        /* Every process can have a thread 0. */
        if (tid)
            g_hash_table_insert(reading->threads_by_tid, tid_key, thread);
    }
    return thread;
}

static void read_run(struct reading *reading)
{
    struct database *database = reading->database;
    struct run *run = reading->run;
    int rows = 0;
    database_select(database,
                    "SELECT command, host, started, progress, rank, started_unix_ns, complete,"
                    " wall_ns, user_ns, system_ns, exit_status, signal, threshold_ns,"
                    " timeline_dropped FROM run LIMIT 2");
    for (; database_next(database); rows++) {
        *run = (struct run){
            .path = g_intern_string(database->path),
            .command = cell_name(database, 0),
            .host = cell_name(database, 1),
            .started = cell_name(database, 2),
            .progress = cell_text(database, 3),
            .rank = cell_optional(database, 4),
            .started_unix_ns = cell_count(database, 5),
            .complete = cell_count(database, 6),
            .wall_ns = cell_count(database, 7),
            .user_ns = cell_optional(database, 8),
            .system_ns = cell_optional(database, 9),
            .exit_status = cell_optional(database, 10),
            .signal = cell_optional(database, 11),
            .threshold_ns = cell_count(database, 12),
            .timeline_dropped = cell_count(database, 13),
        };
    }
    if (rows != 1)
        database_fail(database, "it does not describe exactly one run");
    run->label = run->rank == UNKNOWN ? run->path : phrase("rank %" PRId64, run->rank);

    for (database_select(database, "SELECT text FROM notes"); database_next(database);)
        report_note(reading->report, cell_name(database, 0));
}

/* Adds the event in column 0 and the value in column 1 to a list. */
static void read_total(struct reading *reading, struct total **list)
{
    const char *event = cell_name(reading->database, 0);
    struct total *total = rows_get(&reading->report->totals, sizeof *total,
                                   (struct key){ .owner = list, .first = event });
    total->event = event;
    total->counted |= !cell_is_null(reading->database, 1);
    add(&total->value, cell_signed(reading->database, 1));
}

/* Parts of a run are summed with others, which a mean cannot be. */
static void read_part(struct reading *reading, struct total **list)
{
    /* Parsing the name for every row of every thread would take longer than reading them. */
    static struct rows known;
    struct name {
        struct keyed row;
        bool was_parsed, is_mean;
    };
    const char *event = cell_name(reading->database, 0);
    struct name *name = rows_get(&known, sizeof *name, (struct key){ .first = event });
    if (!name->was_parsed)
        *name = (struct name){ name->row, true, is_mean(event) };
    if (!name->is_mean)
        read_total(reading, list);
}

static void read_threads(struct reading *reading)
{
    struct database *database = reading->database;
    g_autoptr(GHashTable) processes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) threads = g_hash_table_new(NULL, NULL);

    database_select(database, "SELECT id, pid, command FROM processes");
    while (database_next(database)) {
        struct process *process = get_process(reading, cell_count(database, 1));
        process->command = cell_name(database, 2);
        cell_define(database, 0, processes, process);
    }
    database_select(database, "SELECT id, process, tid, name FROM threads");
    while (database_next(database)) {
        const struct process *process = cell_reference(database, 1, processes);
        struct thread *thread =
            reading_thread(reading, process ? process->pid : 0, cell_count(database, 2));
        const char *name = cell_text(database, 3);
        if (name && *name)
            thread->name = name;
        cell_define(database, 0, threads, thread);
    }
    database_select(database, "SELECT event, value, thread FROM thread_totals");
    while (database_next(database)) {
        struct thread *thread = cell_reference(database, 2, threads);
        if (thread)
            read_part(reading, &thread->totals);
    }
}

static void read_totals(struct reading *reading)
{
    struct database *database = reading->database;
    for (database_select(database, "SELECT event, value FROM totals"); database_next(database);)
        read_total(reading, &reading->run->totals);

    database_select(database, "SELECT event, value, label FROM mark_totals");
    while (database_next(database)) {
        const char *label = cell_name(database, 2);
        struct mark *mark =
            rows_get(&reading->report->marks, sizeof *mark, (struct key){ .first = label });
        mark->label = label;
        read_part(reading, &mark->totals);
    }
    database_select(database, "SELECT name, visits, mean_latency_ns FROM points");
    while (database_next(database)) {
        struct key key = { .first = cell_name(database, 0), .number = !cell_is_null(database, 2) };
        struct progress_point *point =
            rows_get(&reading->report->progress_points, sizeof *point, key);
        int64_t visits = cell_count(database, 1);
        point->name = key.first;
        point->has_latency = key.number;
        point->latency_ns += (double)visits * cell_count(database, 2);
        add(&point->visits, visits);
    }
}

static void read_timeline(struct reading *reading)
{
    struct database *database = reading->database;
    database_select(database, "SELECT pid, tid, operation, start_at, ns, bytes, file, lock, stack,"
                              " label FROM timeline");
    while (database_next(database)) {
        const struct operation *operation = cell_operation(database, 2);
        if (!operation)
            continue;
        const struct file *file = cell_reference(database, 6, reading->files);
        const struct lock *lock = cell_reference(database, 7, reading->locks);
        struct moment *moment = rows_append(&reading->report->moments, sizeof *moment);
        *moment = (struct moment){
            .thread = reading_thread(reading, cell_count(database, 0), cell_count(database, 1)),
            .operation = operation,
            .start_at = cell_count(database, 3),
            .ns = cell_count(database, 4),
            .bytes = cell_optional(database, 5),
            .subject = file   ? file->path
                       : lock ? lock->name
                              : cell_text(database, 9),
            .stack = cell_reference(database, 8, reading->stacks),
        };
    }
    database_select(database,
                    "SELECT pid, tid, event, taken_at, value FROM samples ORDER BY taken_at");
    while (database_next(database)) {
        struct sample *sample = rows_append(&reading->report->samples, sizeof *sample);
        *sample = (struct sample){
            .thread = reading_thread(reading, cell_count(database, 0), cell_count(database, 1)),
            .event = cell_name(database, 2),
            .taken_at = cell_count(database, 3),
            .value = cell_signed(database, 4),
        };
    }
}

static void read_experiments(struct reading *reading)
{
    struct database *database = reading->database;
    database_select(database,
                    "SELECT target, speedup, ns, delay_ns, visits, latency_ns FROM experiments");
    while (database_next(database)) {
        int64_t invalid_before = database->invalid_cells;
        bool is_latency = !cell_is_null(database, 5);
        struct experiment experiment = {
            .run = reading->run,
            .target = cell_text(database, 0),
            .speedup = cell_fraction(database, 1),
            .ns = is_latency ? (double)cell_signed(database, 5)
                             : (double)(cell_count(database, 2) - cell_count(database, 3)),
            .visits = cell_count(database, 4),
            .is_latency = is_latency,
        };
        bool has_meaning = experiment.speedup == 0 || (experiment.speedup > 0 && experiment.target);
        if (has_meaning && database->invalid_cells == invalid_before)
            *(struct experiment *)rows_append(&reading->report->experiments, sizeof experiment) =
                experiment;
    }
}

void read_recording(struct report *report, const char *path, bool with_timeline)
{
    struct database database;
    database_open(&database, path);
    g_autoptr(GHashTable) frames = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stacks = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) locks = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) threads = g_hash_table_new(NULL, NULL);
    struct run *run = rows_append(&report->runs, sizeof *run);
    struct reading reading = { report, run, &database, frames, stacks, files, locks, threads };

    read_run(&reading);
    read_totals(&reading);
    read_threads(&reading);
    read_attribution(&reading);
    read_experiments(&reading);
    if (with_timeline)
        read_timeline(&reading);
    run->invalid_cells = database.invalid_cells;
    database_close(&database);
}
