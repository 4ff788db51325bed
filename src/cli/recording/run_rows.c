/* Writes the tables that describe the run as a whole. */
#include "cli/recording/run_rows.h"

#include "cli/messages.h"
#include "cli/output_path.h"
#include "cli/recording/timeline.h"

#include <sys/wait.h>

static void write_run(struct writer *writer, uint64_t moment, bool is_complete)
{
    const struct run *run = &writer->run;
    g_autofree char *command = g_strjoinv(" ", run->options->command);
    g_autoptr(GDateTime) start =
        g_date_time_new_from_unix_utc(writer->started_unix_nsec / NSEC_PER_SEC);
    g_autofree char *started = g_date_time_format_iso8601(start);
    bool was_killed = is_complete && WIFSIGNALED(run->wait_status);
    store_insert(writer->store, "run", "tttptiiipppniit", PACKAGE_VERSION, command,
                 g_get_host_name(), I(mpi_rank()), started, writer->started_unix_nsec,
                 I(is_complete), I(moment), is_complete ? nsec_of_timeval(run->usage.ru_utime) : -1,
                 is_complete ? nsec_of_timeval(run->usage.ru_stime) : -1,
                 I(is_complete && !was_killed ? WEXITSTATUS(run->wait_status) : -1),
                 I(was_killed ? WTERMSIG(run->wait_status) : 0), I(writer->options->threshold_nsec),
                 I(timeline_dropped(writer->timeline)), writer->progress);
}

static void write_totals(struct writer *writer, bool is_complete)
{
    struct run *run = &writer->run;
    const struct selection *selection = &run->options->selection;
    struct counts so_far = is_complete ? run->collector.total : run_total(run, false);
    for (int i = 0; i < selection->count; i++) {
        const struct chosen_event *chosen = &selection->events[i];
        int64_t value = value_in(&so_far, &chosen->event);
        bool is_absent = (is_complete || chosen->kernel) && run_event_total(run, chosen, &value);
        store_insert(writer->store, "totals", is_absent ? "tp" : "ti", chosen->name,
                     is_absent ? I(-1) : value);
    }
}

/* Kernel events are counted only for the run as a whole. */
static int64_t share_in(const struct counts *counts, const struct chosen_event *chosen)
{
    return chosen->kernel ? 0 : value_in(counts, &chosen->event);
}

static void write_threads(struct writer *writer)
{
    const struct run *run = &writer->run;
    const struct selection *selection = &run->options->selection;
    int64_t thread_id = 0;
    for (guint i = 0; i < run->collector.processes->len; i++) {
        const struct process_row *process = run->collector.processes->pdata[i];
        store_insert(writer->store, "processes", "iiit", I(i + 1), I(process->id),
                     I(process->parent_id), process->command);
        for (guint j = 0; j < process->threads->len; j++) {
            const struct thread_row *thread = process->threads->pdata[j];
            struct counts counts = thread_counts(thread);
            store_insert(writer->store, "threads", "iiit", ++thread_id, I(i + 1), I(thread->id),
                         thread->name);
            for (int k = 0; k < selection->count; k++) {
                int64_t value = share_in(&counts, &selection->events[k]);
                if (value)
                    store_insert(writer->store, "thread_totals", "iti", thread_id,
                                 selection->events[k].name, value);
            }
        }
    }
}

static void write_marks(struct writer *writer)
{
    const struct run *run = &writer->run;
    const struct selection *selection = &run->options->selection;
    for (guint i = 0; i < run->collector.marks->len; i++) {
        const struct mark_row *mark = run->collector.marks->pdata[i];
        for (int j = 0; j < selection->count; j++) {
            int64_t value = share_in(&mark->counts, &selection->events[j]);
            if (value)
                store_insert(writer->store, "mark_totals", "tti", mark->label,
                             selection->events[j].name, value);
        }
    }
}

static void write_points(struct writer *writer)
{
    const struct run *run = &writer->run;
    for (guint i = 0; i < run->point_rows->len; i++) {
        const struct point_row *point = &g_array_index(run->point_rows, struct point_row, i);
        store_insert(writer->store, "points", "tip", point->name, I(point->visits),
                     point->is_latency ? mean_latency(point) : -1);
    }
}

static void write_notes(struct writer *writer)
{
    const GPtrArray *unreadable = symbols_unreadable(writer->symbols);
    for (guint i = 0; i < unreadable->len; i++)
        run_note(&writer->run, "%s has no names or lines: it was deleted, replaced or unreadable.",
                 (const char *)unreadable->pdata[i]);
    for (guint i = 0; i < writer->run.notes->len; i++) {
        store_insert(writer->store, "notes", "t", writer->run.notes->pdata[i]);
        warn_user("%s", (const char *)writer->run.notes->pdata[i]);
    }
}

void run_rows_write(struct writer *writer, uint64_t moment, bool is_complete)
{
    write_run(writer, moment, is_complete);
    write_totals(writer, is_complete);
}

void run_rows_finish(struct writer *writer)
{
    write_threads(writer);
    write_marks(writer);
    write_points(writer);
    write_notes(writer);
}
