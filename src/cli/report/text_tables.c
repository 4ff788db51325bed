/* The ranked tables of the text report. */
#include "cli/report/formats.h"

#include "cli/report/layout.h"
#include "cli/run/selection.h"
#include "cli/text.h"

#include <string.h>

/* Only the first rows get their details, which would bury the rest. */
enum { DETAILED_ROWS = 3 };

/* Recordings' paths differ at their ends. */
static void add_label(struct table *table, const char *label)
{
    enum { LONGEST = 24 };
    g_autofree char *printable = text_printable(label);
    glong excess = MAX(g_utf8_strlen(printable, -1) - LONGEST, 0);
    table_cell(table, "%s%s", excess ? "..." : "", g_utf8_offset_to_pointer(printable, excess));
}

static void add_spread(struct table *table, const char *name, const struct spread *pending,
                       struct quantity (*write)(double))
{
    struct spread spread = spread_settled(pending);
    if (!spread.most)
        return;
    table_row(table, "%s", name);
    table_cell(table, "%s", write(spread.least).text);
    table_cell(table, "%s", write(share(spread.sum, spread.recordings)).text);
    table_cell(table, "%s", write(spread.most).text);
    add_label(table, spread.most_in->label);
}

static void print_spreads(FILE *stream, const struct report *report)
{
    static const char *const shown[] = { "IO_NS", "SYNC_WAIT_NS", "READ_BYTES", "WRITE_BYTES",
                                         NULL };
    struct spread wall = { 0 };
    for (size_t i = 0; i < report->runs.count; i++) {
        const struct run *run = report->runs.at[i];
        spread_add(&wall, run, run->wall_ns);
    }
    bool has_ranks = ((const struct run *)report->runs.at[0])->rank != UNKNOWN;
    struct table table =
        TABLE(has_ranks ? "Per rank" : "Per recording", "Least", "Mean", "Most", "Most in");
    add_spread(&table, "Wall time", &wall, text_time);
    for (const struct total *total = report->merged_totals; total; total = total->row.next)
        if (g_strv_contains(shown, total->event))
            add_spread(&table, total->event, &total->spread,
                       g_str_has_suffix(total->event, "_NS") ? text_time : text_bytes);
    for (size_t i = 0; i < MIN(report->files.count, DETAILED_ROWS); i++) {
        const struct file *file = report->files.at[i];
        if (spread_settled(&file->ns_spread).recordings > 1)
            add_spread(&table, phrase("Time on %s", file->path), &file->ns_spread, text_time);
    }
    for (size_t i = 0; i < MIN(report->locks.count, DETAILED_ROWS); i++) {
        const struct lock *lock = report->locks.at[i];
        if (spread_settled(&lock->wait_spread).recordings > 1)
            add_spread(&table, phrase("Wait for %s", lock->name), &lock->wait_spread, text_time);
    }
    table_finish(stream, &table, 0);
}

/* The "other" row is shown wherever it ranks: it says that the table is not the whole story. */
static bool is_shown(size_t position, const char *kind, const struct view *view)
{
    return position < view->top || is_other(kind);
}

static void print_files(FILE *stream, const struct report *report, const struct view *view)
{
    struct table table =
        TABLE("Files", "Time", "Read", "Reads", "Written", "Writes", "Syncs", "Opens");
    for (size_t i = 0; i < report->files.count; i++) {
        const struct file *file = report->files.at[i];
        if (!is_shown(i, file->kind, view))
            continue;
        table_row(&table, "%s", file->path);
        table_time(&table, file->ns);
        table_bytes(&table, file->read_bytes);
        table_count(&table, file->read_calls);
        table_bytes(&table, file->write_bytes);
        table_count(&table, file->write_calls);
        table_count(&table, file->sync_calls);
        table_count(&table, file->opens);
        if (file->peer)
            table_remark(&table, "peer: %s", file->peer);
        if (i < DETAILED_ROWS && file->slowest_operation && file->slowest_site)
            table_remark(&table, "slowest: %s, %s, at %s", file->slowest_operation,
                         text_time(file->slowest_ns).text, file->slowest_site->label);
    }
    table_finish(stream, &table, report->files.count);
}

