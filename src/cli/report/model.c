/* Merges what was read from the recordings, and ranks it. */
#include "cli/report/model.h"

#include <inttypes.h>

const char *phrase(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

struct spread spread_settled(const struct spread *spread)
{
    struct spread settled = *spread;
    if (!spread->pending_in)
        return settled;
    if (!spread->recordings || spread->pending < spread->least)
        settled.least = spread->pending;
    if (!spread->recordings || spread->pending > spread->most) {
        settled.most = spread->pending;
        settled.most_in = spread->pending_in;
    }
    add(&settled.sum, spread->pending);
    settled.recordings++;
    settled.pending = 0;
    settled.pending_in = NULL;
    return settled;
}

void spread_add(struct spread *spread, const struct run *run, int64_t amount)
{
    if (spread->pending_in != run)
        *spread = spread_settled(spread);
    spread->pending_in = run;
    add(&spread->pending, amount);
}

const char *thread_label(const struct report *report, const struct thread *thread)
{
    const char *label = phrase("%s (%" PRId64 ")", thread->name, thread->tid);
    return report->runs.count > 1 ? phrase("%s: %s", thread->process->run->label, label) : label;
}

void call_path_add(struct call_path *sum, const struct call_path *calls)
{
    if (!sum->operation) {
        sum->stack = calls->stack;
        sum->operation = calls->operation;
        sum->file = calls->file;
    } else if (sum->file != calls->file) {
        sum->file = NULL;
    }
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        add(&sum->amounts[measure], calls->amounts[measure]);
    sum->estimated |= calls->estimated;
}

static void align_runs(struct report *report)
{
    int64_t earliest = INT64_MAX;
    for (size_t i = 0; i < report->runs.count; i++) {
        const struct run *run = report->runs.at[i];
        earliest = MIN(earliest, run->started_unix_ns);
        add(&report->wall_ns, run->wall_ns);
    }
    for (size_t i = 0; i < report->runs.count; i++) {
        struct run *run = report->runs.at[i];
        run->offset_ns = run->started_unix_ns - earliest;
    }
}

static struct rank rank_file(const void *row)
{
    const struct file *file = row;
    return (struct rank){ file->ns, plus(file->read_bytes, file->write_bytes) };
}

/* A thread can wait on a condition all day and lose nothing, so contended locks come first. */
static struct rank rank_lock(const void *row)
{
    const struct lock *lock = row;
    return (struct rank){ lock->excludes ? lock->wait_ns : 0,
                          lock->excludes && !lock->wait_ns ? plus(-INT64_MAX, lock->acquisitions)
                                                           : lock->wait_ns };
}

static struct rank rank_lock_wait(const void *row)
{
    const struct lock_wait *wait = row;
    return (struct rank){ wait->wait_ns, wait->waits };
}

static struct rank rank_opening(const void *row)
{
    const struct opening *opening = row;
    return (struct rank){ opening->left_open, opening->opened };
}

static struct rank rank_call_path(const void *row)
{
    const struct call_path *path = row;
    return (struct rank){ path->amounts[MEASURE_NS], path->amounts[MEASURE_CALLS] };
}

static struct rank rank_thread(const void *row)
{
    const struct thread *thread = row;
    return (struct rank){
        plus(total_of(thread->totals, "IO_NS"), total_of(thread->totals, "SYNC_WAIT_NS")), 0
    };
}

static void sum_lines(struct report *report)
{
    for (size_t i = 0; i < report->call_paths.count; i++) {
        const struct call_path *path = report->call_paths.at[i];
        /* Neither the "other" row nor a stack that could not be unwound has a site. */
        struct key key = { .owner = site_of(path->stack),
                           .first = path->operation,
                           .number = !path->stack };
        call_path_add(rows_get(&report->lines, sizeof *path, key), path);
    }
}

struct report *report_load(char *const *paths, size_t count, bool with_timeline)
{
    struct report *report = g_new0(struct report, 1);
    for (size_t i = 0; i < count; i++)
        read_recording(report, paths[i], with_timeline);

    align_runs(report);
    rows_link(&report->totals);
    merge_totals(report);
    rows_rank(&report->threads, rank_thread);
    rows_rank(&report->files, rank_file);
    rows_rank(&report->openings, rank_opening);
    rows_link(&report->openings);
    rows_rank(&report->locks, rank_lock);
    rows_rank(&report->lock_waits, rank_lock_wait);
    rows_link(&report->lock_waits);
    rows_rank(&report->call_paths, rank_call_path);
    sum_lines(report);
    rows_rank(&report->lines, rank_call_path);

    add_notes(report);
    add_findings(report);
    add_predictions(report);
    return report;
}

void report_free(struct report *report)
{
    struct rows *tables[] = {
        &report->runs,       &report->processes,       &report->threads,
        &report->marks,      &report->progress_points, &report->frames,
        &report->stacks,     &report->files,           &report->locks,
        &report->call_paths, &report->lines,           &report->moments,
        &report->samples,    &report->experiments,     &report->totals,
        &report->openings,   &report->lock_waits,      &report->notes,
        &report->findings,   &report->targets,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        rows_clear(tables[i]);
    g_free(report);
}
