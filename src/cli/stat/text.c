/* Prints iosync stat's report for a person. */
#include "cli/stat/formats.h"

#include "cli/text.h"

#include <string.h>
#include <sys/wait.h>

enum { COLUMN_WIDTH = 12, LONGEST_COMMAND = 64 };

static bool is_column(const struct stat_report *report, const struct chosen_event *chosen)
{
    return report->has_chosen_events || is_headline(chosen);
}

static int width_of(const struct chosen_event *chosen)
{
    return MAX(COLUMN_WIDTH, (int)strlen(chosen->name));
}

/* Whoever chose events wants their exact values. */
static void print_cell(const struct stat_report *report, const struct chosen_event *chosen,
                       int64_t value)
{
    fprintf(report->stream, "  %*s", width_of(chosen),
            (report->has_chosen_events ? text_count(value) : text_event_value(chosen->code, value))
                .text);
}

static void print_column_names(const struct stat_report *report, bool kernel_too)
{
    for (int i = 0; i < report->selection->count; i++) {
        const struct chosen_event *chosen = &report->selection->events[i];
        g_autofree char *name = text_printable(chosen->name);
        if (is_column(report, chosen) && (kernel_too || !chosen->kernel))
            fprintf(report->stream, "  %*s", width_of(chosen), name);
    }
}

static void print_sample(struct stat_report *report, uint64_t moment,
                         const struct sample_value *values)
{
    enum { ROWS_PER_HEADER = 24 };
    if (report->sample_count % ROWS_PER_HEADER == 0) {
        fprintf(report->stream, "%12s", "seconds");
        print_column_names(report, true);
        fputc('\n', report->stream);
    }
    fprintf(report->stream, "%12.3f", (double)moment / NSEC_PER_SEC);
    for (int i = 0; i < report->selection->count; i++) {
        const struct chosen_event *chosen = &report->selection->events[i];
        if (is_column(report, chosen) && values[i].is_known)
            print_cell(report, chosen, values[i].value);
        else if (is_column(report, chosen))
            fprintf(report->stream, "  %*s", width_of(chosen), "-");
    }
    fputc('\n', report->stream);
}

static void print_row(const struct stat_report *report, const char *first, struct counts counts,
                      const char *label)
{
    g_autofree char *printable = text_printable(label);
    fprintf(report->stream, "%12s", first);
    for (int i = 0; i < report->selection->count; i++) {
        const struct chosen_event *chosen = &report->selection->events[i];
        if (is_column(report, chosen) && !chosen->kernel)
            print_cell(report, chosen, value_in(&counts, &chosen->event));
    }
    fprintf(report->stream, "  %s\n", printable);
}

static void print_table_header(const struct stat_report *report, const char *first,
                               const char *last)
{
    fprintf(report->stream, "\n%12s", first);
    print_column_names(report, false);
    fprintf(report->stream, "  %s\n", last);
}

static void print_breakdown(const struct stat_report *report)
{
    bool by_thread = report->breakdown == BY_THREAD;
    print_table_header(report, by_thread ? "tid" : "pid", by_thread ? "thread" : "command");
    for (guint i = 0; i < report->run->collector.processes->len; i++) {
        const struct process_row *process = report->run->collector.processes->pdata[i];
        char id[16];
        g_snprintf(id, sizeof id, "%d", process->id);
        if (!by_thread)
            print_row(report, id, process_counts(process), process->command);
        for (guint j = 0; by_thread && j < process->threads->len; j++) {
            const struct thread_row *thread = process->threads->pdata[j];
            g_autofree char *label = g_strdup_printf("%s (pid %d)", thread->name, process->id);
            g_snprintf(id, sizeof id, "%d", thread->id);
            print_row(report, thread->id ? id : "-", thread_counts(thread), label);
        }
    }
}

static struct quantity text_rate(double rate)
{
    if (rate >= 999.5 && rate < 0x1p62)
        return text_count((int64_t)(rate + 0.5));
    struct quantity result;
    g_snprintf(result.text, sizeof result.text, "%.3g", rate);
    return result;
}

static void print_marks_and_points(const struct stat_report *report)
{
    const struct run *run = report->run;
    if (run->collector.marks->len)
        print_table_header(report, "time", "mark");
    for (guint i = 0; i < run->collector.marks->len; i++) {
        const struct mark_row *mark = run->collector.marks->pdata[i];
        print_row(report, text_time((double)nsec_of(mark->ticks)).text, mark->counts, mark->label);
    }
    if (run->point_rows->len)
        fprintf(report->stream, "\n%12s  %12s  %12s  progress point\n", "visits", "per second",
                "mean latency");
    for (guint i = 0; i < run->point_rows->len; i++) {
        const struct point_row *point = &g_array_index(run->point_rows, struct point_row, i);
        g_autofree char *name = text_printable(point->name);
        fprintf(report->stream, "%12s  %12s  %12s  %s\n", text_count((int64_t)point->visits).text,
                text_rate(per_second(run, (double)point->visits)).text,
                point->is_latency ? text_time((double)mean_latency(point)).text : "-", name);
    }
}

static void print_events(const struct stat_report *report)
{
    fputc('\n', report->stream);
    for (int i = 0; i < report->selection->count; i++) {
        const struct chosen_event *chosen = &report->selection->events[i];
        g_autofree char *name = text_printable(chosen->name);
        int64_t value;
        const char *absence = run_event_total(report->run, chosen, &value);
        g_autofree char *shown =
            absence ? g_strdup_printf("<%s>", absence) : g_strdup(text_count(value).text);
        struct quantity rounded = text_event_value(chosen->code, absence ? 0 : value);
        if (absence || strcmp(shown, rounded.text) == 0)
            fprintf(report->stream, "%20s  %s\n", shown, name);
        else
            fprintf(report->stream, "%20s  %-26s # %s\n", shown, name, rounded.text);
    }
}