/* On two lines if need be, since shortening one would cut out the waiter's file. */
static void add_waiting_site(struct table *table, const struct lock_wait *wait)
{
    const char *waiter = phrase("%s at %s", text_time(wait->wait_ns).text, label_of(wait->site));
    if (!wait->holder) {
        table_remark(table, "%s", waiter);
        return;
    }
    const char *whole = phrase("%s, held from %s", waiter, wait->holder->label);
    if (remark_fits(whole)) {
        table_remark(table, "%s", whole);
    } else {
        table_remark(table, "%s,", waiter);
        table_remark(table, "  held from %s", wait->holder->label);
    }
}

static void add_waiters(struct table *table, const struct report *report, const struct lock *lock)
{
    const struct lock_wait *wait = lock->sites;
    for (int i = 0; wait && i < 2; wait = wait->row.next, i++)
        add_waiting_site(table, wait);
    int64_t others = -1;
    for (wait = lock->threads; wait; wait = wait->row.next)
        others++;
    if (lock->threads)
        table_remark(table, "%s by %s%s", text_time(lock->threads->wait_ns).text,
                     thread_label(report, lock->threads->thread),
                     others ? phrase(", the rest by %s more", text_count(others).text) : "");
}

static void print_locks(FILE *stream, const struct report *report, const struct view *view,
                        bool excluding)
{
    struct table table = TABLE(excluding ? "Locks" : "Waits that may be idleness", "Kind", "Wait",
                               "Longest", "Contended", "Acquisitions");
    size_t position = 0;
    for (size_t i = 0; i < report->locks.count; i++) {
        const struct lock *lock = report->locks.at[i];
        bool is_lock = lock->excludes || is_other(lock->kind);
        bool belongs = excluding ? is_lock : !is_lock && lock->wait_ns;
        if (!belongs || !is_shown(position++, lock->kind, view))
            continue;
        table_row(&table, "%s", lock->name);
        table_cell(&table, "%.10s", lock->kind);
        table_time(&table, lock->wait_ns);
        table_time(&table, lock->longest_ns);
        table_count(&table, lock->contended);
        table_count(&table, lock->acquisitions);
        if (excluding && position <= DETAILED_ROWS)
            add_waiters(&table, report, lock);
    }
    table_finish(stream, &table, position);
}

/* The program's own named functions that led to the site, innermost first, as many as fit. */
static void add_callers(struct table *table, const struct stack *stack)
{
    enum { ROOM = 78 };
    g_autoptr(GString) callers = g_string_new(NULL);
    bool past_site = false;
    for (const struct stack *level = stack; level; level = level->caller) {
        const struct frame *frame = level->frame;
        if (past_site && frame->has_symbol && !frame->system &&
            strcmp(frame->function, "_start") != 0) {
            if (callers->len && callers->len + strlen(frame->label) > ROOM)
                break;
            g_string_append_printf(callers, "%s%s", callers->len ? " < " : "", frame->label);
        }
        past_site |= frame == stack->site;
    }
    if (callers->len)
        table_remark(table, "mostly from %s", callers->str);
}

struct weighed_line {
    const struct call_path *line;
    int64_t weight;
};

static struct rank rank_line(const void *row)
{
    return (struct rank){ ((const struct weighed_line *)row)->weight, 0 };
}

static void print_lines(FILE *stream, const struct report *report, const struct view *view,
                        struct metric metric)
{
    struct rows ranked = { 0 };
    for (size_t i = 0; i < report->lines.count; i++) {
        const struct call_path *line = report->lines.at[i];
        if (metric_covers(&metric, line->operation))
            *(struct weighed_line *)rows_append(&ranked, sizeof(struct weighed_line)) =
                (struct weighed_line){ line, line->amounts[metric.measure] };
    }
    rows_rank(&ranked, rank_line);
    struct table table =
        TABLE(phrase("Lines by %s", metric.name), "Call", "Time", "Calls", "Bytes");
    for (size_t i = 0; i < MIN(ranked.count, view->top); i++) {
        const struct call_path *line = ((const struct weighed_line *)ranked.at[i])->line;
        const char *sign = line->estimated ? "~" : "";
        int64_t bytes = line->amounts[MEASURE_BYTES];
        table_row(&table, "%s", call_path_label(line));
        table_cell(&table, "%s", line->operation->name);
        table_cell(&table, "%s%s", sign, text_time(line->amounts[MEASURE_NS]).text);
        table_cell(&table, "%s%s", sign, text_count(line->amounts[MEASURE_CALLS]).text);
        table_cell(&table, "%s%s", bytes ? sign : "", bytes ? text_bytes(bytes).text : "");
        if (i < DETAILED_ROWS)
            add_callers(&table, line->stack);
    }
    table_finish(stream, &table, ranked.count);
    if (view->metric_chosen && !ranked.count)
        fprintf(stream, "\nNo line has any %s.\n", metric.name);
    rows_clear(&ranked);
}

static struct table start_parts(const char *title)
{
    return TABLE(title, "In I/O", "Waiting", "Read", "Written");
}

static void add_part(struct table *table, const char *name, const struct total *totals)
{
    table_row(table, "%s", name);
    table_time(table, total_of(totals, "IO_NS"));
    table_time(table, total_of(totals, "SYNC_WAIT_NS"));
    table_bytes(table, total_of(totals, "READ_BYTES"));
    table_bytes(table, total_of(totals, "WRITE_BYTES"));
}

static void print_threads(FILE *stream, const struct report *report, const struct view *view)
{
    struct table table = start_parts("Threads");
    size_t active = 0;
    for (size_t i = 0; i < report->threads.count; i++) {
        const struct thread *thread = report->threads.at[i];
        if (thread->totals && active++ < view->top)
            add_part(&table, thread_label(report, thread), thread->totals);
    }
    table_finish(stream, &table, active);
}

static void print_marks(FILE *stream, const struct report *report, const struct view *view)
{
    struct table table = start_parts("Marks");
    for (size_t i = 0; i < MIN(report->marks.count, view->top); i++) {
        const struct mark *mark = report->marks.at[i];
        add_part(&table, mark->label, mark->totals);
    }
    table_finish(stream, &table, report->marks.count);
}

static void print_points(FILE *stream, const struct report *report, const struct view *view)
{
    struct table table = TABLE("Progress points", "Visits", "Per second", "Mean latency");
    for (size_t i = 0; i < MIN(report->progress_points.count, view->top); i++) {
        const struct progress_point *point = report->progress_points.at[i];
        table_row(&table, "%s", point->name);
        table_count(&table, point->visits);
        table_cell(&table, "%.1f", share(point->visits * 1e9, report->wall_ns));
        table_time(&table, share(point->latency_ns, point->visits));
    }
    table_finish(stream, &table, report->progress_points.count);
}

/* Those that a recording has only because the user named them with -e. */
static void print_other_events(FILE *stream, const struct report *report)
{
    struct table table = TABLE("Other events", "Count", "Rounded");
    for (const struct total *total = report->merged_totals; total; total = total->row.next) {
        int code = event_find(total->event);
        if (is_default_event(code))
            continue;
        struct quantity exact = text_count(total->value);
        struct quantity rounded = text_event_value(code, total->value);
        table_row(&table, "%s", total->event);
        table_cell(&table, "%s", total->counted ? exact.text : "not supported");
        if (total->counted && strcmp(rounded.text, exact.text) != 0)
            table_cell(&table, "%s", rounded.text);
    }
    table_finish(stream, &table, 0);
}

void print_tables(FILE *stream, const struct report *report, const struct view *view)
{
    if (report->runs.count > 1)
        print_spreads(stream, report);
    print_files(stream, report, view);
    print_locks(stream, report, view, true);
    print_locks(stream, report, view, false);
    if (view->metric_chosen) {
        print_lines(stream, report, view, view->metric);
    } else {
        print_lines(stream, report, view, metric_parse("IO_NS"));
        print_lines(stream, report, view, metric_parse("SYNC_WAIT_NS"));
    }
    if (report->threads.count > 1)
        print_threads(stream, report, view);
    print_marks(stream, report, view);
    print_points(stream, report, view);
    print_other_events(stream, report);
}