static uint64_t field_of(const struct run *run, enum family family, enum field field)
{
    return run->collector.total.values[FAMILY_COUNTER(family, field)];
}

static void print_details(FILE *stream, const struct run *run, enum family family)
{
    const uint64_t *totals = run->collector.total.values;
    if (family <= FAMILY_WRITE) {
        double bytes = (double)field_of(run, family, FIELD_BYTES);
        fprintf(stream, "  %s, %s/s, %s each", text_bytes(bytes).text,
                text_bytes(per_second(run, bytes)).text,
                text_bytes(bytes / (double)MAX(field_of(run, family, FIELD_CALLS), 1)).text);
    } else if (family == FAMILY_OPEN && totals[COUNTER_OPEN_ERRORS]) {
        fprintf(stream, "  %s failed", text_count((int64_t)totals[COUNTER_OPEN_ERRORS]).text);
    } else if (field_of(run, family, FIELD_CONTENDED)) {
        fprintf(stream, "  %s contended",
                text_count((int64_t)field_of(run, family, FIELD_CONTENDED)).text);
    }
}

static void print_operation(FILE *stream, const struct run *run, const char *name, uint64_t calls,
                            double nsec)
{
    fprintf(stream, "  %-9s %11s %8s %7.1f%%", name, text_count((int64_t)calls).text,
            text_time(nsec).text, 100 * per_second(run, nsec) / NSEC_PER_SEC);
}

static void print_families(FILE *stream, const struct run *run, const char *title,
                           enum family first, enum family end)
{
    int rows = 0;
    uint64_t all_calls = 0;
    double all_nsec = 0;
    for (enum family family = first; family < end; family++) {
        uint64_t calls = field_of(run, family, FIELD_CALLS);
        if (family == FAMILY_RWLOCK)
            calls += run->collector.total.values[COUNTER_RWLOCK_WRITE_CALLS];
        double nsec = (double)nsec_of(field_of(run, family, FIELD_TICKS));
        if (!calls && nsec == 0)
            continue;
        if (rows++ == 0)
            fprintf(stream, "\n  %-9s %11s %8s %8s\n", title, "calls", "time", "of wall");
        print_operation(stream, run, operation_names[family], calls, nsec);
        print_details(stream, run, family);
        fputc('\n', stream);
        all_calls += calls;
        all_nsec += nsec;
    }
    if (rows < 2)
        return;
    print_operation(stream, run, "total", all_calls, all_nsec);
    /* Nothing times or counts what passes through these. */
    uint64_t mapped = run->collector.total.values[COUNTER_MMAP_BYTES];
    if (first == FAMILY_READ && mapped)
        fprintf(stream, "  besides %s of mapped files", text_bytes((double)mapped).text);
    fputc('\n', stream);
}

static void print_summary(FILE *stream, const struct run *run)
{
    g_autofree char *joined = g_strjoinv(" ", run->options->command);
    g_autofree char *command = text_printable(joined);
    g_autofree char *shortened =
        g_utf8_substring(command, 0, MIN(LONGEST_COMMAND, g_utf8_strlen(command, -1)));
    fprintf(stream, "\niosync stat: %s%s\n\n", shortened,
            strcmp(shortened, command) != 0 ? "..." : "");
    fprintf(stream, "  %s wall, %s user, %s system", text_time((double)run->wall_nsec).text,
            text_time((double)nsec_of_timeval(run->usage.ru_utime)).text,
            text_time((double)nsec_of_timeval(run->usage.ru_stime)).text);
    if (run->was_paused && run->collecting_nsec)
        fprintf(stream, ", counted for %s", text_time((double)run->collecting_nsec).text);
    if (WIFSIGNALED(run->wait_status))
        fprintf(stream, ", ended by signal %d (%s)", WTERMSIG(run->wait_status),
                g_strsignal(WTERMSIG(run->wait_status)));
    else if (run->wait_status != 0)
        fprintf(stream, ", exit status %d", WEXITSTATUS(run->wait_status));
    fprintf(stream, "\n  %s peak memory, %s context switches (%s involuntary)",
            text_bytes((double)run->usage.ru_maxrss * 1024).text,
            text_count(run->usage.ru_nvcsw + run->usage.ru_nivcsw).text,
            text_count(run->usage.ru_nivcsw).text);

    int64_t threads = 0;
    const GPtrArray *processes = run->collector.processes;
    for (guint i = 0; i < processes->len; i++)
        threads += (int64_t)((const struct process_row *)processes->pdata[i])->thread_count;
    if (threads > 1)
        fprintf(stream, "\n  %s process%s, %s threads", text_count(processes->len).text,
                processes->len > 1 ? "es" : "", text_count(threads).text);
    fputc('\n', stream);
}

static void finish(struct stat_report *report)
{
    const struct run *run = report->run;
    print_summary(report->stream, run);
    if (report->has_chosen_events) {
        print_events(report);
    } else {
        print_families(report->stream, run, "I/O", FAMILY_READ, FAMILY_MUTEX);
        print_families(report->stream, run, "Waiting", FAMILY_MUTEX, FAMILY_POLL);
        print_families(report->stream, run, "Idle", FAMILY_POLL, FAMILY_COUNT);
    }
    if (report->breakdown != BY_NOTHING && run->was_measured)
        print_breakdown(report);
    print_marks_and_points(report);
    for (guint i = 0; i < run->notes->len; i++) {
        g_autofree char *note = text_printable(run->notes->pdata[i]);
        fprintf(report->stream, "%s  %s\n", i ? "" : "\n", note);
    }
    fputc('\n', report->stream);
}

const struct stat_format stat_as_text = { print_sample, finish };
